#include "cache/policy/heap.h"

#define SIGN (UINT64_C(1) << 63)

/* One wide comparison, which compiles without a branch. */
static bool precedes(const ScHeapItem *a, const ScHeapItem *b)
{
    return ((__uint128_t)a->key << 64 | a->stamp) < ((__uint128_t)b->key << 64 | b->stamp);
}

static void put(ScStore *store, ScHeapItem *items, size_t position, ScHeapItem item)
{
    items[position] = item;
    store->entries[item.slot].older = (uint32_t)position;
}

/* Fills the @hole with @item, wherever that belongs. */
static void settle(ScStore *store, ScHeap *heap, size_t hole, ScHeapItem item)
{
    ScHeapItem *items = heap->items;
    const size_t count = heap->count;

    while (hole > 0 && precedes(&item, &items[(hole - 1) / 2])) {
        put(store, items, hole, items[(hole - 1) / 2]);
        hole = (hole - 1) / 2;
    }
    for (size_t child = 2 * hole + 1; child < count; child = 2 * hole + 1) {
        if (child + 1 < count)
            child += precedes(&items[child + 1], &items[child]);
        if (!precedes(&items[child], &item))
            break;
        put(store, items, hole, items[child]);
        hole = child;
    }
    put(store, items, hole, item);
}

void sc_heap_push(ScStore *store, ScHeap *heap, ScSlot slot, uint64_t key)
{
    if (heap->count == heap->room) {
        heap->room = store->slots;
        heap->items = g_renew(ScHeapItem, heap->items, heap->room);
    }
    store->entries[slot].older = heap->count++;
    sc_heap_update(store, heap, slot, key);
}

void sc_heap_update(ScStore *store, ScHeap *heap, ScSlot slot, uint64_t key)
{
    settle(store, heap, store->entries[slot].older,
           (ScHeapItem){.key = key, .stamp = heap->clock++, .slot = slot});
}

void sc_heap_remove(ScStore *store, ScHeap *heap, ScSlot slot)
{
    const uint32_t hole = store->entries[slot].older;

    if (hole != --heap->count)
        settle(store, heap, hole, heap->items[heap->count]);
}

uint64_t sc_heap_key_of(double number)
{
    uint64_t bits;

    memcpy(&bits, &number, sizeof bits);
    return bits & SIGN ? ~bits : bits | SIGN;
}

double sc_heap_number_of(uint64_t key)
{
    const uint64_t bits = key & SIGN ? key & ~SIGN : ~key;
    double number;

    memcpy(&number, &bits, sizeof number);
    return number;
}

static int compare_items(const void *a, const void *b)
{
    return precedes(b, a) - precedes(a, b);
}

void sc_heap_describe(const ScStore *store, const ScHeap *heap, ScMarkOf mark, ScPolicyState *state)
{
    g_autoptr(GArray) items = g_array_new(FALSE, FALSE, sizeof(ScHeapItem));

    g_array_append_vals(items, heap->items, heap->count);
    g_array_sort(items, compare_items);
    for (guint i = 0; i < items->len; i++) {
        const ScSlot slot = g_array_index(items, ScHeapItem, i).slot;

        sc_state_add(state, store, slot, mark != NULL ? mark(store, slot) : SC_NO_MARK);
    }
}

double sc_heap_mark(const ScStore *store, ScSlot slot)
{
    return sc_heap_number_of(sc_heap_key(store, store->state, slot));
}

void sc_heap_destroy(ScStore *store)
{
    const ScHeap *heap = store->state;

    g_free(heap->items);
}

void sc_heap_unshare(ScStore *store)
{
    ScHeap *heap = store->state;

    heap->items = g_memdup2(heap->items, heap->room * sizeof *heap->items);
}

ScSlot sc_heap_victim(ScStore *store, int64_t now G_GNUC_UNUSED)
{
    const ScHeap *heap = store->state;

    return heap->items[0].slot;
}

bool sc_heap_on_evict(ScStore *store, ScSlot slot, bool evicted G_GNUC_UNUSED)
{
    sc_heap_remove(store, store->state, slot);
    return false;
}
