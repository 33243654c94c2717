/* The screen's words and pictures, with no terminal. */
#include "src/screen/pane.h"
#include "src/screen/queries.h"
#include "src/session/moves.h"
#include "tests/unit/harness.h"

/* A session that has visited the space-separated @urls, under the @settings "name=value ...". */
static ScSession *session_after(const char *settings, const char *urls)
{
    g_auto(GStrv) pairs = g_strsplit(settings, " ", -1);
    g_auto(GStrv) visits = g_strsplit(urls, " ", -1);
    ScSettings defaults;

    sc_settings_init(&defaults, SC_SCREEN_ENTRIES);

    ScSession *session = sc_session_new(&defaults, NULL);
    for (char **pair = pairs; *pair != NULL; pair++) {
        g_auto(GStrv) parts = g_strsplit(*pair, "=", 2);

        CU_ASSERT(sc_session_set(session, parts[0], parts[1], NULL));
    }
    for (char **url = visits; *url != NULL; url++)
        sc_session_visit(session, *url, strlen(*url), SC_NO_SIZE);
    sc_session_settle(session);
    return session;
}

static bool shows(ScSession *session, const ScPane *pane, const char *wanted)
{
    ScView view;

    sc_view_init(&view, session);

    g_autofree char *text = sc_panes_text((const ScPane *[]){pane, NULL}, &view, 80, false);
    sc_view_destroy(&view);
    return g_regex_match_simple(wanted, text, 0, 0);
}

TEST(screen, an_address_is_completed_only_when_it_names_a_host)
{
    static const char *const cases[][2] = {
        {"example.com", "https://example.com"},
        {"WWW.Example.co.uk/A?b", "https://WWW.Example.co.uk/A?b"},
        {"example.com?q=1.5", "https://example.com?q=1.5"},
        {"localhost:8080/a", "https://localhost:8080/a"},
        {"192.0.2.1", "https://192.0.2.1"},
        {"bücher.example", "https://bücher.example"},
        {"Old.example", "http://Old.example"},
        {"key.example", NULL},
        {"ftp://example.com", NULL},
        {"a", NULL},
        {"17", NULL},
        {"1.5", NULL},
        {"a.b", NULL},
        {"/a.gif", NULL},
        {"Logo.PNG", NULL},
        {"img/a.gif", NULL},
        {"see example.com", NULL},
        {"mailto:ann@example.com", NULL},
    };
    g_autoptr(ScSession) session = session_after("", "key.example http://old.example/");

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GString) url = sc_address_complete(session, sc_span(cases[i][0]));

        EXPECT_STR(url->str, cases[i][cases[i][1] != NULL]);
    }
}

TEST(screen, labels_differ_as_their_keys_do)
{
    static const char *const starts[] = {"http://shop.example", "https://shop.example",
                                         "https://www.shop.example", "https://shop.test",
                                         "https://shoe.example"};
    static const char *const paths[] = {"/",
                                        "/a/index.html",
                                        "/b/index.html",
                                        "/a/index.php",
                                        "/a-long-name-1-of-many",
                                        "/a-long-name-2-of-many"};
    g_autoptr(ScUrls) urls = sc_urls_new();
    g_autoptr(ScLabels) labels = sc_labels_new(urls);
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (size_t i = 0; i < G_N_ELEMENTS(starts) * G_N_ELEMENTS(paths); i++) {
        g_autofree char *text =
            g_strconcat(starts[i % G_N_ELEMENTS(starts)], paths[i / G_N_ELEMENTS(starts)], NULL);

        sc_urls_intern(urls, text, strlen(text));
    }
    for (uint32_t id = 0; id < sc_urls_count(urls); id++)
        CU_ASSERT(g_hash_table_add(
            names, g_strdup(sc_labels_get(labels, sc_urls_get(urls, id), false).text)));
}

TEST(screen, a_label_keeps_what_decides_the_order)
{
    g_autoptr(ScSession) session =
        session_after("", "https://google.com/ https://www.google.com/ https://netflix.com/");

    CU_ASSERT(shows(session, &sc_pane_tree, "\\n +google\\.com/ +www\\.google\\.com/"));
}

TEST(screen, a_label_stays_when_keys_of_other_kinds_arrive)
{
    static const char *const cases[][2] = {
        {"https://shop.example/a.css", "shop/a.css"},
        {"https://shop.example/a.css a 17 h /b.gif img/c.gif", "shop/a.css"},
        {"https://shop.example/a.css http://shop.example/a.css", "shop/a.css"},
        {"http://shop.example/a.css a", "shop/a.css"},
        {"http://shop.example/a.css https://shop.example/a.css", "http://shop.example/a.css"},
        {"https://shop.example/a.css shop/a.css", "https://shop.example/a.css"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(GStrv) keys = g_strsplit(cases[i][0], " ", -1);
        g_autoptr(ScUrls) urls = sc_urls_new();
        g_autoptr(ScLabels) labels = sc_labels_new(urls);

        for (char **key = keys; *key != NULL; key++)
            sc_urls_intern(urls, *key, strlen(*key));

        const ScName label = sc_labels_get(labels, sc_urls_get(urls, 0), false);
        EXPECT_STR(label.text, cases[i][1]);
    }
}

TEST(screen, the_entry_that_is_shown_as_next_out_is_the_one_that_goes)
{
    uint32_t predicted = 0;

    for (size_t i = 0; sc_policy_names(i) != NULL; i++) {
        g_autofree char *settings = g_strdup_printf("capacity=4 policy=%s", sc_policy_names(i));
        g_autoptr(ScSession) session = session_after(settings, "");
        g_autoptr(GRand) chance = g_rand_new_with_seed(1);
        ScView view;

        sc_view_init(&view, session);
        for (int request = 0; request < 150; request++) {
            const char key = (char)('a' + g_rand_int_range(chance, 0, 9));

            sc_script_append(sc_session_script(session),
                             &(ScRecord){.url = &key, .url_length = 1, .size = SC_NO_SIZE}, 1);
        }
        for (uint64_t at = 1; at <= 150; at++) {
            const ScUrl *shown = sc_query_victim(&view);
            const ScUrl *evicted[SC_RECEIPT_EVICTED];

            sc_session_seek(session, at);
            sc_session_settle(session);
            if (shown == NULL || sc_view_evicted(&view, evicted) == 0)
                continue;
            EXPECT_STR(evicted[0] == shown ? "" : sc_policy_names(i), "");
            predicted++;
        }
        sc_view_destroy(&view);
    }
    CU_ASSERT(predicted > 500);
}

TEST(screen, every_pane_shows_the_step_and_not_the_end)
{
    g_autoptr(ScSession) session = session_after("capacity=2", "a b c");
    ScView view;

    sc_view_init(&view, session);
    view.step = 1;

    g_autofree char *text =
        sc_panes_text((const ScPane *[]){&sc_pane_tree, &sc_pane_entries, &sc_pane_stats, NULL},
                      &view, 80, false);
    CU_ASSERT(g_regex_match_simple("a +1\\n", text, 0, 0));
    CU_ASSERT(!g_regex_match_simple("\\bc\\b", text, 0, 0));
    CU_ASSERT(g_regex_match_simple("Misses +2", text, 0, 0));
    sc_view_destroy(&view);
}

TEST(screen, a_false_positive_is_blamed_on_the_urls_that_were_there_when_it_was_asked)
{
    g_autoptr(ScSession) session =
        session_after("capacity=4 filter-cells=8", "a b c d e f g h i j k l m n o p");
    uint32_t found = 0;
    ScView view;

    sc_view_init(&view, session);
    for (uint64_t at = 1; at <= 16; at++) {
        uint64_t cells[SC_MAX_HASHES];

        sc_session_seek(session, at);
        sc_session_settle(session);
        sc_session_explain(session);
        sc_session_settle(session);
        if (sc_session_receipt(session)->gate != SC_GATE_FALSE_POSITIVE ||
            sc_view_probes(&view, cells) == 0)
            continue;
        view.cell = cells[0];

        g_autofree char *text =
            sc_panes_text((const ScPane *[]){&sc_pane_owners, NULL}, &view, 80, false);
        g_autofree char *earlier =
            g_strdup_printf(" was [1-9], .*\\n +[a-%c]", (char)('a' + at - 2));
        CU_ASSERT(g_regex_match_simple(earlier, text, 0, 0));
        found++;
    }
    CU_ASSERT(found > 0);
    sc_view_destroy(&view);
}

TEST(screen, mean_depth_is_the_trees_and_not_the_searches)
{
    /* Sorted keys make one path, 1 to 11 deep; each but the first is compared with the root only.
     */
    g_autoptr(ScSession) session = session_after("", "a b c d e f g h i j k");

    CU_ASSERT(shows(session, &sc_pane_tree, "height 11"));
    CU_ASSERT(shows(session, &sc_pane_stats, "Mean tree depth +6\\.00"));
    CU_ASSERT(shows(session, &sc_pane_stats, "Comparisons a search +0\\.91"));
}

TEST(screen, a_probe_does_not_hide_a_collision)
{
    /* The second visit to a probes every cell that a set; 2 URLs of 8 probes collide in 8 cells. */
    g_autoptr(ScSession) wide = session_after("filter-cells=8 hashes=8", "a b a");

    CU_ASSERT(shows(wide, &sc_pane_filter, "\\n.*▲[▁▂▃▄▅]"));
}

TEST(screen, each_frame_of_a_splay_is_one_rotation)
{
    g_autoptr(ScSession) session = session_after("", "a b c d e f g h a c");
    ScMoments *moments = sc_session_moments(session);
    const ScTree *end = sc_cache_tree(sc_session_cache(session));
    uint32_t rotations = 0;

    for (uint32_t i = 1; i < sc_moments_count(moments); i++) {
        const ScTree *tree = sc_moments_get(moments, i - 1)->tree;
        g_autofree ScNode *before = g_memdup2(tree->nodes, tree->slots * sizeof *before);
        const ScMoment *moment = sc_moments_get(moments, i);
        uint32_t swapped = 0;

        for (ScSlot slot = 1; slot <= 8; slot++)
            swapped += before[slot].parent != SC_NO_SLOT &&
                       moment->tree->nodes[before[slot].parent].parent == slot;
        EXPECT_EQ(swapped, moment->rotation > 0);
        rotations += swapped;
    }
    CU_ASSERT(rotations > 2);
    EXPECT_EQ(rotations, sc_session_receipt(session)->rotations);
    for (ScSlot slot = 1; slot <= 8; slot++)
        EXPECT_EQ(sc_moments_get(moments, sc_moments_count(moments) - 1)->tree->nodes[slot].parent,
                  end->nodes[slot].parent);
}

TEST(screen, a_long_sweep_is_summed_up)
{
    g_autoptr(ScSession) session = session_after("policy=clock capacity=100", "");

    for (int i = 0; i <= 200; i++) {
        g_autofree char *url = g_strdup_printf("%d", i < 200 ? i % 100 : 100);

        sc_session_visit(session, url, strlen(url), SC_NO_SIZE);
    }
    sc_session_settle(session);
    CU_ASSERT(shows(session, &sc_pane_policy,
                    "0, 1, 2 and 97 more: the hand finds bit 1.*\\n Evicted 0"));
}

TEST(screen, typed_actions_go_in_where_they_were_typed)
{
    g_autoptr(ScSession) session = session_after("", "");
    g_autoptr(GRand) chance = g_rand_new_with_seed(1);
    g_autoptr(GString) wanted = g_string_new(NULL);
    ScScript *script = sc_session_script(session);

    for (int i = 0; i < 300; i++) {
        const char url[] = {(char)('a' + i % 26), '\0'};
        const int at = i % 3 == 0 ? i : g_rand_int_range(chance, 0, i + 1);

        if (i % 3 == 0)
            sc_script_append(script, &(ScRecord){.url = url, .url_length = 1, .size = SC_NO_SIZE},
                             1);
        else {
            sc_session_seek(session, (uint64_t)at);
            sc_session_settle(session);
            sc_session_visit(session, url, 1, SC_NO_SIZE);
        }
        g_string_insert(wanted, at, url);
    }
    for (size_t i = 0; i < wanted->len; i++)
        EXPECT_EQ(sc_script_get(script, i).request.url->text[0], wanted->str[i]);
}
