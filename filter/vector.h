/* Hashing and probing many items at once. With AVX-512, chosen at run time, eight items go through
 * side by side; the results are always those of the plain functions. */
#pragma once

#include "filter/bloom.h"
#include "filter/splaycache-filter.h"

/* The murmur3 sc_hash() of each item. */
void sc_hash_many(const ScItem *items, size_t count, uint32_t seed, ScHash *hashes);

/* Fills @cells, which has room for SC_MAX_HASHES, with each sc_shape_probe(), and returns it. */
const uint64_t *sc_shape_probe_all(const ScShape *shape, ScHash hash, uint64_t *cells);

/* Sets @found for each hash that sc_bloom_contains(), and leaves the rest of it alone. */
void sc_bloom_find_many(const ScBloom *filter, const ScHash *hashes, size_t count, bool *found);

/* sc_bloom_add(), in order, of each hash that is not yet @found. Sets @found for each of those
 * whose cells were all set already. */
void sc_bloom_add_many(ScBloom *filter, const ScHash *hashes, size_t count, bool *found);
