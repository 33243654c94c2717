/* What panes need to know that takes time in the size of the cache. Each answer is worked out on
 * first asking, and kept until the session changes. */
#pragma once

#include "src/tui/view.h"

ScSurvey *sc_survey_new(void);
void sc_survey_free(ScSurvey *survey);

/* The next victim's URL; NULL when the cache is empty or the view hides it. */
const ScUrl *sc_survey_victim(ScView *view);

/* The nodes in each slot's subtree, as a new array, and the nodes on the longest path. */
uint32_t *sc_tree_sizes(const ScTree *tree, uint32_t *height);

/* The same of the view's tree, which must exist. */
const uint32_t *sc_survey_sizes(ScView *view);
uint32_t sc_survey_height(ScView *view);

/* The share of the gate's cells in use: exact for a small filter, and sampled from a large one. */
double sc_survey_fill(ScView *view);

/* How many entries match the view's search. */
uint32_t sc_survey_matches(ScView *view);

/* Match number @row in the view's order, or NULL past the last. */
const ScDetail *sc_survey_entry(ScView *view, uint32_t row);

#define SC_OWNERS_NAMED 64

typedef struct {
    uint64_t count;
    const ScUrl *urls[SC_OWNERS_NAMED]; /* the first few: cached ones, then evicted ones */
} ScOwners;

/* For each of @count @cells of the gate, the URLs that it holds with a probe there. */
const ScOwners *sc_survey_owners(ScView *view, const uint64_t *cells, uint32_t count);
