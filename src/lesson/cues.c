#include "src/lesson/stage.h"
#include "src/session/moves.h"

static const ScUrl *key_of(ScStage *stage, const char *url)
{
    return sc_script_key(sc_session_script(stage->session), url, strlen(url));
}

/* The words of @text. Refuses "a, b", because "a," and "a" would be two different URLs. */
static GStrv split_urls(const char *text, GError **error)
{
    if (strstr(text, ", ") == NULL)
        return sc_lesson_words(text);
    sc_lesson_fail(error, "put spaces between the URLs, and no commas");
    return NULL;
}

static uint64_t length_of(const ScStage *stage)
{
    return sc_script_length(sc_session_script(stage->session));
}

static bool check_length(const ScStage *stage, GError **error)
{
    return length_of(stage) <= SC_STAGE_MAX_REQUESTS ||
           sc_lesson_fail(error, "over the limit of %s requests between one @reset and the next",
                          sc_format_count(SC_STAGE_MAX_REQUESTS).text);
}

static bool queue_url(ScStage *stage, const char *url, int64_t size, GError **error)
{
    sc_session_seek(stage->session, length_of(stage));
    sc_session_visit(stage->session, url, strlen(url), size);
    return check_length(stage, error) && sc_stage_charge(stage, 1, error);
}

/* "all", or a number up to @most; with no @text, 1. */
static bool parse_amount(const char *text, uint64_t most, uint64_t *amount, GError **error)
{
    *amount = most;
    return g_ascii_strcasecmp(text, "all") == 0 ||
           sc_parse_count(*text != '\0' ? text : "1", 1, most, amount, error);
}

static bool queue(ScStage *stage, const char *text, GError **error)
{
    g_auto(GStrv) urls = split_urls(text, error);

    if (urls == NULL)
        return false;
    for (char **url = urls; *url != NULL; url++) {
        if (!queue_url(stage, *url, SC_NO_SIZE, error))
            return false;
    }
    return true;
}

static bool next(ScStage *stage, const char *text, GError **error)
{
    const uint64_t waiting = length_of(stage) - stage->goal;
    uint64_t count = 0;

    if (waiting == 0)
        return sc_lesson_fail(error, "no request is waiting; add some with @queue");
    if (!parse_amount(text, waiting, &count, error))
        return false;
    stage->goal += count;
    return true;
}

static bool visit(ScStage *stage, const char *text, GError **error)
{
    return queue(stage, text, error) && next(stage, "all", error);
}

static bool make_moves(ScStage *stage, const char *text, GError **error)
{
    const uint64_t before = length_of(stage);

    sc_session_seek(stage->session, before);
    if (!sc_moves_make(stage->session, text, error))
        return false;
    stage->goal = length_of(stage);
    return check_length(stage, error) && sc_stage_charge(stage, stage->goal - before + 100, error);
}

static bool go_back(ScStage *stage, G_GNUC_UNUSED const char *text, G_GNUC_UNUSED GError **error)
{
    stage->goal = 0;
    return true;
}

static bool traffic(ScStage *stage, const char *text, GError **error)
{
    g_auto(GStrv) words = sc_lesson_words(text);
    ScRecipe recipe;

    if (!sc_recipe_init(&recipe, words[0], error))
        return false;
    for (char **word = words + 1; *word != NULL; word++) {
        g_auto(GStrv) pair = g_strsplit(*word, "=", 2);

        if (!sc_recipe_set(&recipe, pair[0], pair[1] != NULL ? pair[1] : "", error)) {
            g_prefix_error(error, "%s: ", *word);
            return false;
        }
    }
    if (!sc_stage_charge(stage, recipe.clients, error))
        return false;

    g_autoptr(ScGenerator) generator = sc_generator_new(&recipe);

    for (const ScRow *row = NULL; (row = sc_generator_next(generator)) != NULL;) {
        if (!queue_url(stage, row->url, (int64_t)row->size, error))
            return false;
    }
    return next(stage, "all", error);
}

static bool pause_after(ScStage *stage, const char *count, GError **error)
{
    return sc_parse_count(count, 0, SC_STAGE_MAX_REQUESTS, &stage->pause.count, error) &&
           sc_stage_settle(stage, error);
}

static bool splay(ScStage *stage, const char *text, GError **error)
{
    const bool to_the_end = strcmp(text, "all") == 0;

    stage->pause.kind = to_the_end ? SC_NO_PAUSE : SC_PAUSE_AFTER_STEPS;
    return pause_after(stage, to_the_end ? "0" : text, error);
}

static bool rotate(ScStage *stage, const char *text, GError **error)
{
    stage->pause.kind = SC_PAUSE_AFTER_ROTATIONS;
    return pause_after(stage, text, error);
}

static bool probe(ScStage *stage, const char *text, GError **error)
{
    if (strchr(text, ' ') != NULL)
        return sc_lesson_fail(error, "@probe marks the cells of one URL");
    stage->probed = key_of(stage, text);
    return true;
}

/* These two are the moves of the same names. They come with the next request, so that what a lesson
 * says of "the last request" holds across them. */
static bool serve(ScStage *stage, const char *text, GError **error)
{
    if (strchr(text, '|') != NULL && !sc_session_obeys_headers(stage->session))
        return sc_lesson_fail(error,
                              "only a browser reads headers; first \"@set browser chromium\"");
    return sc_session_arrange(stage->session, SC_MOVE_SERVE, text, error);
}

static bool pass_time(ScStage *stage, const char *text, GError **error)
{
    return sc_session_arrange(stage->session, SC_MOVE_WAIT, text, error);
}

static bool make_table(ScStage *stage, const char *text, GError **error)
{
    g_auto(GStrv) words = sc_lesson_words(text);
    uint64_t cells = 0;
    uint64_t hashes = 0;

    if (g_strv_length(words) != 2)
        return sc_lesson_fail(error, "write the cells and the hashes, as in \"@iblt 12 3\"");
    if (!sc_parse_count(words[1], 1, SC_MAX_PEELING_HASHES, &hashes, error) ||
        !sc_parse_count(words[0], hashes, SC_MAX_PEELING_CELLS, &cells, error))
        return false;
    g_clear_pointer(&stage->peeling.peer, g_ptr_array_unref);
    stage->peeling = (ScPeelingPlan){.cells = (uint32_t)cells, .hashes = (uint32_t)hashes};
    return true;
}

static bool need_table(const ScStage *stage, GError **error)
{
    return stage->peeling.cells != 0 || sc_lesson_fail(error, "there is no table yet; use @iblt");
}

static bool subtract(ScStage *stage, const char *text, GError **error)
{
    g_auto(GStrv) urls = split_urls(text, error);
    ScPeelingPlan *plan = &stage->peeling;

    if (urls == NULL || !need_table(stage, error))
        return false;
    g_clear_pointer(&plan->peer, g_ptr_array_unref);
    plan->peer = g_ptr_array_new();
    plan->peels = 0;
    for (char **url = urls; *url != NULL; url++) {
        void *key = (void *)key_of(stage, *url);

        if (!g_ptr_array_find(plan->peer, key, NULL))
            g_ptr_array_add(plan->peer, key);
    }
    return sc_stage_charge(stage, plan->peer->len, error);
}

static bool peel(ScStage *stage, const char *text, GError **error)
{
    uint64_t count = 0;

    /* A peeled cell stays empty, so there cannot be more peels than cells. */
    if (!need_table(stage, error) || !parse_amount(text, stage->peeling.cells, &count, error))
        return false;
    stage->peeling.peels += (uint32_t)count;
    return true;
}

static const ScCue cues[] = {
    {"set", "NAME VALUE", sc_cue_set},
    {"visit", "URL...", visit},
    {"do", "MOVE[; MOVE...]", make_moves},
    {"queue", "URL...", queue},
    {"next", "[N|all]", next},
    {"rewind", "", go_back},
    {"traffic", "MODEL [NAME=VALUE...]", traffic},
    {"splay", "N", splay},
    {"rotate", "N", rotate},
    {"probe", "URL", probe},
    {"serve", "URL SIZE [| HEADER...]", serve},
    {"wait", "TIME", pass_time},
    {"iblt", "CELLS HASHES", make_table},
    {"subtract", "URL...", subtract},
    {"peel", "[N|all]", peel},
};

const ScCue *sc_cue_at(size_t index)
{
    return index < G_N_ELEMENTS(cues) ? &cues[index] : NULL;
}

bool sc_stage_run(ScStage *stage, const ScCue *cue, const char *text, GError **error)
{
    const uint64_t work = stage->work;

    stage->settled = false;
    stage->pause.kind = SC_NO_PAUSE;
    stage->probed = NULL;

    const bool done = cue->run(stage, text, error);

    stage->setup_work += stage->work - work;
    return done;
}
