/* CLOCK, or second chance (Corbato, 1968). The queue's oldest entry is the one under the hand. */
#include "cache/policy/queue.h"

static ScSlot sweep(ScStore *store, int64_t now G_GNUC_UNUSED)
{
    return sc_queue_sweep(store, store->state);
}

const ScPolicy sc_policy_clock = {
    .name = "clock",
    .summary = "evict the oldest entry, but give a used one another round",
    .state_size = sizeof(ScQueue),
    .on_insert = sc_queue_on_insert,
    .on_hit = sc_queue_mark,
    .victim = sweep,
    .on_evict = sc_queue_on_evict,
};
