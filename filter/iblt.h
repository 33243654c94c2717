/* The inside of ScIblt: an invertible Bloom lookup table (Goodrich and Mitzenmacher, 2011).
 *
 * A pair is added to one cell in each of k subtables. A cell that holds a single key gives that key
 * back; taking it out of its other cells ("peeling") may leave those with a single key in turn. */
#pragma once

#include "filter/iblt-cell.h"
#include "filter/splaycache-filter.h"

#define SC_MAX_IBLT_HASHES 16

/* Read it freely; change it only through functions. */
struct ScIblt {
    uint64_t cell_count;
    uint32_t hashes;
    uint32_t seed;
    ScIbltCell *cells;
};

ScIblt *sc_iblt_copy(const ScIblt *table);

/* The first cell of subtable @i; for @i = hashes, the number of cells. */
static inline uint64_t sc_iblt_subtable(const ScIblt *table, uint32_t i)
{
    return table->cell_count * i / table->hashes;
}

static inline ScHash sc_iblt_hash(const ScIblt *table, const void *key, size_t length)
{
    return sc_hash(SC_HASH_MURMUR3, key, length, table->seed);
}

/* A key's cell in subtable @i. */
static inline uint64_t sc_iblt_probe(const ScIblt *table, ScHash key_hash, uint32_t i)
{
    const uint64_t first = sc_iblt_subtable(table, i);

    return first + sc_hash_probe(key_hash, i, sc_iblt_subtable(table, i + 1) - first);
}

/* sc_iblt_insert() or, with a negative @sign, sc_iblt_delete(), for any lengths that fit 32 bits.
 */
void sc_iblt_apply(ScIblt *table, const void *key, size_t key_length, const void *value,
                   size_t value_length, int sign);

/* An empty array of ScIbltEntry that frees what its entries hold. */
GArray *sc_iblt_entries_new(void);

/* One step of a listing. If cell @index is pure, appends its entries, takes them out of @table,
 * sets @key_hash and returns true. */
bool sc_iblt_peel(ScIblt *table, uint64_t index, GArray *entries, ScHash *key_hash);

/* sc_iblt_list() without the copy: @table is left with only what could not be listed. */
GArray *sc_iblt_drain(ScIblt *table, bool *complete);

/* How many cells are not empty. */
uint64_t sc_iblt_used(const ScIblt *table);
