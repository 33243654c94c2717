/* The one source of chance: SplitMix64 (Steele, Lea and Flood, 2014). A seed gives the same
 * sequence on every machine and in every release; quiz sheets and generated traces rely on that. */
#pragma once

#include "filter/hash.h"

/* Start it as (ScRandom){seed}. */
typedef struct {
    uint64_t state;
} ScRandom;

/* The next state, with its bits not yet mixed. The step is 2^64 over the golden ratio. */
static inline uint64_t sc_random_step(ScRandom *random)
{
    return random->state += UINT64_C(0x9e3779b97f4a7c15);
}

static inline uint64_t sc_random_next(ScRandom *random)
{
    uint64_t x = sc_random_step(random);

    x = (x ^ (x >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    x = (x ^ (x >> 27)) * UINT64_C(0x94d049bb133111eb);
    return x ^ (x >> 31);
}

/* From 0 to @range - 1. */
static inline uint64_t sc_random_below(ScRandom *random, uint64_t range)
{
    return sc_hash_scale(sc_random_next(random), range);
}

/* At least 0 and below 1. */
static inline double sc_random_unit(ScRandom *random)
{
    return (double)(sc_random_next(random) >> 11) * 0x1p-53;
}
