/* Bloom and counting filters that threads share, without locks.
 *
 * Adding only ever raises a cell, and the order of raising does not matter, so relaxed atomic
 * operations are enough: any interleaving leaves the cells that one thread would have left. */
#pragma once

#include "filter/bloom.h"
#include "filter/counting.h"

/* sc_bloom_add() and sc_counting_add(). Fewer collisions than hashes means that the item is new. */
uint32_t sc_bloom_add_concurrent(ScBloom *filter, ScHash hash);
uint32_t sc_counting_add_concurrent(ScCounting *filter, ScHash hash);

/* sc_bloom_contains() and sc_counting_contains(): true of every add that happened before. */
bool sc_bloom_contains_concurrent(const ScBloom *filter, ScHash hash);
bool sc_counting_contains_concurrent(const ScCounting *filter, ScHash hash);
