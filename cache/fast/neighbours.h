/* Where keys go in the tree, found with no search of the tree.
 *
 * A key that is not in a search tree belongs under one of its two neighbours in order, whatever the
 * tree's shape. So a sorted list of the keys is enough to place it. One search of that is a chain
 * of cache misses, but many can be made side by side, since the changes to come are known. */
#pragma once

#include "cache/fast/changes.h"

/* Changes to a tree, in order: no lookups, and only the refusals that were searched for. */
typedef struct {
    uint8_t *kinds; /* ScChangeKind */
    ScSlot *slots;
    size_t count;
    const ScUrl **urls; /* of the stores and the refusals */
    size_t url_count;
} ScTreeChanges;

/* The nodes next to a key in order, by ScSide. Either may be SC_NO_SLOT. */
typedef struct {
    ScSlot of[2];
} ScNeighbours;

/* The keys of one tree, which is empty at first. */
typedef struct ScSortedKeys ScSortedKeys;

ScSortedKeys *sc_sorted_keys_new(ScKeyOrder order);
void sc_sorted_keys_free(ScSortedKeys *keys);

/* Follows @changes, whose slots are below @slots. Sets @neighbours for each of their `urls` to
 * those that it has when its turn comes. */
void sc_find_neighbours(ScSortedKeys *keys, const ScTreeChanges *changes, uint32_t slots,
                        ScNeighbours *neighbours);
