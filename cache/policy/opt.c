/* Belady's MIN (1966), storing every miss. */
#include "cache/policy/heap.h"
#include "cache/policy/queue.h"

enum { WANTED, FINISHED };

typedef struct {
    ScHeap wanted;
    ScQueue finished; /* never requested again: they need no sorting, and are often most misses */
} Opt;

static void insert(ScStore *store, ScSlot slot, const ScRequest *request)
{
    Opt *opt = store->state;

    store->entries[slot].queue = request->next == SC_NEVER ? FINISHED : WANTED;
    if (request->next == SC_NEVER)
        sc_queue_push(store, &opt->finished, slot);
    else
        sc_heap_push(store, &opt->wanted, slot, ~request->next);
}

static bool evict(ScStore *store, ScSlot slot, bool evicted G_GNUC_UNUSED)
{
    Opt *opt = store->state;

    if (store->entries[slot].queue == FINISHED)
        sc_queue_remove(store, &opt->finished, slot);
    else
        sc_heap_remove(store, &opt->wanted, slot);
    return false;
}

static void hit(ScStore *store, ScSlot slot, const ScRequest *request)
{
    if (store->entries[slot].queue == WANTED && request->next != SC_NEVER) {
        sc_heap_update(store, store->state, slot, ~request->next);
        return;
    }
    evict(store, slot, false);
    insert(store, slot, request);
}

/* The number of the entry's next request, counted from 1. */
static double next_request(const ScStore *store, ScSlot slot)
{
    return (double)~sc_heap_key(store, store->state, slot) + 1;
}

static ScSlot furthest(ScStore *store, int64_t now)
{
    const Opt *opt = store->state;

    if (opt->finished.oldest != SC_NO_SLOT)
        return SC_BECAUSE(store, opt->finished.oldest, "it is never requested again");

    const ScSlot slot = sc_heap_victim(store, now);
    return SC_BECAUSE(store, slot, "it is not wanted until request %.0f, later than any other",
                      next_request(store, slot));
}

static void describe(const ScStore *store, ScPolicyState *state)
{
    const Opt *opt = store->state;

    sc_state_legend(state, "with its next request, furthest first");
    sc_state_begin(state, "never again", false);
    sc_queue_describe(store, &opt->finished, NULL, state);
    sc_state_begin(state, "wanted", false);
    sc_heap_describe(store, &opt->wanted, next_request, state);
}

const ScPolicy sc_policy_opt = {
    .name = "opt",
    .summary = "evict the entry wanted again furthest in the future",
    .caveat_in_bytes = "opt is a heuristic under a byte capacity: it is optimal only for entries",
    .needs = SC_NEEDS_FUTURE,
    .state_size = sizeof(Opt),
    .destroy = sc_heap_destroy,
    .unshare = sc_heap_unshare,
    .on_insert = insert,
    .on_hit = hit,
    .victim = furthest,
    .on_evict = evict,
    .describe = describe,
};
