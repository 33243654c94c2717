/* What LRU scores at every number of entries, from one pass over the requests. Memory follows the
 * distinct keys, not the requests.
 *
 * One pass is enough because a larger LRU cache always holds all that a smaller one does. That
 * stops being so with capacities in bytes, expiry, ranges or a browser's rules. */
#pragma once

#include "cache/sampling.h"

typedef struct ScCurve ScCurve;

typedef struct {
    uint64_t requests;
    uint64_t bytes;
} ScCurveTally;

ScCurve *sc_curve_new(void);
void sc_curve_free(ScCurve *curve);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScCurve, sc_curve_free)

/* Ranges count as misses, and TTLs are left out. */
void sc_curve_add(ScCurve *curve, const ScRequest *requests, size_t count);

/* Call it once, after the last request. If those were a sample, the curve then stands for the whole
 * trace. */
void sc_curve_finish(ScCurve *curve, const ScSampling *sampling);

/* What a cache of so many @entries hits. */
ScCurveTally sc_curve_hits(const ScCurve *curve, uint64_t entries);
