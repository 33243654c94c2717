/* What happens to an entry in the store, and what the policy is told of it. The gate and the tree
 * are the caller's to keep in step. */
#pragma once

#include "cache/private.h"

/* The share of the capacity that an object of @size bytes takes. */
static inline uint64_t sc_weight_of(const ScStore *store, uint64_t size)
{
    return store->in_bytes ? size : 1;
}

/* Whether eviction must start before @weight more can be stored; and whether it must go on. */
static inline bool sc_needs_room(const ScStore *store, uint64_t weight)
{
    return store->used + weight > store->high_water;
}

static inline bool sc_needs_more_room(const ScStore *store, uint64_t weight)
{
    return store->residents > 0 && store->used + weight > store->low_water;
}

/* Whether the miss of @request has no slot unless the cache grows. */
static inline bool sc_entry_needs_growth(const ScCache *cache, const ScRequest *request)
{
    return sc_store_is_full(&cache->store) &&
           sc_store_find(&cache->store, request->id) == SC_NO_SLOT;
}

/* The slot for a miss that is about to be stored: the key's ghost, or a new one. */
static inline ScSlot sc_entry_prepare(ScCache *cache, const ScRequest *request)
{
    ScStore *store = &cache->store;
    ScSlot slot = sc_store_find(store, request->id);

    if (slot == SC_NO_SLOT) {
        if (G_UNLIKELY(sc_store_is_full(store)))
            sc_cache_grow(cache);
        slot = sc_store_add(store, request->id);
    }
    if (cache->policy->on_miss != NULL)
        cache->policy->on_miss(store, slot, request);
    return slot;
}

/* Makes the prepared @slot resident, once there is room. The caller then calls on_insert. */
static inline void sc_entry_store(ScCache *cache, ScSlot slot, const ScRequest *request,
                                  uint64_t weight)
{
    ScStore *store = &cache->store;

    g_assert(!store->entries[slot].resident && store->used + weight <= store->capacity);
    store->entries[slot].resident = true;
    store->entries[slot].weight = weight;
    store->used += weight;
    store->residents++;
    if (G_UNLIKELY(cache->expiry != NULL || sc_may_expire(cache, request)))
        sc_expiry_start(cache, slot, request);
}

typedef enum { SC_STILL_FITS, SC_HAS_GROWN, SC_NO_LONGER_FITS } ScFit;

/* The entry in @slot is used again, and is now @size bytes. */
static inline ScFit sc_entry_use(ScCache *cache, ScSlot slot, const ScRequest *request,
                                 uint64_t size)
{
    ScStore *store = &cache->store;
    const uint64_t weight = sc_weight_of(store, size);
    const uint64_t old_weight = store->entries[slot].weight;
    ScFit fit = SC_STILL_FITS;

    if (G_UNLIKELY(weight > store->largest)) {
        fit = SC_NO_LONGER_FITS;
    } else if (G_UNLIKELY(weight != old_weight)) {
        fit = weight > old_weight ? SC_HAS_GROWN : SC_STILL_FITS;
        store->entries[slot].weight = weight;
        store->used += weight - old_weight;
        if (cache->policy->on_resize != NULL)
            cache->policy->on_resize(store, slot, old_weight);
    }
    if (G_UNLIKELY(cache->config->inactive != 0))
        sc_expiry_note_use(cache, slot, request);
    if (cache->policy->on_hit != NULL)
        cache->policy->on_hit(store, slot, request);
    return fit;
}

/* The entry in @slot leaves: as the policy's @victim, or for any other reason. */
static inline void sc_entry_remove(ScCache *cache, ScSlot slot, bool victim)
{
    ScStore *store = &cache->store;

    g_assert(store->entries[slot].resident);

    const uint64_t weight = store->entries[slot].weight;
    const bool stays_as_ghost = cache->policy->on_evict(store, slot, victim);

    store->entries[slot].resident = false;
    store->used -= weight;
    store->residents--;
    if (!stays_as_ghost)
        sc_store_forget(store, slot);
}
