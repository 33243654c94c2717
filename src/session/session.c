/* Running a session's script, forwards and back. */
#include "src/session/private.h"

enum { ACTIONS_PER_CLOCK_CHECK = 64 };

/* A larger cache is pictured step by step only when that is asked for. */
enum { MOST_SLOTS_ALWAYS_PICTURED = 4096, MOST_CELLS_ALWAYS_PICTURED = 1 << 16 };

static void go_on_from(ScSession *session, ScLanes *lanes)
{
    sc_moments_reset(session->moments, NULL, false);
    g_clear_pointer(&session->lanes, sc_lanes_free);
    session->lanes = lanes;
    session->lane = MIN(session->lane, lanes->count - 1);
    session->version++;
}

bool sc_session_restart(ScSession *session, const ScSetup *setup, GError **error)
{
    const ScCacheConfig config = sc_setup_cache(setup);
    ScLanes *lanes = sc_lanes_new(&config, setup->lanes > 1 ? setup->policies : &config.policy,
                                  setup->lanes, error);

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
    const ScSetup setup = session->setup;
    const ScLanes *latest = sc_checkpoints_forget(session->checkpoints, position);

    g_clear_error(&session->error);
    if (latest != NULL)
        go_on_from(session, sc_lanes_copy(latest));
    else if (!sc_session_restart(session, &setup, &session->error))
        session->goal = session->lanes->position;
}

ScSession *sc_session_new(const ScSettings *settings, GError **error)
{
    g_autoptr(ScSession) session = g_new0(ScSession, 1);
    const ScSetup setup = {.settings = *settings, .lanes = 1};
    const ScTraceOptions options = sc_settings_trace(settings);

    session->values = g_string_chunk_new(64);
    session->script = sc_script_new(&options);
    session->chosen = g_array_new(FALSE, FALSE, sizeof(ScChosen));
    session->network =
        (ScNetwork){.bits_a_second = 2e6, .round_trip = 100 * G_TIME_SPAN_MILLISECOND};
    session->checkpoints = g_ptr_array_new_with_free_func((GDestroyNotify)sc_lanes_free);
    session->moments = sc_moments_new();
    sc_history_init(session);
    return sc_session_restart(session, &setup, error) ? g_steal_pointer(&session) : NULL;
}

void sc_session_free(ScSession *session)
{
    sc_moments_free(session->moments);
    g_clear_pointer(&session->lanes, sc_lanes_free);
    g_ptr_array_unref(session->checkpoints);
    g_clear_pointer(&session->visitor, sc_visitor_free);
    g_clear_pointer(&session->retired, sc_visitor_free);
    g_clear_pointer(&session->sites, sc_sites_free);
    g_array_unref(session->items);
    g_array_unref(session->waiting);
    g_ptr_array_unref(session->plantings);
    g_array_unref(session->chosen);
    sc_script_free(session->script);
    g_string_chunk_free(session->values);
    g_clear_error(&session->error);
    g_free(session);
}

ScScript *sc_session_script(const ScSession *session)
{
    return session->script;
}

void sc_session_script_changed(ScSession *session, uint64_t position)
{
    sc_session_stop(session);
    session->foreseen = 0;
    if (position < session->lanes->position)
        rerun(session, position);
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

bool sc_session_looks_ahead(const ScSession *session)
{
    for (uint32_t lane = 0; lane < session->lanes->count; lane++)
        if (sc_config_needs(sc_simulation_config(session->lanes->simulations[lane])) &
            SC_NEEDS_FUTURE)
            return true;
    return false;
}

bool sc_session_is_waiting(const ScSession *session)
{
    return sc_script_is_open(session->script) &&
           (sc_session_looks_ahead(session) ||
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
    if (sc_session_looks_ahead(session) && session->foreseen != length) {
        sc_script_foresee(session->script, sc_session_config(session)->per_client);
        session->foreseen = length;
        if (session->lanes->position > 0)
            rerun(session, 0);
    }
}

static bool is_sought(const ScSession *session)
{
    const ScReceipt *receipt = sc_session_receipt(session);

    if (receipt->action.kind != SC_ACTION_VISIT)
        return false;
    if (session->until == SC_UNTIL_FALSE_POSITIVE)
        return receipt->gate == SC_GATE_FALSE_POSITIVE || receipt->gate == SC_GATE_STALE_POSITIVE;
    if (session->until == SC_UNTIL_EVICTION)
        return receipt->evicted_count > 0;
    return session->until == SC_UNTIL_DISAGREEMENT && sc_session_lanes_differ(session, 0);
}

static bool is_small(const ScSession *session)
{
    return sc_cache_store(sc_session_cache(session))->slots <= MOST_SLOTS_ALWAYS_PICTURED &&
           sc_simulation_gate_shape(session->lanes->simulations[session->lane]).cells <=
               MOST_CELLS_ALWAYS_PICTURED;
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

    if (observed || sc_moments_url(session->moments) != NULL)
        sc_moments_reset(session->moments, observed ? action.request.url : NULL,
                         last && (session->explaining || is_small(session)));
    session->explaining &= !last;
    sc_lanes_act(session->lanes, &action, session->lane, observed ? session->moments : NULL);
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
    sc_session_suits_trace(session, &session->setup.settings, &session->error);
    for (uint32_t lane = 0; session->error == NULL && lane < session->lanes->count; lane++)
        sc_simulation_check(session->lanes->simulations[lane], &session->error);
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
    const ScJournal *journals = session->lanes->journals;

    for (uint32_t lane = 1; lane < session->lanes->count; lane++)
        if (sc_journal_receipt(&journals[lane], age)->outcome !=
            sc_journal_receipt(&journals[0], age)->outcome)
            return true;
    return false;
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

const ScReceipt *sc_session_receipt(const ScSession *session)
{
    return sc_journal_receipt(&session->lanes->journals[session->lane], 0);
}

ScMoments *sc_session_moments(const ScSession *session)
{
    return session->moments;
}

void sc_session_explain(ScSession *session)
{
    sc_session_stop(session);
    if (session->lanes->position == session->goal && sc_moments_have_pictures(session->moments))
        return;
    session->explaining = true;
    if (session->lanes->position == session->goal)
        rerun(session, session->goal);
}

uint64_t sc_session_version(const ScSession *session)
{
    return session->version;
}
