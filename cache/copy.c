/* Copying a cache whole. Each part is first copied by value, and then given memory of its own. */
#include "cache/pool.h"
#include "cache/private.h"

static void *copy_pool(const void *pool, size_t used, size_t count, size_t size)
{
    return memcpy(sc_pool_grow(NULL, 0, count, size), pool, used * size);
}

static void unshare_map(ScIdMap *map)
{
    map->values = g_memdup2(map->values, map->room * sizeof *map->values);
    map->ids = g_memdup2(map->ids, map->room * sizeof *map->ids);
}

static void unshare_store(ScStore *store)
{
    store->entries = copy_pool(store->entries, store->next_unused, store->slots, sizeof(ScEntry));
    store->extras = g_memdup2(store->extras, store->slots * store->extra_size);
    store->state = g_memdup2(store->state, store->state_size);
    unshare_map(&store->slot_of);
}

static void unshare_tree(ScTree *tree)
{
    tree->nodes = g_memdup2(tree->nodes, tree->slots * sizeof *tree->nodes);
    tree->urls = g_memdup2(tree->urls, tree->slots * sizeof *tree->urls);
}

static void unshare_gate(ScGate *gate)
{
    const uint64_t cells = sc_gate_shape(gate)->cells;

    if (gate->config->kind == SC_FILTER_COUNTING)
        gate->counting.counts = g_memdup2(gate->counting.counts, cells);
    else
        sc_bloom_unshare(&gate->bloom);
    gate->collisions = g_memdup2(gate->collisions, cells * sizeof *gate->collisions);
    gate->stale = gate->stale != NULL ? g_ptr_array_copy(gate->stale, NULL, NULL) : NULL;
    unshare_map(&gate->stale_index);
}

static void unshare_details(ScCache *cache)
{
    if (cache->details == NULL)
        return;
    cache->evicted = g_ptr_array_new();
    cache->details =
        copy_pool(cache->details, cache->store.next_unused, cache->store.slots, sizeof(ScDetail));
    cache->verdict = g_new(ScVerdict, 1);
    for (ScSlot slot = sc_cache_next(cache, SC_NO_SLOT); slot; slot = sc_cache_next(cache, slot)) {
        if (cache->details[slot].stored != NULL)
            cache->details[slot].stored = sc_stored_copy(cache->details[slot].stored);
    }
}

ScCache *sc_cache_copy(const ScCache *cache, const ScCacheConfig *config, ScCounters *counters)
{
    g_assert(!cache->store_is_away && !cache->tree_is_behind && cache->shortcuts == NULL);

    ScCache *copy = g_memdup2(cache, sizeof *cache);

    copy->config = config;
    copy->counters = counters;
    unshare_store(&copy->store);
    copy->store.tree = sc_cache_tree(copy);
    unshare_details(copy);
    if (copy->policy->unshare != NULL)
        copy->policy->unshare(&copy->store);
    unshare_tree(&copy->tree);
    if (copy->expiry != NULL) {
        copy->expiry = g_memdup2(cache->expiry, sizeof *cache->expiry);
        copy->expiry->deadlines =
            g_memdup2(cache->expiry->deadlines, cache->store.slots * sizeof(ScDeadline));
        unshare_map(&copy->expiry->seen);
    }
    if (copy->has_gate) {
        copy->gate.config = &config->gate;
        unshare_gate(&copy->gate);
    }
    if (copy->doorkeeper != NULL)
        copy->doorkeeper = sc_doorkeeper_copy(cache->doorkeeper);
    return copy;
}

ScCache *sc_cache_picture(const ScCache *cache)
{
    static const ScPolicy no_policy;
    ScCache shell = *cache;

    shell.policy = &no_policy;
    shell.error = NULL;
    return sc_cache_copy(&shell, cache->config, cache->counters);
}

uint64_t sc_cache_copy_bytes(const ScCache *cache)
{
    enum { DOORKEEPER_BYTES_AN_ENTRY = 12 };
    const ScStore *store = &cache->store;
    const ScGate *gate = &cache->gate;
    const uint64_t cells = cache->has_gate ? sc_gate_shape(gate)->cells : 0;

    if (cache->error != NULL || (cache->policy->destroy != NULL && cache->policy->unshare == NULL))
        return UINT64_MAX;
    return sizeof *cache + store->state_size +
           store->slots * (sizeof(ScEntry) + store->extra_size + sizeof(ScDetail)) +
           cache->tree.slots * (sizeof(ScNode) + sizeof(void *)) +
           ((uint64_t)store->slot_of.room + gate->stale_index.room) * sizeof(uint32_t) +
           (cache->expiry != NULL
                ? store->slots * sizeof(ScDeadline) + cache->expiry->seen.room * sizeof(uint32_t)
                : 0) +
           (gate->stale != NULL ? gate->stale->len * sizeof(void *) : 0) +
           cells * (gate->collisions != NULL ? 1 + sizeof *gate->collisions : 1) +
           (cache->doorkeeper != NULL ? sc_cache_expected_entries(cache) : 0) *
               DOORKEEPER_BYTES_AN_ENTRY;
}
