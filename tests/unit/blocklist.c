#include "cache/blocklist.h"
#include "tests/unit/harness.h"
#include "tests/unit/numbered.h"

static ScBlockAnswer answer_for(const ScBlocklist *blocklist, const char *url)
{
    g_autoptr(ScUrls) urls = sc_urls_new();

    return sc_blocklist_check(blocklist, sc_urls_intern(urls, url, strlen(url)));
}

TEST(blocklist, lines_as_people_write_them_block_what_they_mean)
{
    static const struct {
        const char *list;
        const char *blocked;
        const char *allowed;
    } cases[] = {
        {"ads.example", "https://ads.example/a?b", "https://sub.ads.example/"},
        {"ads.example\n", "http://me:pw@ads.example:8080/", "http://ads.example@good.example/"},
        {"\xef\xbb\xbf"
         "ADS.Example.\r\n\r\n",
         "http://ads.example/", "http://ads.example.org/"},
        {"ads.example", "http://ads.example./", "http://good.example/ads.example"},
        {"ads.example", "Ads.Example:8080/log/key", "/ads.example"},
        {"  ads.example\t# why\n# good.example\n! b\n; c", "HTTP://ADS.EXAMPLE",
         "http://good.example/"},
        {"HTTP://Bad.Example:80/Page#top", "http://bad.example/Page", "http://bad.example/page"},
        {"https://bad.example", "https://bad.example/", "https://bad.example/other"},
        {"Bad.Example/page", "https://bad.example/page", "https://bad.example/"},
        {"bad.example/page", "bad.example/page", "bad.example/"},
        {"bad.example/go?to=http://x", "http://bad.example/go?to=http://x", "http://x/"},
        {"/ads/a.gif", "/ads/a.gif", "/ads/b.gif"},
        {"0.0.0.0 a.example\tB.example#why c.example", "http://b.example/", "http://c.example/"},
        {"127.0.0.1 localhost\n::1 ip6-localhost\nfe80::1%lo0 localhost\n"
         "255.255.255.255 broadcasthost\n127.0.0.1 a.example",
         "http://a.example/", "http://localhost/"},
        {"||Ads.Example^", "http://ads.example/", "http://bads.example/"},
        {"||ads.example^\n@@||good.example^", "https://a.b.ads.example:81/",
         "http://good.example/"},
        {"[Adblock Plus 2.0]\n||ads.example^\ngood.example", "cdn.ads.example/x",
         "http://good.example/"},
        {"a.example\n||b.example^$third-party", "http://a.example/", "http://b.example/"},
        {"192.0.2.7", "http://192.0.2.7:81/", "http://192.0.2.70/"},
        {"2001:DB8::1", "http://[2001:db8::1]:81/", "http://[2001:db8::2]/"},
        {"b\xc3\xbc"
         "cher.example",
         "http://xn--bcher-kva.example/", "http://bucher.example/"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ScBlocklist) blocklist =
            sc_blocklist_parse("list", cases[i].list, strlen(cases[i].list), NULL);

        if (!EXPECT_STR(blocklist != NULL ? cases[i].list : "refused", cases[i].list))
            continue;
        EXPECT_STR(answer_for(blocklist, cases[i].blocked) == SC_BLOCK_LISTED ? cases[i].blocked
                                                                              : "",
                   cases[i].blocked);
        CU_ASSERT(answer_for(blocklist, cases[i].allowed) <= SC_BLOCK_FALSE_ALARM);
    }
}

TEST(blocklist, a_line_that_could_be_misread_is_refused_by_its_number)
{
    static const char *const lines[] = {
        "*.ads.example",
        ".ads.example",
        "good.example##.banner",
        "good.example##a[href='/x']",
        "http://*.example/",
        "192.0.2.7 printer",
        "a.example b.example",
        "http://a.example/ spam",
        "1,http://a.example/,spam",
        "ads.example:8080",
        "192.0.2.0/24",
        "a.example\rb.example",
        "caf\xe9.example",
        "address=/ads.example/::",
        "<html>",
        "\"ads.example\"",
        "http://",
        ".",
    };

    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        g_autofree char *list = g_strconcat("ok.example\n\n", lines[i], "\n", NULL);
        g_autoptr(GError) error = NULL;
        g_autoptr(ScBlocklist) blocklist = sc_blocklist_parse("list", list, strlen(list), &error);

        EXPECT_STR(blocklist == NULL && g_str_has_prefix(error->message, "list:3: ") ? lines[i]
                                                                                     : "",
                   lines[i]);
    }
}

TEST(blocklist, a_false_alarm_is_told_from_a_listed_url)
{
    enum { LISTED = 5000, OTHERS = 50000 };
    g_autoptr(GString) list = g_string_new(NULL);
    uint64_t answers[SC_BLOCK_PROBABLE + 1] = {0};
    g_autoptr(ScUrls) urls = sc_urls_new();

    for (uint64_t i = 0; i < LISTED; i++)
        g_string_append_printf(list, "http://site%" PRIu64 ".example/\n", i);

    g_autoptr(ScBlocklist) blocklist = sc_blocklist_parse("list", list->str, list->len, NULL);
    for (uint64_t i = 0; i < LISTED + OTHERS; i++) {
        g_string_printf(list, "http://site%" PRIu64 ".example/", i);
        answers[sc_blocklist_check(blocklist, sc_urls_intern(urls, list->str, list->len))]++;
    }
    CU_ASSERT(sc_blocklist_is_exact(blocklist));
    EXPECT_EQ(answers[SC_BLOCK_LISTED], LISTED);
    EXPECT_EQ(answers[SC_BLOCK_PROBABLE], 0);

    /* Two lookups at 1% each: the URL and its host. */
    EXPECT_NEAR((double)answers[SC_BLOCK_FALSE_ALARM] / OTHERS, 0.02, 0.003);
}
