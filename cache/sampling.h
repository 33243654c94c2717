/* Estimates from a sample of the keys: SHARDS (Waldspurger, Park, Garthwaite and Ahmad, 2015) and
 * miniature simulations (Waldspurger, Saemundsson, Ahmad and Park, 2017).
 *
 * A key is in the sample or out of it by its hash, with all of its requests. A cache that is scaled
 * down by the same rate then misses about as often, for each key, as the real one would. */
#pragma once

#include "cache/cache.h"

/* With fewer entries than this, a scaled cache's figures are mostly chance. */
#define SC_FEWEST_TRUSTED_ENTRIES 1000

typedef struct {
    double rate; /* 0 when every request was run */

    /* Of the whole trace, after any warm-up. */
    uint64_t requests;
    uint64_t bytes;
} ScSampling;

/* The table of keys places them by h1, so the sample goes by h2. */
static inline bool sc_is_sampled(ScHash hash, double rate)
{
    return (double)(hash.h2 >> 11) < rate * 0x1p53;
}

/* The capacity that stands for @capacity in a sample at @rate, which may be 0 for no sample. */
ScCapacity sc_sampled_capacity(ScCapacity capacity, double rate);

/* What @count in a sample at @rate stands for. */
uint64_t sc_scale_up(uint64_t count, double rate);

/* The hits among all of @whole, when the sample @missed so many. Misses are what is scaled up,
 * since they come from very many keys. Hits are not: whether the sample happens to hold one of the
 * few most popular keys sways them far more. */
uint64_t sc_estimate_hits(uint64_t whole, uint64_t missed, double rate);

/* The whole trace's counters, from those of the sample. */
ScCounters sc_estimate_counters(const ScSampling *sampling, const ScCounters *sampled);
