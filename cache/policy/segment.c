#include "cache/policy/segment.h"

uint64_t sc_share_of(const ScStore *store, double share)
{
    /* Without the nudge, 0.29 of 100 would be 28. */
    const double amount = share * (double)store->capacity * (1 + 1e-15);

    return (uint64_t)amount;
}

uint64_t sc_share_but(const ScStore *store, double share)
{
    const uint64_t part = sc_share_of(store, share);

    return store->capacity - CLAMP(part, 1, store->capacity);
}

void sc_segment_on_miss(ScStore *store, ScSlot slot, const ScRequest *request G_GNUC_UNUSED)
{
    if (store->entries[slot].queue == 0)
        return;
    SC_TELL(store, slot, "it is among the ghosts, so it was evicted only a short while ago");
    sc_segment_remove(store, store->state, slot);
}

void sc_segment_on_resize(ScStore *store, ScSlot slot, uint64_t old_weight)
{
    ScSegment *segments = store->state;
    const ScEntry *entry = &store->entries[slot];

    segments[entry->queue].weight += sc_charge(entry->weight) - sc_charge(old_weight);
}

void sc_segment_describe(const ScStore *store, uint8_t index, const char *name, ScMarkOf mark,
                         ScPolicyState *state)
{
    const ScSegment *segments = store->state;

    sc_state_begin(state, name, false);
    sc_queue_describe(store, &segments[index].queue, mark, state);
}

void sc_segment_describe_ghosts(const ScStore *store, uint8_t index, const char *name,
                                ScPolicyState *state)
{
    const ScSegment *segments = store->state;

    sc_state_begin(state, name, true);
    sc_queue_describe(store, &segments[index].queue, NULL, state);
}

bool sc_segment_on_evict(ScStore *store, ScSlot slot, bool evicted G_GNUC_UNUSED)
{
    sc_segment_remove(store, store->state, slot);
    return false;
}
