/* What LRU scores at every capacity, from one pass over the requests. Memory follows the distinct
 * keys, not the requests. */
#pragma once

#include "cache/sampling.h"

#define SC_MAX_WATCHED 64

typedef struct ScCurve ScCurve;

typedef struct {
    ScCapacity capacity;
    uint64_t hits;
    uint64_t bytes_hit;
    bool exact; /* the same as a replay would count */
} ScCurvePoint;

typedef struct {
    uint64_t requests;
    uint64_t bytes_requested;
    uint64_t most_hits; /* with room for everything */
    uint64_t keys;      /* those of any warm-up too */
    uint64_t key_bytes; /* each key at its first size */
    uint64_t ranges;    /* counted as misses, so with any the curve is not exact */

    /* Known with in_bytes. The byte curve is exact from `largest` up, unless something shrank. */
    uint64_t largest;
    uint64_t shrinkings;
} ScCurveTotals;

/* The curve is always known for entries, and with @in_bytes for bytes too. If the requests are a
 * sample at @rate (which is otherwise 0), capacities and figures stand for the whole trace. */
ScCurve *sc_curve_new(bool in_bytes, double rate);
void sc_curve_free(ScCurve *curve);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScCurve, sc_curve_free)

/* Before the first request: runs a real cache of @bytes alongside, so that this point is exact on
 * any trace. Fails past SC_MAX_WATCHED points. */
bool sc_curve_watch(ScCurve *curve, uint64_t bytes, GError **error);

void sc_curve_add(ScCurve *curve, const ScRequest *requests, size_t count);

/* Call it once, after the last request and before the functions below. @sampling is needed only
 * for a sample. Fails when the sizes add up to more than 64 bits hold. */
bool sc_curve_finish(ScCurve *curve, const ScSampling *sampling, GError **error);

const ScCurveTotals *sc_curve_totals(const ScCurve *curve);

/* A byte capacity that is not watched needs in_bytes, and is rounded down to four significant
 * digits. */
ScCurvePoint sc_curve_at(const ScCurve *curve, ScCapacity capacity);

/* Moves @point on to the next capacity: each number of entries up to the keys, or each number of
 * bytes that gains a hit. Start it at an amount of 0. False past the last. */
bool sc_curve_next(const ScCurve *curve, ScCurvePoint *point);

/* The smallest capacity with at least @hits, which is at most most_hits. In bytes, past
 * 4 million repeated requests, it is rounded up to four significant digits. */
ScCurvePoint sc_curve_reach(const ScCurve *curve, bool in_bytes, uint64_t hits);
