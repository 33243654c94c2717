/* Finds the splay tree's deepest leaf by walking down to it. Each entry keeps the heights of its
 * left and right subtrees, in ScEntry.older and ScEntry.newer. */
#pragma once

#include "cache/policy/policy.h"

/* The side of its parent that @slot hangs on. */
static inline ScSide sc_side_of(const ScNode *nodes, ScSlot slot)
{
    return nodes[nodes[slot].parent].child[SC_RIGHT] == slot ? SC_RIGHT : SC_LEFT;
}

/* The height of the subtree at @slot. */
static inline uint32_t sc_heights_of(const ScStore *store, ScSlot slot)
{
    return 1 + MAX(store->entries[slot].older, store->entries[slot].newer);
}

/* @slot, which may be a new leaf, is about to be splayed, or removed. */
void sc_heights_splay(ScStore *store, ScSlot slot);
void sc_heights_remove(ScStore *store, ScSlot slot);

/* Works out every height from the tree as it stands. */
void sc_heights_measure(ScStore *store);

/* The first of the deepest leaves. */
ScSlot sc_heights_deepest(const ScStore *store);
