/* A line chart as data, for a figure of that kind. */
#pragma once

#include "src/figure/drawing.h"

typedef enum { SC_UNIT_COUNT, SC_UNIT_BYTES, SC_UNIT_SHARE } ScAxisUnit;

typedef struct {
    const char *title; /* borrowed */
    ScAxisUnit unit;
    bool logarithmic; /* points at 0 are then left out */
} ScAxis;

typedef enum {
    SC_SERIES_MEASURED,  /* a line with a colour, dashes and markers of its own */
    SC_SERIES_BOUND,     /* what nothing can beat: black, and drawn over the others */
    SC_SERIES_PREDICTED, /* the theory for the series before it: a broad pale band, unlabelled */
} ScSeriesKind;

typedef struct {
    char *name;
    ScSeriesKind kind;
    uint32_t style; /* counts up from 0; set it to give a series the same look in two charts */
    bool unmarked;  /* a curve with no points of note, so no markers */
    GArray *points; /* of ScPoint, by rising x */
} ScSeries;

typedef struct {
    char *title;
    char *subtitle;
    ScAxis x;
    ScAxis y;
    GPtrArray *series;
    ScSize size; /* as a picture; zero for the usual one */
} ScChart;

/* Titles and names may be any bytes: they are copied, and escaped. @subtitle may be NULL. */
ScChart *sc_chart_new(const char *title, const char *subtitle, ScAxis x, ScAxis y);
void sc_chart_free(ScChart *chart);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScChart, sc_chart_free)

/* A chart with the same series. A @title, unless it is NULL, is then its only heading. */
ScChart *sc_chart_copy(const ScChart *chart, const char *title);

/* The series belongs to @chart. */
ScSeries *sc_chart_add(ScChart *chart, const char *name, ScSeriesKind kind);

/* Points may come in any order, fastest by rising x. Of a long series only a few get markers. */
void sc_series_add(ScSeries *series, double x, double y);

bool sc_chart_has_predictions(const ScChart *chart);
