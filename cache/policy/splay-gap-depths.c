#include "cache/policy/splay-gap-depths.h"

/* What the step of the node on @side of some gaps gains when those gaps sink one level. */
static int32_t sinking(ScSide side)
{
    return side == SC_LEFT ? 1 : -1;
}

/* The nodes from the child of @slot on @side, always turning back towards @slot. */
static int32_t spine(const ScNode *nodes, ScSlot slot, ScSide side)
{
    int32_t length = 0;

    for (slot = nodes[slot].child[side]; slot != SC_NO_SLOT; slot = nodes[slot].child[!side])
        length++;
    return length;
}

void sc_gap_depths_build(ScStore *store, ScRunningSums *sums)
{
    const ScTree *tree = store->tree;

    for (ScSlot slot = sc_tree_next(tree, SC_NO_SLOT); slot != SC_NO_SLOT;
         slot = sc_tree_next(tree, slot)) {
        sc_running_sums_insert(store, sums, slot, sums->order.newest, SC_RIGHT);
        sc_running_sums_add(store, slot,
                            spine(tree->nodes, slot, SC_RIGHT) - spine(tree->nodes, slot, SC_LEFT));
    }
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
        const ScSide side = sc_side_of(nodes, top);
        const int32_t turn = sinking(side);
        const int32_t due = owed[!side];

        owed[!side] = 0;
        if (grandparent == SC_NO_SLOT) { /* zig */
            own += turn;
            sc_running_sums_add(store, parent, due + turn);
            break;
        }
        if (sc_side_of(nodes, parent) == side) { /* zig-zig */
            own += turn;
            sc_running_sums_add(store, parent, due + 2 * turn);
            sc_running_sums_add(store, grandparent, turn);
            owed[SC_LEFT] -= 2 * turn;
            owed[SC_RIGHT] -= 2 * turn;
        } else { /* zig-zag */
            sc_running_sums_add(store, parent, due + turn);
            sc_running_sums_add(store, grandparent, owed[side] - 2 * turn);
            owed[side] = turn;
        }
        top = grandparent;
    }
    sc_running_sums_add(store, slot, own);
}

void sc_gap_depths_attach(ScStore *store, ScRunningSums *sums, ScSlot slot)
{
    const ScNode *nodes = store->tree->nodes;
    int32_t owed[2] = {sinking(SC_LEFT), sinking(SC_RIGHT)};

    sc_running_sums_insert(store, sums, slot, nodes[slot].parent, sc_side_of(nodes, slot));
    foresee_splay(store, slot, owed);
}

void sc_gap_depths_splay(ScStore *store, ScSlot slot)
{
    int32_t owed[2] = {0, 0};

    foresee_splay(store, slot, owed);
}

/* Accounts for @slot, whose link on side @empty is empty, giving its place to its other subtree. */
static void foresee_splice(ScStore *store, ScSlot slot, ScSide empty)
{
    const ScNode *nodes = store->tree->nodes;
    const ScSide full = empty == SC_LEFT ? SC_RIGHT : SC_LEFT;
    ScSlot edge = slot;

    while (nodes[edge].child[full] != SC_NO_SLOT)
        edge = nodes[edge].child[full];
    sc_running_sums_add(store, sc_running_sums_beside(store, slot, empty),
                        sc_running_sums_step(store, slot) - sinking(empty));
    sc_running_sums_add(store, sc_running_sums_beside(store, edge, full), -sinking(full));
}

void sc_gap_depths_remove(ScStore *store, ScRunningSums *sums, ScSlot slot)
{
    const ScSlot *child = store->tree->nodes[slot].child;

    if (child[SC_LEFT] == SC_NO_SLOT || child[SC_RIGHT] == SC_NO_SLOT) {
        foresee_splice(store, slot, child[SC_LEFT] == SC_NO_SLOT ? SC_LEFT : SC_RIGHT);
    } else {
        /* The successor leaves its own place, and takes over this one with its step. */
        const ScSlot heir = sc_running_sums_beside(store, slot, SC_RIGHT);

        foresee_splice(store, heir, SC_LEFT);
        sc_running_sums_add(store, heir,
                            sc_running_sums_step(store, slot) - sc_running_sums_step(store, heir));
    }
    sc_running_sums_remove(store, sums, slot);
}
