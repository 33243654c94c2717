/* The state and hooks of opt, which opt-size builds on. */
#pragma once

#include "cache/policy/heap.h"
#include "cache/policy/queue.h"

typedef struct {
    ScHeap wanted;    /* furthest first */
    ScQueue finished; /* never requested again: they need no sorting, and are often most misses */
} ScOpt;

/* The position in the trace of the entry's next request, or SC_NEVER. */
uint64_t sc_opt_next(const ScStore *store, ScSlot slot);

void sc_opt_on_insert(ScStore *store, ScSlot slot, const ScRequest *request);
void sc_opt_on_hit(ScStore *store, ScSlot slot, const ScRequest *request);
ScSlot sc_opt_victim(ScStore *store, int64_t now);
bool sc_opt_on_evict(ScStore *store, ScSlot slot, bool evicted);
void sc_opt_describe(const ScStore *store, ScPolicyState *state);
