/* Amounts at positions, with the sum of all that lies after a position in a few steps.
 *
 * It is a tree of eight-way nodes, each one cache line. A node's cell holds the sum of its later
 * siblings, so a sum reads one cell a level, and an update adds to one line a level. */
#pragma once

#include <stdint.h>

typedef struct {
    uint64_t *cells;
    uint64_t starts[22]; /* of each level in `cells`, from the leaves up */
    uint32_t levels;
} ScSuffixSums;

/* Empties @sums, which may be zeroed, and gives it positions below @room. */
void sc_suffix_sums_reset(ScSuffixSums *sums, uint64_t room);
void sc_suffix_sums_destroy(ScSuffixSums *sums);

static inline uint64_t sc_suffix_sums_after(const ScSuffixSums *sums, uint64_t position)
{
    uint64_t sum = 0;

    for (uint32_t level = 0; level < sums->levels; level++, position /= 8)
        sum += sums->cells[sums->starts[level] + position];
    return sum;
}

/* The levels above these two are small enough to stay in the processor's cache. */
static inline __attribute__((always_inline)) void sc_suffix_sums_prefetch(const ScSuffixSums *sums,
                                                                          uint64_t position)
{
    __builtin_prefetch(&sums->cells[position]);
    __builtin_prefetch(&sums->cells[sums->starts[1] + position / 8]);
}

void sc_suffix_sums_add(ScSuffixSums *sums, uint64_t position, uint64_t amount);
