#include "cache/store.h"

#include "cache/pool.h"

/* A small store grows in small steps, since there may be one for each of very many clients. */
enum { FIRST_SLOTS = 4, SMALL_STEP = 8, MOST_WITHOUT_MAP = 20, SMALL_SLOTS = 64 };

void sc_store_init(ScStore *store, size_t state_size, size_t extra_size, bool sparse)
{
    store->state_size = (uint32_t)state_size;
    store->extra_size = extra_size;
    store->state = g_malloc0(state_size);
    store->entries = sc_pool_grow(NULL, 0, FIRST_SLOTS, sizeof(ScEntry));
    store->entries[SC_NO_SLOT] = (ScEntry){0};
    store->extras = g_malloc0_n(FIRST_SLOTS, extra_size);
    store->slots = FIRST_SLOTS;
    store->next_unused = SC_NO_SLOT + 1;
    store->has_no_map = store->slot_of.sparse = sparse;
}

void sc_store_destroy(ScStore *store)
{
    g_free(store->state);
    sc_pool_free(store->entries);
    g_free(store->extras);
    sc_id_map_destroy(&store->slot_of);
}

void sc_store_grow(ScStore *store)
{
    /* Without ghosts, this is all it will need: the scratch slot, and one for a newcomer. */
    const uint64_t enough = store->capacity + 2;
    const uint32_t slots = store->slots + (store->slots < SMALL_SLOTS ? SMALL_STEP : store->slots);

    store->slots = store->in_bytes || store->slots >= enough ? slots : (uint32_t)MIN(slots, enough);
    store->entries =
        sc_pool_grow(store->entries, store->next_unused, store->slots, sizeof(ScEntry));
    store->extras = g_realloc_n(store->extras, store->slots, store->extra_size);
    if (store->has_no_map && store->slots > MOST_WITHOUT_MAP) {
        store->has_no_map = false;
        for (ScSlot slot = SC_NO_SLOT + 1; slot < store->next_unused; slot++) {
            if (!store->entries[slot].is_free)
                sc_id_map_set(&store->slot_of, store->entries[slot].id, slot);
        }
    }
}
