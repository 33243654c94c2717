/* Finds the splay tree's deepest leaf without walking down to it.
 *
 * It keeps the depths of the gaps (empty links) between neighbouring keys as running sums: a
 * node's step is the depth of the gap after it less that of the gap before it. The first deepest
 * gap is the left link of the first deepest leaf, so that leaf is sc_running_sums_peak(). When a
 * subtree rises or sinks, only the steps at its two edges change. */
#pragma once

#include "cache/policy/running-sums.h"
#include "cache/policy/splay-heights.h"

/* Fills an empty @sums from the tree as it stands. */
void sc_gap_depths_build(ScStore *store, ScRunningSums *sums);

/* The new leaf @slot is about to be splayed. */
void sc_gap_depths_attach(ScStore *store, ScRunningSums *sums, ScSlot slot);

/* @slot is about to be splayed, or removed. */
void sc_gap_depths_splay(ScStore *store, ScSlot slot);
void sc_gap_depths_remove(ScStore *store, ScRunningSums *sums, ScSlot slot);
