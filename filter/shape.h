/* The shape of a Bloom filter (m cells, k hashes), and the arithmetic that chooses one. */
#pragma once

#include "filter/hash.h"

#include <glib.h>
#include <stdbool.h>

#define SC_MIN_CELLS UINT64_C(8)
#define SC_MAX_CELLS (UINT64_C(1) << 40)
#define SC_MAX_HASHES 64

typedef struct {
    uint64_t cells;
    uint32_t hashes;
    ScHashKind kind;
} ScShape;

/* Fills in whichever of @shape's cells and hashes are 0, for @items at false-positive @rate.
 * Fails when the result, or what was given, is outside the limits above. */
bool sc_shape_complete(ScShape *shape, uint64_t items, double rate, GError **error);

/* Fails unless @rate is above 0 and below 1. */
bool sc_shape_check_rate(double rate, GError **error);

/* The most items that @shape's cells hold at @rate: with its hashes or, if those are 0, the best.
 */
uint64_t sc_shape_capacity(const ScShape *shape, double rate);

/* The textbook false-positive rate with @items held: (1 - e^(-kn/m))^k. */
double sc_shape_predict(const ScShape *shape, uint64_t items);

/* The cell of probe @i, for a @hash of the shape's kind. */
static inline uint64_t sc_shape_probe(const ScShape *shape, ScHash hash, uint32_t i)
{
    const uint64_t cells = shape->cells;

    if (G_LIKELY(shape->kind == SC_HASH_MURMUR3))
        return sc_hash_probe(hash, i, cells);

    /* Double hashing. A step of 0 (mod cells) would put every probe on one cell. */
    const uint64_t step = 1 + hash.h2 % (cells - 1);
    return (hash.h1 % cells + i * step) % cells;
}
