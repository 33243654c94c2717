/* Numbers as logs and spreadsheets write them. */
#pragma once

#include "src/trace/text/words.h"

/* Takes the 1 to 19 digits that @text begins with. */
static inline bool sc_number_take_digits(ScSpan *text, uint64_t *number)
{
    uint64_t value = 0;
    size_t length = 0;

    for (; length < text->length && sc_is_digit(text->bytes[length]); length++)
        value = value * 10 + (uint64_t)(text->bytes[length] - '0');
    *text = sc_span_after(*text, length);
    *number = value;
    return length > 0 && length < 20;
}

/* @length bytes, from 1 to 8, as the last of eight digits in a little-endian word. */
static inline uint64_t sc_number_load_digits(const char *bytes, size_t length)
{
    const unsigned missing = 8 * (8 - (unsigned)length);
    uint32_t ends[2];
    uint64_t word;

    if (length >= 4) {
        memcpy(&ends[0], bytes, 4);
        memcpy(&ends[1], bytes + length - 4, 4);
        word = (uint64_t)GUINT32_FROM_LE(ends[0]) << missing | (uint64_t)GUINT32_FROM_LE(ends[1])
                                                                   << 32;
    } else {
        word = ((uint64_t)(uint8_t)bytes[0] |
                (uint64_t)(uint8_t)bytes[length / 2] << (8 * (length / 2)) |
                (uint64_t)(uint8_t)bytes[length - 1] << (8 * (length - 1)))
               << missing;
    }
    return word ^ UINT64_C(0x3030303030303030) << missing;
}

/* Adds neighbouring digits in pairs, then fours, then all eight. */
static inline uint64_t sc_number_sum_digits(uint64_t word)
{
    word = (word * 10 + (word >> 8)) & UINT64_C(0x00ff00ff00ff00ff);
    word = (word * 100 + (word >> 16)) & UINT64_C(0x0000ffff0000ffff);
    return (word * 10000 + (word >> 32)) & UINT32_MAX;
}

/* Whether @text is 1 to 16 digits and nothing else. It takes them a word at a time, because a loop
 * over sizes of every length is mispredicted at its end. */
static inline bool sc_number_parse_digits(ScSpan text, uint64_t *number)
{
    if (text.length - 1 >= 16)
        return false;

    const size_t high_length = text.length > 8 ? text.length - 8 : 0;
    const uint64_t low = sc_number_load_digits(text.bytes + high_length, text.length - high_length);
    const uint64_t high = high_length > 0 ? sc_number_load_digits(text.bytes, high_length) : 0;
    const uint64_t above_nine = UINT64_C(0x7676767676767676);

    *number = sc_number_sum_digits(low);
    if (high_length > 0)
        *number += sc_number_sum_digits(high) * 100000000;
    return ((low | (low + above_nine) | high | (high + above_nine)) &
            UINT64_C(0x8080808080808080)) == 0;
}

/* A finite decimal number, perhaps with a sign and an exponent. */
bool sc_number_parse_real(ScSpan text, double *number);

/* A whole number of bytes: "1234", "1234.0", "1.2E+3", "1.5 kB". It is SC_NO_SIZE for "-", "n/a"
 * and the like, and when negative. */
bool sc_number_parse_size(ScSpan text, int64_t *size);

/* Whether @text begins with digits in threes, as "1,234", "1.234" and "1 234" do. */
bool sc_number_has_separators(ScSpan text);
