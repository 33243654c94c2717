/* A queue of entries from oldest to newest, linked through the entries themselves. */
#pragma once

#include "cache/policy/policy.h"

typedef struct {
    ScSlot oldest;
    ScSlot newest;
} ScQueue;

static inline void sc_queue_push(ScStore *store, ScQueue *queue, ScSlot slot)
{
    ScEntry *entries = store->entries;
    const ScSlot newest = queue->newest;

    entries[slot].older = newest;
    entries[slot].newer = SC_NO_SLOT;
    *(newest != SC_NO_SLOT ? &entries[newest].newer : &queue->oldest) = slot;
    queue->newest = slot;
}

static inline void sc_queue_remove(ScStore *store, ScQueue *queue, ScSlot slot)
{
    ScEntry *entries = store->entries;
    const ScSlot older = entries[slot].older;
    const ScSlot newer = entries[slot].newer;

    *(older != SC_NO_SLOT ? &entries[older].newer : &queue->oldest) = newer;
    *(newer != SC_NO_SLOT ? &entries[newer].older : &queue->newest) = older;
}

/* Hooks for the policies whose state is, or begins with, one ScQueue. */
void sc_queue_on_insert(ScStore *store, ScSlot slot, const ScRequest *request);
ScSlot sc_queue_victim(ScStore *store, int64_t now);
bool sc_queue_on_evict(ScStore *store, ScSlot slot, bool evicted);
