/* Policy `splay`: the deepest leaf of the splay tree, the smallest URL among equals.
 *
 * Walking down to that leaf is quickest on most traces. But the walk splays nothing, so a sorted
 * trace keeps it as long as the cache. Once long walks have cost as much as changing over would,
 * this changes for good to a method that is slower, but logarithmic on any trace. */
#include "cache/policy/splay-gap-depths.h"
#include "cache/policy/splay-heights.h"

#define FAIR_WALK 8    /* times the height of a balanced tree */
#define CHANGE_COST 16 /* steps of a walk, for each entry */

typedef struct {
    uint32_t room; /* in the store's heights */
    bool uses_gaps;
    uint64_t excess; /* steps walked beyond the fair number */
    ScRunningSums sums;
} Deepest;

static void destroy(ScStore *store)
{
    g_free(store->heights);
}

static void own_memory(ScStore *store)
{
    const Deepest *deepest = store->state;

    store->heights = g_memdup2(store->heights, deepest->room * sizeof(ScHeights));
}

static void insert(ScStore *store, ScSlot slot, const ScRequest *request G_GNUC_UNUSED)
{
    Deepest *deepest = store->state;

    if (deepest->room < store->slots) {
        deepest->room = store->slots;
        store->heights = g_renew(ScHeights, store->heights, deepest->room);
    }
    store->heights[slot] = (ScHeights){0};
    if (deepest->uses_gaps)
        sc_gap_depths_attach(store, &deepest->sums, slot);
    else
        sc_heights_splay(store->heights, store->tree, slot);
}

static void hit(ScStore *store, ScSlot slot, const ScRequest *request G_GNUC_UNUSED)
{
    const Deepest *deepest = store->state;

    if (deepest->uses_gaps)
        sc_gap_depths_splay(store, slot);
    else
        sc_heights_splay(store->heights, store->tree, slot);
}

static ScSlot find(ScStore *store, int64_t now G_GNUC_UNUSED)
{
    const Deepest *deepest = store->state;

    return deepest->uses_gaps ? sc_running_sums_peak(store, &deepest->sums)
                              : sc_heights_deepest(store->heights, store->tree);
}

static void weigh_walk(ScStore *store, Deepest *deepest)
{
    const uint64_t fair = FAIR_WALK * (uint64_t)g_bit_storage(store->residents);
    const uint64_t owed = deepest->excess + sc_height_of(store->heights[store->tree->root]);

    deepest->excess = owed - MIN(owed, fair);
    deepest->uses_gaps = deepest->excess > CHANGE_COST * (uint64_t)store->residents;
    if (deepest->uses_gaps)
        sc_gap_depths_build(store, &deepest->sums);
}

static bool evict(ScStore *store, ScSlot slot, bool evicted G_GNUC_UNUSED)
{
    Deepest *deepest = store->state;

    if (!deepest->uses_gaps)
        weigh_walk(store, deepest);
    if (deepest->uses_gaps)
        sc_gap_depths_remove(store, &deepest->sums, slot);
    else
        sc_heights_remove(store->heights, store->tree, slot);
    return false;
}

static void start_again(ScStore *store)
{
    Deepest *deepest = store->state;

    *deepest = (Deepest){.room = deepest->room};
    sc_heights_measure(store->heights, store->tree);
}

static void describe(const ScStore *store, ScPolicyState *state)
{
    const ScTree *tree = store->tree;

    sc_state_legend(state, "with its depth, deepest first");
    sc_state_begin(state, "nodes", false);
    if (tree->root != SC_NO_SLOT)
        sc_state_add(state, store, tree->root, 1);

    /* Level by level, so that the list is its own queue of nodes to visit. */
    const ScPolicyList *nodes = sc_state_list(state, 0);
    for (uint32_t i = 0; i < nodes->entries->len; i++) {
        const ScListedEntry parent = *sc_list_entry(nodes, i);

        for (int side = SC_LEFT; side <= SC_RIGHT; side++)
            if (tree->nodes[parent.slot].child[side] != SC_NO_SLOT)
                sc_state_add(state, store, tree->nodes[parent.slot].child[side], parent.mark + 1);
    }
    sc_state_sort(state, true);
}

const ScPolicy sc_policy_splay = {
    .name = "splay",
    .summary = "evict the deepest leaf of the splay tree",
    .needs = SC_NEEDS_TREE,
    .state_size = sizeof(Deepest),
    .extra_size = sizeof(ScRunningSumsNode),
    .destroy = destroy,
    .unshare = own_memory,
    .on_insert = insert,
    .on_hit = hit,
    .on_reshape = start_again,
    .victim = find,
    .on_evict = evict,
    .describe = describe,
};
