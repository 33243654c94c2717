/* Going back in a session, through its checkpoints, against never having gone further. */
#include "src/screen/pane.h"
#include "src/session/private.h"
#include "tests/unit/harness.h"

enum { TARGET = SC_CHECKPOINT_SPACING + 300, BEYOND = TARGET + 500, URLS = 90 };

static ScSession *session_of(const char *policy, const char *words)
{
    g_auto(GStrv) pairs = g_strsplit(words, " ", -1);
    ScSettings settings;

    sc_settings_init(&settings, SC_SCREEN_ENTRIES);

    ScSession *session = sc_session_new(&settings, NULL);
    CU_ASSERT(sc_session_set(session, "policy", policy, NULL));
    for (char **pair = pairs; *pair != NULL; pair++) {
        g_auto(GStrv) parts = g_strsplit(*pair, "=", 2);

        CU_ASSERT(sc_session_set(session, parts[0], parts[1], NULL));
    }
    for (uint64_t i = 0; i < BEYOND; i++) {
        const uint64_t id = MIN(sc_hash_mix(i) % URLS, sc_hash_mix(~i) % URLS);
        char url[24];
        const int length = g_snprintf(url, sizeof url, "/%" G_GUINT64_FORMAT, id);
        const ScRecord record = {.url = url,
                                 .url_length = (uint32_t)length,
                                 .size = (int64_t)(100 + 7 * id),
                                 .time = SC_NO_TIME};

        sc_script_append(sc_session_script(session), &record, 1);
    }
    return session;
}

static char *picture_at(ScSession *session, uint64_t position)
{
    const ScPane *const panes[] = {&sc_pane_verdict, &sc_pane_filter, &sc_pane_tree, &sc_pane_log,
                                   &sc_pane_entries, &sc_pane_stats,  NULL};
    ScView view;

    sc_session_seek(session, position);
    sc_session_settle(session);
    sc_view_init(&view, session);

    char *text = sc_panes_text(panes, &view, 200, false);
    sc_view_destroy(&view);
    return text;
}

static void expect_the_same_on_return(const char *policy, const char *words)
{
    g_autoptr(ScSession) session = session_of(policy, words);
    g_autofree char *first = picture_at(session, TARGET);

    /* Twice, since a checkpoint must outlive its use. */
    for (int round = 0; round < 2; round++) {
        g_free(picture_at(session, BEYOND));
        sc_session_seek(session, TARGET);
        EXPECT_EQ(sc_session_position(session), SC_CHECKPOINT_SPACING);

        g_autofree char *again = picture_at(session, TARGET);
        EXPECT_STR(again, first);
    }
}

TEST(session, going_back_shows_what_was_there_under_every_policy)
{
    for (size_t i = 0; sc_policy_names(i) != NULL; i++) {
        expect_the_same_on_return(sc_policy_names(i), "capacity=12");
        expect_the_same_on_return(sc_policy_names(i),
                                  "capacity=6KB filter=bloom admit=second-visit");
    }
    expect_the_same_on_return("lru,random,opt", "per-client index=hash filter=none");
}

TEST(session, the_request_at_a_checkpoint_can_be_taken_apart)
{
    g_autoptr(ScSession) session = session_of("lru", "capacity=12");

    g_free(picture_at(session, BEYOND));
    g_free(picture_at(session, SC_CHECKPOINT_SPACING));
    CU_ASSERT(sc_moments_count(sc_session_moments(session)) > 0);
}

TEST(session, a_change_leaves_no_checkpoint_from_before_it)
{
    g_autoptr(ScSession) changed = session_of("opt", "capacity=12");
    g_autoptr(ScSession) fresh = session_of("opt", "capacity=5");

    g_free(picture_at(changed, BEYOND));
    CU_ASSERT(sc_session_set(changed, "capacity", "5", NULL));
    g_free(picture_at(changed, BEYOND));
    for (int i = 0; i < 2; i++) {
        sc_session_seek(i == 0 ? changed : fresh, SC_CHECKPOINT_SPACING - 3);
        sc_session_clear(i == 0 ? changed : fresh);
    }

    g_autofree char *got = picture_at(changed, TARGET);
    g_autofree char *wanted = picture_at(fresh, TARGET);
    EXPECT_STR(got, wanted);
}
