/* Whole numbers in decimal, for loops that write millions of them and cannot afford printf(). */
#pragma once

#include <glib.h>
#include <stdint.h>
#include <string.h>

/* Enough for any 64-bit number. */
#define SC_DIGITS_ROOM 20

/* The eight digits of @number, which is below 10^8, as bytes from 0 to 9 with the first lowest. It
 * splits the number in halves, then both halves at once, then all four quarters. */
static inline uint64_t sc_eight_digits(uint64_t number)
{
    const uint64_t halves = number / 10000 | number % 10000 << 32;
    const uint64_t hundreds = (halves * 10486 >> 20) & UINT64_C(0x0000007f0000007f);
    const uint64_t quarters = hundreds | (halves - 100 * hundreds) << 16;
    const uint64_t tens = (quarters * 103 >> 10) & UINT64_C(0x000f000f000f000f);

    return tens | (quarters - 10 * tens) << 8;
}

static inline char *sc_put_eight(char *out, uint64_t digits, uint32_t left_out)
{
    const uint64_t text = GUINT64_TO_LE((digits | UINT64_C(0x3030303030303030)) >> 8 * left_out);

    memcpy(out, &text, sizeof text);
    return out + 8 - left_out;
}

/* Writes @number with no NUL at @out, which has SC_DIGITS_ROOM, and returns the end. */
static inline char *sc_put_digits(char *out, uint64_t number)
{
    enum { GROUP = 100000000 };
    uint64_t later[2];
    uint32_t count = 0;

    for (; number >= GROUP; number /= GROUP)
        later[count++] = number % GROUP;

    const uint64_t first = sc_eight_digits(number);
    out = sc_put_eight(out, first, (uint32_t)__builtin_ctzll(first | UINT64_C(1) << 56) / 8);
    while (count > 0)
        out = sc_put_eight(out, sc_eight_digits(later[--count]), 0);
    return out;
}
