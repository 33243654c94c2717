/* Stack distances (Mattson, Gecsei, Slutz and Traiger, 1970): how far down the order of last use a
 * key had sunk when it was requested again. An LRU cache of at least that capacity still held it.
 *
 * Memory follows the distinct keys, and a request takes logarithmic time on average. */
#pragma once

#include "cache/request.h"

typedef struct {
    uint32_t entries; /* the keys used since, and this one; 0 for a first request */
    bool shrank;      /* the key's size has fallen */
    uint64_t bytes;   /* the size of those keys, each as it last was */
} ScDistance;

typedef struct ScDistances ScDistances;

/* Without @in_bytes, which takes more time and memory, only `entries` is worked out. */
ScDistances *sc_distances_new(bool in_bytes);
void sc_distances_free(ScDistances *distances);

/* Gives the distance of each of the next @count requests in @results. */
void sc_distances_measure(ScDistances *distances, const ScRequest *requests, size_t count,
                          ScDistance *results);
