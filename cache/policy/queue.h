/* A queue of entries from oldest to newest, linked through the entries themselves. */
#pragma once

#include "cache/policy/policy.h"

typedef struct {
    ScSlot oldest;
    ScSlot newest;
} ScQueue;

/* Puts @slot between two neighbours, where SC_NO_SLOT is an end of the queue. */
static inline void sc_queue_link(ScStore *store, ScQueue *queue, ScSlot slot, ScSlot older,
                                 ScSlot newer)
{
    ScEntry *entries = store->entries;

    entries[slot].older = older;
    entries[slot].newer = newer;
    *(older != SC_NO_SLOT ? &entries[older].newer : &queue->oldest) = slot;
    *(newer != SC_NO_SLOT ? &entries[newer].older : &queue->newest) = slot;
}

static inline void sc_queue_push(ScStore *store, ScQueue *queue, ScSlot slot)
{
    sc_queue_link(store, queue, slot, queue->newest, SC_NO_SLOT);
}

static inline void sc_queue_remove(ScStore *store, ScQueue *queue, ScSlot slot)
{
    ScEntry *entries = store->entries;
    const ScSlot older = entries[slot].older;
    const ScSlot newer = entries[slot].newer;

    *(older != SC_NO_SLOT ? &entries[older].newer : &queue->oldest) = newer;
    *(newer != SC_NO_SLOT ? &entries[newer].older : &queue->newest) = older;
}

/* Adds the entries of @queue, oldest first, to the last list of @state. */
void sc_queue_describe(const ScStore *store, const ScQueue *queue, ScMarkOf mark,
                       ScPolicyState *state);

/* An on_hit hook that sets the entry's uses to 1. */
void sc_queue_mark(ScStore *store, ScSlot slot, const ScRequest *request);

/* Hooks for the policies whose state is, or begins with, one ScQueue. */
void sc_queue_on_insert(ScStore *store, ScSlot slot, const ScRequest *request);
ScSlot sc_queue_victim(ScStore *store, int64_t now);
bool sc_queue_on_evict(ScStore *store, ScSlot slot, bool evicted);
