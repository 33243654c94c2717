/* Greedy-Dual-Size-Frequency (Cherkasova, 1998), with every miss costing the same. */
#include "cache/policy/gdsf.h"

#include "cache/policy/segment.h"

/* Counts a use, and gives the priority that follows. */
static uint64_t use(ScStore *store, ScSlot slot)
{
    const ScGdsf *gdsf = store->state;
    ScEntry *entry = &store->entries[slot];
    const double size = gdsf->ignores_sizes ? 1 : (double)sc_charge(entry->weight);

    entry->value++;
    return sc_heap_key_of(gdsf->inflation + (double)entry->value / size);
}

void sc_gdsf_on_insert(ScStore *store, ScSlot slot, const ScRequest *request G_GNUC_UNUSED)
{
    sc_heap_push(store, store->state, slot, use(store, slot));
}

void sc_gdsf_on_hit(ScStore *store, ScSlot slot, const ScRequest *request G_GNUC_UNUSED)
{
    sc_heap_update(store, store->state, slot, use(store, slot));
}

ScSlot sc_gdsf_victim(ScStore *store, int64_t now)
{
    const ScSlot slot = sc_heap_victim(store, now);

    return SC_BECAUSE(store, slot, "it has the lowest priority, %.3g, which becomes the floor",
                      sc_heap_mark(store, slot));
}

bool sc_gdsf_on_evict(ScStore *store, ScSlot slot, bool evicted)
{
    ScGdsf *gdsf = store->state;

    if (evicted)
        gdsf->inflation = sc_heap_number_of(sc_heap_key(store, &gdsf->heap, slot));
    return sc_heap_on_evict(store, slot, evicted);
}

void sc_gdsf_describe(const ScStore *store, ScPolicyState *state)
{
    const ScGdsf *gdsf = store->state;

    sc_state_legend(state, store->in_bytes && !gdsf->ignores_sizes
                               ? "by priority: floor + uses / size"
                               : "by priority: floor + uses");
    sc_state_note(state, "floor %.3g", gdsf->inflation);
    sc_state_begin(state, "entries", false);
    sc_heap_describe(store, &gdsf->heap, sc_heap_mark, state);
}

const ScPolicy sc_policy_gdsf = {
    .name = "gdsf",
    .summary = "evict the entry with fewest uses a byte, old uses fading",
    .state_size = sizeof(ScGdsf),
    .destroy = sc_heap_destroy,
    .unshare = sc_heap_unshare,
    .on_insert = sc_gdsf_on_insert,
    .on_hit = sc_gdsf_on_hit,
    .victim = sc_gdsf_victim,
    .on_evict = sc_gdsf_on_evict,
    .describe = sc_gdsf_describe,
};
