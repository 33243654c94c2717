#include "src/session/session.h"

#include "src/session/checkpoints.h"
#include "src/session/history.h"

enum { ACTIONS_PER_CLOCK_CHECK = 64 };

/* A larger cache is pictured step by step only when that is asked for. */
enum { MOST_SLOTS_ALWAYS_PICTURED = 4096, MOST_CELLS_ALWAYS_PICTURED = 1 << 16 };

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
    ScHistory *history;
    ScNetwork network;
    uint64_t foreseen; /* the script's length when its future was worked out */

    ScLanes *lanes;
    ScCheckpoints *checkpoints; /* none is past the position */
    ScMoments *moments;
    uint32_t lane;
    GError *error;

    uint64_t goal;
    bool explaining;
    bool running;
    bool found;
    ScUntil until;
    uint64_t version;
};

/* Where no browser was chosen, the sites' files are still played by one's rules. */
static ScCacheConfig config_of(const Setup *setup)
{
    ScCacheConfig config = sc_settings_cache(&setup->settings, MAX(setup->distinct_urls, 1));

    if (setup->lanes > 1)
        config.policy = setup->policies[0];
    if (config.browser == NULL && !setup->settings.browser_given) {
        config.browser = sc_browser_at(0);
        config.takes_plain_keys = true;
    }
    return config;
}

static void go_on_from(ScSession *session, ScLanes *lanes)
{
    sc_moments_reset(session->moments, NULL, false);
    g_clear_pointer(&session->lanes, sc_lanes_free);
    session->lanes = lanes;
    session->lane = MIN(session->lane, lanes->count - 1);
    session->version++;
}

/* Goes back to before the first action, with the same goal. */
static bool restart(ScSession *session, const Setup *setup, GError **error)
{
    const ScCacheConfig config = config_of(setup);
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
    session->history = sc_history_new(session->script);
    session->network =
        (ScNetwork){.bits_a_second = 2e6, .round_trip = 100 * G_TIME_SPAN_MILLISECOND};
    session->checkpoints = sc_checkpoints_new();
    session->moments = sc_moments_new();
    if (!restart(session, &setup, error))
        return NULL;
    sc_history_configure(session->history, config_of(&setup), !settings->no_partition,
                         &session->goal);
    return g_steal_pointer(&session);
}

void sc_session_free(ScSession *session)
{
    sc_moments_free(session->moments);
    g_clear_pointer(&session->lanes, sc_lanes_free);
    sc_checkpoints_free(session->checkpoints);
    sc_history_free(session->history);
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

    return !sc_script_has_trace(session->script) || sc_script_length(session->script) == 0 ||
           sc_trace_check_needs(&options, sc_script_catalog(session->script), error);
}

static bool change(ScSession *session, Setup *setup, GError **error)
{
    const ScTraceOptions was = sc_settings_trace(&session->setup.settings);
    ScTraceOptions now = sc_settings_trace(&setup->settings);

    /* With no trace, the browser is free to change: nothing has been read for it. */
    if (!sc_script_has_trace(session->script))
        now.reader = was.reader;
    if (!sc_trace_options_agree(&now, &was)) {
        g_set_error_literal(error, SC_ERROR, SC_ERROR_INVALID,
                            "that changes how the trace is read; give it on the command line");
        return false;
    }
    if (!suits_trace(session, &setup->settings, error) || !restart(session, setup, error))
        return false;
    sc_history_configure(session->history, config_of(setup), !setup->settings.no_partition,
                         &session->goal);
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

/* "2Mbit,100ms". */
static bool set_network(ScSession *session, const char *text, GError **error)
{
    double megabits = 0;
    double milliseconds = 0;
    const char *unit = sc_parse_leading_number(text, &megabits);
    ScSpan rest = sc_span(unit != NULL ? unit : "");
    const bool has_speed = sc_span_skip(&rest, "Mbit") && sc_span_skip(&rest, ",");

    unit =
        has_speed ? sc_parse_leading_number(sc_span_skip_blanks(rest).bytes, &milliseconds) : NULL;
    if (unit == NULL || g_ascii_strcasecmp(unit, "ms") != 0 || megabits < 0.001 ||
        milliseconds < 0 || milliseconds > 1e6)
        return sc_parse_refuse(text, "a speed and a round trip, such as 2Mbit,100ms", error);
    session->network =
        (ScNetwork){1e6 * megabits, (int64_t)(milliseconds * G_TIME_SPAN_MILLISECOND)};
    session->version++;
    return true;
}

ScNetwork sc_session_network(const ScSession *session)
{
    return session->network;
}

bool sc_session_set(ScSession *session, const char *name, const char *value, GError **error)
{
    Setup setup = session->setup;

    if (value != NULL && strcmp(name, "network") == 0)
        return set_network(session, value, error);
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

/* The history has changed from @position on; with 0, anywhere. */
static void run_again_from(ScSession *session, uint64_t position)
{
    sc_session_stop(session);
    session->foreseen = 0;
    if (position < session->lanes->position)
        rerun(session, position);
}

void sc_session_batch(ScSession *session, bool on)
{
    const uint64_t length = sc_script_length(session->script);

    sc_history_batch(session->history, on);
    if (sc_script_length(session->script) > length)
        run_again_from(session, length);
}

static void add(ScSession *session, ScAction action)
{
    run_again_from(session, sc_history_add(session->history, action, &session->goal));
}

void sc_session_visit(ScSession *session, const char *url, size_t length, int64_t size)
{
    add(session, (ScAction){.request = sc_script_new_request(session->script, url, length, size)});
}

void sc_session_revisit(ScSession *session, const ScUrl *key)
{
    g_autofree char *url = g_strndup(key->text, key->url_length);

    if (key->url_length == key->length || !sc_session_browse(session, SC_MOVE_OPEN, url, NULL))
        add(session, (ScAction){.request = {.url = key, .id = key->id, .size = key->size}});
}

void sc_session_remove(ScSession *session, const ScUrl *url)
{
    add(session, (ScAction){.kind = SC_ACTION_REMOVE, .request = {.url = url}});
}

void sc_session_clear(ScSession *session)
{
    add(session, (ScAction){.kind = SC_ACTION_CLEAR});
}

void sc_session_plant(ScSession *session, GArray *keys)
{
    add(session, (ScAction){.kind = SC_ACTION_PLANT, .keys = keys});
}

void sc_session_use_sites(ScSession *session, ScSites *sites)
{
    sc_history_use_sites(session->history, sites);
}

const ScSites *sc_session_sites(ScSession *session)
{
    return sc_history_sites(session->history);
}

bool sc_session_browse(ScSession *session, ScBrowserMove kind, const char *argument, GError **error)
{
    uint64_t changed = 0;
    const bool made =
        sc_history_browse(session->history, kind, argument, &session->goal, &changed, error);

    run_again_from(session, changed);
    return made;
}

bool sc_session_arrange(ScSession *session, ScBrowserMove kind, const char *argument,
                        GError **error)
{
    return sc_history_arrange(session->history, kind, argument, error);
}

bool sc_session_has_url(ScSession *session, const char *typed)
{
    return sc_history_has_url(session->history, typed);
}

bool sc_session_obeys_headers(const ScSession *session)
{
    return session->setup.settings.cache.browser != NULL;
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
