/* Where a chart's values go, the same in a terminal and in a picture. */
#pragma once

#include "src/figure/figure.h"
#include "src/util/units.h"

#define SC_MAX_TICKS 24

typedef struct {
    ScAxis axis;
    double low;
    double high;
    double ticks[SC_MAX_TICKS];
    uint32_t tick_count;
} ScScale;

typedef struct {
    ScScale x;
    ScScale y;
} ScScales;

/* Scales that hold every point of @chart, with about @y_ticks steps up the side. */
ScScales sc_scales_fit(const ScChart *chart, uint32_t y_ticks);

/* From 0 at the low end to 1 at the high end. */
double sc_scale_place(const ScScale *scale, double value);

/* 300, 10k, 64 MiB, 0.1%. */
ScLabel sc_scale_label(const ScScale *scale, uint32_t tick);

/* The points of @series that can be shown, with both coordinates from 0 to 1. */
GArray *sc_scales_place(const ScScales *scales, const ScSeries *series);

/* Whether point @index of @count gets a marker. Series of different styles take turns. */
bool sc_point_is_marked(const ScSeries *series, uint32_t index, uint32_t count);

/* The `draw` of sc_kind_chart, whose `print` is in print.c. */
void sc_chart_draw(const ScFigure *figure, ScDrawing *drawing, ScSize room);
