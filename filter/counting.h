/* A counting Bloom filter (Fan, Cao, Almeida and Broder, 2000): a counter in each cell, so that
 * items can be removed. */
#pragma once

#include "filter/shape.h"

#define SC_COUNTING_SATURATED UINT8_MAX

typedef struct {
    ScShape shape;
    uint8_t *counts;
} ScCounting;

/* An empty filter of a completed @shape. Fails when there is not the memory. */
bool sc_counting_init(ScCounting *filter, const ScShape *shape, GError **error);
void sc_counting_destroy(ScCounting *filter);

/* Counts @hash in each of its cells. Returns the probes that found their cell already in use. */
uint32_t sc_counting_add(ScCounting *filter, ScHash hash);

/* Removes one earlier add of @hash. A saturated cell stays saturated, so removing never causes a
 * false negative. Returns false when all of its cells are saturated: it cannot be forgotten. */
bool sc_counting_remove(ScCounting *filter, ScHash hash);

/* False: not held. True: held, or a false positive. */
bool sc_counting_contains(const ScCounting *filter, ScHash hash);

/* The same three, for a caller that already has the @cells that the hash's probes land on. */
uint32_t sc_counting_add_at(ScCounting *filter, const uint64_t *cells);
bool sc_counting_remove_at(ScCounting *filter, const uint64_t *cells);
bool sc_counting_contains_at(const ScCounting *filter, const uint64_t *cells);

/* How many cells are above zero. Reads the whole filter. */
uint64_t sc_counting_used(const ScCounting *filter);
