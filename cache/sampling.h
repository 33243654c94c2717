/* Estimates from a sample of the keys: SHARDS (Waldspurger, Park, Garthwaite and Ahmad, 2015) and
 * miniature simulations (Waldspurger, Saemundsson, Ahmad and Park, 2017).
 *
 * A key is in the sample or out of it by its hash, with all of its requests. A cache that is scaled
 * down by the same rate then misses about as often, for each key, as the real one would.
 *
 * By chance a sample holds somewhat more or fewer of the keys that miss than its rate says. To take
 * that luck out, a few crude caches of several sizes see every request. What share of their misses
 * the sample had is then the rate by which a cache of about that size is scaled up. */
#pragma once

#include "cache/cache.h"

/* With fewer entries than this, a scaled cache's figures are mostly chance. */
#define SC_FEWEST_TRUSTED_ENTRIES 100

/* The crude caches hold 2^12, 2^14... 2^22 entries. */
#define SC_PILOTS 6

typedef struct {
    double rate; /* 0 when every request was run */
    double miss_shares[SC_PILOTS];

    /* Of the whole trace, after any warm-up. */
    uint64_t requests;
    uint64_t bytes;
} ScSampling;

static inline bool sc_is_sampled(ScHash hash, double rate)
{
    return (double)(hash.h2 >> 11) < rate * 0x1p53;
}

typedef struct ScPilots ScPilots;

/* The crude caches for a sample at @rate. Free them with g_free(). */
ScPilots *sc_pilots_new(double rate);

/* Shows them a request for the key of @hash, which is left out of their figures unless it @counts.
 */
void sc_pilots_see(ScPilots *pilots, ScHash hash, bool counts);

/* Fills in the miss_shares of @sampling. */
void sc_pilots_report(const ScPilots *pilots, ScSampling *sampling);

/* The capacity that stands for @capacity in a sample at @rate, which may be 0 for no sample. */
ScCapacity sc_sampled_capacity(ScCapacity capacity, double rate);

/* About how many entries the whole trace's @capacity holds. */
double sc_sampling_entries(const ScSampling *sampling, ScCapacity capacity);

/* The share of all misses that the sample has, at the whole trace's @capacity; 0 with no sample. */
double sc_sampling_miss_share(const ScSampling *sampling, ScCapacity capacity);

/* What @count stands for, when it is a @share of the whole. A share of 0 is no sample. */
uint64_t sc_scale_up(uint64_t count, double share);

/* The hits among all of @whole, when the sample @missed so many. Misses are what is scaled up,
 * since they come from very many keys. Hits are not: whether the sample happens to hold one of the
 * few most popular keys sways them far more. */
uint64_t sc_estimate_hits(uint64_t whole, uint64_t missed, double miss_share);

/* The whole trace's counters at @capacity, from those of the sample. */
ScCounters sc_estimate_counters(const ScSampling *sampling, ScCapacity capacity,
                                const ScCounters *sampled);
