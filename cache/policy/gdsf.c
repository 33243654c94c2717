/* Greedy-Dual-Size-Frequency (Cherkasova, 1998), with every miss costing the same. */
#include "cache/policy/heap.h"
#include "cache/policy/segment.h"

typedef struct {
    ScHeap heap;
    double inflation; /* the last victim's priority: newer uses start above it, so old ones age */
} Gdsf;

/* Counts a use, and gives the priority that follows. */
static uint64_t use(ScStore *store, ScSlot slot)
{
    const Gdsf *gdsf = store->state;
    ScEntry *entry = &store->entries[slot];

    entry->value++;
    return sc_heap_key_of(gdsf->inflation +
                          (double)entry->value / (double)sc_charge(entry->weight));
}

static void insert(ScStore *store, ScSlot slot, const ScRequest *request G_GNUC_UNUSED)
{
    sc_heap_push(store, store->state, slot, use(store, slot));
}

static void hit(ScStore *store, ScSlot slot, const ScRequest *request G_GNUC_UNUSED)
{
    sc_heap_update(store, store->state, slot, use(store, slot));
}

static ScSlot lowest(ScStore *store, int64_t now)
{
    const ScSlot slot = sc_heap_victim(store, now);

    return SC_BECAUSE(store, slot, "it has the lowest priority, %.3g, which becomes the floor",
                      sc_heap_mark(store, slot));
}

static bool evict(ScStore *store, ScSlot slot, bool evicted)
{
    Gdsf *gdsf = store->state;

    if (evicted)
        gdsf->inflation = sc_heap_number_of(sc_heap_key(store, &gdsf->heap, slot));
    return sc_heap_on_evict(store, slot, evicted);
}

static void describe(const ScStore *store, ScPolicyState *state)
{
    const Gdsf *gdsf = store->state;

    sc_state_legend(state, store->in_bytes ? "by priority: floor + uses / size"
                                           : "by priority: floor + uses");
    sc_state_note(state, "floor %.3g", gdsf->inflation);
    sc_state_begin(state, "entries", false);
    sc_heap_describe(store, &gdsf->heap, sc_heap_mark, state);
}

const ScPolicy sc_policy_gdsf = {
    .name = "gdsf",
    .summary = "evict the entry with fewest uses a byte, old uses fading",
    .state_size = sizeof(Gdsf),
    .destroy = sc_heap_destroy,
    .unshare = sc_heap_unshare,
    .on_insert = insert,
    .on_hit = hit,
    .victim = lowest,
    .on_evict = evict,
    .describe = describe,
};
