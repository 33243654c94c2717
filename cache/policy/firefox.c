/* Firefox's disk cache. An entry's frecency is the logarithm of the sum of its uses, each weighted
 * by 2^(time / half-life). Decay would scale every entry alike, so it is never applied. */
#include "cache/policy/heap.h"

#include <math.h>

#define LARGEST_ENTRY UINT64_C(50000000)

enum { HALF_LIFE };

typedef struct {
    ScHeap heap;
    double rate;   /* ln 2 / half-life, in microseconds */
    double latest; /* the time of the latest use, times the rate */
} Firefox;

static void init(ScStore *store, const ScPolicyChoice *choice, uint64_t seed G_GNUC_UNUSED)
{
    Firefox *firefox = store->state;

    firefox->rate = G_LN2 / (choice->values[HALF_LIFE] * (double)G_TIME_SPAN_HOUR);
    if (store->in_bytes)
        store->largest = CLAMP(store->capacity / 8, 1, LARGEST_ENTRY);
}

static void insert(ScStore *store, ScSlot slot, const ScRequest *request)
{
    Firefox *firefox = store->state;

    firefox->latest = (double)request->time * firefox->rate;
    sc_heap_push(store, &firefox->heap, slot, sc_heap_key_of(firefox->latest));
}

static void hit(ScStore *store, ScSlot slot, const ScRequest *request)
{
    Firefox *firefox = store->state;
    const double now = (double)request->time * firefox->rate;
    const double past = sc_heap_number_of(sc_heap_key(store, &firefox->heap, slot));

    /* ln(e^past + e^now), in a form that cannot overflow when a trace's times go backwards. */
    const double frecency = MAX(past, now) + log(1 + exp(-fabs(past - now)));

    firefox->latest = now;
    sc_heap_update(store, &firefox->heap, slot, sc_heap_key_of(frecency));
}

/* The entry's uses, each at what it is still worth. */
static double faded_uses(const ScStore *store, ScSlot slot)
{
    const Firefox *firefox = store->state;

    return exp(sc_heap_mark(store, slot) - firefox->latest);
}

static ScSlot lowest(ScStore *store, int64_t now)
{
    const ScSlot slot = sc_heap_victim(store, now);

    return SC_BECAUSE(store, slot, "it has the lowest frecency: its uses have faded to %.3g",
                      faded_uses(store, slot));
}

static void describe(const ScStore *store, ScPolicyState *state)
{
    sc_state_legend(state, "by frecency: uses, fading with time");
    sc_state_begin(state, "entries", false);
    sc_heap_describe(store, store->state, faded_uses, state);
}

const ScPolicy sc_policy_firefox = {
    .name = "firefox",
    .summary = "evict the lowest frecency: uses, halving every 6 hours",
    .parameters = {[HALF_LIFE] = {.name = "half-life",
                                  .summary = "hours in which a use loses half its worth",
                                  .fallback = 6,
                                  .min = 0.001,
                                  .max = 10000}},
    .needs = SC_NEEDS_TIME,
    .state_size = sizeof(Firefox),
    .init = init,
    .destroy = sc_heap_destroy,
    .unshare = sc_heap_unshare,
    .on_insert = insert,
    .on_hit = hit,
    .victim = lowest,
    .on_evict = sc_heap_on_evict,
    .describe = describe,
};
