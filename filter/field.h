/* Arithmetic modulo the prime 2^61 - 1, in which an IBLT keeps its sums. Exclusive or would be
 * simpler, but under it a pair inserted twice cancels itself; here a sum can be divided. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#define SC_PRIME ((UINT64_C(1) << 61) - 1)

/* Operands and results are below SC_PRIME. */

static inline uint64_t sc_field_add(uint64_t a, uint64_t b)
{
    return a + b >= SC_PRIME ? a + b - SC_PRIME : a + b;
}

static inline uint64_t sc_field_subtract(uint64_t a, uint64_t b)
{
    return a >= b ? a - b : a + SC_PRIME - b;
}

/* 2^61 is 1 modulo the prime, so the high bits of a product are added to the low ones. */
static inline uint64_t sc_field_multiply(uint64_t a, uint64_t b)
{
    const __uint128_t product = (__uint128_t)a * b;

    return sc_field_add((uint64_t)product & SC_PRIME, (uint64_t)(product >> 61));
}

/* The upper half of the field stands for the negative numbers. */
static inline int64_t sc_field_signed(uint64_t a)
{
    return a > SC_PRIME / 2 ? -(int64_t)(SC_PRIME - a) : (int64_t)a;
}

/* 1 / @a, and 0 for 0. */
uint64_t sc_field_invert(uint64_t a);

/* A square root of @a, if it has one. */
uint64_t sc_field_root(uint64_t a);

/* A byte string as a row of numbers, or a sum of multiples of such rows. A row is the bytes and
 * then a 1, seven bytes to a digit; the empty string has no digits. Each sum is only as long as its
 * own longest term. Zeroed, it is the empty sum. */
typedef struct {
    uint64_t *digits;
    size_t length; /* the last digit is never 0 */
} ScSum;

void sc_sum_clear(ScSum *sum);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ScSum, sc_sum_clear)

ScSum sc_sum_from_bytes(const void *bytes, size_t length);

/* @sum += @factor * @term, in the time that @term alone takes. They may be the same sum. */
void sc_sum_add(ScSum *sum, const ScSum *term, uint64_t factor);

/* The string whose row is @factor * @sum, or NULL when there is none. */
GBytes *sc_sum_to_bytes(const ScSum *sum, uint64_t factor);
