/* A session's settings. */
#include "src/session/private.h"

/* Where no browser was chosen, the sites' files are still played by one's rules. */
ScCacheConfig sc_setup_cache(const ScSetup *setup)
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

const ScSettings *sc_session_settings(const ScSession *session)
{
    return &session->setup.settings;
}

bool sc_session_suits_trace(const ScSession *session, const ScSettings *settings, GError **error)
{
    const ScTraceOptions options = sc_settings_trace(settings);

    return !sc_script_has_trace(session->script) || sc_script_length(session->script) == 0 ||
           sc_trace_check_needs(&options, sc_script_catalog(session->script), error);
}

static bool change(ScSession *session, ScSetup *setup, GError **error)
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
    if (!sc_session_suits_trace(session, &setup->settings, error) ||
        !sc_session_restart(session, setup, error))
        return false;
    sc_history_replay(session);
    session->foreseen = 0;
    g_clear_error(&session->error);
    return true;
}

bool sc_session_configure(ScSession *session, const ScSettings *settings, GError **error)
{
    ScSetup setup = session->setup;

    setup.settings = *settings;
    return change(session, &setup, error);
}

static const char *keep(ScSession *session, const char *text)
{
    return text != NULL ? g_string_chunk_insert_const(session->values, text) : NULL;
}

static bool choose_policies(ScSession *session, ScSetup *setup, const char *list, GError **error)
{
    g_auto(GStrv) names = g_strsplit(list, ",", -1);

    setup->lanes = g_strv_length(names);
    if (setup->lanes < 1 || setup->lanes > SC_MAX_LANES) {
        g_set_error(error, SC_ERROR, SC_ERROR_INVALID, "name from 1 to %d policies, as in lru,fifo",
                    SC_MAX_LANES);
        return false;
    }
    for (uint32_t lane = 0; lane < setup->lanes; lane++) {
        const char *name = keep(session, g_strstrip(names[lane]));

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

static bool set(ScSession *session, const char *name, const char *value, GError **error)
{
    ScSetup setup = session->setup;

    if (value != NULL && strcmp(name, "network") == 0)
        return set_network(session, value, error);
    if (value != NULL && strcmp(name, "policy") == 0)
        return choose_policies(session, &setup, value, error) && change(session, &setup, error);
    return sc_settings_set(&setup.settings, name, value, error) && change(session, &setup, error);
}

bool sc_session_set(ScSession *session, const char *name, const char *value, GError **error)
{
    if (!set(session, name, keep(session, value), error))
        return false;
    sc_session_note(session, name, value);
    return true;
}

void sc_session_note(ScSession *session, const char *name, const char *value)
{
    g_array_append_vals(session->chosen, &(ScChosen){keep(session, name), keep(session, value)}, 1);
}

bool sc_session_obeys_headers(const ScSession *session)
{
    return session->setup.settings.cache.browser != NULL;
}
