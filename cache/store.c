#include "cache/store.h"

#include "filter/memory.h"

enum { FIRST_SLOTS = 4 };

void sc_store_init(ScStore *store, size_t state_size, size_t extra_size, bool sparse)
{
    store->state_size = state_size;
    store->extra_size = extra_size;
    store->state = g_malloc0(state_size);
    store->entries = g_new0(ScEntry, FIRST_SLOTS);
    store->extras = g_malloc0_n(FIRST_SLOTS, extra_size);
    store->slots = FIRST_SLOTS;
    store->next_unused = SC_NO_SLOT + 1;
    store->slot_of.sparse = sparse;
}

void sc_store_destroy(ScStore *store)
{
    g_free(store->state);
    g_free(store->entries);
    g_free(store->extras);
    sc_id_map_destroy(&store->slot_of);
}

void sc_store_grow(ScStore *store)
{
    store->slots *= 2;
    store->entries = g_renew(ScEntry, store->entries, store->slots);
    store->extras = g_realloc_n(store->extras, store->slots, store->extra_size);
    sc_memory_advise_random(store->entries, store->slots * sizeof(ScEntry));
}
