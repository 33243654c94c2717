/* Belady-Size: Belady's MIN for objects of different sizes. Keeping an entry until its next request
 * earns one hit and costs its size times the wait, so the victim is the entry that would cost most.
 * Under an entry capacity all sizes are 1, and this is opt. */
#include "cache/policy/lottery.h"
#include "cache/policy/opt.h"
#include "cache/policy/segment.h"

enum { SAMPLES };

typedef struct {
    ScOpt opt;
    uint64_t position; /* in the trace, of the request to come */
    uint32_t samples;
    ScRandom random;
} OptSize;

static void init(ScStore *store, const ScPolicyChoice *choice, uint64_t seed)
{
    OptSize *self = store->state;

    self->samples = (uint32_t)choice->values[SAMPLES];
    self->random = (ScRandom){seed};
}

static void insert(ScStore *store, ScSlot slot, const ScRequest *request)
{
    OptSize *self = store->state;

    self->position++;
    sc_opt_on_insert(store, slot, request);
}

/* Some requests never reach the policy, such as another client's. But a hit is the request that its
 * entry was waiting for, so each one puts the count right. */
static void hit(ScStore *store, ScSlot slot, const ScRequest *request)
{
    OptSize *self = store->state;
    const uint64_t awaited = sc_opt_next(store, slot);

    self->position = (awaited != SC_NEVER ? MAX(awaited, self->position) : self->position) + 1;
    sc_opt_on_hit(store, slot, request);
}

static double wait_of(const ScStore *store, ScSlot slot)
{
    const OptSize *self = store->state;

    return (double)(MAX(sc_opt_next(store, slot), self->position) - self->position);
}

static double cost_of(const ScStore *store, ScSlot slot)
{
    return wait_of(store, slot) * (double)sc_charge(store->entries[slot].weight);
}

/* Every wait shortens with each request, at a different gain for each size, so the costs cannot be
 * kept in order. A large cache is sampled. */
static ScSlot costliest(ScStore *store, int64_t now)
{
    OptSize *self = store->state;
    const ScHeap *wanted = &self->opt.wanted;

    if (!store->in_bytes || self->opt.finished.oldest != SC_NO_SLOT)
        return sc_opt_victim(store, now);

    ScSlot victim = SC_NO_SLOT;
    double highest = -1;
    for (uint32_t i = 0; i < MIN(wanted->count, self->samples); i++) {
        const uint64_t place =
            wanted->count <= self->samples ? i : sc_random_below(&self->random, wanted->count);
        const ScSlot slot = wanted->items[place].slot;
        const double cost = cost_of(store, slot);

        if (cost > highest) {
            highest = cost;
            victim = slot;
        }
    }
    return SC_BECAUSE(
        store, victim,
        "its size times its wait, %.0f B x %.0f requests, is the highest of " SC_SAMPLE_FORMAT,
        (double)store->entries[victim].weight, wait_of(store, victim),
        SC_SAMPLE(wanted->count, self->samples));
}

static void describe(const ScStore *store, ScPolicyState *state)
{
    sc_opt_describe(store, state);
    if (store->in_bytes) {
        sc_state_legend(state, "by size x wait, highest first");
        sc_state_mark(state, store, cost_of);
        sc_state_sort(state, true);
    }
}

const ScPolicy sc_policy_opt_size = {
    .name = "opt-size",
    .summary = "evict the highest size x wait until the next request",
    .caveat_in_bytes = "opt-size is a heuristic: a mark to aim for, but not a proven limit",
    .parameters = {[SAMPLES] = SC_SAMPLES(128)},
    .needs = SC_NEEDS_FUTURE,
    .state_size = sizeof(OptSize),
    .init = init,
    .destroy = sc_heap_destroy,
    .unshare = sc_heap_unshare,
    .on_insert = insert,
    .on_hit = hit,
    .victim = costliest,
    .on_evict = sc_opt_on_evict,
    .describe = describe,
};
