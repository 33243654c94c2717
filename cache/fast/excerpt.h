/* The part of a key that a tree node carries, so that most comparisons never leave the node. */
#pragma once

#include "cache/urls.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#define SC_EXCERPT_BYTES 48

typedef struct {
    _Alignas(16) uint8_t bytes[SC_EXCERPT_BYTES];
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

/* The first byte at which two excerpts differ, or SC_EXCERPT_BYTES. Inline, and with no branch. */
static inline size_t sc_excerpt_mismatch(const ScExcerpt *a, const ScExcerpt *b)
{
#ifdef __SSE2__
    const __m128i *x = (const __m128i *)a;
    const __m128i *y = (const __m128i *)b;
    uint64_t equal = 0;

#pragma GCC unroll 3
    for (int i = 0; i < SC_EXCERPT_BYTES / 16; i++)
        equal |= (uint64_t)(uint32_t)_mm_movemask_epi8(_mm_cmpeq_epi8(x[i], y[i])) << (16 * i);
    return (size_t)__builtin_ctzll(~equal);
#else
    size_t at = 0;

    while (at < SC_EXCERPT_BYTES && a->bytes[at] == b->bytes[at])
        at++;
    return at;
#endif
}
