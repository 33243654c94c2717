/* The splay tree, tuned. It makes the same links as cache/splay.c. */
#pragma once

#include "cache/fast/neighbours.h"

typedef struct {
    uint32_t nodes_visited;
    uint32_t rotations;
} ScSearchCost;

typedef struct {
    uint32_t size; /* of the tree */
    GArray *costs; /* of ScSearchCost, one for each search; or NULL */
    uint64_t searches;
    uint64_t nodes_visited;
    uint64_t rotations;
} ScTreeTally;

/* Makes @changes to the links of @tree, given the @neighbours of each of their keys. */
void sc_fast_change(ScTree *tree, const ScTreeChanges *changes, const ScNeighbours *neighbours,
                    ScTreeTally *tally);

/* sc_tree_splay(). */
uint32_t sc_fast_splay(ScTree *tree, ScSlot x);

/* Makes one change of those kinds, with a search for its key. */
void sc_fast_change_one(ScTree *tree, const ScChange *one, ScTreeTally *tally);

/* Adds the counts of @tally to @counters, and clears them. */
void sc_tree_tally_move(ScTreeTally *tally, ScCounters *counters);
