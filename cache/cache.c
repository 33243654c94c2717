#include "cache/private.h"

#include "cache/pool.h"

enum { FIRST_GATE_ENTRIES = 16, TYPICAL_BYTES = 10000, MOST_GUESSED_ENTRIES = 1 << 22 };

bool sc_config_expires(const ScCacheConfig *config)
{
    return sc_is_lifetime(config->ttl) || config->inactive != 0;
}

bool sc_config_any_tier_expires(const ScCacheConfig *config)
{
    bool expires = sc_config_expires(config);

    for (const ScTierConfig *tier = config->then; tier < config->then + config->then_count; tier++)
        expires |= sc_is_lifetime(tier->ttl) || tier->inactive != 0;
    return expires;
}

uint32_t sc_config_needs(const ScCacheConfig *config)
{
    uint32_t needs = config->policy.policy->needs;

    if (config->browser != NULL || sc_config_any_tier_expires(config))
        needs |= SC_NEEDS_TIME;
    for (const ScTierConfig *tier = config->then; tier < config->then + config->then_count; tier++)
        needs |= tier->policy.policy->needs;
    return needs;
}

bool sc_config_has_tree(const ScCacheConfig *config)
{
    return config->index == SC_INDEX_SPLAY || (config->policy.policy->needs & SC_NEEDS_TREE);
}

const char *sc_config_caveat(const ScCacheConfig *config)
{
    return sc_policy_caveat(&config->policy, config->capacity.in_bytes);
}

uint64_t sc_cache_expected_entries(const ScCache *cache)
{
    const ScCapacity capacity = cache->config->capacity;
    if (!capacity.in_bytes)
        return capacity.amount;

    const uint64_t mean = sc_doorkeeper_mean_size(cache->doorkeeper, TYPICAL_BYTES);
    const uint64_t guess = CLAMP(capacity.amount / MAX(mean, 1), 1, MOST_GUESSED_ENTRIES);
    return MAX(guess, cache->store.residents);
}

/* Where the entries are not known ahead, or most caches stay nearly empty, the gate starts small
 * and doubles. */
static uint64_t first_gate_entries(const ScCache *cache)
{
    const ScCacheConfig *config = cache->config;
    const uint64_t expected = sc_cache_expected_entries(cache);

    if (config->gate.shape.cells != 0)
        return expected;
    if (config->capacity.in_bytes)
        return FIRST_GATE_ENTRIES;
    return config->per_client ? MIN(expected, FIRST_GATE_ENTRIES) : expected;
}

/* Gives every array that goes by slot the store's room, keeping the first @in_use. */
static void reserve_slots(ScCache *cache, uint32_t in_use)
{
    const uint32_t slots = cache->store.slots;

    if (cache->details != NULL)
        cache->details = sc_pool_grow(cache->details, in_use, slots, sizeof(ScDetail));
    if (cache->expiry != NULL)
        cache->expiry->deadlines = g_renew(ScDeadline, cache->expiry->deadlines, slots);

    /* With no details, the gate too finds its residents' keys in the tree's array. */
    if (cache->has_tree || cache->has_gate)
        sc_tree_reserve(&cache->tree, slots);
}

void sc_cache_keep_details(ScCache *cache)
{
    if (cache->details != NULL)
        return;

    /* Entries that cache/fast/ stored have no details, and cannot be given any. */
    g_assert(cache->store.residents == 0 && !cache->store_is_away && !cache->tree_is_behind);
    cache->details = sc_pool_grow(NULL, 0, cache->store.slots, sizeof(ScDetail));
    cache->evicted = g_ptr_array_new();
    cache->verdict = g_new(ScVerdict, 1);
}

ScCache *sc_cache_new(const ScCacheConfig *config, ScCounters *counters, GError **error)
{
    g_autoptr(ScCache) cache = g_new0(ScCache, 1);
    const ScPolicy *policy = config->policy.policy;
    ScStore *store = &cache->store;

    cache->config = config;
    cache->policy = policy;
    cache->counters = counters;
    cache->has_gate = config->gate.kind != SC_FILTER_NONE;
    cache->has_tree = sc_config_has_tree(config);
    cache->tree.order = config->sort;

    sc_store_init(store, policy->state_size, policy->extra_size, config->per_client);
    store->capacity = store->largest = config->capacity.amount;
    store->high_water = store->low_water = config->capacity.amount;
    store->in_bytes = config->capacity.in_bytes;
    store->tree = sc_cache_tree(cache);
    reserve_slots(cache, 0);
    if (policy->init != NULL)
        policy->init(store, &config->policy, config->seed);

    if (cache->has_gate && !sc_gate_init(&cache->gate, &config->gate, first_gate_entries(cache),
                                         config->per_client, error))
        return NULL;
    if (config->admit == SC_ADMIT_SECOND_VISIT) {
        cache->doorkeeper =
            sc_doorkeeper_new(sc_cache_expected_entries(cache), config->per_client, error);
        if (cache->doorkeeper == NULL)
            return NULL;
    }
    return g_steal_pointer(&cache);
}

void sc_cache_free(ScCache *cache)
{
    if (cache->details != NULL) {
        for (ScSlot slot = sc_cache_next(cache, SC_NO_SLOT); slot;
             slot = sc_cache_next(cache, slot))
            sc_stored_free(cache->details[slot].stored);
    }
    if (cache->policy->destroy != NULL)
        cache->policy->destroy(&cache->store);
    sc_store_destroy(&cache->store);
    sc_tree_destroy(&cache->tree);
    if (cache->has_gate)
        sc_gate_destroy(&cache->gate);
    g_clear_pointer(&cache->doorkeeper, sc_doorkeeper_free);
    sc_pool_free(cache->details);
    g_clear_pointer(&cache->evicted, g_ptr_array_unref);
    if (cache->expiry != NULL) {
        g_free(cache->expiry->deadlines);
        sc_id_map_destroy(&cache->expiry->seen);
        g_free(cache->expiry);
    }
    g_free(cache->verdict);
    g_clear_error(&cache->error);
    g_free(cache);
}

void sc_cache_grow(ScCache *cache)
{
    g_assert(!cache->tree_is_behind);
    sc_store_grow(&cache->store);
    reserve_slots(cache, cache->store.next_unused);
}

void sc_cache_grow_gate(ScCache *cache)
{
    const ScCapacity capacity = cache->config->capacity;
    const uint64_t doubled = cache->gate.planned * 2;

    if (!sc_gate_replan(&cache->gate, capacity.in_bytes ? doubled : MIN(doubled, capacity.amount),
                        &cache->error))
        return;
    for (ScSlot slot = sc_cache_next(cache, SC_NO_SLOT); slot; slot = sc_cache_next(cache, slot))
        sc_gate_restore(&cache->gate,
                        cache->details != NULL ? cache->details[slot].url : cache->tree.urls[slot]);
}

bool sc_cache_check(const ScCache *cache, GError **error)
{
    if (cache->error != NULL) {
        g_propagate_error(error, g_error_copy(cache->error));
        return false;
    }
    return cache->policy->check == NULL || cache->policy->check(&cache->store, error);
}

const ScStore *sc_cache_store(const ScCache *cache)
{
    g_assert(!cache->store_is_away);
    return &cache->store;
}

const ScGate *sc_cache_gate(const ScCache *cache)
{
    return cache->has_gate ? &cache->gate : NULL;
}

const ScTree *sc_cache_tree(const ScCache *cache)
{
    g_assert(!cache->tree_is_behind);
    return cache->has_tree ? &cache->tree : NULL;
}

ScSlot sc_cache_next(const ScCache *cache, ScSlot slot)
{
    const ScStore *store = sc_cache_store(cache);

    while (++slot < store->next_unused) {
        if (store->entries[slot].resident)
            return slot;
    }
    return SC_NO_SLOT;
}

const ScDetail *sc_cache_detail(const ScCache *cache, ScSlot slot)
{
    g_assert(cache->details != NULL);
    return &cache->details[slot];
}

ScSlot sc_cache_find(const ScCache *cache, const ScUrl *url)
{
    return sc_store_find_resident(sc_cache_store(cache), url->id);
}

ScSlot sc_cache_next_victim(const ScCache *cache)
{
    ScStore copy = *sc_cache_store(cache);
    if (copy.residents == 0)
        return SC_NO_SLOT;

    g_autofree ScEntry *entries = g_memdup2(copy.entries, copy.next_unused * sizeof(ScEntry));
    g_autofree void *extras = g_memdup2(copy.extras, copy.next_unused * copy.extra_size);
    g_autofree void *state = g_memdup2(copy.state, copy.state_size);

    copy.entries = entries;
    copy.extras = extras;
    copy.state = state;
    return cache->policy->victim(&copy, cache->now);
}

void sc_cache_observe(ScCache *cache, ScObserver observer, void *data)
{
    cache->observer = observer;
    cache->observer_data = data;
}
