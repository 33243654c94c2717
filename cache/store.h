/* The entries of one cache: what a policy sees and works on.
 *
 * Everything grows on demand, so that an idle client's cache costs almost nothing. Growth moves
 * the arrays: hold slots across calls, never pointers. */
#pragma once

#include "cache/id-map.h"
#include "cache/splay.h"

typedef struct {
    /* The policy's, zero in a new entry. */
    ScSlot older;
    ScSlot newer;
    uint64_t value;
    uint8_t queue;
    uint8_t uses;

    /* The engine's. */
    bool resident; /* false in a ghost: an evicted key that the policy still remembers */
    bool is_free;  /* the slot holds neither */
    uint32_t id;
    uint64_t weight; /* its share of the capacity: 1, or its size in bytes */
} ScEntry;

/* The heights of a node's two subtrees. */
typedef struct {
    uint32_t below[2]; /* by ScSide */
} ScHeights;

typedef struct ScPolicyListener ScPolicyListener; /* see policy/state.h */

typedef struct {
    uint64_t capacity; /* in units of weight */
    bool in_bytes;
    bool has_no_map; /* while a client's store is small, it is searched from end to end */
    uint32_t residents;
    uint64_t used; /* the weight of the resident entries */

    /* All three are the capacity, unless the policy's init lowers them. */
    uint64_t largest;    /* nothing heavier is stored */
    uint64_t high_water; /* eviction starts when `used` would pass this... */
    uint64_t low_water;  /* ...and goes on until it would not pass this */

    ScEntry *entries;   /* by slot; slot 0 is scratch, so list code may write to it */
    void *extras;       /* by slot, ScPolicy.extra_size bytes each; zero in a new entry */
    void *state;        /* ScPolicy.state_size bytes, zero at first */
    const ScTree *tree; /* for SC_NEEDS_TREE */
    ScHeights *heights; /* by slot; NULL unless such a policy keeps them, and frees them */

    size_t extra_size;
    uint32_t state_size;
    uint32_t slots; /* the room in the arrays */
    uint32_t next_unused;
    ScSlot first_free;
    ScIdMap slot_of;
    const ScPolicyListener *listener; /* or NULL */
} ScStore;

/* Sets up a zeroed @store. */
void sc_store_init(ScStore *store, size_t state_size, size_t extra_size, bool sparse);
void sc_store_destroy(ScStore *store);

/* Raises `slots`. */
void sc_store_grow(ScStore *store);

/* The entry or ghost of key @id, or SC_NO_SLOT. */
static inline ScSlot sc_store_find(const ScStore *store, uint32_t id)
{
    if (G_UNLIKELY(store->has_no_map)) {
        ScSlot slot = store->next_unused - 1;

        while (slot != SC_NO_SLOT &&
               (store->entries[slot].id != id || store->entries[slot].is_free))
            slot--;
        return slot;
    }
    return sc_id_map_get(&store->slot_of, id);
}

/* The same, but not a ghost. */
static inline ScSlot sc_store_find_resident(const ScStore *store, uint32_t id)
{
    const ScSlot slot = sc_store_find(store, id);

    return slot != SC_NO_SLOT && store->entries[slot].resident ? slot : SC_NO_SLOT;
}

static inline bool sc_store_is_full(const ScStore *store)
{
    return store->first_free == SC_NO_SLOT && store->next_unused == store->slots;
}

/* A new entry, not yet resident, in a store that is not full. */
static inline ScSlot sc_store_add(ScStore *store, uint32_t id)
{
    ScSlot slot = store->first_free;

    if (slot != SC_NO_SLOT)
        store->first_free = store->entries[slot].newer;
    else
        slot = store->next_unused++;
    store->entries[slot] = (ScEntry){.id = id};
    if (store->extra_size != 0)
        memset((char *)store->extras + slot * store->extra_size, 0, store->extra_size);
    if (G_LIKELY(!store->has_no_map))
        sc_id_map_set(&store->slot_of, id, slot);
    return slot;
}

/* Frees the slot of a ghost, once the policy has taken it out of its own lists. */
static inline void sc_store_forget(ScStore *store, ScSlot slot)
{
    if (G_LIKELY(!store->has_no_map))
        sc_id_map_set(&store->slot_of, store->entries[slot].id, SC_NO_SLOT);
    store->entries[slot].is_free = true;
    store->entries[slot].newer = store->first_free;
    store->first_free = slot;
}
