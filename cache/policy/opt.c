/* Belady's MIN (1966), storing every miss. */
#include "cache/policy/opt.h"

enum { WANTED, FINISHED };

uint64_t sc_opt_next(const ScStore *store, ScSlot slot)
{
    return store->entries[slot].queue == FINISHED ? SC_NEVER
                                                  : ~sc_heap_key(store, store->state, slot);
}

void sc_opt_on_insert(ScStore *store, ScSlot slot, const ScRequest *request)
{
    ScOpt *opt = store->state;

    store->entries[slot].queue = request->next == SC_NEVER ? FINISHED : WANTED;
    if (request->next == SC_NEVER)
        sc_queue_push(store, &opt->finished, slot);
    else
        sc_heap_push(store, &opt->wanted, slot, ~request->next);
}

bool sc_opt_on_evict(ScStore *store, ScSlot slot, bool evicted G_GNUC_UNUSED)
{
    ScOpt *opt = store->state;

    if (store->entries[slot].queue == FINISHED)
        sc_queue_remove(store, &opt->finished, slot);
    else
        sc_heap_remove(store, &opt->wanted, slot);
    return false;
}

void sc_opt_on_hit(ScStore *store, ScSlot slot, const ScRequest *request)
{
    if (store->entries[slot].queue == WANTED && request->next != SC_NEVER) {
        sc_heap_update(store, store->state, slot, ~request->next);
        return;
    }
    sc_opt_on_evict(store, slot, false);
    sc_opt_on_insert(store, slot, request);
}

/* The number of the entry's next request, counted from 1. */
static double next_request(const ScStore *store, ScSlot slot)
{
    return (double)sc_opt_next(store, slot) + 1;
}

ScSlot sc_opt_victim(ScStore *store, int64_t now)
{
    const ScOpt *opt = store->state;

    if (opt->finished.oldest != SC_NO_SLOT)
        return SC_BECAUSE(store, opt->finished.oldest, "it is never requested again");

    const ScSlot slot = sc_heap_victim(store, now);
    return SC_BECAUSE(store, slot, "it is not wanted until request %.0f, later than any other",
                      next_request(store, slot));
}

void sc_opt_describe(const ScStore *store, ScPolicyState *state)
{
    const ScOpt *opt = store->state;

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
    .state_size = sizeof(ScOpt),
    .destroy = sc_heap_destroy,
    .unshare = sc_heap_unshare,
    .on_insert = sc_opt_on_insert,
    .on_hit = sc_opt_on_hit,
    .victim = sc_opt_victim,
    .on_evict = sc_opt_on_evict,
    .describe = sc_opt_describe,
};
