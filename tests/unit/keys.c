#include "cache/id-map.h"
#include "cache/key.h"
#include "cache/tag.h"
#include "cache/urls.h"
#include "filter/random.h"
#include "tests/unit/harness.h"

static char *key_of(const char *url)
{
    char *key = g_malloc(strlen(url) + 2);
    key[sc_key_normalize(url, strlen(url), key)] = '\0';
    return key;
}

TEST(keys, normalize)
{
    static const char *const cases[][2] = {
        {"HTTP://Example.COM", "http://example.com/"},
        {"http://example.com:80/A/../b%2f?Q=A#top", "http://example.com/A/../b%2f?Q=A"},
        {"https://example.com:443?x", "https://example.com/?x"},
        {"https://example.com:80/", "https://example.com:80/"},
        {"http://example.com:8080", "http://example.com:8080/"},
        {"http://example.com:/a", "http://example.com/a"},
        {"http://example.com:080/a", "http://example.com/a"},
        {"http://example.com#a/b", "http://example.com/"},
        {"http://Me:PassWord@Host:80/", "http://Me:PassWord@host/"},
        {"http://me:80@host", "http://me:80@host/"},
        {"http://[::ABCD]:80/", "http://[::abcd]/"},
        {"http://[::80]", "http://[::80]/"},
        {"file:///Home/x", "file:///Home/x"},
        {"/A.gif#x", "/A.gif"},
        {"Example.com:80", "Example.com:80"},
        {"/go?to=HTTP://A", "/go?to=HTTP://A"},
        {"17", "17"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *key = key_of(cases[i][0]);
        EXPECT_STR(key, cases[i][1]);
    }
}

TEST(keys, the_quick_test_never_passes_what_would_change)
{
    static const char *const pieces[] = {"a",    "example.org", "Z", "/", "/", ":",    ":80",
                                         ":443", "@",           "?", "#", "9", "\xe9", "://"};
    static const char *const starts[] = {"http://", "https://", "Http://", "ftp://", ""};
    ScRandom random = {1};
    int passed = 0;

    for (int i = 0; i < 50000; i++) {
        g_autoptr(GString) url = g_string_new(starts[sc_random_below(&random, 5)]);
        for (uint64_t left = sc_random_below(&random, 8); left > 0; left--)
            g_string_append(url, pieces[sc_random_below(&random, G_N_ELEMENTS(pieces))]);

        g_autofree char *key = key_of(url->str);
        g_autofree char *again = key_of(key);
        bool normal = sc_key_is_normal(url->str, url->len);
        passed += normal;
        if ((normal && !EXPECT_STR(key, url->str)) || !EXPECT_STR(again, key))
            return;
    }
    CU_ASSERT(passed > 5000);
}

/* The table reads short keys and long ones in different ways, so each length gets its own pair. */
TEST(keys, equal_tags_are_not_equal_keys)
{
    static const int lengths[] = {7, 8, 12, 40, 150};

    for (size_t i = 0; i < G_N_ELEMENTS(lengths); i++) {
        g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
        g_autoptr(ScUrls) urls = sc_urls_new();
        char one[160], two[160];
        int earlier = 0;

        for (int n = 1; earlier == 0; n++) {
            sprintf(two, "%0*d", lengths[i], n);

            void *tag = GUINT_TO_POINTER(sc_tag_of(sc_span(two)));
            earlier = GPOINTER_TO_INT(g_hash_table_lookup(seen, tag));
            g_hash_table_insert(seen, tag, GINT_TO_POINTER(n));
        }
        sprintf(one, "%0*d", lengths[i], earlier);

        const ScSpan keys[] = {sc_span(one), sc_span(two), sc_span(one)};
        ScUrl *records[3];

        /* The second time, the table has a guess for each. */
        for (int time = 0; time < 2; time++) {
            sc_urls_intern_many(urls, keys, 3, records);
            EXPECT_EQ(sc_urls_count(urls), 2);
            EXPECT_STR(records[0]->text, one);
            EXPECT_STR(records[1]->text, two);
            CU_ASSERT_PTR_EQUAL(records[0], records[2]);
        }
    }
}

/* A byte that the tag ignored would put all the keys that differ only there in one bucket. */
TEST(keys, every_byte_counts_in_a_tag)
{
    for (size_t length = 1; length <= 200; length++) {
        g_autofree char *key = memset(g_malloc(length), 'a', length);
        const uint32_t tag = sc_tag_of((ScSpan){key, length});

        for (size_t at = 0; at < length; key[at++] = 'a') {
            key[at] = 'b';
            CU_ASSERT(sc_tag_of((ScSpan){key, length}) != tag);
        }
    }
}

TEST(keys, a_fragment_is_seen_wherever_it_starts)
{
    for (size_t length = 11; length <= 150; length++) {
        g_autofree char *url = memcpy(memset(g_malloc(length), 'a', length), "http://a/", 9);

        CU_ASSERT(sc_key_is_normal(url, length));
        for (size_t at = 9; at < length; url[at++] = 'a') {
            url[at] = '#';
            CU_ASSERT(!sc_key_is_normal(url, length));
        }
    }
}

TEST(keys, top_urls)
{
    g_autoptr(ScUrls) urls = sc_urls_new();

    for (int i = 0; i < 1000; i++)
        sc_urls_intern(urls, (char *)&i, sizeof i)->visits = i % 300;

    g_autoptr(GPtrArray) top = sc_urls_top(urls, 4);
    const uint32_t expected[] = {299, 599, 899, 298};
    EXPECT_EQ(top->len, 4);
    for (int i = 0; i < 4; i++)
        EXPECT_EQ(((ScUrl *)top->pdata[i])->id, expected[i]);
}

TEST(keys, sparse_map_matches_an_array)
{
    ScIdMap map = {.sparse = true};
    uint32_t model[300] = {0};
    ScRandom random = {5};
    bool good = true;

    for (int i = 0; good && i < 100000; i++) {
        uint32_t id = sc_random_below(&random, 300);
        good = EXPECT_EQ(sc_id_map_get(&map, id * 1000), model[id]);
        model[id] = sc_random_below(&random, 2) ? i : 0;
        sc_id_map_set(&map, id * 1000, model[id]);
    }
    CU_ASSERT(map.room <= 512);
    sc_id_map_destroy(&map);
}
