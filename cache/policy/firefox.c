/* Firefox's disk cache. An entry's frecency is the logarithm of the sum of its uses, each weighted
 * by 2^(time / half-life). Decay would scale every entry alike, so it is never applied. */
#include "cache/policy/heap.h"

#include <math.h>

#define LARGEST_ENTRY UINT64_C(50000000)

enum { HALF_LIFE };

typedef struct {
    ScHeap heap;
    double rate; /* ln 2 / half-life, in microseconds */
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

    sc_heap_push(store, &firefox->heap, slot,
                 sc_heap_key_of((double)request->time * firefox->rate));
}

static void hit(ScStore *store, ScSlot slot, const ScRequest *request)
{
    Firefox *firefox = store->state;
    const double now = (double)request->time * firefox->rate;
    const double past = sc_heap_number_of(sc_heap_key(store, &firefox->heap, slot));

    /* ln(e^past + e^now), in a form that cannot overflow when a trace's times go backwards. */
    const double frecency = MAX(past, now) + log(1 + exp(-fabs(past - now)));

    sc_heap_update(store, &firefox->heap, slot, sc_heap_key_of(frecency));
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
    .victim = sc_heap_victim,
    .on_evict = sc_heap_on_evict,
};
