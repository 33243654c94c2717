/* One cache at whatever capacities are asked for, and the search for one that is large enough. */
#pragma once

#include "cache/curve/curve.h"
#include "src/compare/pivot.h"
#include "src/compare/sweep.h"

typedef struct {
    ScWorkload *workload; /* borrowed; it has been read to its end */
    ScGrid *line;         /* one value for every setting */
    ScCurve *curve;       /* or NULL: it gives the results for entries, with no cache run */
    GArray *results;      /* of the ScResult that real caches have given */
} ScSizing;

/* Takes over @line and @curve. */
ScSizing *sc_sizing_new(ScWorkload *workload, ScGrid *line, ScCurve *curve);
void sc_sizing_free(ScSizing *sizing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScSizing, sc_sizing_free)

/* Runs a cache for each of the ScCapacity in @capacities that has no result yet. */
bool sc_sizing_run(ScSizing *sizing, const GArray *capacities, GError **error);

/* The result of one of those. */
ScResult sc_sizing_at(const ScSizing *sizing, ScCapacity capacity);

/* Runs a ladder of round capacities, and returns them as ScCapacity. It has three rungs in each
 * power of ten, or six if it @is_fine. The last has room for everything. */
GArray *sc_sizing_climb(ScSizing *sizing, bool in_bytes, bool is_fine, GError **error);

/* A cache can do worse from the byte at which a large object fits, and pushes the rest out. This
 * adds rungs just below the likeliest such sizes to a @ladder in bytes, and runs them. */
bool sc_sizing_add_peaks(ScSizing *sizing, GArray *ladder, GError **error);

/* The most that any rung of @ladder scores, and the first rung that scores @goal or more. */
double sc_sizing_top_score(const ScSizing *sizing, const GArray *ladder, const ScMetric *metric);
guint sc_sizing_first_rung(const ScSizing *sizing, const GArray *ladder, const ScMetric *metric,
                           double goal);

/* Searches below that rung, for a capacity that scores @goal while one a little smaller does not:
 * smaller by a share @tolerance, or by 1. */
bool sc_sizing_reach(ScSizing *sizing, const GArray *ladder, const ScMetric *metric, double goal,
                     double tolerance, ScResult *result, GError **error);
