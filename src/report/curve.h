/* An LRU curve, for people and for programs. */
#pragma once

#include "cache/curve/curve.h"
#include "src/figure/chart/chart.h"
#include "src/util/json.h"

typedef struct {
    const ScCurve *curve;
    bool in_bytes; /* the unit of the chart and of the target */
    bool sampled;
    GArray *points; /* of ScCurvePoint: the rows to show */

    bool has_target;
    double target; /* a hit ratio */
    bool reached;
    ScCurvePoint answer; /* the smallest capacity that reaches it, or else that does best */
} ScCurveReport;

ScChart *sc_curve_chart(const ScCurveReport *report, const char *subtitle);

/* The table, the chart, where the figures are not exact, and the answer. */
void sc_curve_print(const ScCurveReport *report, FILE *file);

/* One line on the target. */
char *sc_curve_answer(const ScCurveReport *report);

/* The report's points or, with @whole, every capacity. */
void sc_curve_print_csv(const ScCurveReport *report, bool whole, FILE *file);

/* Writes "results" and "target" as members of an open object. */
void sc_json_curve(ScJson *json, const ScCurveReport *report);
