#include "cache/policy/queue.h"

void sc_queue_describe(const ScStore *store, const ScQueue *queue, ScMarkOf mark,
                       ScPolicyState *state)
{
    for (ScSlot slot = queue->oldest; slot != SC_NO_SLOT; slot = store->entries[slot].newer)
        sc_state_add(state, store, slot, mark != NULL ? mark(store, slot) : SC_NO_MARK);
}

void sc_queue_mark(ScStore *store, ScSlot slot, const ScRequest *request G_GNUC_UNUSED)
{
    store->entries[slot].uses = 1;
}

void sc_queue_on_insert(ScStore *store, ScSlot slot, const ScRequest *request G_GNUC_UNUSED)
{
    sc_queue_push(store, store->state, slot);
}

ScSlot sc_queue_victim(ScStore *store, int64_t now G_GNUC_UNUSED)
{
    const ScQueue *queue = store->state;

    return queue->oldest;
}

bool sc_queue_on_evict(ScStore *store, ScSlot slot, bool evicted G_GNUC_UNUSED)
{
    sc_queue_remove(store, store->state, slot);
    return false;
}
