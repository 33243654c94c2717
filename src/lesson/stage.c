#include "src/lesson/stage.h"

#include "cache/http/exchange.h"

/* A few seconds' worth, and about twice what any built-in lesson takes. */
#define MAX_WORK 3000000

/* Passing a node of the tree is a small part of a request. */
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
    GStrv words = g_strsplit(text, " ", -1);
    size_t count = 0;

    for (char **word = words; *word != NULL; word++) {
        if (**word != '\0')
            words[count++] = *word;
        else
            g_free(*word);
    }
    words[count] = NULL;
    return words;
}

GStrv sc_lesson_fields(const char *text)
{
    GStrv fields = g_strsplit(text, "|", -1);

    for (char **field = fields; *field != NULL; field++)
        g_strstrip(*field);
    return fields;
}

ScStage *sc_stage_new(void)
{
    ScStage *stage = g_new0(ScStage, 1);
    ScSettings settings;

    sc_settings_init(&settings, SC_SCREEN_ENTRIES);
    stage->session = sc_session_new(&settings, NULL);
    stage->origin = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)sc_exchange_free);
    stage->splay_steps = -1;
    return stage;
}

void sc_stage_free(ScStage *stage)
{
    g_clear_pointer(&stage->peeling.peer, g_ptr_array_unref);
    g_hash_table_unref(stage->origin);
    sc_session_free(stage->session);
    g_free(stage);
}

bool sc_stage_charge(ScStage *stage, uint64_t work, GError **error)
{
    stage->work += work;
    if (stage->work <= MAX_WORK)
        return true;
    return sc_lesson_fail(error,
                          "the lesson is over the limit of %d million requests' worth of work, "
                          "reruns included; use fewer requests or a smaller filter",
                          MAX_WORK / 1000000);
}

/* The frame just before splay step number `splay_steps` + 1, or just after the last. */
static bool find_frame(ScStage *stage, GError **error)
{
    ScFrames *frames = sc_session_frames(stage->session);
    int steps = 0;

    stage->frame = 0;
    if (stage->splay_steps < 0)
        return true;
    for (uint32_t i = 0; i < sc_frames_count(frames); i++) {
        steps += sc_frames_get(frames, i)->rotation == 1;
        if (steps <= stage->splay_steps)
            stage->frame = i + 1;
    }
    if (stage->frame == 0 || steps < stage->splay_steps)
        return sc_lesson_fail(error, "the last request took %d splay steps, not %d", steps,
                              stage->splay_steps);
    return true;
}

bool sc_stage_settle(ScStage *stage, GError **error)
{
    ScSession *session = stage->session;

    if (stage->settled)
        return true;

    /* Any change may mean running everything again, so each is charged as if it did. */
    const uint64_t length = sc_script_length(sc_session_script(session));
    const uint32_t lanes = sc_session_lanes(session);
    const ScShape shape = sc_simulation_gate_shape(sc_session_simulation(session, 0));
    const uint64_t weight = 1 + shape.hashes / HASHES_A_REQUEST + length / CACHED_REQUESTS;

    if (!sc_stage_charge(stage, lanes * (length * weight + shape.cells / SC_CELLS_A_REQUEST),
                         error))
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
           find_frame(stage, error);
}
