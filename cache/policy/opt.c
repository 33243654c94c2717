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

static ScSlot furthest(ScStore *store, int64_t now)
{
    const Opt *opt = store->state;

    return opt->finished.oldest != SC_NO_SLOT ? opt->finished.oldest : sc_heap_victim(store, now);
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
};
