#include "cache/policy/queue.h"

const ScPolicy sc_policy_fifo = {
    .name = "fifo",
    .summary = "evict the entry stored longest ago",
    .state_size = sizeof(ScQueue),
    .on_insert = sc_queue_on_insert,
    .victim = sc_queue_victim,
    .on_evict = sc_queue_on_evict,
};
