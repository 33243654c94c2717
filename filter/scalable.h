/* The inside of ScFilter: a scalable Bloom filter (Almeida, Baquero, Preguica and Hutchison, 2007).
 * It is a row of layers, each larger and stricter than the last, whose false-positive rates sum to
 * less than the rate asked for. A non-scaling filter is the case of one layer. */
#pragma once

#include "filter/bloom.h"
#include "filter/counting.h"
#include "filter/vector.h"

#define SC_MAX_FILTER_CAPACITY (UINT64_C(1) << 40)
#define SC_MAX_EXPANSION 32768
#define SC_MAX_LAYERS 256
#define SC_MAX_FILTER_THREADS 256

typedef struct {
    ScShape shape;
    uint64_t capacity;
    uint64_t items;
    ScBloom bloom; /* one of these two has the cells, and the other is zero */
    ScCounting counting;
} ScLayer;

struct ScFilter {
    ScCells cells;
    double error_rate;
    uint32_t expansion;
    uint32_t seed;
    const ScVectorPath *path;           /* for work on many items at once */
    ScLayer *layers[SC_MAX_LAYERS + 1]; /* NULL-terminated; a layer is set once and never moves */
};

/* An empty layer of a completed @shape. Fails when there is not the memory. */
ScLayer *sc_layer_new(ScCells cells, const ScShape *shape, uint64_t capacity, GError **error);

/* The memory that the cells take: a whole number of 64-bit words. */
uint64_t sc_layer_bytes(ScCells cells, const ScShape *shape);

/* The share of its cells that are in use. Reads the whole layer. */
double sc_layer_fill(const ScLayer *layer);

uint32_t sc_filter_layer_count(const ScFilter *filter);

/* The false-positive rate that layer @index is sized for. */
double sc_filter_layer_rate(const ScFilter *filter, uint32_t index);

static inline ScHash sc_filter_hash(const ScFilter *filter, const void *item, size_t length)
{
    return sc_hash(SC_HASH_MURMUR3, item, length, filter->seed);
}

/* sc_filter_add() and sc_filter_contains() of an item that is already hashed. */
ScAddResult sc_filter_add_hash(ScFilter *filter, ScHash hash, GError **error);
bool sc_filter_contains_hash(const ScFilter *filter, ScHash hash);

/* Fails, and says why, unless the cells are counters. */
bool sc_filter_can_remove(const ScFilter *filter, GError **error);

/* The first layer with room, or NULL. */
ScLayer *sc_filter_open_layer(const ScFilter *filter);

/* Adds @hash to the layer that already matches it, or else to @open. Returns whether it is new, in
 * which case the caller is to count it in @open's items: threads can then add their counts at the
 * end, instead of all writing to one counter. */
bool sc_filter_place(ScFilter *filter, ScLayer *open, ScHash hash, bool concurrent);
