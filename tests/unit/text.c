#include "src/util/text.h"
#include "src/settings/capacity.h"
#include "src/util/digits.h"
#include "tests/unit/harness.h"

static void check(char *actual, const char *expected)
{
    EXPECT_STR(actual, expected);
    g_free(actual);
}

TEST(text, escapes_what_a_terminal_would_act_on)
{
    check(sc_text_escape("a\033[2J\0\x7f", 7, false), "a\\x1b[2J\\x00\\x7f");
    check(sc_text_escape("é\xe9\xc2\x9b", 5, false), "é\\xe9\\xc2\\x9b");
    check(sc_text_escape("\xe2\x80\xa8", 3, false), "\\xe2\\x80\\xa8");
    check(sc_text_escape("é", 2, true), "\\xc3\\xa9");
    check(sc_text_escape("é", 1, false), "\\xc3");
}

TEST(text, hides_passwords)
{
    static const char *const cases[][2] = {
        {"https://me:p@ss:word@a.example/x:y@z", "https://me:***@a.example/x:y@z"},
        {"https://me@a.example:8/", "https://me@a.example:8/"},
        {"/a:b@c", "/a:b@c"},
    };
    g_autoptr(ScUrls) urls = sc_urls_new();

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        check(sc_text_url(sc_urls_intern(urls, cases[i][0], strlen(cases[i][0])), false),
              cases[i][1]);
}

TEST(text, shortens_by_display_width)
{
    check(sc_text_shorten("abcdefghij", 10), "abcdefghij");
    check(sc_text_shorten("abcdefghij", 8), "abc...ij");
    check(sc_text_shorten("日本語日本語", 9), "日...本語");
    check(sc_text_shorten("abc", 0), "");
}

TEST(units, capacities)
{
    static const struct {
        const char *text;
        uint64_t amount;
        bool in_bytes;
    } good[] = {
        {"1000", 1000, false},     {"1e3", 1000, false},  {"1.5MB", 1500000, true},
        {"64mib", 64 << 20, true}, {"2 KiB", 2048, true}, {"7b", 7, true},
        {"29%", 29, false},        {"0.1%", 1, false},
    };
    static const char *const bad[] = {"0",   "-1",   "1e18", "1.5",  "1.000", "1,000",
                                      "0MB", "-1MB", "5M",   "nan",  "inf",   "",
                                      "0%",  "101%", "0x10", "1e9PB"};
    ScCapacityChoice choice;

    for (size_t i = 0; i < G_N_ELEMENTS(good); i++) {
        CU_ASSERT(sc_parse_capacity(good[i].text, &choice, NULL));
        EXPECT_EQ(sc_capacity_resolve(choice, 100).amount, good[i].amount);
        EXPECT_EQ(choice.capacity.in_bytes, good[i].in_bytes);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++)
        EXPECT_STR(sc_parse_capacity(bad[i], &choice, NULL) ? bad[i] : "refused", "refused");
}

TEST(units, labels)
{
    EXPECT_STR(sc_format_count(UINT64_MAX).text, "18,446,744,073,709,551,615");
    EXPECT_STR(sc_format_bytes(0).text, "0 B");
    EXPECT_STR(sc_format_bytes(1001).text, "1.0 KB");
    EXPECT_STR(sc_format_bytes(999999).text, "1.0 MB");
    EXPECT_STR(sc_format_bytes(64 << 20).text, "64 MiB");
    EXPECT_STR(sc_format_percent(0.00001234).text, "0.0012%");
    EXPECT_STR(sc_format_exact(0.1 + 0.2).text, "0.30000000000000004");
    EXPECT_STR(sc_format_exact(1).text, "1.0");
    EXPECT_STR(sc_format_capacity_exact((ScCapacity){1500000, true}).text, "1500KB");
}

TEST(text, digits_are_those_of_printf)
{
    for (uint64_t number = 0, step = 1; step <= UINT64_MAX - number; number += step) {
        char ours[SC_DIGITS_ROOM + 1];

        *sc_put_digits(ours, number) = '\0';
        if (!EXPECT_STR(ours, sc_label("%" G_GUINT64_FORMAT, number).text))
            break;
        step = 1 + number / 2000;
    }
}
