#include "tests/unit/harness.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

void test_register(const char *suite, const char *name, CU_TestFunc function)
{
    if (!CU_registry_initialized())
        CU_initialize_registry();

    CU_pSuite found = CU_get_suite(suite);
    CU_add_test(found != NULL ? found : CU_add_suite(suite, NULL, NULL), name, function);
}

static bool record(bool held, char *message, const char *file, unsigned line)
{
    CU_assertImplementation(held, line, message, file, "", CU_FALSE);
    g_free(message);
    return held;
}

bool test_expect_eq(uint64_t actual, uint64_t expected, const char *what, const char *file,
                    unsigned line)
{
    bool held = actual == expected;
    return record(held,
                  held ? NULL
                       : g_strdup_printf("%s is %" PRIu64 ", not %" PRIu64, what, actual, expected),
                  file, line);
}

bool test_expect_near(double actual, double expected, double tolerance, const char *what,
                      const char *file, unsigned line)
{
    return record(fabs(actual - expected) <= tolerance,
                  g_strdup_printf("%s is %g, not %g +- %g", what, actual, expected, tolerance),
                  file, line);
}

bool test_expect_str(const char *actual, const char *expected, const char *what, const char *file,
                     unsigned line)
{
    return record(g_strcmp0(actual, expected) == 0,
                  g_strdup_printf("%s is \"%s\", not \"%s\"", what, actual, expected), file, line);
}

static bool run(CU_pSuite suite, CU_pTest test)
{
    CU_run_test(suite, test);

    int shown = 0;
    for (CU_pFailureRecord failure = CU_get_failure_list(); failure != NULL && shown++ < 10;
         failure = failure->pNext)
        printf("# %s:%u: %s\n", failure->strFileName, failure->uiLineNumber, failure->strCondition);
    if (CU_get_number_of_asserts() == 0)
        puts("# asserts nothing");
    return CU_get_number_of_failures() == 0 && CU_get_number_of_asserts() > 0;
}

int main(int argc, char **argv)
{
    int count = 0;

    for (CU_pSuite suite = CU_get_registry()->pSuite; suite != NULL; suite = suite->pNext) {
        for (CU_pTest test = suite->pTest; test != NULL; test = test->pNext) {
            g_autofree char *name = g_strconcat(suite->pName, "/", test->pName, NULL);
            if (argc > 1 && strstr(name, argv[1]) == NULL)
                continue;
            bool passed = run(suite, test);
            printf("%s %d - %s\n", passed ? "ok" : "not ok", ++count, name);
            fflush(stdout);
        }
    }
    printf("1..%d\n", count);
    CU_cleanup_registry();
    return 0;
}
