/* Dates, sizes and the scanner. Expected times are from `date -u -d ... +%s`. */
#include "src/trace/reader.h"
#include "src/trace/text/date.h"
#include "src/trace/text/number.h"
#include "src/trace/text/scan.h"
#include "tests/unit/harness.h"

#define MARCH_13_AT_15_04 INT64_C(1710342240)

static void expect_time(const char *text, int64_t microseconds)
{
    ScDateParser parser = {0};
    int64_t time = 0;

    /* The second answer is the remembered one. */
    for (int round = 0; round < 2; round++) {
        test_expect_eq(sc_date_parse(&parser, sc_span(text), &time) > SC_DATE_AMBIGUOUS, true, text,
                       __FILE__, __LINE__);
        test_expect_eq((uint64_t)time, (uint64_t)microseconds, text, __FILE__, __LINE__);
    }
}

TEST(dates, spellings_of_one_instant)
{
    static const char *const spellings[] = {
        "2024-03-13T15:04:00Z",
        "2024-03-13 15:04",
        "2024-03-13t15:04:00.000z",
        "2024-03-13T20:34:00+05:30",
        "2024-03-13 10:04:00 -0500",
        "2024-03-14T00:04:00+09",
        "2024-03-13 16:04:00 +0100 CET",
        "2024/03/13 15:04:00 UTC",
        "20240313T150400Z",
        "20240313150400",
        "13/Mar/2024:08:04:00 -0700",
        "[13/Mar/2024:15:04:00",
        "Wed, 13 Mar 2024 15:04:00 GMT",
        "Wednesday, 13-Mar-24 15:04:00 GMT",
        "Wed Mar 13 11:04:00 EDT 2024",
        "Wed Mar 13 16:04:00 +0100 2024",
        "Wed Mar 13 2024 16:04:00 GMT+0100 (Central European Standard Time)",
        "March 13th, 2024 at 3:04 pm",
        "3/13/2024, 3:04:00\u202fPM",
        "13/03/24 15:04",
        "13.03.2024 15:04:00",
        "1710342240",
        "1710342240.0",
        "1710342240000",
        "1710342240000000",
        "1710342240000000000",
        "1.71034224E+09",
    };

    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++)
        expect_time(spellings[i], MARCH_13_AT_15_04 * G_USEC_PER_SEC);
    expect_time("2024-03-13T15:04:00,1234567Z", MARCH_13_AT_15_04 * G_USEC_PER_SEC + 123456);
    expect_time("1710342240.25", MARCH_13_AT_15_04 * G_USEC_PER_SEC + 250000);
    expect_time("Jan 1 1970 12:30 AM", INT64_C(1800) * G_USEC_PER_SEC);
    expect_time("01.02.1970", INT64_C(31) * 86400 * G_USEC_PER_SEC);
}

TEST(dates, nonsense_is_bad)
{
    static const char *const texts[] = {
        "",
        "soon",
        "2023-02-29",
        "2024-13-01",
        "13/13/2024",
        "2024-03",
        "Mar 13",
        "2024-03-13 25:00",
        "2024-03-13 15:04 XYZ",
        "15:4",
        "192.0.2.1",
        "-5",
        "1e30",
        "2024-03-13 13:00 PM",
        "2024-03-257",
        "2024-268-1",
        "1/1/1 0:00",
    };

    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        ScDateParser parser = {0};
        int64_t time;

        test_expect_eq(sc_date_parse(&parser, sc_span(texts[i]), &time), SC_DATE_BAD, texts[i],
                       __FILE__, __LINE__);
    }
}

TEST(dates, the_order_is_learnt_and_then_kept)
{
    ScDateParser parser = {0};
    int64_t time;

    EXPECT_EQ(sc_date_parse(&parser, sc_span("02/02/1970"), &time), SC_DATE_CALENDAR);
    EXPECT_EQ(sc_date_parse(&parser, sc_span("01/02/1970"), &time), SC_DATE_AMBIGUOUS);
    EXPECT_EQ(sc_date_parse(&parser, sc_span("01/13/1970"), &time), SC_DATE_CALENDAR);
    EXPECT_EQ(sc_date_parse(&parser, sc_span("01/02/1970"), &time), SC_DATE_CALENDAR);
    EXPECT_EQ(time, G_TIME_SPAN_DAY);
    EXPECT_EQ(sc_date_parse(&parser, sc_span("13/01/1970"), &time), SC_DATE_BAD);
}

TEST(dates, a_column_of_days)
{
    ScDateParser parser = {.counts_days = true};
    int64_t time;

    sc_date_parse(&parser, sc_span("20240313"), &time);
    EXPECT_STR(sc_date_format(time).text, "2024-03-13T00:00:00Z");
    sc_date_parse(&parser, sc_span("45364.627778"), &time);
    EXPECT_STR(sc_date_format(time).text, "2024-03-13T15:04:00Z");
}

TEST(sizes, spellings)
{
    static const struct {
        const char *text;
        bool is_read;
        int64_t size;
    } cases[] = {
        {"0", true, 0},
        {"9223372036854775807", true, INT64_MAX},
        {"1,234", false, 0},
        {"1,234,567.00", false, 0},
        {"1.234.567,0", false, 0},
        {"1\u00a0234", false, 0},
        {"1'234", false, 0},
        {"2048.000", true, 2048},
        {"1.234E+03", true, 1234},
        {"1,5E+06", false, 0},
        {"1.5 kB", true, 1500},
        {"1.250 KiB", true, 1280},
        {"12 bytes", true, 12},
        {"1.234", false, 0},
        {"17.000", false, 0},
        {"-", true, SC_NO_SIZE},
        {"-20", true, SC_NO_SIZE},
        {"N/A", true, SC_NO_SIZE},
        {"12.5", false, 0},
        {"1,23", false, 0},
        {"12 34", false, 0},
        {"0x10", false, 0},
        {"inf", false, 0},
        {"9223372036854775808", false, 0},
        {"18446744073709551617", false, 0},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        int64_t size;

        test_expect_eq(sc_number_parse_size(sc_span(cases[i].text), &size), cases[i].is_read,
                       cases[i].text, __FILE__, __LINE__);
        if (cases[i].is_read)
            test_expect_eq((uint64_t)size, (uint64_t)cases[i].size, cases[i].text, __FILE__,
                           __LINE__);
    }
}

TEST(sizes, digits_a_word_at_a_time)
{
    char text[] = "9081726354453627";
    uint64_t number;

    for (size_t length = 1; length < sizeof text; length++) {
        g_autofree char *digits = g_strndup(text, length);

        CU_ASSERT(sc_number_parse_digits((ScSpan){digits, length}, &number));
        EXPECT_EQ(number, strtoull(digits, NULL, 10));
        for (size_t at = 0; at < length; digits[at] = text[at], at++) {
            for (int byte = 0; byte <= UINT8_MAX; byte++) {
                digits[at] = (char)byte;
                if (!EXPECT_EQ(sc_number_parse_digits((ScSpan){digits, length}, &number),
                               byte >= '0' && byte <= '9'))
                    return;
            }
        }
    }
}

TEST(scanner, finds_every_mark)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);

    for (int round = 0; round < 200; round++) {
        const size_t length = (size_t)g_rand_int_range(random, 1, 3 * SC_SCAN_SLICE);
        const int rarity = 1 << round % 14;
        g_autofree char *text = g_malloc(length);
        ScDelimiters marks;

        for (size_t i = 0; i < length; i++)
            text[i] = (char)(g_rand_int_range(random, 0, rarity) == 0
                                 ? "\n\r,\""[g_rand_int_range(random, 0, 4)]
                                 : "a\x8a\0\xac"[g_rand_int_range(random, 0, 4)]);

        ScScanner scanner = sc_scanner_start(&marks, (ScSpan){text, length}, ',', '"');
        for (size_t i = 0; i < length; i++) {
            if (text[i] != '\0' && strchr("\n\r,\"", text[i]) != NULL &&
                !EXPECT_EQ(sc_scanner_next(&scanner), text + i))
                return;
        }
        CU_ASSERT_PTR_NULL(sc_scanner_next(&scanner));
    }
}

/* A parser remembers its last text, and reads the next one by what differs. */
TEST(dates, what_came_before_changes_nothing)
{
    static const char *const texts[] = {"01/Mar/2024:10:00:00 +0100",
                                        "2024-03-01T10:59:30.250Z",
                                        "1 Mar 2024 12:04:05 PM",
                                        "2024-03-01 23:59:60",
                                        "20240301T100000",
                                        "10:00:00,5",
                                        "1709287200.25"};
    g_autoptr(GRand) random = g_rand_new_with_seed(3);

    for (int round = 0; round < 20000; round++) {
        g_autofree char *text = g_strdup(texts[round % G_N_ELEMENTS(texts)]);
        ScDateParser used = {0};
        int64_t got = 0;
        int64_t wanted = 0;

        sc_date_parse(&used, sc_span(text), &got);
        text[g_rand_int_range(random, 0, (int)strlen(text))] =
            "0123456789:. x"[g_rand_int_range(random, 0, 14)];

        const ScDateKind kind = sc_date_parse(&(ScDateParser){0}, sc_span(text), &wanted);
        if (!EXPECT_EQ(sc_date_parse(&used, sc_span(text), &got), kind) ||
            (kind > SC_DATE_AMBIGUOUS && !EXPECT_EQ(got, wanted)))
            return;
    }
}
