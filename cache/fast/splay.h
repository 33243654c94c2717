/* Splaying with no branch for the processor to guess wrong. It leaves the same tree as
 * cache/splay.c, which has the pictures that the letters here come from.
 *
 * nodes[SC_NO_SLOT] is scratch: a missing child's parent is written there, and not tested for. */
#pragma once

#include "cache/splay.h"

static inline void sc_adopt(ScNode *nodes, ScSlot parent, ScSide side, ScSlot child)
{
    nodes[parent].child[side] = child;
    nodes[child].parent = parent;
}

/* `yes ? a : b`, spelt so that the compiler cannot make it a branch. */
static inline ScSlot sc_choose(bool yes, ScSlot a, ScSlot b)
{
#ifdef __x86_64__
    __asm__("test %1, %1\n\tcmovnz %2, %0" : "+r"(b) : "q"(yes), "r"(a) : "cc");
    return b;
#else
    return b ^ ((a ^ b) & -(ScSlot)yes);
#endif
}

/* sc_tree_splay(). The links of x itself are written once, when it has reached the root. */
static inline __attribute__((always_inline)) uint32_t sc_fast_splay(ScTree *tree, ScSlot x)
{
    ScNode *const nodes = tree->nodes;
    ScSlot left = nodes[x].child[SC_LEFT]; /* x's subtrees so far */
    ScSlot right = nodes[x].child[SC_RIGHT];
    ScSlot top = x; /* the node whose place x has taken, under p */
    uint32_t rotations = 0;

    for (ScSlot p = nodes[x].parent; p != SC_NO_SLOT;) {
        const ScSlot g = nodes[p].parent;
        const bool side = nodes[p].child[SC_RIGHT] == top;
        const ScSlot sibling = nodes[p].child[!side];
        ScSlot outer = sc_choose(side, right, left);
        ScSlot next = SC_NO_SLOT;

        /* In every step, p takes x's inner subtree and then becomes it. */
        sc_adopt(nodes, p, side, sc_choose(side, left, right));
        rotations++;
        if (g != SC_NO_SLOT) {
            const bool side_of_p = nodes[g].child[SC_RIGHT] == p;
            const bool zig_zig = side == side_of_p;

            next = nodes[g].parent;
            sc_adopt(nodes, g, side_of_p, sc_choose(zig_zig, sibling, outer));
            sc_adopt(nodes, p, !side, sc_choose(zig_zig, g, sibling));
            outer = sc_choose(zig_zig, outer, g);
            top = g;
            rotations++;
        }
        left = sc_choose(side, p, outer);
        right = sc_choose(side, outer, p);
        p = next;
    }
    sc_adopt(nodes, x, SC_LEFT, left);
    sc_adopt(nodes, x, SC_RIGHT, right);
    nodes[x].parent = SC_NO_SLOT;
    tree->root = x;
    return rotations;
}

/* Hangs @heir, which may be no node, where @x was. */
static inline void sc_fast_replace(ScTree *tree, ScSlot x, ScSlot heir)
{
    const ScSlot parent = tree->nodes[x].parent;

    sc_adopt(tree->nodes, parent, tree->nodes[parent].child[SC_RIGHT] == x, heir);
    if (G_UNLIKELY(parent == SC_NO_SLOT))
        tree->root = heir;
}

/* sc_tree_remove(). */
static inline void sc_fast_remove(ScTree *tree, ScSlot x)
{
    ScNode *const nodes = tree->nodes;
    const ScSlot left = nodes[x].child[SC_LEFT];
    ScSlot heir = nodes[x].child[SC_RIGHT];

    if (MIN(left, heir) == SC_NO_SLOT) {
        sc_fast_replace(tree, x, left | heir);
        return;
    }
    while (nodes[heir].child[SC_LEFT] != SC_NO_SLOT)
        heir = nodes[heir].child[SC_LEFT];
    sc_fast_replace(tree, heir, nodes[heir].child[SC_RIGHT]);
    sc_adopt(nodes, heir, SC_LEFT, left);
    sc_adopt(nodes, heir, SC_RIGHT, nodes[x].child[SC_RIGHT]);
    sc_fast_replace(tree, x, heir);
}
