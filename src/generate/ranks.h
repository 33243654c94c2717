/* Zipf's law: rank r, from 1, is drawn in proportion to r^-alpha. Constant time and memory. */
#pragma once

#include "filter/random.h"

typedef struct {
    double count;
    double alpha;
    double low; /* the range of areas to draw from */
    double high;
    double sure; /* a draw this near below its rank needs no test */
} ScRanks;

/* @count is at least 1, and @alpha at least 0. */
ScRanks sc_ranks_new(uint64_t count, double alpha);

/* From 0, the most popular, to count - 1. */
uint64_t sc_ranks_draw(const ScRanks *ranks, ScRandom *random);
