/* Stack distances (Mattson, Gecsei, Slutz and Traiger, 1970): how far down the order of last use a
 * key had sunk when it was requested again. An LRU cache of at least that capacity still held it.
 *
 * Memory follows the distinct keys, and a request takes logarithmic time on average. */
#pragma once

#include "cache/request.h"

typedef struct ScDistances ScDistances;

ScDistances *sc_distances_new(void);
void sc_distances_free(ScDistances *distances);

/* Gives the distance of each of the next @count requests in @results: the keys used since, and this
 * one. It is 0 for a first request, and for one that does not stand for the whole object. */
void sc_distances_measure(ScDistances *distances, const ScRequest *requests, size_t count,
                          uint32_t *results);
