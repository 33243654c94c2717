/* The inside of ScCache, shared by the files of cache/ and cache/fast/. */
#pragma once

#include "cache/cache.h"
#include "cache/doorkeeper.h"
#include "cache/http/shared.h"

/* An entry serves requests before both of these times. */
typedef struct {
    int64_t by_age;    /* its TTL, from when it was stored */
    int64_t by_disuse; /* --inactive, from when it was last used */
} ScDeadline;

/* Which entries expire when, and why each absent key is absent. */
typedef struct {
    ScDeadline *deadlines; /* by slot */
    ScIdMap seen;
} ScExpiry;

/* Quicker ways to the results of sc_tree_search() and sc_tree_splay(), which show no steps. */
typedef struct {
    ScPlace (*search)(void *data, const ScUrl *url);
    uint32_t (*splay)(void *data, ScSlot slot);
    void *data;
} ScTreeShortcuts;

struct ScCache {
    const ScCacheConfig *config;
    const ScPolicy *policy;
    ScCounters *counters;
    bool has_gate;
    bool has_tree;

    ScStore store;
    ScTree tree;
    ScGate gate;
    ScDoorkeeper *doorkeeper; /* for second-visit admission */
    ScExpiry *expiry;         /* from the first request that may expire */
    int64_t now;

    /* Set only by cache/fast/. Whoever reads the store or the tree asserts that it is there. */
    bool store_is_away;               /* the entries are on a tape, and the store is empty */
    bool tree_is_behind;              /* it has changes yet to make, maybe on another thread */
    const ScTreeShortcuts *shortcuts; /* or NULL */

    /* From the first sc_cache_request(). The last event points to the other two. */
    ScDetail *details; /* by slot */
    GPtrArray *evicted;
    ScVerdict *verdict;

    ScObserver observer;
    void *observer_data;
    GError *error;
};

/* The rules of HTTP that apply to @request, or NULL when whatever is cached will do. */
static inline const ScBrowser *sc_rules_for(const ScCache *cache, const ScRequest *request)
{
    if (request->http == NULL)
        return cache->config->takes_plain_keys ? NULL : cache->config->browser;
    return cache->config->shared ? sc_shared_cache_profile() : cache->config->browser;
}

/* Lets the screen look at the cache between two steps. */
static inline void sc_cache_show(const ScCache *cache, ScStep step)
{
    if (cache->observer != NULL)
        cache->observer(cache, &step, cache->observer_data);
}

/* Counts what the blocklist said of a request, and returns whether that stops it. */
static inline bool sc_count_block_answer(ScCounters *counters, ScBlockAnswer answer)
{
    counters->false_alarms += answer == SC_BLOCK_FALSE_ALARM;
    return answer == SC_BLOCK_LISTED || answer == SC_BLOCK_PROBABLE;
}

static inline const char *sc_block_reason(ScBlockAnswer answer)
{
    return answer == SC_BLOCK_LISTED ? "on the blocklist" : "probably on the blocklist";
}

/* cache.c */

/* The capacity in entries: exact, or for bytes an estimate. */
uint64_t sc_cache_expected_entries(const ScCache *cache);

/* Gives the cache what only sc_cache_request() needs, unless it has that already. */
void sc_cache_keep_details(ScCache *cache);

/* Makes room for more slots. */
void sc_cache_grow(ScCache *cache);

/* Whether the residents have outgrown a gate that can be resized; and the resizing. */
static inline bool sc_cache_has_outgrown_gate(const ScCache *cache)
{
    return cache->has_gate && cache->store.residents > cache->gate.planned &&
           cache->error == NULL && sc_gate_can_grow(&cache->gate);
}
void sc_cache_grow_gate(ScCache *cache);

/* admission.c */

/* Whether a miss of @size bytes is to be stored: SC_STORED, or else why not, which it counts. */
ScFate sc_admit(ScCache *cache, const ScRequest *request, uint64_t size);

/* expiry.c */

/* The TTL that applies to @request; 0 when nothing in this run expires. */
static inline int64_t sc_ttl_of(const ScCache *cache, const ScRequest *request)
{
    const int64_t ttl = cache->config->ttl;

    return ttl == 0 ? (int64_t)request->ttl : ttl == SC_NO_EXPIRY ? 0 : ttl;
}

/* Whether a TTL or --inactive applies to @request. */
static inline bool sc_may_expire(const ScCache *cache, const ScRequest *request)
{
    return sc_ttl_of(cache, request) != 0 || cache->config->inactive != 0;
}

/* Whether the resident entry in @slot is too old to serve @request. */
static inline bool sc_is_expired(const ScCache *cache, ScSlot slot, const ScRequest *request)
{
    return cache->expiry != NULL && (request->time >= cache->expiry->deadlines[slot].by_age ||
                                     request->time >= cache->expiry->deadlines[slot].by_disuse);
}

/* For a request that may expire. The first counts a miss as expired, first-time or capacity. The
 * second sets the deadlines of the entry that is stored in @slot. The third is for each hit. */
void sc_expiry_count_miss(ScCache *cache, const ScRequest *request, bool expired);
void sc_expiry_start(ScCache *cache, ScSlot slot, const ScRequest *request);
void sc_expiry_note_use(ScCache *cache, ScSlot slot, const ScRequest *request);
