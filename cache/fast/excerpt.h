/* A key with some of its bytes beside it, so that most comparisons never read the rest. */
#pragma once

#include "cache/urls.h"

enum { SC_EXCERPT_WORDS = 5, SC_EXCERPT_BYTES = 8 * SC_EXCERPT_WORDS };

/* The words are the digits of one long number, whose order is that of the bytes. */
typedef struct {
    uint64_t words[SC_EXCERPT_WORDS];
    const ScUrl *url;
} ScExcerpt;

/* Takes the bytes of @url after its first @skip, padded with zeroes. */
static inline void sc_excerpt_take(ScExcerpt *excerpt, const ScUrl *url, uint32_t skip)
{
    const char *bytes = url->text + skip;
    char padded[SC_EXCERPT_BYTES];

    if (url->length - skip < SC_EXCERPT_BYTES)
        bytes = memcpy(memset(padded, 0, sizeof padded), bytes, url->length - skip);
#pragma GCC unroll 5
    for (size_t i = 0; i < SC_EXCERPT_WORDS; i++) {
        uint64_t word;

        memcpy(&word, bytes + 8 * i, sizeof word);
        excerpt->words[i] = GUINT64_FROM_BE(word);
    }
    excerpt->url = url;
}

/* All ones if the words of @a are less than those of @b, and else 0. It subtracts the one long
 * number from the other, which takes no branch, and gives the last borrow. */
static inline uint32_t sc_excerpt_borrow(const ScExcerpt *a, const ScExcerpt *b)
{
#ifdef __x86_64__
    uint64_t borrow;

    __asm__("mov 32(%1), %0\n\tsub 32(%2), %0\n\tmov 24(%1), %0\n\tsbb 24(%2), %0\n\t"
            "mov 16(%1), %0\n\tsbb 16(%2), %0\n\tmov 8(%1), %0\n\tsbb 8(%2), %0\n\t"
            "mov (%1), %0\n\tsbb (%2), %0\n\tsbb %0, %0"
            : "=&r"(borrow)
            : "r"(a), "r"(b), "m"(*a), "m"(*b)
            : "cc");
    return (uint32_t)borrow;
#else
    uint32_t borrow = 0;

    for (size_t i = SC_EXCERPT_WORDS; i-- > 0;)
        borrow = (uint32_t)(a->words[i] < b->words[i]) | ((a->words[i] == b->words[i]) & borrow);
    return -borrow;
#endif
}

/* Whether it takes the rest of the keys to tell which comes first. */
static inline bool sc_excerpts_tie(const ScExcerpt *a, const ScExcerpt *b)
{
    return a->url != b->url && (sc_excerpt_borrow(a, b) | sc_excerpt_borrow(b, a)) == 0;
}

/* Whether the key of @a comes before that of @b. The bytes that both skip must be the same. */
static inline bool sc_excerpt_is_before(const ScExcerpt *a, const ScExcerpt *b)
{
    return G_UNLIKELY(sc_excerpts_tie(a, b)) ? sc_url_compare(a->url, b->url) < 0
                                             : sc_excerpt_borrow(a, b) != 0;
}
