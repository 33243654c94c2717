#include "cache/store.h"

#include "cache/pool.h"

/* A small store grows in small steps, since there may be one for each of very many clients. */
enum { FIRST_SLOTS = 4, SMALL_STEP = 8, SMALL_SLOTS = 64 };

void sc_store_init(ScStore *store, size_t state_size, size_t extra_size, bool sparse)
{
    store->state_size = state_size;
    store->extra_size = extra_size;
    store->state = g_malloc0(state_size);
    store->entries = sc_pool_grow(NULL, 0, FIRST_SLOTS, sizeof(ScEntry));
    store->entries[SC_NO_SLOT] = (ScEntry){0};
    store->extras = g_malloc0_n(FIRST_SLOTS, extra_size);
    store->slots = FIRST_SLOTS;
    store->next_unused = SC_NO_SLOT + 1;
    store->slot_of.sparse = sparse;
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
    store->slots += store->slots < SMALL_SLOTS ? SMALL_STEP : store->slots;
    store->entries =
        sc_pool_grow(store->entries, store->next_unused, store->slots, sizeof(ScEntry));
    store->extras = g_realloc_n(store->extras, store->slots, store->extra_size);
}
