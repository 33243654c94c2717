/* Numbers as logs and spreadsheets write them. */
#pragma once

#include "src/trace/span.h"

/* Takes the 1 to 19 digits that @text begins with. */
static inline bool sc_number_take_digits(ScSpan *text, uint64_t *number)
{
    uint64_t value = 0;
    size_t length = 0;

    for (; length < text->length && sc_is_digit(text->data[length]); length++)
        value = value * 10 + (uint64_t)(text->data[length] - '0');
    *text = sc_span_after(*text, length);
    *number = value;
    return length > 0 && length < 20;
}

/* A finite decimal number, perhaps with a sign and an exponent. */
bool sc_number_parse_real(ScSpan text, double *number);

typedef enum {
    SC_SIZE_BAD,
    SC_SIZE_READ,
    SC_SIZE_GUESSED, /* 1.234, where a point is not known to separate thousands */
} ScSizeKind;

/* A whole number of bytes: "1234", "1,234", "1234.0", "1.2E+3", "1.5 kB". It is SC_NO_SIZE for
 * "-", "n/a" and the like, and when negative. @thousands is the mark that the file more likely
 * puts between thousands: ',' or '.'. */
ScSizeKind sc_number_parse_size(ScSpan text, char thousands, int64_t *size);
