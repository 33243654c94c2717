/* Finds the splay tree's deepest leaf by walking down to it. Each node keeps the heights of its two
 * subtrees, so the walk always takes the taller side. */
#pragma once

#include "cache/policy/policy.h"

/* The side of its parent that @slot hangs on. */
static inline ScSide sc_side_of(const ScNode *nodes, ScSlot slot)
{
    return nodes[nodes[slot].parent].child[SC_RIGHT] == slot ? SC_RIGHT : SC_LEFT;
}

/* The height of the subtree whose root has these @heights. */
static inline uint32_t sc_height_of(ScHeights heights)
{
    return 1 + MAX(heights.below[SC_LEFT], heights.below[SC_RIGHT]);
}

/* In the rest, @heights is an array by slot. */

/* The node is about to be splayed, or removed. */
void sc_heights_splay(ScHeights *heights, const ScTree *tree, ScSlot x);
void sc_heights_remove(ScHeights *heights, const ScTree *tree, ScSlot slot);

/* Works out every height from the tree as it stands. */
void sc_heights_measure(ScHeights *heights, const ScTree *tree);

/* The first of the deepest leaves. */
ScSlot sc_heights_deepest(const ScHeights *heights, const ScTree *tree);
