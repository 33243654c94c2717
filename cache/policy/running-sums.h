/* A sequence of entries, each a step up or down, that knows where its running sum first peaks.
 *
 * It is a treap in the store's extras, and a queue through the entries from first (oldest) to last.
 * A change only marks the sums above it as stale, and they are mended when the peak is asked for,
 * so every call takes logarithmic time on average. */
#pragma once

#include "cache/policy/queue.h"

typedef struct {
    ScSlot child[2];
    ScSlot parent;
    int32_t step;
    int32_t sum;      /* of the subtree's steps */
    int32_t peak;     /* the highest sum of the subtree's steps before one of its entries... */
    ScSlot peak_slot; /* ...and the first such entry; SC_NO_SLOT while stale */
    uint32_t priority;
} ScRunningSumsNode;

/* Zeroed, it is empty. */
typedef struct {
    ScQueue order;
    ScSlot root;
} ScRunningSums;

/* The entry next to @slot, or SC_NO_SLOT. */
static inline ScSlot sc_running_sums_beside(const ScStore *store, ScSlot slot, ScSide side)
{
    return side == SC_LEFT ? store->entries[slot].older : store->entries[slot].newer;
}

static inline int32_t sc_running_sums_step(const ScStore *store, ScSlot slot)
{
    return ((const ScRunningSumsNode *)store->extras)[slot].step;
}

/* Puts @slot, with a step of 0, on @side of @neighbour, which is SC_NO_SLOT for the first entry. */
void sc_running_sums_insert(ScStore *store, ScRunningSums *sums, ScSlot slot, ScSlot neighbour,
                            ScSide side);
void sc_running_sums_remove(ScStore *store, ScRunningSums *sums, ScSlot slot);

/* Adds @change to the step of @slot. Does nothing for SC_NO_SLOT. */
void sc_running_sums_add(ScStore *store, ScSlot slot, int32_t change);

/* The first entry before which the running sum is highest. */
ScSlot sc_running_sums_peak(ScStore *store, const ScRunningSums *sums);
