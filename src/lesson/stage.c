#include "src/lesson/stage.h"

/* Visiting this many nodes of a tree is charged as one request. */
#define STEPS_A_REQUEST 16

/* A request costs more with many hashes, and once a run outgrows the processor's caches. */
#define HASHES_A_REQUEST 16
#define CACHED_REQUESTS 40000

bool sc_lesson_fail(GError **error, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(SC_ERROR, SC_ERROR_INPUT, format, arguments));
    va_end(arguments);
    return false;
}

GStrv sc_lesson_words(const char *text)
{
    g_autofree char *trimmed = g_strstrip(g_strdup(text));

    return g_regex_split_simple(" +", trimmed, 0, 0);
}

ScStage *sc_stage_new(uint32_t version, uint64_t budget)
{
    ScStage *stage = g_new0(ScStage, 1);
    ScSettings settings;

    sc_settings_init(&settings, SC_SCREEN_ENTRIES);
    if (version == 1)
        settings.cache.sort = SC_SORT_TEXT; /* the only order that there was */
    stage->session = sc_session_new(&settings, NULL);
    stage->budget = budget;
    return stage;
}

void sc_stage_free(ScStage *stage)
{
    g_clear_pointer(&stage->peeling.peer, g_ptr_array_unref);
    sc_session_free(stage->session);
    g_free(stage);
}

bool sc_stage_charge(ScStage *stage, uint64_t work, GError **error)
{
    stage->work += work;
    if (stage->work <= stage->budget)
        return true;
    return sc_lesson_fail(error,
                          "the lesson is over the limit of %s requests' worth of work, "
                          "reruns included; use fewer requests or a smaller filter",
                          sc_format_count(stage->budget).text);
}

static void rotate_to_root(ScRotated *rotated, const ScUrl *url)
{
    ScTree *tree = &rotated->tree;
    const ScSlot slot = url->id + 1;
    const ScPlace place = sc_tree_search(tree, url);

    rotated->compared = sc_tree_depth(tree, place.node != SC_NO_SLOT ? place.node : place.parent);
    rotated->counters.searches++;
    rotated->counters.nodes_visited += rotated->compared;
    if (place.node == SC_NO_SLOT)
        sc_tree_attach(tree, slot, url, place);
    while (tree->root != slot)
        sc_tree_rotate(tree, slot);
}

ScRotated *sc_rotated_new(const ScSession *session, uint64_t most_nodes)
{
    const ScScript *script = sc_session_script(session);
    ScRotated *rotated = g_new0(ScRotated, 1);

    rotated->tree.order = sc_session_config(session)->sort;
    sc_tree_reserve(&rotated->tree, sc_urls_count(sc_script_catalog(script)->urls) + 1);
    for (uint64_t i = 0;
         i < sc_session_position(session) && rotated->counters.nodes_visited <= most_nodes; i++) {
        const ScAction action = sc_script_get(script, i);

        if (action.kind == SC_ACTION_VISIT)
            rotate_to_root(rotated, action.request.url);
    }
    return rotated;
}

void sc_rotated_free(ScRotated *rotated)
{
    sc_tree_destroy(&rotated->tree);
    g_free(rotated);
}

ScRotated *sc_stage_rotate(ScStage *stage, GError **error)
{
    g_autoptr(ScRotated) rotated = sc_rotated_new(stage->session, stage->budget * STEPS_A_REQUEST);
    const uint64_t work = sc_script_length(sc_session_script(stage->session)) +
                          rotated->counters.nodes_visited / STEPS_A_REQUEST;

    return sc_stage_charge(stage, work, error) ? g_steal_pointer(&rotated) : NULL;
}

/* Finds the last moment before the splay step, or the rotation, that follows the pause. */
static bool find_step(ScStage *stage, GError **error)
{
    ScMoments *moments = sc_session_moments(stage->session);
    const bool by_steps = stage->pause.kind == SC_PAUSE_AFTER_STEPS;
    uint64_t begun = 0;

    stage->step = 0;
    if (stage->pause.kind == SC_NO_PAUSE)
        return true;
    for (uint32_t i = 0; i < sc_moments_count(moments); i++) {
        const uint32_t rotation = sc_moments_get(moments, i)->rotation;

        begun += by_steps ? rotation == 1 : rotation != 0;
        if (begun <= stage->pause.count)
            stage->step = i + 1;
    }
    if (stage->step == 0 || begun < stage->pause.count)
        return sc_lesson_fail(error, "the last request took %s %s, not %s",
                              sc_format_count(begun).text, by_steps ? "splay steps" : "rotations",
                              sc_format_count(stage->pause.count).text);
    return true;
}

/* The most that one policy's tiers can need for the whole script, without their trees. */
static uint64_t work_of_a_run(const ScSession *session)
{
    const uint64_t length = sc_script_length(sc_session_script(session));
    uint64_t work = 0;

    for (const ScSimulation *tier = sc_session_simulation(session, 0); tier != NULL;
         tier = sc_simulation_next(tier)) {
        const ScShape shape = sc_simulation_gate_shape(tier);
        const uint64_t weight = 1 + shape.hashes / HASHES_A_REQUEST + length / CACHED_REQUESTS;

        work += length * weight + shape.cells / SC_CELLS_A_REQUEST;
    }
    return work;
}

bool sc_stage_settle(ScStage *stage, GError **error)
{
    ScSession *session = stage->session;

    if (stage->settled)
        return true;

    /* Any change may mean running everything again, so each is charged as if it did. */
    const uint32_t lanes = sc_session_lanes(session);

    if (!sc_stage_charge(stage, lanes * work_of_a_run(session), error))
        return false;
    sc_session_seek(session, stage->goal);
    sc_session_explain(session);
    sc_session_settle(session);
    if (sc_session_error(session) != NULL)
        return sc_lesson_fail(error, "%s", sc_session_error(session)->message);

    stage->settled = true;
    return sc_stage_charge(stage,
                           lanes * sc_session_counters(session)->nodes_visited / STEPS_A_REQUEST,
                           error) &&
           find_step(stage, error);
}
