/* The engine: key -> gate -> splay tree -> policy -> event. */
#pragma once

#include "cache/blocklist.h"
#include "cache/counters.h"
#include "cache/event.h"
#include "cache/gate.h"
#include "cache/http/browser.h"
#include "cache/policy/policy.h"

#define SC_MAX_TIERS 4
#define SC_MAX_ENTRIES UINT64_C(1000000000)
#define SC_MAX_CAPACITY_BYTES (UINT64_C(1) << 56)

typedef struct {
    uint64_t amount;
    bool in_bytes;
} ScCapacity;

typedef enum { SC_INDEX_SPLAY, SC_INDEX_HASH } ScIndex;
typedef enum { SC_ADMIT_ALL, SC_ADMIT_SECOND_VISIT, SC_ADMIT_SIZE, SC_ADMIT_CHANCE } ScAdmit;

/* A further cache, shared by all clients, that sees the misses of the one before. */
typedef struct {
    ScCapacity capacity;
    ScPolicyChoice policy;
    ScAdmit admit;
    double admit_value;
    int64_t ttl;
    int64_t inactive;
} ScTierConfig;

/* A plain value: copy it freely. */
typedef struct {
    ScCapacity capacity;
    ScPolicyChoice policy;
    ScGateConfig gate;
    ScIndex index;
    ScAdmit admit;
    double admit_value; /* the size that objects must be under, or the chance */
    int64_t ttl;        /* microseconds; 0 takes each request's own, and SC_NO_EXPIRY none */
    int64_t inactive;   /* microseconds for which an unused entry stays good; 0 for ever */
    ScKeyOrder sort;    /* of the keys in the tree */
    uint64_t seed;
    bool per_client;          /* one of very many caches: start small and grow */
    bool one_of_many;         /* one of a sweep's caches: spend no memory on uncached keys */
    bool may_lag;             /* only its counters are wanted: see cache/fast/fast.h */
    bool tree_has_thread;     /* with may_lag: the tree lags on a thread of its own */
    bool shared;              /* a later tier: it obeys the headers of requests that have them */
    bool takes_plain_keys;    /* the browser's rules apply only to requests that have headers */
    const ScBrowser *browser; /* or NULL */
    const ScBlocklist *blocklist; /* or NULL */

    /* Only an ScSimulation reads these. */
    ScTierConfig then[SC_MAX_TIERS - 1];
    uint32_t then_count;
} ScCacheConfig;

/* The ScPolicyNeeds of all its tiers, with SC_NEEDS_TIME where entries expire or HTTP's rules
 * apply. */
uint32_t sc_config_needs(const ScCacheConfig *config);

/* Whether it sets a TTL or a time of inactivity, in the first tier or in any. */
bool sc_config_expires(const ScCacheConfig *config);
bool sc_config_any_tier_expires(const ScCacheConfig *config);

/* Whether its cache keeps a splay tree. */
bool sc_config_has_tree(const ScCacheConfig *config);

/* A sentence to show beside its results, or NULL. */
const char *sc_config_caveat(const ScCacheConfig *config);

typedef struct ScCache ScCache;

/* @config and @counters must outlive the cache. It adds to @counters, which caches on one thread
 * may share. Fails when the gate is past a limit. Most callers want cache/simulation.h. */
ScCache *sc_cache_new(const ScCacheConfig *config, ScCounters *counters, GError **error);
void sc_cache_free(ScCache *cache);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScCache, sc_cache_free)

/* A cache that goes on as @cache would, with its own equal @config and @counters. It takes about
 * sc_cache_copy_bytes(), which is UINT64_MAX when there can be no copy, as under a plug-in. */
ScCache *sc_cache_copy(const ScCache *cache, const ScCacheConfig *config, ScCounters *counters);
uint64_t sc_cache_copy_bytes(const ScCache *cache);

/* A copy that has no policy, and so is only to be looked at. Free it before @cache. */
ScCache *sc_cache_picture(const ScCache *cache);

/* Serves one request. All requests to a cache must come from one ScUrls. */
void sc_cache_request(ScCache *cache, const ScRequest *request, ScEvent *event);

/* Takes @url out, which is not an eviction. False when it was not there. */
bool sc_cache_remove(ScCache *cache, const ScUrl *url);

/* Fails when a filter could not grow with the cache, or the policy has found a fault. */
bool sc_cache_check(const ScCache *cache, GError **error);

/* Read-only views. */

typedef struct {
    const ScUrl *url;
    ScHash hash;         /* the gate's */
    uint64_t size;       /* bytes */
    uint64_t visits;     /* since it was stored, that visit included */
    uint64_t last_visit; /* ScEvent.n */
    ScStored *stored;    /* under a browser profile */
} ScDetail;

const ScStore *sc_cache_store(const ScCache *cache);

/* NULL when there is none. */
const ScGate *sc_cache_gate(const ScCache *cache);
const ScTree *sc_cache_tree(const ScCache *cache);

/* The resident entries, in no useful order, from sc_cache_next(cache, SC_NO_SLOT) to SC_NO_SLOT. */
ScSlot sc_cache_next(const ScCache *cache, ScSlot slot);
const ScDetail *sc_cache_detail(const ScCache *cache, ScSlot slot);

/* The resident entry of @url, or SC_NO_SLOT. */
ScSlot sc_cache_find(const ScCache *cache, const ScUrl *url);

/* Who would go if room were needed now; SC_NO_SLOT when empty. Takes time in the cache's size. */
ScSlot sc_cache_next_victim(const ScCache *cache);

/* Step-by-step detail. */

typedef enum {
    SC_STEP_PROBED,   /* the gate has answered; nothing has changed yet */
    SC_STEP_SEARCHED, /* the tree was searched; `slot` is the last node that was looked at */
    SC_STEP_EVICTED,  /* `url` has left the tree and the gate */
    SC_STEP_ATTACHED, /* `slot` is a new leaf, and in the gate */
    SC_STEP_SPLAYED,  /* `slot` has risen by `splay` */
    SC_STEP_SPLIT,    /* in a deletion: the root `slot` is to go, which leaves two trees */
    SC_STEP_JOINED,   /* it has gone, and they are one tree again */
} ScStepKind;

typedef struct {
    ScStepKind kind;
    ScSlot slot;
    const ScUrl *url;
    ScSplayStep splay;
} ScStep;

/* The gate and the tree are whole at every call, and may be read. */
typedef void (*ScObserver)(const ScCache *cache, const ScStep *step, void *data);

/* NULL stops observing. */
void sc_cache_observe(ScCache *cache, ScObserver observer, void *data);
