/* What panes need to know that takes time in the size of the cache. Each answer is worked out on
 * first asking, and kept until the moment changes. */
#pragma once

#include "src/screen/view.h"

ScQueryCache *sc_query_cache_new(void);
void sc_query_cache_free(ScQueryCache *queries);

/* The next victim's URL; NULL unless the cache is full, when the view hides it, and where it
 * depends on the next request. */
const ScUrl *sc_query_victim(ScView *view);

/* The policy's state in the view's moment, if that has it, or else at present. */
const ScPolicyState *sc_query_policy(ScView *view);

/* The nodes in each slot's subtree, as a new array, and the nodes on the longest path. */
uint32_t *sc_tree_sizes(const ScTree *tree, uint32_t *height);

/* The same of the view's tree, which must exist. */
const uint32_t *sc_query_sizes(ScView *view);
uint32_t sc_query_height(ScView *view);

/* The share of the gate's cells in use: exact for a small filter, and sampled from a large one. */
double sc_query_fill(ScView *view);

/* How many entries match the view's search. */
uint32_t sc_query_matches(ScView *view);

/* Match number @row in the view's order, or NULL past the last. */
const ScDetail *sc_query_entry(ScView *view, uint32_t row);

/* The number of the match for @url; 0 when it is none of them. */
uint32_t sc_query_row_of(ScView *view, const ScUrl *url);
