/* A set of small numbers that finds the nearest member on either side of a number in a few steps.
 *
 * Level 0 has a bit for each number. Each level above has a bit for each word of the one below,
 * which is set when that word is not zero. */
#pragma once

#include "cache/splay.h"

enum { SC_RANK_LEVELS = 6 }; /* 64^6 is more than 2^32 */

/* Zeroed at first. The owner frees `words`. */
typedef struct {
    uint64_t *words;
    size_t starts[SC_RANK_LEVELS]; /* of each level in `words` */
    uint32_t levels;
} ScRankSet;

/* Makes every number below @count a member. The first and the last must stay so. */
static inline void sc_rank_set_fill(ScRankSet *set, size_t count)
{
    size_t words = 0;

    for (set->levels = 0; count > 1; set->levels++) {
        count = (count + 63) / 64;
        set->starts[set->levels] = words;
        words += count;
    }
    set->words = g_renew(uint64_t, set->words, words);
    memset(set->words, 0xff, words * sizeof(uint64_t));
}

static inline bool sc_rank_set_has(const ScRankSet *set, size_t rank)
{
    return set->words[rank / 64] >> rank % 64 & 1;
}

static inline void sc_rank_set_add(ScRankSet *set, size_t rank)
{
    for (uint32_t level = 0; level < set->levels; level++, rank /= 64) {
        uint64_t *word = &set->words[set->starts[level] + rank / 64];
        const uint64_t before = *word;

        *word = before | UINT64_C(1) << rank % 64;
        if (G_LIKELY(before != 0))
            return;
    }
}

static inline void sc_rank_set_remove(ScRankSet *set, size_t rank)
{
    for (uint32_t level = 0; level < set->levels; level++, rank /= 64) {
        if (G_LIKELY(set->words[set->starts[level] + rank / 64] &= ~(UINT64_C(1) << rank % 64)))
            return;
    }
}

/* The nearest member on @side of @rank, which lies between the first member and the last. */
static inline size_t sc_rank_set_beside(const ScRankSet *set, size_t rank, ScSide side)
{
    const uint64_t *words = set->words;
    uint32_t level = 0;
    uint64_t word;

    /* Up to a word that has a member on that side, and then down to the nearest such. */
    for (;; rank /= 64) {
        word = words[rank / 64] &
               (side == SC_RIGHT ? ~UINT64_C(1) << rank % 64 : (UINT64_C(1) << rank % 64) - 1);
        if (G_LIKELY(word != 0))
            break;
        words = set->words + set->starts[++level];
    }
    for (rank /= 64;; word = set->words[set->starts[--level] + rank]) {
        rank = rank * 64 +
               (size_t)(side == SC_RIGHT ? __builtin_ctzll(word) : 63 - __builtin_clzll(word));
        if (G_LIKELY(level == 0))
            return rank;
    }
}
