/* The resident entries in an array, so that one can be drawn by lot. An entry's place in the array
 * is kept in its ScEntry.older. */
#pragma once

#include "cache/policy/policy.h"
#include "filter/random.h"

typedef struct {
    ScSlot *residents;
    uint32_t count;
    uint32_t room;
    ScRandom random;
} ScLottery;

/* Not sc_random_below(), which mixes its bits another way: a seed must keep its results. */
static inline ScSlot sc_lottery_draw(ScLottery *lottery)
{
    const uint64_t chance = sc_hash_mix(sc_random_step(&lottery->random));

    return lottery->residents[sc_hash_scale(chance, lottery->count)];
}

/* Of @samples entries drawn by lot, the one with the lowest @score. A cache with no more entries
 * than that is searched whole. This is how a policy evicts by a score that changes as time passes,
 * and so cannot be kept in order. */
static inline ScSlot sc_lottery_lowest(const ScStore *store, ScLottery *lottery, uint32_t samples,
                                       ScMarkOf score)
{
    enum { GROUP = 64 };
    const bool whole = lottery->count <= samples;
    ScSlot best = SC_NO_SLOT;
    double lowest = INFINITY;

    /* A group is drawn first and scored after, so that the waits for its entries overlap. */
    for (uint32_t done = 0; done < MIN(samples, lottery->count); done += GROUP) {
        const uint32_t count = MIN(GROUP, MIN(samples, lottery->count) - done);
        ScLottery own = *lottery;
        ScSlot slots[GROUP];
        double scores[GROUP];

        for (uint32_t i = 0; i < count; i++)
            slots[i] = whole ? own.residents[done + i] : sc_lottery_draw(&own);
        lottery->random = own.random;
        for (uint32_t i = 0; i < count; i++)
            scores[i] = score(store, slots[i]);
        for (uint32_t i = 0; i < count; i++) {
            best = scores[i] < lowest ? slots[i] : best;
            lowest = MIN(scores[i], lowest);
        }
    }
    return best;
}

/* For SC_BECAUSE: "all 16" or "64 drawn by lot". */
#define SC_SAMPLE_FORMAT "%s%u%s"
#define SC_SAMPLE(count, samples)                                                                  \
    (count) <= (samples) ? "all " : "", MIN(count, samples),                                       \
        (count) <= (samples) ? "" : " drawn by lot"

/* An ScParameter initialiser. */
#define SC_SAMPLES(fallback_)                                                                      \
    {                                                                                              \
        .name = "samples", .summary = "entries drawn by lot for each eviction",                    \
        .fallback = (fallback_), .min = 1, .max = 10000, .whole = true                             \
    }

/* Hooks for the policies whose state is, or begins with, one ScLottery. */
void sc_lottery_init(ScStore *store, const ScPolicyChoice *choice, uint64_t seed);
void sc_lottery_describe(const ScStore *store, ScMarkOf mark, ScPolicyState *state);
void sc_lottery_destroy(ScStore *store);
void sc_lottery_unshare(ScStore *store);
void sc_lottery_on_insert(ScStore *store, ScSlot slot, const ScRequest *request);
bool sc_lottery_on_evict(ScStore *store, ScSlot slot, bool evicted);
