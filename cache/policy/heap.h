/* Entries by priority: the lowest key first and, among equals, the one set longest ago. An entry's
 * position is kept in its ScEntry.older. */
#pragma once

#include "cache/policy/policy.h"

typedef struct {
    uint64_t key;
    uint64_t stamp;
    ScSlot slot;
} ScHeapItem;

/* Zeroed, it is empty. */
typedef struct {
    ScHeapItem *items;
    uint32_t count;
    uint32_t room;
    uint64_t clock;
} ScHeap;

void sc_heap_push(ScStore *store, ScHeap *heap, ScSlot slot, uint64_t key);
void sc_heap_update(ScStore *store, ScHeap *heap, ScSlot slot, uint64_t key);
void sc_heap_remove(ScStore *store, ScHeap *heap, ScSlot slot);

static inline uint64_t sc_heap_key(const ScStore *store, const ScHeap *heap, ScSlot slot)
{
    return heap->items[store->entries[slot].older].key;
}

/* Keys that are in the same order as the numbers that they stand for. */
uint64_t sc_heap_key_of(double number);
double sc_heap_number_of(uint64_t key);

/* Adds the entries of @heap, in the order in which they would leave, to the last list of @state. */
void sc_heap_describe(const ScStore *store, const ScHeap *heap, ScMarkOf mark,
                      ScPolicyState *state);

/* Hooks for the policies whose state is, or begins with, one ScHeap. */
double sc_heap_mark(const ScStore *store, ScSlot slot); /* the number that its key stands for */
void sc_heap_destroy(ScStore *store);
void sc_heap_unshare(ScStore *store);
ScSlot sc_heap_victim(ScStore *store, int64_t now);
bool sc_heap_on_evict(ScStore *store, ScSlot slot, bool evicted);
