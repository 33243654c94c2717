/* Tree searches for the next few requests, made side by side.
 *
 * One search is a chain of cache misses, each waiting for the last. Many at once overlap theirs,
 * and cost a fraction as much each. The requests in between move nodes about but seldom change
 * what a search would find, and sc_scout_follow() tells when they have. */
#pragma once

#include "cache/request.h"
#include "cache/splay.h"

#define SC_SCOUTS 32

/* The nodes next to a key in order, with the ids that they had. Both are the key's own node if it
 * was in the tree. */
typedef struct {
    ScSlot beside[2]; /* by ScSide */
    uint32_t ids[2];
} ScTrail;

/* Fills in a trail for each of @count requests, at most SC_SCOUTS. */
void sc_scout(ScTree *tree, const ScRequest *requests, size_t count, ScTrail *trails);

/* What sc_tree_search() would return now for the key of @trail. False when the trail is cold. */
bool sc_scout_follow(const ScTree *tree, const ScTrail *trail, ScPlace *place);
