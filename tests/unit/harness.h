/* CUnit tests that register themselves and report in TAP. `run WORD` runs those whose
 * "suite/name" contains WORD. */
#pragma once

#include <CUnit/CUnit.h>
#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

void test_register(const char *suite, const char *name, CU_TestFunc function);

#define TEST(suite, name)                                                                          \
    static void suite##_##name(void);                                                              \
    __attribute__((constructor)) static void register_##suite##_##name(void)                       \
    {                                                                                              \
        test_register(#suite, #name, suite##_##name);                                              \
    }                                                                                              \
    static void suite##_##name(void)

/* Like CU_ASSERT_EQUAL and friends, but a failure shows both values. Each returns whether it held,
 * so that a loop can stop at its first failure. */
#define EXPECT_EQ(actual, expected)                                                                \
    test_expect_eq((uint64_t)(actual), (uint64_t)(expected), #actual, __FILE__, __LINE__)
#define EXPECT_NEAR(actual, expected, tolerance)                                                   \
    test_expect_near((actual), (expected), (tolerance), #actual, __FILE__, __LINE__)
#define EXPECT_STR(actual, expected)                                                               \
    test_expect_str((actual), (expected), #actual, __FILE__, __LINE__)

bool test_expect_eq(uint64_t actual, uint64_t expected, const char *what, const char *file,
                    unsigned line);
bool test_expect_near(double actual, double expected, double tolerance, const char *what,
                      const char *file, unsigned line);
bool test_expect_str(const char *actual, const char *expected, const char *what, const char *file,
                     unsigned line);
