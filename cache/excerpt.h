/* The part of a key that a tree node carries, so that most comparisons never leave the node. */
#pragma once

#include "cache/urls.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#define SC_EXCERPT_BYTES 48

typedef struct {
    uint8_t bytes[SC_EXCERPT_BYTES];
} ScExcerpt;

/* The bytes of @url after its first @skip, padded with zeroes. */
static inline void sc_excerpt_take(ScExcerpt *excerpt, const ScUrl *url, uint32_t skip)
{
    const uint32_t rest = url->length - skip;

    if (rest >= SC_EXCERPT_BYTES) {
        memcpy(excerpt, url->text + skip, SC_EXCERPT_BYTES);
    } else {
        *excerpt = (ScExcerpt){{0}};
        memcpy(excerpt, url->text + skip, rest);
    }
}

/* Below, at or above 0, as memcmp() is; but inline, and with no branch. */
static inline int sc_excerpt_compare(const ScExcerpt *a, const ScExcerpt *b)
{
#ifdef __SSE2__
    const __m128i *x = (const __m128i *)a;
    const __m128i *y = (const __m128i *)b;
    uint64_t equal = 0;

#pragma GCC unroll 3
    for (int i = 0; i < SC_EXCERPT_BYTES / 16; i++) {
        const __m128i same = _mm_cmpeq_epi8(_mm_loadu_si128(x + i), _mm_loadu_si128(y + i));
        equal |= (uint64_t)(uint32_t)_mm_movemask_epi8(same) << (16 * i);
    }

    const size_t at = (size_t)__builtin_ctzll(~equal | UINT64_C(1) << (SC_EXCERPT_BYTES - 1));
    return a->bytes[at] - b->bytes[at];
#else
    return memcmp(a, b, SC_EXCERPT_BYTES);
#endif
}
