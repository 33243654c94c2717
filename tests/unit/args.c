/* What a command keeps until it has ended. */
#include "src/settings/command.h"

#include "tests/unit/harness.h"

static void count_release(void *count)
{
    ++*(int *)count;
}

/* GLib numbers the strings that it interns for good, so a gap between two new ones is a leak. */
TEST(args, kept_things_are_released_once_and_leave_nothing)
{
    static const ScCommand command = {.name = "keep"};
    static const char *const words[] = {"splaycache", "keep", NULL};
    int releases[3] = {0};
    ScArgs *args = sc_args_parse(&command, words, 2, NULL);
    const GQuark before = g_quark_from_static_string("before keeping");

    for (size_t i = 0; i < G_N_ELEMENTS(releases); i++) {
        sc_args_keep(args, &releases[i], count_release);
        EXPECT_EQ(releases[i], 0);
    }
    sc_args_free(args);
    for (size_t i = 0; i < G_N_ELEMENTS(releases); i++)
        EXPECT_EQ(releases[i], 1);
    EXPECT_EQ(g_quark_from_static_string("after keeping"), before + 1);
}
