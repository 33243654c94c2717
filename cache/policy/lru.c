#include "cache/policy/queue.h"

static void make_newest(ScStore *store, ScSlot slot, const ScRequest *request G_GNUC_UNUSED)
{
    sc_queue_remove(store, store->state, slot);
    sc_queue_push(store, store->state, slot);
}

static void describe(const ScStore *store, ScPolicyState *state)
{
    sc_state_legend(state, "least recently used first");
    sc_state_begin(state, "queue", false);
    sc_queue_describe(store, store->state, NULL, state);
}

const ScPolicy sc_policy_lru = {
    .name = "lru",
    .summary = "evict the entry used longest ago",
    .state_size = sizeof(ScQueue),
    .on_insert = sc_queue_on_insert,
    .on_hit = make_newest,
    .victim = sc_queue_victim,
    .on_evict = sc_queue_on_evict,
    .describe = describe,
};
