/* Policy `splay`: the deepest leaf of the splay tree, the smallest URL among equals.
 *
 * Keeping each subtree's height would cost the tree's depth at every eviction, and a sorted trace
 * makes that the size of the cache. So this keeps the depths of the gaps (empty links) between
 * neighbouring keys, as a skyline: a node's step is the depth of the gap after it less that of the
 * gap before it. The first deepest gap is the left link of the victim. When a subtree rises or
 * sinks, only the steps at its two edges change. */
#include "cache/policy/skyline.h"

/* What the step of the node on @side of some gaps gains when those gaps sink one level. */
static int32_t sinking(ScSide side)
{
    return side == SC_LEFT ? 1 : -1;
}

static ScSide side_of(const ScNode *nodes, ScSlot slot)
{
    return nodes[nodes[slot].parent].child[SC_RIGHT] == slot ? SC_RIGHT : SC_LEFT;
}

/* Accounts for the splay of @slot that is about to happen. @owed holds what is yet to be added to
 * the nearest ancestors on its left and on its right, which the climb reaches later. */
static void foresee_splay(ScStore *store, ScSlot slot, int32_t owed[2])
{
    const ScNode *nodes = store->tree->nodes;
    int32_t own = 0;

    for (ScSlot top = slot; nodes[top].parent != SC_NO_SLOT;) {
        const ScSlot parent = nodes[top].parent;
        const ScSlot grandparent = nodes[parent].parent;
        const ScSide side = side_of(nodes, top);
        const int32_t turn = sinking(side);
        const int32_t due = owed[!side];

        owed[!side] = 0;
        if (grandparent == SC_NO_SLOT) { /* zig */
            own += turn;
            sc_skyline_add(store, parent, due + turn);
            break;
        }
        if (side_of(nodes, parent) == side) { /* zig-zig */
            own += turn;
            sc_skyline_add(store, parent, due + 2 * turn);
            sc_skyline_add(store, grandparent, turn);
            owed[SC_LEFT] -= 2 * turn;
            owed[SC_RIGHT] -= 2 * turn;
        } else { /* zig-zag */
            sc_skyline_add(store, parent, due + turn);
            sc_skyline_add(store, grandparent, owed[side] - 2 * turn);
            owed[side] = turn;
        }
        top = grandparent;
    }
    sc_skyline_add(store, slot, own);
}

static void insert(ScStore *store, ScSlot slot, const ScRequest *request G_GNUC_UNUSED)
{
    const ScNode *nodes = store->tree->nodes;
    int32_t owed[2] = {sinking(SC_LEFT), sinking(SC_RIGHT)};

    sc_skyline_insert(store, store->state, slot, nodes[slot].parent, side_of(nodes, slot));
    foresee_splay(store, slot, owed);
}

static void hit(ScStore *store, ScSlot slot, const ScRequest *request G_GNUC_UNUSED)
{
    int32_t owed[2] = {0, 0};

    foresee_splay(store, slot, owed);
}

static ScSlot deepest(ScStore *store, int64_t now G_GNUC_UNUSED)
{
    return sc_skyline_peak(store, store->state);
}

/* Accounts for @slot, whose link on side @empty is empty, giving its place to its other subtree. */
static void foresee_splice(ScStore *store, ScSlot slot, ScSide empty)
{
    const ScNode *nodes = store->tree->nodes;
    const ScSide full = empty == SC_LEFT ? SC_RIGHT : SC_LEFT;
    ScSlot edge = slot;

    while (nodes[edge].child[full] != SC_NO_SLOT)
        edge = nodes[edge].child[full];
    sc_skyline_add(store, sc_skyline_beside(store, slot, empty),
                   sc_skyline_step(store, slot) - sinking(empty));
    sc_skyline_add(store, sc_skyline_beside(store, edge, full), -sinking(full));
}

static bool evict(ScStore *store, ScSlot slot, bool evicted G_GNUC_UNUSED)
{
    const ScSlot *child = store->tree->nodes[slot].child;

    if (child[SC_LEFT] == SC_NO_SLOT || child[SC_RIGHT] == SC_NO_SLOT) {
        foresee_splice(store, slot, child[SC_LEFT] == SC_NO_SLOT ? SC_LEFT : SC_RIGHT);
    } else {
        /* The successor leaves its own place, and takes over this one with its step. */
        const ScSlot heir = sc_skyline_beside(store, slot, SC_RIGHT);

        foresee_splice(store, heir, SC_LEFT);
        sc_skyline_add(store, heir, sc_skyline_step(store, slot) - sc_skyline_step(store, heir));
    }
    sc_skyline_remove(store, store->state, slot);
    return false;
}

const ScPolicy sc_policy_splay = {
    .name = "splay",
    .summary = "evict the deepest leaf of the splay tree",
    .needs = SC_NEEDS_TREE,
    .state_size = sizeof(ScSkyline),
    .extra_size = sizeof(ScSkylineNode),
    .on_insert = insert,
    .on_hit = hit,
    .victim = deepest,
    .on_evict = evict,
};
