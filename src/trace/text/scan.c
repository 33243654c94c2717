#include "src/trace/text/scan.h"

/* Bit i is set when byte i is wanted. */
static uint64_t mask_of_bytes(const char *bytes, size_t count, char first, char second)
{
    uint64_t mask = 0;

    for (size_t i = 0; i < count; i++)
        mask |= (uint64_t)(sc_is_line_end(bytes[i]) || bytes[i] == first || bytes[i] == second)
                << i;
    return mask;
}

/* Writes four offsets a turn whether or not there are so many, to keep the loop predictable.
 * The writes are volatile because GCC would otherwise join them into one, which is slower. */
static inline __attribute__((always_inline)) uint16_t *list_bits(uint16_t *out, size_t base,
                                                                 uint64_t mask)
{
    uint16_t *const end = out + __builtin_popcountll(mask);

    do {
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++) {
            *(volatile uint16_t *)out++ =
                (uint16_t)(base + (size_t)__builtin_ctzll(mask | UINT64_C(1) << 63));
            mask &= mask - 1;
        }
    } while (mask != 0);
    return end;
}

/* mask_of_bytes() of a whole block, 16 bytes at a time. */
static inline uint64_t mask_of_block(const char *block, char first, char second)
{
    typedef char Bytes __attribute__((vector_size(16)));
    uint64_t mask = 0;

    for (size_t at = 0; at < SC_SCAN_BLOCK; at += sizeof(Bytes)) {
        Bytes bytes;
        uint64_t halves[2];

        memcpy(&bytes, block + at, sizeof bytes);
        bytes = (Bytes)((bytes == '\n') | (bytes == '\r') | (bytes == first) | (bytes == second));
        memcpy(halves, &bytes, sizeof halves);
        /* The product gathers one bit from each byte in its top byte. */
        for (size_t half = 0; half < 2; half++)
            mask |= ((GUINT64_FROM_LE(halves[half]) & UINT64_C(0x8040201008040201)) *
                         UINT64_C(0x0101010101010101) >>
                     56)
                    << (at + 8 * half);
    }
    return mask;
}

static size_t scan_slice(ScDelimiters *marks, size_t length)
{
    const char *const slice = marks->slice;
    const char first = marks->wanted[0];
    const char second = marks->wanted[1];
    uint16_t *out = marks->offsets;
    size_t at = 0;

    for (; at + SC_SCAN_BLOCK <= length; at += SC_SCAN_BLOCK)
        out = list_bits(out, at, mask_of_block(slice + at, first, second));
    out = list_bits(out, at, mask_of_bytes(slice + at, length - at, first, second));
    return (size_t)(out - marks->offsets);
}

size_t sc_delimiters_refill(ScDelimiters *marks)
{
    size_t count = 0;

    while (count == 0 && marks->unscanned < marks->end) {
        const size_t length = MIN((size_t)(marks->end - marks->unscanned), SC_SCAN_SLICE);

        marks->slice = marks->unscanned;
        marks->unscanned += length;
        count = scan_slice(marks, length);
    }
    return count;
}
