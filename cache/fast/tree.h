/* The splay tree, tuned. It makes the same links as cache/splay.c. */
#pragma once

#include "cache/fast/neighbours.h"

typedef struct {
    uint32_t size; /* of the tree */
    uint64_t searches;
    uint64_t nodes_visited;
    uint64_t rotations;
} ScTreeTally;

/* Makes @changes to the links of @tree, given the @neighbours of each of their keys. */
void sc_fast_change(ScTree *tree, const ScTreeChanges *changes, const ScNeighbours *neighbours,
                    ScTreeTally *tally);

/* Makes one change of those kinds, with a search for its key. */
void sc_fast_change_one(ScTree *tree, const ScChange *one, ScTreeTally *tally);

/* Adds the counts of @tally to @counters, and clears them. */
void sc_tree_tally_move(ScTreeTally *tally, ScCounters *counters);

/* Gives the pipeline a quicker search and splay of the tree of @fast, which is empty. */
void sc_fast_lend_shortcuts(ScFastCache *fast);

/* Walks the paths that the @count @requests will soon take with those, only to bring them into the
 * processor's cache. Side by side, their waits overlap. @count is at most SC_REHEARSED. */
enum { SC_REHEARSED = 32 };
void sc_fast_rehearse(const ScFastCache *fast, const ScRequest *requests, size_t count);
