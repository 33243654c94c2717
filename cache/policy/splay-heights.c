#include "cache/policy/splay-heights.h"

/* The field is chosen by its offset and not by an `if`, which the processor would guess wrong half
 * the time. */
static uint32_t *below(ScStore *store, ScSlot slot, bool side)
{
    G_STATIC_ASSERT(offsetof(ScEntry, newer) == offsetof(ScEntry, older) + sizeof(uint32_t));

    return G_STRUCT_MEMBER_P(&store->entries[slot],
                             offsetof(ScEntry, older) + side * sizeof(uint32_t));
}

/* @slot rises over @parent, on whose @side it was. */
static inline void rotate(ScStore *store, ScSlot slot, ScSlot parent, ScSide side)
{
    *below(store, parent, side) = *below(store, slot, !side);
    *below(store, slot, !side) = sc_heights_of(store, parent);
}

void sc_heights_splay(ScStore *store, ScSlot slot)
{
    const ScNode *nodes = store->tree->nodes;

    for (ScSlot top = slot; nodes[top].parent != SC_NO_SLOT;) {
        const ScSlot parent = nodes[top].parent;
        const ScSlot grandparent = nodes[parent].parent;
        const ScSide side = sc_side_of(nodes, top);

        if (grandparent == SC_NO_SLOT) {
            rotate(store, slot, parent, side);
            return;
        }

        const ScSide upper_side = sc_side_of(nodes, parent);
        const bool is_zig_zig = side == upper_side;

        rotate(store, is_zig_zig ? parent : slot, is_zig_zig ? grandparent : parent, side);
        rotate(store, slot, is_zig_zig ? parent : grandparent, upper_side);
        top = grandparent;
    }
}

/* @slot, which has at most one child, gives its place to that child. */
static void splice(ScStore *store, ScSlot slot)
{
    const ScNode *nodes = store->tree->nodes;

    for (uint32_t height = sc_heights_of(store, slot) - 1; nodes[slot].parent != SC_NO_SLOT;) {
        uint32_t *known = below(store, nodes[slot].parent, sc_side_of(nodes, slot));

        if (*known == height)
            return;
        *known = height;
        slot = nodes[slot].parent;
        height = sc_heights_of(store, slot);
    }
}

void sc_heights_remove(ScStore *store, ScSlot slot)
{
    const ScSlot *child = store->tree->nodes[slot].child;

    if (child[SC_LEFT] == SC_NO_SLOT || child[SC_RIGHT] == SC_NO_SLOT) {
        splice(store, slot);
        return;
    }

    const ScSlot heir = sc_tree_next(store->tree, slot);

    splice(store, heir);
    store->entries[heir].older = store->entries[slot].older;
    store->entries[heir].newer = store->entries[slot].newer;
}

void sc_heights_measure(ScStore *store)
{
    const ScNode *nodes = store->tree->nodes;
    g_autoptr(GArray) by_level = g_array_new(FALSE, FALSE, sizeof(ScSlot));

    if (store->tree->root != SC_NO_SLOT)
        g_array_append_val(by_level, store->tree->root);
    for (guint i = 0; i < by_level->len; i++) {
        const ScNode *node = &nodes[g_array_index(by_level, ScSlot, i)];

        for (ScSide side = SC_LEFT; side <= SC_RIGHT; side++)
            if (node->child[side] != SC_NO_SLOT)
                g_array_append_val(by_level, node->child[side]);
    }
    for (guint i = by_level->len; i-- > 0;) {
        const ScSlot slot = g_array_index(by_level, ScSlot, i);

        for (ScSide side = SC_LEFT; side <= SC_RIGHT; side++) {
            const ScSlot child = nodes[slot].child[side];

            *below(store, slot, side) = child != SC_NO_SLOT ? sc_heights_of(store, child) : 0;
        }
    }
}

ScSlot sc_heights_deepest(const ScStore *store)
{
    ScSlot slot = store->tree->root;

    while (sc_heights_of(store, slot) > 1)
        slot =
            store->tree->nodes[slot].child[store->entries[slot].newer > store->entries[slot].older];
    return slot;
}
