#include "filter/iblt.h"

#include "filter/item.h"
#include "filter/memory.h"
#include "filter/shape.h"

#include <inttypes.h>

ScIblt *sc_iblt_new(uint64_t cells, uint32_t hashes, uint32_t seed, GError **error)
{
    if (hashes == 0 || hashes > SC_MAX_IBLT_HASHES || cells < hashes || cells > SC_MAX_CELLS) {
        g_set_error(error, SC_ERROR, SC_ERROR_INVALID,
                    "an IBLT has 1 to %d hashes, and from one cell a hash to 2^40 cells",
                    SC_MAX_IBLT_HASHES);
        return NULL;
    }

    ScIblt table = {.cell_count = cells, .hashes = hashes, .seed = seed};
    table.cells = sc_memory_try_zeroed(cells * sizeof(ScIbltCell), "the IBLT", error);
    return table.cells != NULL ? g_memdup2(&table, sizeof table) : NULL;
}

void sc_iblt_free(ScIblt *table)
{
    if (table == NULL)
        return;
    for (uint64_t i = 0; i < table->cell_count; i++)
        sc_iblt_cell_clear(&table->cells[i]);
    g_free(table->cells);
    g_free(table);
}

static void add_table(ScIblt *table, const ScIblt *other, int sign)
{
    for (uint64_t i = 0; i < table->cell_count; i++)
        sc_iblt_cell_add(&table->cells[i], &other->cells[i], sign);
}

ScIblt *sc_iblt_copy(const ScIblt *table)
{
    ScIblt *copy = g_memdup2(table, sizeof *table);

    copy->cells = g_new0(ScIbltCell, table->cell_count);
    add_table(copy, table, 1);
    return copy;
}

bool sc_iblt_subtract(ScIblt *table, const ScIblt *other, GError **error)
{
    if (table->cell_count != other->cell_count || table->hashes != other->hashes ||
        table->seed != other->seed)
        return SC_FAIL(error, SC_ERROR_INPUT,
                       "one has %" PRIu64 " cells, %u hashes and seed %u, the other %" PRIu64
                       " cells, %u hashes and seed %u; make both with the same settings",
                       table->cell_count, table->hashes, table->seed, other->cell_count,
                       other->hashes, other->seed);
    add_table(table, other, -1);
    return true;
}

static void add_to_cells(ScIblt *table, ScHash key_hash, const ScIbltCell *terms, int sign)
{
    for (uint32_t i = 0; i < table->hashes; i++)
        sc_iblt_cell_add(&table->cells[sc_iblt_probe(table, key_hash, i)], terms, sign);
}

void sc_iblt_apply(ScIblt *table, const void *key, size_t key_length, const void *value,
                   size_t value_length, int sign)
{
    const ScHash hash = sc_iblt_hash(table, key, key_length);
    g_auto(ScIbltCell) pair =
        sc_iblt_cell_of_pair(hash, key, key_length, value, value_length, table->seed);

    add_to_cells(table, hash, &pair, sign);
}

static bool apply_checked(ScIblt *table, const void *key, size_t key_length, const void *value,
                          size_t value_length, int sign, GError **error)
{
    if (!sc_item_check_length(MAX(key_length, value_length), error))
        return false;
    sc_iblt_apply(table, key, key_length, value, value_length, sign);
    return true;
}

bool sc_iblt_insert(ScIblt *table, const void *key, size_t key_length, const void *value,
                    size_t value_length, GError **error)
{
    return apply_checked(table, key, key_length, value, value_length, 1, error);
}

bool sc_iblt_delete(ScIblt *table, const void *key, size_t key_length, const void *value,
                    size_t value_length, GError **error)
{
    return apply_checked(table, key, key_length, value, value_length, -1, error);
}

static void clear_entry(void *data)
{
    ScIbltEntry *entry = data;

    g_bytes_unref(entry->key);
    g_bytes_unref(entry->value);
}

GArray *sc_iblt_entries_new(void)
{
    GArray *entries = g_array_new(false, false, sizeof(ScIbltEntry));

    g_array_set_clear_func(entries, clear_entry);
    return entries;
}

GArray *sc_iblt_get(const ScIblt *table, const void *key, size_t key_length)
{
    if (key_length > UINT32_MAX)
        return sc_iblt_entries_new();

    const ScHash hash = sc_iblt_hash(table, key, key_length);
    g_autoptr(GBytes) wanted = g_bytes_new_static(key, key_length);

    for (uint32_t i = 0; i < table->hashes; i++) {
        const ScIbltCell *cell = &table->cells[sc_iblt_probe(table, hash, i)];
        ScHash held_hash;
        g_autoptr(GBytes) held = sc_iblt_cell_key(cell, table->seed, &held_hash);

        if (held == NULL && !sc_iblt_cell_is_empty(cell))
            continue;

        GArray *entries = sc_iblt_entries_new();
        if (held != NULL && g_bytes_equal(held, wanted))
            sc_iblt_cell_entries(cell, held, hash, table->seed, entries);
        return entries;
    }
    return NULL;
}

/* Always true of a table that we built. Checking it protects against a forged file: each peel then
 * empties a cell for good and lengthens none, so a listing ends and needs no more memory. */
static bool is_in_its_cells(const ScIblt *table, uint64_t index, ScHash key_hash)
{
    bool at_home = false;

    for (uint32_t i = 0; i < table->hashes; i++) {
        const uint64_t probe = sc_iblt_probe(table, key_hash, i);

        if (!sc_iblt_cell_may_hold(&table->cells[probe], &table->cells[index]))
            return false;
        at_home |= probe == index;
    }
    return at_home;
}

bool sc_iblt_peel(ScIblt *table, uint64_t index, GArray *entries, ScHash *key_hash)
{
    g_autoptr(GBytes) key = sc_iblt_cell_key(&table->cells[index], table->seed, key_hash);

    if (key == NULL || !is_in_its_cells(table, index, *key_hash))
        return false;

    /* A pure cell is exactly what its key added to each of its cells, whatever its values. */
    g_auto(ScIbltCell) terms = {0};
    sc_iblt_cell_add(&terms, &table->cells[index], 1);
    sc_iblt_cell_entries(&terms, key, *key_hash, table->seed, entries);
    add_to_cells(table, *key_hash, &terms, -1);
    return true;
}

GArray *sc_iblt_drain(ScIblt *table, bool *complete)
{
    GArray *entries = sc_iblt_entries_new();
    g_autoptr(GArray) pending = g_array_new(false, false, sizeof(uint64_t));

    /* Each cell is looked at once, and again only when a peel has changed it. */
    for (uint64_t start = 0; start < table->cell_count; start++) {
        g_array_append_val(pending, start);
        while (pending->len > 0) {
            const uint64_t index = g_array_index(pending, uint64_t, pending->len - 1);
            ScHash hash;

            g_array_set_size(pending, pending->len - 1);
            if (!sc_iblt_peel(table, index, entries, &hash))
                continue;
            for (uint32_t i = 0; i < table->hashes; i++)
                g_array_append_vals(pending, &(uint64_t){sc_iblt_probe(table, hash, i)}, 1);
        }
    }

    *complete = sc_iblt_used(table) == 0;
    for (guint i = 0; i < entries->len; i++)
        *complete &= g_array_index(entries, ScIbltEntry, i).value != NULL;
    return entries;
}

GArray *sc_iblt_list(const ScIblt *table, bool *complete)
{
    g_autoptr(ScIblt) copy = sc_iblt_copy(table);

    return sc_iblt_drain(copy, complete);
}

uint64_t sc_iblt_used(const ScIblt *table)
{
    uint64_t used = 0;

    for (uint64_t i = 0; i < table->cell_count; i++)
        used += !sc_iblt_cell_is_empty(&table->cells[i]);
    return used;
}
