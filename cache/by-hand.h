/* What a student does to the tree by hand. Neither is a request, so neither is counted. */
#pragma once

#include "cache/cache.h"

/* Stores the @count keys in an empty @cache, and gives the tree the shape that inserting them in
 * that order would give with no splaying. */
void sc_cache_plant(ScCache *cache, const ScRequest *requests, size_t count, int64_t now);

/* Takes @url out as a textbook does: splay, take out, join. False when it was not there. */
bool sc_cache_delete(ScCache *cache, const ScUrl *url);
