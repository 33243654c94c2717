/* Free play: a link's settings, on a demo, a file or typed URLs alone. */
#include "src/session/demos.h"
#include "src/web/output.h"
#include "src/web/shelf.h"

static bool apply_setting(ScLinked *moment, ScSettings *settings, const ScLinkField *field,
                          GError **error)
{
    if (sc_link_setting_find(field->name)->value != NULL)
        return sc_settings_set(settings, field->name,
                               g_string_chunk_insert(moment->values, field->value), error);
    if (g_str_equal(field->value, "1"))
        return sc_settings_set(settings, field->name, NULL, error);
    g_set_error(error, SC_ERROR, SC_ERROR_INVALID, "write %s=1, or leave it out", field->name);
    return false;
}

/* The policy is left to the session, as it may be a race. */
static bool apply_settings(ScLinked *moment, ScSettings *settings, const ScLink *link,
                           GError **error)
{
    moment->values = g_string_chunk_new(64);
    for (const ScLinkField *field = link->fields; field < link->fields + link->count; field++) {
        if (field->kind == SC_FIELD_SETTING && !g_str_equal(field->name, "policy") &&
            !apply_setting(moment, settings, field, error))
            return false;
    }
    return true;
}

static bool read_trace(ScLinked *moment, const char *path, GError **error)
{
    const ScTraceOptions options = sc_settings_trace(sc_session_settings(moment->view.session));
    ScScript *script = sc_session_script(moment->view.session);
    g_autoptr(ScReader) reader =
        sc_reader_open((const char *const[]){path, NULL}, &options.reader, error);
    g_autoptr(ScBatch) batch = sc_batch_new();

    do {
        if (reader == NULL || !sc_reader_read(reader, batch, error))
            return false;
        sc_script_append(script, batch->records, batch->count);
    } while (batch->count > 0);

    const GPtrArray *warnings = sc_reader_info(reader)->warnings;
    g_autoptr(GStrvBuilder) copies = g_strv_builder_new();

    for (guint i = 0; warnings != NULL && i < warnings->len; i++)
        g_strv_builder_add(copies, warnings->pdata[i]);
    moment->warnings = g_strv_builder_end(copies);
    return sc_trace_check_needs(&options, sc_script_catalog(script), error);
}

/* Finds the link's trace, if it has one, and the settings that a demo starts from. */
static bool find_trace(ScLinked *moment, const ScLink *link, ScSettings *settings, char **path,
                       GError **error)
{
    const char *file = sc_link_value(link, "file");

    if (file != NULL) {
        moment->trace = g_strdup(file);
        *path = sc_shelf_path(file, error);
        return *path != NULL;
    }
    if (sc_link_value(link, "demo") == NULL)
        return true;

    const ScDemo *demo = sc_demo_choose(sc_link_value(link, "demo"), settings, error);

    if (demo == NULL)
        return false;
    moment->trace = g_strdup(demo->label);
    *path = g_strdup(demo->path);
    return true;
}

bool sc_linked_open_play(ScLinked *moment, const ScLink *link, GError **error)
{
    const char *policy = sc_link_value(link, "policy");
    g_autofree char *path = NULL;
    ScSettings settings;

    sc_settings_init(&settings, SC_SCREEN_ENTRIES);
    if (!find_trace(moment, link, &settings, &path, error) ||
        !apply_settings(moment, &settings, link, error))
        return false;
    if (path == NULL && sc_settings_need_trace(&settings)) {
        g_set_error_literal(error, SC_ERROR, SC_ERROR_INVALID,
                            "that setting needs a trace; choose a demo or open a file first");
        return false;
    }

    if (path != NULL && settings.trace.warm_up.share > 0 &&
        !sc_settings_count(&settings, (const char *const[]){path, NULL}, &(ScTraceTotals){0},
                           error))
        return false;

    ScSession *session = sc_session_new(&settings, error);

    if (session == NULL)
        return false;
    sc_view_init(&moment->view, session);
    return (policy == NULL || sc_session_set(session, "policy", policy, error)) &&
           (path == NULL || read_trace(moment, path, error));
}

/* What is in force for the settings that the link may have left out. */
static void write_in_force(ScJson *json, const ScSession *session)
{
    const ScCacheConfig *config = sc_session_config(session);

    sc_json_begin_object(json, "inForce");
    sc_json_string(json, "capacity", sc_format_capacity_exact(config->capacity).text);
    sc_json_string(json, "policy", config->policy.label);
    sc_json_string(json, "fp-rate", sc_format_exact(config->gate.fp_rate).text);
    sc_json_string(json, "filter", sc_filter_kind_name(config->gate.kind));
    if (config->browser != NULL)
        sc_json_string(json, "browser", sc_browser_name(config->browser));
    sc_json_end_object(json);
}

void sc_write_play(const ScSketch *sketch, const ScLinked *moment)
{
    const ScSession *session = sketch->view->session;
    const ScPane *const all[] = {
        &sc_pane_verdict, &sc_pane_race,  &sc_pane_tiers,   &sc_pane_filter, &sc_pane_tree,
        &sc_pane_policy,  &sc_pane_stats, &sc_pane_entries, &sc_pane_log,
    };
    const ScPane *panes[G_N_ELEMENTS(all) + 1] = {NULL};
    ScJson *json = sketch->json;

    for (size_t i = 0, count = 0; i < G_N_ELEMENTS(all); i++) {
        if ((all[i] != &sc_pane_race || sc_session_lanes(session) > 1) &&
            (all[i] != &sc_pane_tiers || sc_session_config(session)->then_count > 0))
            panes[count++] = all[i];
    }
    sc_json_begin_object(json, "play");
    sc_json_string(json, "trace", moment->trace);
    sc_json_count(json, "at", sc_session_position(session));
    sc_json_count(json, "length", sc_script_length(sc_session_script(session)));
    sc_json_count(json, "lanes", sc_session_lanes(session));
    sc_json_bool(json, "found", sc_session_found(session));
    write_in_force(json, session);
    sc_json_begin_array(json, "warnings");
    for (char **warning = moment->warnings; warning != NULL && *warning != NULL; warning++)
        sc_json_string(json, NULL, *warning);
    sc_json_end_array(json);
    sc_json_end_object(json);
    sc_write_panes(sketch, panes);
}
