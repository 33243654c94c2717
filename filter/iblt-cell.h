/* One cell of an IBLT: sums over the pairs that were put in it, from which a lone key and its
 * values can be worked out again.
 *
 * Each pair has a tag t, a hash of its key and value, and each key a check h, a hash of the key. A
 * pair that is in the cell c times adds c times each term below. Weighting a key by t means that
 * deleting it with the wrong value does not cancel it, but leaves two entries that can be listed.
 */
#pragma once

#include "filter/field.h"
#include "filter/hash.h"

enum { SC_TAG_SUMS = 4, SC_CHECK_SUMS = 2, SC_ROW_SUMS = 3 };

typedef struct {
    uint64_t tags[SC_TAG_SUMS];     /* 1 (so this is the count), t, t^2, t^3 */
    uint64_t checks[SC_CHECK_SUMS]; /* t h, t h^2 */
    ScSum rows[SC_ROW_SUMS];        /* t key, t value, t^2 value */
} ScIbltCell;

void sc_iblt_cell_clear(ScIbltCell *cell);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ScIbltCell, sc_iblt_cell_clear)

/* A cell that holds one pair once. */
ScIbltCell sc_iblt_cell_of_pair(ScHash key_hash, const void *key, size_t key_length,
                                const void *value, size_t value_length, uint32_t seed);

/* Adds @other to @cell, or with a negative @sign subtracts it. */
void sc_iblt_cell_add(ScIbltCell *cell, const ScIbltCell *other, int sign);

/* Inserts less deletes. */
static inline int64_t sc_iblt_cell_count(const ScIbltCell *cell)
{
    return sc_field_signed(cell->tags[0]);
}

/* The next two take constant time, and are wrong about once in 2^60. */
bool sc_iblt_cell_is_empty(const ScIbltCell *cell);

/* Whether all of its pairs, one at least, have the same key. */
bool sc_iblt_cell_is_pure(const ScIbltCell *cell);

/* Whether @cell is long enough to have @part among its terms. */
bool sc_iblt_cell_may_hold(const ScIbltCell *cell, const ScIbltCell *part);

/* The key of a pure cell, and its hash; NULL for any other cell. */
GBytes *sc_iblt_cell_key(const ScIbltCell *cell, uint32_t seed, ScHash *key_hash);

/* Appends the one or two ScIbltEntry of a pure cell whose key is @key. */
void sc_iblt_cell_entries(const ScIbltCell *cell, GBytes *key, ScHash key_hash, uint32_t seed,
                          GArray *entries);
