#include "cache/policy/queue.h"

static void describe(const ScStore *store, ScPolicyState *state)
{
    sc_state_legend(state, "in order of arrival, oldest first");
    sc_state_begin(state, "queue", false);
    sc_queue_describe(store, store->state, NULL, state);
}

const ScPolicy sc_policy_fifo = {
    .name = "fifo",
    .summary = "evict the entry stored longest ago",
    .state_size = sizeof(ScQueue),
    .on_insert = sc_queue_on_insert,
    .victim = sc_queue_victim,
    .on_evict = sc_queue_on_evict,
    .describe = describe,
};
