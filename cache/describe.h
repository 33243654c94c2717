/* The policy's side of a cache, for whoever shows or explains it. */
#pragma once

#include "cache/cache.h"

/* The policy's state, with the next victim. Takes time in the cache's size. */
ScPolicyState *sc_cache_describe(const ScCache *cache);

/* Has @listener, which is borrowed, hear the policy's steps. NULL stops that: do so before the
 * cache is copied or asked for its next victim. */
void sc_cache_listen(ScCache *cache, const ScPolicyListener *listener);
