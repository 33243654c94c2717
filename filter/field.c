#include "filter/field.h"

enum { DIGIT_BYTES = 7, END_MARK = 1 };

static uint64_t power(uint64_t base, uint64_t exponent)
{
    uint64_t result = 1;

    for (; exponent != 0; exponent >>= 1) {
        if (exponent & 1)
            result = sc_field_multiply(result, base);
        base = sc_field_multiply(base, base);
    }
    return result;
}

/* By Fermat's little theorem a^(p-1) = 1, so a^(p-2) is 1 / a. */
uint64_t sc_field_invert(uint64_t a)
{
    return power(a, SC_PRIME - 2);
}

/* For a prime p that is 3 modulo 4, the root is a^((p+1)/4). */
uint64_t sc_field_root(uint64_t a)
{
    return power(a, (SC_PRIME + 1) / 4);
}

void sc_sum_clear(ScSum *sum)
{
    g_free(sum->digits);
    *sum = (ScSum){0};
}

ScSum sc_sum_from_bytes(const void *bytes, size_t length)
{
    if (length == 0)
        return (ScSum){0};

    const uint8_t *next = bytes;
    const size_t whole = length / DIGIT_BYTES;
    const size_t rest = length % DIGIT_BYTES;
    uint64_t *digits = g_new0(uint64_t, whole + 1);

    for (size_t i = 0; i < whole; i++, next += DIGIT_BYTES) {
        memcpy(&digits[i], next, DIGIT_BYTES);
        digits[i] = GUINT64_FROM_LE(digits[i]);
    }
    memcpy(&digits[whole], next, rest);
    digits[whole] = GUINT64_FROM_LE(digits[whole]) | (uint64_t)END_MARK << (8 * rest);
    return (ScSum){.digits = digits, .length = whole + 1};
}

void sc_sum_add(ScSum *sum, const ScSum *term, uint64_t factor)
{
    if (term->length > sum->length) {
        sum->digits = g_renew(uint64_t, sum->digits, term->length);
        memset(sum->digits + sum->length, 0, (term->length - sum->length) * sizeof(uint64_t));
        sum->length = term->length;
    }
    for (size_t i = 0; i < term->length; i++)
        sum->digits[i] = sc_field_add(sum->digits[i], sc_field_multiply(term->digits[i], factor));
    while (sum->length > 0 && sum->digits[sum->length - 1] == 0)
        sum->length--;
}

GBytes *sc_sum_to_bytes(const ScSum *sum, uint64_t factor)
{
    if (sum->length == 0)
        return g_bytes_new(NULL, 0);

    size_t length = sum->length * DIGIT_BYTES;
    g_autofree uint8_t *bytes = g_malloc(length);

    for (size_t i = 0; i < sum->length; i++) {
        const uint64_t digit = sc_field_multiply(sum->digits[i], factor);

        if (digit >> (8 * DIGIT_BYTES) != 0)
            return NULL;
        memcpy(bytes + i * DIGIT_BYTES, &(uint64_t){GUINT64_TO_LE(digit)}, DIGIT_BYTES);
    }
    do
        length--;
    while (length > 0 && bytes[length] == 0);
    return bytes[length] == END_MARK ? g_bytes_new_take(g_steal_pointer(&bytes), length) : NULL;
}
