#include "cache/describe.h"

#include "cache/private.h"

ScPolicyState *sc_cache_describe(const ScCache *cache)
{
    ScPolicyState *state = sc_policy_describe(cache->policy, &cache->store);

    state->victim = sc_cache_next_victim(cache);
    return state;
}

void sc_cache_listen(ScCache *cache, const ScPolicyListener *listener)
{
    cache->store.listener = listener;
}
