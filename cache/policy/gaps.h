/* Finds the splay tree's deepest leaf without walking down to it.
 *
 * It keeps the depths of the gaps (empty links) between neighbouring keys as a skyline: a node's
 * step is the depth of the gap after it less that of the gap before it. The first deepest gap is
 * the left link of the first deepest leaf, so that leaf is sc_skyline_peak(). When a subtree rises
 * or sinks, only the steps at its two edges change. */
#pragma once

#include "cache/policy/heights.h"
#include "cache/policy/skyline.h"

/* Fills an empty @skyline from the tree as it stands. */
void sc_gaps_build(ScStore *store, ScSkyline *skyline);

/* The new leaf @slot is about to be splayed. */
void sc_gaps_attach(ScStore *store, ScSkyline *skyline, ScSlot slot);

/* @slot is about to be splayed, or removed. */
void sc_gaps_splay(ScStore *store, ScSlot slot);
void sc_gaps_remove(ScStore *store, ScSkyline *skyline, ScSlot slot);
