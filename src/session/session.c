#include "src/session/session.h"

#include "src/session/checkpoints.h"

enum { ACTIONS_PER_CLOCK_CHECK = 64 };

typedef struct {
    ScSettings settings;
    ScPolicyChoice policies[SC_MAX_LANES]; /* of a race */
    uint32_t lanes;
    uint64_t distinct_urls; /* for a capacity in %; 0 until the trace is whole */
} Setup;

struct ScSession {
    Setup setup;
    GStringChunk *values; /* what the settings point to */
    ScScript *script;
    uint64_t foreseen; /* the script's length when its future was worked out */

    ScLanes *lanes;
    ScCheckpoints *checkpoints; /* none is past the position */
    ScFrames *frames;
    uint32_t lane;
    GError *error;

    uint64_t goal;
    bool running;
    bool found;
    ScUntil until;
    uint64_t version;
};

static ScLanes *start(const Setup *setup, GError **error)
{
    ScCacheConfig config = sc_settings_cache(&setup->settings, MAX(setup->distinct_urls, 1));

    return sc_lanes_new(&config, setup->lanes > 1 ? setup->policies : &config.policy, setup->lanes,
                        error);
}

static void go_on_from(ScSession *session, ScLanes *lanes)
{
    g_clear_pointer(&session->lanes, sc_lanes_free);
    session->lanes = lanes;
    session->lane = MIN(session->lane, lanes->count - 1);
    sc_frames_reset(session->frames, NULL, false);
    session->version++;
}

/* Goes back to before the first action, with the same goal. */
static bool restart(ScSession *session, const Setup *setup, GError **error)
{
    ScLanes *lanes = start(setup, error);

    if (lanes == NULL)
        return false;
    session->setup = *setup;
    sc_checkpoints_forget(session->checkpoints, 0);
    go_on_from(session, lanes);
    return true;
}

/* Goes back to before @position, so that the action there runs again. The same settings have
 * started before, so only a lack of memory can stop this. */
static void rerun(ScSession *session, uint64_t position)
{
    const Setup setup = session->setup;

    g_clear_error(&session->error);
    sc_checkpoints_forget(session->checkpoints, position);

    const ScLanes *latest = sc_checkpoints_latest(session->checkpoints);
    if (latest != NULL)
        go_on_from(session, sc_lanes_copy(latest));
    else if (!restart(session, &setup, &session->error))
        session->goal = session->lanes->position;
}

ScSession *sc_session_new(const ScSettings *settings, GError **error)
{
    g_autoptr(ScSession) session = g_new0(ScSession, 1);
    const Setup setup = {.settings = *settings, .lanes = 1};
    const ScTraceOptions options = sc_settings_trace(settings);

    session->values = g_string_chunk_new(64);
    session->script = sc_script_new(&options);
    session->checkpoints = sc_checkpoints_new();
    session->frames = sc_frames_new();
    return restart(session, &setup, error) ? g_steal_pointer(&session) : NULL;
}

void sc_session_free(ScSession *session)
{
    g_clear_pointer(&session->lanes, sc_lanes_free);
    sc_checkpoints_free(session->checkpoints);
    sc_frames_free(session->frames);
    sc_script_free(session->script);
    g_string_chunk_free(session->values);
    g_clear_error(&session->error);
    g_free(session);
}

const ScSettings *sc_session_settings(const ScSession *session)
{
    return &session->setup.settings;
}

static bool suits_trace(const ScSession *session, const ScSettings *settings, GError **error)
{
    const ScTraceOptions options = sc_settings_trace(settings);

    return sc_script_length(session->script) == 0 ||
           sc_trace_check_needs(&options, sc_script_catalog(session->script), error);
}

static bool change(ScSession *session, Setup *setup, GError **error)
{
    const ScTraceOptions was = sc_settings_trace(&session->setup.settings);
    const ScTraceOptions now = sc_settings_trace(&setup->settings);

    if (!sc_trace_options_agree(&now, &was)) {
        g_set_error_literal(error, SC_ERROR, SC_ERROR_INVALID,
                            "that changes how the trace is read; give it on the command line");
        return false;
    }
    if (!suits_trace(session, &setup->settings, error) || !restart(session, setup, error))
        return false;
    session->foreseen = 0;
    g_clear_error(&session->error);
    return true;
}

bool sc_session_configure(ScSession *session, const ScSettings *settings, GError **error)
{
    Setup setup = session->setup;

    setup.settings = *settings;
    return change(session, &setup, error);
}

static bool choose_policies(ScSession *session, Setup *setup, const char *list, GError **error)
{
    g_auto(GStrv) names = g_strsplit(list, ",", -1);

    setup->lanes = g_strv_length(names);
    if (setup->lanes < 1 || setup->lanes > SC_MAX_LANES) {
        g_set_error(error, SC_ERROR, SC_ERROR_INVALID, "name from 1 to %d policies, as in lru,fifo",
                    SC_MAX_LANES);
        return false;
    }
    for (uint32_t lane = 0; lane < setup->lanes; lane++) {
        const char *name = g_string_chunk_insert(session->values, g_strstrip(names[lane]));

        if (!sc_settings_set(&setup->settings, "policy", name, error))
            return false;
        setup->policies[lane] = sc_settings_cache(&setup->settings, 1).policy;
    }
    return true;
}

bool sc_session_set(ScSession *session, const char *name, const char *value, GError **error)
{
    Setup setup = session->setup;

    if (value != NULL && strcmp(name, "policy") == 0)
        return choose_policies(session, &setup, value, error) && change(session, &setup, error);
    if (value != NULL)
        value = g_string_chunk_insert(session->values, value);
    return sc_settings_set(&setup.settings, name, value, error) && change(session, &setup, error);
}

ScScript *sc_session_script(const ScSession *session)
{
    return session->script;
}

/* The position for an action of the user's, which then becomes the goal. */
static uint64_t next_position(ScSession *session)
{
    sc_session_stop(session);
    return session->goal++;
}

void sc_session_visit(ScSession *session, const char *url, size_t length, int64_t size)
{
    sc_script_insert_visit(session->script, next_position(session), url, length, size);
}

void sc_session_revisit(ScSession *session, const ScUrl *key)
{
    sc_script_insert(session->script, next_position(session), SC_ACTION_VISIT, key);
}

void sc_session_remove(ScSession *session, const ScUrl *url)
{
    sc_script_insert(session->script, next_position(session), SC_ACTION_REMOVE, url);
}

void sc_session_clear(ScSession *session)
{
    sc_script_insert(session->script, next_position(session), SC_ACTION_CLEAR, NULL);
}

uint64_t sc_session_position(const ScSession *session)
{
    return session->lanes->position;
}

uint64_t sc_session_goal(const ScSession *session)
{
    return session->goal;
}

void sc_session_seek(ScSession *session, uint64_t position)
{
    sc_session_stop(session);
    session->goal = MIN(position, sc_script_length(session->script));
    if (session->goal < session->lanes->position)
        rerun(session, session->goal);
}

void sc_session_run(ScSession *session, ScUntil until)
{
    session->running = true;
    session->found = false;
    session->until = until;
}

bool sc_session_is_running(const ScSession *session)
{
    return session->running;
}

bool sc_session_found(const ScSession *session)
{
    return session->found;
}

void sc_session_stop(ScSession *session)
{
    session->running = false;
}

bool sc_session_is_waiting(const ScSession *session)
{
    return sc_script_is_open(session->script) &&
           (sc_lanes_need_future(session->lanes) ||
            sc_settings_need_distinct_urls(&session->setup.settings));
}

/* Works out what depends on the whole script. A new action changes the future of those before
 * it, so under `opt` they run again. */
static void prepare(ScSession *session)
{
    const uint64_t length = sc_script_length(session->script);

    if (sc_settings_need_distinct_urls(&session->setup.settings) &&
        session->setup.distinct_urls == 0) {
        session->setup.distinct_urls = sc_catalog_distinct_urls(sc_script_catalog(session->script));
        rerun(session, 0);
    }
    if (sc_lanes_need_future(session->lanes) && session->foreseen != length) {
        sc_script_foresee(session->script, sc_session_config(session)->per_client);
        session->foreseen = length;
        if (session->lanes->position > 0)
            rerun(session, 0);
    }
}

static bool is_sought(const ScSession *session)
{
    const ScTurn *turn = sc_session_turn(session);

    if (turn->action.kind != SC_ACTION_VISIT)
        return false;
    if (session->until == SC_UNTIL_FALSE_POSITIVE)
        return turn->gate == SC_GATE_FALSE_POSITIVE || turn->gate == SC_GATE_STALE_POSITIVE;
    if (session->until == SC_UNTIL_EVICTION)
        return turn->evicted_count > 0;
    return session->until == SC_UNTIL_DISAGREEMENT && sc_session_lanes_differ(session, 0);
}

/* Runs one action. Pictures are taken only of the last action of a move. A run that looks for
 * something cannot know which will be its last, so it notes the probes and the path of each. */
static void advance(ScSession *session, uint64_t length)
{
    const ScAction action = sc_script_get(session->script, session->lanes->position);
    const uint64_t position = session->lanes->position + 1;
    const bool searching = position > session->goal;
    const bool last = position == (session->running ? length : session->goal);
    const bool observed = last || (searching && session->until != SC_UNTIL_END);

    if (observed || sc_frames_url(session->frames) != NULL)
        sc_frames_reset(session->frames, observed ? action.request.url : NULL, last);
    sc_lanes_act(session->lanes, &action, session->lane, observed ? session->frames : NULL);
    sc_checkpoints_offer(session->checkpoints, session->lanes);
    if (searching) {
        session->goal = position;
        session->found = is_sought(session);
        session->running = !session->found;
    }
}

static void check(ScSession *session)
{
    g_clear_error(&session->error);
    if (suits_trace(session, &session->setup.settings, &session->error))
        sc_lanes_check(session->lanes, &session->error);
}

bool sc_session_work(ScSession *session, int64_t deadline)
{
    const uint64_t length = sc_script_length(session->script);
    uint64_t done = 0;

    if (sc_session_is_waiting(session))
        return false;
    if (length > 0)
        prepare(session);
    while (session->lanes->position < (session->running ? length : session->goal)) {
        advance(session, length);
        session->version++;
        if (++done % ACTIONS_PER_CLOCK_CHECK == 0 && g_get_monotonic_time() >= deadline)
            return true;
    }
    if (done > 0)
        check(session);
    if (!sc_script_is_open(session->script))
        session->running = false;
    return false;
}

void sc_session_settle(ScSession *session)
{
    sc_session_work(session, INT64_MAX);
}

const GError *sc_session_error(const ScSession *session)
{
    return session->error;
}

uint32_t sc_session_lanes(const ScSession *session)
{
    return session->setup.lanes;
}

const ScSimulation *sc_session_simulation(const ScSession *session, uint32_t lane)
{
    return session->lanes->simulations[lane];
}

const ScJournal *sc_session_journal(const ScSession *session, uint32_t lane)
{
    return &session->lanes->journals[lane];
}

bool sc_session_lanes_differ(const ScSession *session, uint64_t age)
{
    return sc_lanes_differ(session->lanes, age);
}

uint32_t sc_session_lane(const ScSession *session)
{
    return session->lane;
}

void sc_session_show_lane(ScSession *session, uint32_t lane)
{
    session->lane = MIN(lane, session->setup.lanes - 1);
    rerun(session, session->goal);
}

const ScCacheConfig *sc_session_config(const ScSession *session)
{
    return sc_simulation_config(session->lanes->simulations[session->lane]);
}

const ScCounters *sc_session_counters(const ScSession *session)
{
    return sc_simulation_counters(session->lanes->simulations[session->lane]);
}

const ScCache *sc_session_cache(const ScSession *session)
{
    return sc_simulation_cache(session->lanes->simulations[session->lane], session->lanes->client);
}

const ScTurn *sc_session_turn(const ScSession *session)
{
    return sc_journal_turn(&session->lanes->journals[session->lane], 0);
}

ScFrames *sc_session_frames(const ScSession *session)
{
    return session->frames;
}

void sc_session_explain(ScSession *session)
{
    sc_session_stop(session);
    if (session->lanes->position == session->goal && !sc_frames_have_pictures(session->frames))
        rerun(session, session->goal);
}

uint64_t sc_session_version(const ScSession *session)
{
    return session->version;
}
