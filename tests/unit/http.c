#include "cache/http/date.h"
#include "cache/http/range.h"
#include "cache/http/stored.h"
#include "tests/unit/harness.h"

/* RFC 9110's example, Sun, 06 Nov 1994 08:49:37 GMT, by `date +%s`. */
#define EXAMPLE INT64_C(784111777)
#define NO_DATE INT64_C(-1)

static ScSpan value_of(const char *text)
{
    return (ScSpan){text, strlen(text)};
}

static ScHeaders *headers_of(const char *text)
{
    return sc_headers_parse(text, strlen(text), NULL);
}

static int64_t seconds_of(const char *text, bool lenient)
{
    int64_t time;
    return sc_http_date_parse(value_of(text), lenient, &time) ? time / G_USEC_PER_SEC : NO_DATE;
}

TEST(http, the_three_standard_dates)
{
    static const char *const texts[] = {
        "Sun, 06 Nov 1994 08:49:37 GMT",
        "Sunday, 06-Nov-94 08:49:37 GMT",
        "Sun Nov  6 08:49:37 1994",
        "SUN, 06 nov 1994 08:49:37 gmt",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        EXPECT_EQ(seconds_of(texts[i], false), EXAMPLE);
        EXPECT_EQ(seconds_of(texts[i], true), EXAMPLE);
    }
}

TEST(http, dates_that_only_a_browser_reads)
{
    static const char *const texts[] = {
        "Sun, 06 Nov 1994 08:49:37 UTC", "Sun, 06-Nov-1994 08:49:37 GMT",
        "6 November 1994 03:49:37 EST",  "Sun, 06 Nov 1994 10:19:37 +0130",
        "1994-11-06T08:49:37.000Z",      "11/6/1994, 8:49:37 AM",
        "Sun, 05 Nov 1994 32:49:37 GMT",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        EXPECT_EQ(seconds_of(texts[i], false), NO_DATE);
        EXPECT_EQ(seconds_of(texts[i], true), EXAMPLE);
    }
}

TEST(http, texts_that_are_no_date)
{
    static const char *const texts[] = {
        "", "0", "-1", "never", "784111777", "November 1994", "06 Nov 99999", "--++::"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        EXPECT_EQ(seconds_of(texts[i], true), NO_DATE);
}

TEST(http, repeated_fields_keep_their_order)
{
    g_autoptr(ScHeaders) headers = headers_of("b: 1\nA-b:x\r\nno colon\n:path: /\nB:  2 \na:");
    EXPECT_STR(sc_headers_get(headers, "B"), "1\n2");
    EXPECT_STR(sc_headers_get(headers, "a-B"), "x");
    EXPECT_STR(sc_headers_get(headers, "a"), "");
    CU_ASSERT_PTR_NULL(sc_headers_get(headers, "no colon"));
}

TEST(http, a_304_replaces_fields_but_not_the_etag)
{
    g_autoptr(ScHeaders) stored = headers_of("ETag: 1\nAge: 5\nVary: a\nVary: b");
    g_autoptr(ScHeaders) news = headers_of("etag: 2\nvary: c\nExpires: 0");
    g_autoptr(ScHeaders) updated = sc_response_update(stored, news);
    EXPECT_STR(sc_headers_get(updated, "etag"), "1");
    EXPECT_STR(sc_headers_get(updated, "age"), "5");
    EXPECT_STR(sc_headers_get(updated, "vary"), "c");
    EXPECT_STR(sc_headers_get(updated, "expires"), "0");
}

TEST(http, lists_part_at_commas_outside_quotes)
{
    const char *list = " a ,,b=\"x\\\", y\",c=\"open, d\ne";
    g_autoptr(GString) members = g_string_new(NULL);
    for (ScSpan member; sc_list_next(&list, &member);)
        g_string_append_printf(members, "<%.*s>", (int)member.length, member.bytes);
    EXPECT_STR(members->str, "<a><b=\"x\\\", y\"><c=\"open, d><e>");
}

/* The examples of RFC 9110, 14.1.2, on its body of 10,000 bytes. */
TEST(http, range_headers)
{
    static const struct {
        const char *header;
        uint64_t start, end;
    } cases[] = {
        {"bytes=0-499", 0, 500},      {"bytes=-500", 9500, 10000},
        {"bytes=9500-", 9500, 10000}, {"BYTES = 9999 - 99999999999999999999", 9999, 10000},
        {"bytes=-20000", 0, 10000},   {"bytes=20000-", 10000, 10000},
    };
    ScRange range = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        CU_ASSERT(sc_range_parse(value_of(cases[i].header), 10000, &range));
        EXPECT_EQ(range.start, cases[i].start);
        EXPECT_EQ(range.end, cases[i].end);
    }
    static const char *const bad[] = {"bytes=0-0,-1", "bytes=5-4", "bytes=-", "rows=0-1", "bytes"};
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++)
        CU_ASSERT_FALSE(sc_range_parse(value_of(bad[i]), 10000, &range));
}

TEST(http, held_ranges_agree_with_a_bitmap)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 100; round++) {
        g_autoptr(GArray) held = g_array_new(false, false, sizeof(ScRange));
        bool bitmap[220] = {false};
        for (int step = 0; step < 30; step++) {
            ScRange range = {.start = g_rand_int(random) % 200};
            range.end = range.start + 1 + g_rand_int(random) % 20;
            uint64_t overlap = 0;
            for (uint64_t byte = range.start; byte < range.end; byte++) {
                overlap += bitmap[byte];
                bitmap[byte] = true;
            }
            if (!EXPECT_EQ(sc_ranges_overlap(held, range), overlap))
                return;
            sc_ranges_add(held, range);
        }
    }
}

/* RFC 9111, 4.2.3: Age 30 and a delay of 2 s outweigh an apparent age of 12 s. */
TEST(http, age_counts_the_delay_and_the_stay)
{
    const int64_t asked = (EXAMPLE + 10) * G_USEC_PER_SEC;
    g_autoptr(ScHeaders) response = headers_of("Date: Sun, 06 Nov 1994 08:49:37 GMT\nAge: 30");
    const ScExchange exchange = {.status = 200,
                                 .response = response,
                                 .asked = asked,
                                 .answered = asked + 2 * G_TIME_SPAN_SECOND};
    g_autoptr(ScStored) stored = sc_stored_new(sc_browser_at(0), &exchange, asked);
    EXPECT_EQ(sc_stored_age(stored, asked + G_TIME_SPAN_MINUTE), 90 * G_TIME_SPAN_SECOND);
}

TEST(http, a_typed_url_follows_the_stored_headers)
{
    g_autoptr(ScHeaders) response = headers_of("Cache-Control: max-age=60\nETag: \"a\"");
    const ScExchange exchange = {.method = "GET", .status = 200, .response = response, .size = 7};
    g_autoptr(ScStored) stored = sc_stored_new(sc_browser_at(0), &exchange, 0);
    static const struct {
        int64_t seconds;
        ScOutcome outcome;
    } visits[] = {{59, SC_HIT}, {60, SC_REVALIDATED}, {119, SC_HIT}};
    for (size_t i = 0; i < G_N_ELEMENTS(visits); i++) {
        ScVerdict verdict = {0};
        const ScRequest typed = {.time = visits[i].seconds * G_USEC_PER_SEC};
        sc_browser_decide(sc_browser_at(0), &typed, stored, &verdict);
        EXPECT_EQ(verdict.outcome, visits[i].outcome);
        EXPECT_EQ(verdict.size, 7);
    }
}

/* As Chromium and Firefox do: Back shows the page as it was, and so asks for no refresh. */
TEST(http, back_does_not_refresh_under_stale_while_revalidate)
{
    const int64_t minute = INT64_C(60) * G_USEC_PER_SEC;
    const ScStored stored = {
        .freshness = {.storable = true, .lifetime = minute, .grace = 9 * minute}};
    const ScExchange exchange = {.method = "GET"};
    ScRequestDirectives directives = {.max_age = INT64_MAX, .allows_grace = true};
    ScSpan varied;

    EXPECT_EQ(sc_stored_state(&stored, &exchange, &directives, 2 * minute, &varied),
              SC_STATE_GRACE);
    directives.from_history = true;
    EXPECT_EQ(sc_stored_state(&stored, &exchange, &directives, 2 * minute, &varied),
              SC_STATE_HISTORY);
}
