/* A key with some of its bytes beside it, so that most comparisons never read the rest. */
#pragma once

#include "cache/urls.h"

enum { SC_EXCERPT_WORDS = 5, SC_EXCERPT_BYTES = 8 * SC_EXCERPT_WORDS };

/* The words are the digits of one long number, whose order is that of the bytes. */
typedef struct {
    uint64_t words[SC_EXCERPT_WORDS];
    const ScUrl *url;
} ScExcerpt;

/* How the excerpts of a set of keys are taken. Zeroed, it is for no keys. */
typedef struct {
    const ScUrl *sample; /* every key so far starts with the first `shared` bytes of this */
    uint32_t shared;
    ScKeyOrder order; /* that of text, which is quicker and the same, until a number comes */
} ScExcerptFrame;

/* Makes @frame suit @url too, in a tree with this @order. Returns whether that changed it, so that
 * the excerpts taken so far are of no use. */
static inline bool sc_excerpt_frame_widen(ScExcerptFrame *frame, const ScUrl *url, ScKeyOrder order)
{
    enum { MOST_SHARED = 1024 };

    if (G_UNLIKELY(frame->sample == NULL))
        *frame = (ScExcerptFrame){url, MIN(url->length, MOST_SHARED), SC_SORT_TEXT};

    const bool is_first_number = frame->order != order &&
                                 G_UNLIKELY(g_ascii_isdigit(url->text[0])) &&
                                 sc_url_number(url).bytes != NULL;
    if (is_first_number)
        frame->order = order;

    const char *sample = frame->sample->text;
    if (url->length >= frame->shared && memcmp(url->text, sample, frame->shared) == 0)
        return is_first_number;
    frame->shared = 0;
    while (frame->shared < url->length && url->text[frame->shared] == sample[frame->shared])
        frame->shared++;
    return true;
}

/* Fills the words from @first on with the start of @text, padded with zeroes. */
static inline void sc_excerpt_fill(ScExcerpt *excerpt, size_t first, ScSpan text)
{
    const char *bytes = text.bytes;
    char padded[SC_EXCERPT_BYTES];

    if (text.length < SC_EXCERPT_BYTES)
        bytes = memcpy(memset(padded, 0, sizeof padded), bytes, text.length);
#pragma GCC unroll 5
    for (size_t i = first; i < SC_EXCERPT_WORDS; i++) {
        uint64_t word;

        memcpy(&word, bytes + 8 * (i - first), sizeof word);
        excerpt->words[i] = GUINT64_FROM_BE(word);
    }
}

/* In the order of text, it takes the bytes of @url after the shared ones. In that of numbers, the
 * first word is a number's count of digits, or the largest count for a key that is no number. */
static inline void sc_excerpt_take(ScExcerpt *excerpt, const ScUrl *url,
                                   const ScExcerptFrame *frame)
{
    const ScSpan key = {url->text, url->length};

    excerpt->url = url;
    if (G_LIKELY(frame->order == SC_SORT_TEXT)) {
        sc_excerpt_fill(excerpt, 0, sc_span_after(key, frame->shared));
        return;
    }

    const ScSpan digits = sc_url_number(url);
    excerpt->words[0] = digits.bytes != NULL ? digits.length : UINT64_MAX;
    sc_excerpt_fill(excerpt, 1, digits.bytes != NULL ? digits : key);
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
static inline bool sc_excerpt_is_before(ScKeyOrder order, const ScExcerpt *a, const ScExcerpt *b)
{
    return G_UNLIKELY(sc_excerpts_tie(a, b)) ? sc_url_compare_in(order, a->url, b->url) < 0
                                             : sc_excerpt_borrow(a, b) != 0;
}
