/* Results laid out as policies by capacities, and averaged when there are several traces. */
#pragma once

#include "src/compare/results.h"
#include "src/figure/chart/chart.h"
#include "src/report/table.h"

typedef struct {
    const char *name;
    const char *title;
    double (*of)(const ScResult *result);
    bool lower_is_better;
    bool needs_sizes;
} ScMetric;

enum {
    SC_METRIC_HITS,
    SC_METRIC_MISSES,
    SC_METRIC_BYTES,
    SC_METRIC_ORIGIN,
    SC_METRIC_ORIGIN_BYTES,
    SC_METRICS,
};
extern const ScMetric sc_metrics[SC_METRICS];

typedef struct {
    char *label;
    bool looks_ahead; /* it knows the future, as opt does, so it is not ranked */
    bool is_bound;    /* drawn in black with stars, which only one row can be */
    uint32_t style;
    double mean;
    uint32_t *runs; /* by column */
} ScPivotRow;

typedef struct {
    const ScResults *results;
    const ScMetric *metric;
    ScAxisUnit unit;  /* of the capacities */
    GPtrArray *rows;  /* those that look ahead, then the rest, each from the best */
    uint32_t columns; /* by rising capacity */
} ScPivot;

/* An ScPivot for each unit of capacity in @results, which must outlive them. */
GPtrArray *sc_pivots_new(const ScResults *results, const ScMetric *metric);

const ScPivotRow *sc_pivot_row(const ScPivot *pivot, uint32_t row);
const ScResult *sc_pivot_result(const ScPivot *pivot, uint32_t trace, uint32_t row,
                                uint32_t column);
double sc_pivot_mean(const ScPivot *pivot, uint32_t row, uint32_t column);

/* How far @row is behind the best that does not look ahead: on one trace, or SC_ALL_TRACES. */
#define SC_ALL_TRACES UINT32_MAX
double sc_pivot_lag(const ScPivot *pivot, uint32_t trace, uint32_t row, uint32_t column);

/* Whether there are two policies or more to rank. */
bool sc_pivot_has_rivals(const ScPivot *pivot);

/* Whether @row is one of the few to draw where all would be a tangle: opt, the best two,
 * the worst or lru. Every row of a small pivot is. */
bool sc_pivot_is_featured(const ScPivot *pivot, uint32_t row);

/* "Hit ratio by capacity in entries". */
char *sc_pivot_title(const ScPivot *pivot);

/* A sentence to show under the table, or NULL. */
const char *sc_pivot_caveat(const ScPivot *pivot);

ScTable *sc_pivot_table(const ScPivot *pivot);

/* With no @subtitle and @featured_only it is for text, whose few marks are taken in order. */
ScChart *sc_pivot_chart(const ScPivot *pivot, const char *subtitle, bool featured_only);

/* An empty series for @row. With @own_style, it looks as it does in the chart of all rows. */
ScSeries *sc_pivot_add_series(const ScPivot *pivot, uint32_t row, ScChart *chart, bool own_style);
