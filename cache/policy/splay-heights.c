#include "cache/policy/splay-heights.h"

/* `yes ? a : b` with no branch, which the processor would guess wrong half the time. */
static inline uint32_t choose(bool yes, uint32_t a, uint32_t b)
{
    return b ^ ((a ^ b) & -(uint32_t)yes);
}

/* Gives @slot the height @near on @side and @far on the other, and returns its own. */
static inline uint32_t set(ScHeights *heights, ScSlot slot, bool side, uint32_t near, uint32_t far)
{
    heights[slot].below[side] = near;
    heights[slot].below[!side] = far;
    return 1 + MAX(near, far);
}

/* The letters are those of the pictures in cache/splay.c. In every step, p takes the inner subtree
 * of x, the one that faces it, and then becomes that subtree. */
void sc_heights_splay(ScHeights *heights, const ScTree *tree, ScSlot x)
{
    const ScNode *nodes = tree->nodes;
    uint32_t left = heights[x].below[SC_LEFT];
    uint32_t right = heights[x].below[SC_RIGHT];

    for (ScSlot top = x; nodes[top].parent != SC_NO_SLOT;) {
        const ScSlot p = nodes[top].parent;
        const ScSlot g = nodes[p].parent;
        const bool side = sc_side_of(nodes, top);
        uint32_t inner = choose(side, left, right);
        uint32_t outer = choose(side, right, left);
        uint32_t sibling = heights[p].below[!side];

        if (g != SC_NO_SLOT) {
            /* g takes p's other subtree in a zig-zig, and x's outer one in a zig-zag. */
            const bool side_of_p = sc_side_of(nodes, p);
            const bool zig_zig = side == side_of_p;
            const uint32_t of_g = set(heights, g, side_of_p, choose(zig_zig, sibling, outer),
                                      heights[g].below[!side_of_p]);

            sibling = choose(zig_zig, of_g, sibling);
            outer = choose(zig_zig, outer, of_g);
        }
        inner = set(heights, p, side, inner, sibling);
        left = choose(side, inner, outer);
        right = choose(side, outer, inner);
        top = g != SC_NO_SLOT ? g : p;
    }
    heights[x] = (ScHeights){{left, right}};
}

/* @slot, which has at most one child, gives its place to that child. */
static void splice(ScHeights *heights, const ScNode *nodes, ScSlot slot)
{
    for (uint32_t height = sc_height_of(heights[slot]) - 1; nodes[slot].parent != SC_NO_SLOT;) {
        const bool side = sc_side_of(nodes, slot);

        slot = nodes[slot].parent;
        if (heights[slot].below[side] == height)
            return;
        height = set(heights, slot, side, height, heights[slot].below[!side]);
    }
}

void sc_heights_remove(ScHeights *heights, const ScTree *tree, ScSlot slot)
{
    const ScSlot *child = tree->nodes[slot].child;

    if (child[SC_LEFT] == SC_NO_SLOT || child[SC_RIGHT] == SC_NO_SLOT) {
        splice(heights, tree->nodes, slot);
        return;
    }

    const ScSlot heir = sc_tree_next(tree, slot);

    splice(heights, tree->nodes, heir);
    heights[heir] = heights[slot];
}

void sc_heights_measure(ScHeights *heights, const ScTree *tree)
{
    const ScNode *nodes = tree->nodes;
    g_autoptr(GArray) by_level = g_array_new(FALSE, FALSE, sizeof(ScSlot));

    if (tree->root != SC_NO_SLOT)
        g_array_append_val(by_level, tree->root);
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

            heights[slot].below[side] = child != SC_NO_SLOT ? sc_height_of(heights[child]) : 0;
        }
    }
}

ScSlot sc_heights_deepest(const ScHeights *heights, const ScTree *tree)
{
    ScSlot slot = tree->root;

    for (uint32_t steps = sc_height_of(heights[slot]) - 1; steps > 0; steps--) {
        const ScSlot *child = tree->nodes[slot].child;
        const uint32_t *below = heights[slot].below;

        slot = choose(below[SC_RIGHT] > below[SC_LEFT], child[SC_RIGHT], child[SC_LEFT]);
    }
    return slot;
}
