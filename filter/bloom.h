/* A Bloom filter (Bloom, 1970): a set that may answer "maybe" wrongly, and "no" never. */
#pragma once

#include "filter/shape.h"

typedef struct {
    ScShape shape;
    uint64_t *words; /* cell c is bit c % 64 of word c / 64 */
} ScBloom;

/* An empty filter of a completed @shape. Fails when there is not the memory. */
bool sc_bloom_init(ScBloom *filter, const ScShape *shape, GError **error);
void sc_bloom_destroy(ScBloom *filter);

/* Gives @filter, which was copied by value, cells of its own. */
void sc_bloom_unshare(ScBloom *filter);

/* Sets the cells of @hash. Returns the collisions: the probes that found their cell already set.
 * When that is all of them, the item was (or seemed to be) there before. */
uint32_t sc_bloom_add(ScBloom *filter, ScHash hash);

/* False: never added. True: added, or a false positive. */
bool sc_bloom_contains(const ScBloom *filter, ScHash hash);

bool sc_bloom_cell(const ScBloom *filter, uint64_t cell);

/* How many cells are set. Reads the whole filter. */
uint64_t sc_bloom_used(const ScBloom *filter);
