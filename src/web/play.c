/* Free play: a link's settings, on the built-in sites, a demo or a file. */
#include "src/screen/narrate.h"
#include "src/session/demos.h"
#include "src/session/files.h"
#include "src/web/output.h"

/* With no trace the page begins small, so that each cell and each node can be followed. */
enum { FIRST_ENTRIES = 8, FIRST_CELLS = 24, FIRST_HASHES = 2, MOST_ENTRIES_FOR_THOSE = 32 };

/* The session takes these two itself, as there may be several policies. */
static bool is_for_session(const char *name)
{
    return g_str_equal(name, "policy") || g_str_equal(name, "network");
}

static bool apply_setting(ScSettings *settings, const ScLinkField *field, GError **error)
{
    if (sc_link_setting_find(field->name)->value != NULL)
        return sc_settings_set(settings, field->name, g_intern_string(field->value), error);
    if (g_str_equal(field->value, "1"))
        return sc_settings_set(settings, field->name, NULL, error);
    g_set_error(error, SC_ERROR, SC_ERROR_INVALID, "write %s=1, or leave it out", field->name);
    return false;
}

static void begin_small(ScSettings *settings, const ScLink *link)
{
    const ScCapacity capacity = settings->capacity.capacity;

    if (capacity.in_bytes || capacity.amount > MOST_ENTRIES_FOR_THOSE ||
        sc_link_value(link, "fp-rate") != NULL)
        return;
    if (sc_link_value(link, "filter-cells") == NULL)
        settings->cache.gate.shape.cells = FIRST_CELLS;
    if (sc_link_value(link, "hashes") == NULL)
        settings->cache.gate.shape.hashes = FIRST_HASHES;
}

/* The settings of @link, and the @path of the file that it plays, which is left NULL if none. */
static bool read_settings(const ScLink *link, ScSettings *settings, const char **path,
                          GError **error)
{
    const char *demo_name = sc_link_value(link, "demo");
    const char *file = sc_link_value(link, "file");
    const bool is_small = link->version > 1 && demo_name == NULL && file == NULL;
    const ScDemo *demo = NULL;

    sc_settings_init(settings, is_small ? FIRST_ENTRIES : SC_SCREEN_ENTRIES);
    if (link->version == 1)
        settings->cache.sort = SC_SORT_TEXT;
    if (file != NULL
            ? !sc_link_check_file(file, error)
            : demo_name != NULL && (demo = sc_demo_choose(demo_name, settings, error)) == NULL)
        return false;
    *path = demo != NULL ? demo->path : file;
    for (const ScLinkField *field = link->fields; field < link->fields + link->count; field++)
        if (field->kind == SC_FIELD_SETTING && !is_for_session(field->name) &&
            !apply_setting(settings, field, error))
            return false;
    if (is_small)
        begin_small(settings, link);
    return true;
}

static bool set_session(ScSession *session, const ScLink *link, GError **error)
{
    const char *policy = sc_link_value(link, "policy");
    const char *network = sc_link_value(link, "network");

    return (policy == NULL || sc_session_set(session, "policy", policy, error)) &&
           (network == NULL || sc_session_set(session, "network", network, error));
}

bool sc_linked_open_play(ScLinked *linked, const ScLink *link, GError **error)
{
    const char *paths[] = {NULL, NULL};
    ScSettings settings;

    if (!read_settings(link, &settings, &paths[0], error))
        return false;

    const bool browses = paths[0] != NULL && sc_link_value(link, "browse") != NULL;
    g_auto(GStrv) traces = browses ? g_new0(char *, 1) : sc_paths_of_traces(paths);
    const char *const *played = (const char *const *)traces;

    if (played[0] == NULL && sc_settings_need_trace(&settings)) {
        g_set_error_literal(error, SC_ERROR, SC_ERROR_INVALID,
                            "that setting needs a trace; choose a demo or open a file first");
        return false;
    }
    if (played[0] != NULL)
        sc_settings_suit_trace(&settings, played);
    if (played[0] != NULL && settings.trace.warm_up.share > 0 &&
        !sc_settings_count(&settings, played, &(ScTraceTotals){0}, error))
        return false;

    ScSession *session = sc_session_new(&settings, error);

    if (session == NULL)
        return false;
    sc_view_init(&linked->view, session);
    for (const ScLinkField *field = link->fields; field < link->fields + link->count; field++)
        if (field->kind == SC_FIELD_SETTING)
            sc_session_note(session, field->name, field->value);
    linked->has_headers = settings.cache.browser != NULL && !settings.browser_given;
    linked->warnings = g_ptr_array_new_with_free_func(g_free);
    return set_session(session, link, error) &&
           sc_session_read_sites(session, paths, browses, error) &&
           (played[0] == NULL || sc_session_read_trace(session, played, linked->warnings, error)) &&
           sc_session_read_moves(session, paths, error);
}

bool sc_linked_adjust_play(ScLinked *linked, const ScLink *link, bool *stale, GError **error)
{
    ScSession *session = linked->view.session;
    const ScSettings *old = sc_session_settings(session);
    const char *path = NULL;
    ScSettings settings;

    if (!read_settings(link, &settings, &path, error))
        return false;
    if (linked->has_headers && !settings.browser_given)
        settings.cache.browser = old->cache.browser;

    const ScTraceOptions was = sc_settings_trace(old);
    const ScTraceOptions now = sc_settings_trace(&settings);

    *stale = !sc_script_has_trace(sc_session_script(session)) ||
             !sc_trace_options_agree(&now, &was) || old->browser_given != settings.browser_given ||
             (sc_link_value(link, "policy") == NULL && sc_session_lanes(session) > 1);
    return *stale ||
           (sc_session_configure(session, &settings, error) && set_session(session, link, error));
}

void sc_write_in_force(ScJson *json, ScView *view)
{
    const ScCacheConfig *config = sc_session_config(view->session);
    const ScGate *gate = sc_view_gate(view);

    sc_json_begin_object(json, "inForce");
    sc_json_string(json, "capacity", sc_format_capacity_exact(config->capacity).text);
    sc_json_string(json, "policy", config->policy.label);
    sc_json_string(json, "filter", sc_filter_kind_name(config->gate.kind));
    if (gate != NULL) {
        sc_json_string(json, "filter-cells",
                       sc_label("%" G_GUINT64_FORMAT, sc_gate_shape(gate)->cells).text);
        sc_json_string(json, "hashes", sc_label("%u", sc_gate_shape(gate)->hashes).text);
    }
    if (config->browser != NULL)
        sc_json_string(json, "browser", sc_browser_name(config->browser));
    sc_json_end_object(json);
}

static void write_notes(ScJson *json, const ScLinked *linked)
{
    sc_json_begin_array(json, "notes");
    for (guint i = 0; i < linked->warnings->len; i++)
        sc_json_string(json, NULL, linked->warnings->pdata[i]);
    if (sc_session_looks_ahead(linked->view.session) && linked->acted > 0)
        sc_json_string(json, NULL, SC_OPT_REMARK);
    sc_json_end_array(json);
}

/* The line that sums up the page's load. */
static void write_load(ScJson *json, ScView *view)
{
    g_autoptr(ScFigure) network =
        sc_pane_is_due(&sc_pane_network, view) ? sc_pane_figure(&sc_pane_network, view) : NULL;

    sc_json_string(json, "load", network != NULL ? network->caption : NULL);
}

static void write_state(ScJson *json, ScLinked *linked)
{
    ScView *view = &linked->view;
    const ScScript *script = sc_session_script(view->session);
    const ScDeed *deed = sc_view_deed(view);

    sc_json_begin_object(json, "play");
    sc_json_count(json, "at", sc_session_position(view->session));
    sc_json_count(json, "length", sc_script_length(script));
    sc_json_count(json, "lanes", sc_session_lanes(view->session));
    sc_json_bool(json, "found", sc_session_found(view->session));
    sc_json_bool(json, "browses", !sc_script_has_trace(script));
    sc_json_string(json, "page", deed != NULL && deed->page != NULL ? deed->page->url : NULL);
    write_load(json, view);
    sc_json_bool(json, "canGoBack", deed != NULL && deed->can_go_back);
    sc_json_bool(json, "canGoForward", deed != NULL && deed->can_go_forward);
    sc_json_begin_array(json, "sites");
    for (guint i = 0;
         !sc_script_has_trace(script) && i < sc_session_sites(view->session)->homes->len; i++)
        sc_json_string(json, NULL,
                       ((const ScSiteFile *)sc_session_sites(view->session)->homes->pdata[i])->url);
    sc_json_end_array(json);
    sc_json_begin_array(json, "due");
    for (size_t i = 0; sc_pane_at(i) != NULL; i++)
        if (sc_pane_is_due(sc_pane_at(i), view))
            sc_json_string(json, NULL, sc_pane_name(i));
    sc_json_end_array(json);
    write_notes(json, linked);
    sc_json_end_object(json);
}

bool sc_write_play(ScJson *json, ScLinked *linked, const ScLink *link, GError **error)
{
    ScView *view = &linked->view;
    const char *chosen = sc_link_value(link, "pane");
    const bool races = chosen == NULL && sc_session_lanes(view->session) > 1;
    const ScPane *panes[SC_MAX_PANES] = {&sc_pane_verdict, races ? &sc_pane_race : &sc_pane_story};
    size_t count = 2;

    if (chosen != NULL && (panes[1] = sc_pane_find(chosen, error)) == NULL)
        return false;
    if (races)
        panes[count++] = &sc_pane_policy;
    if (sc_pane_is_due(&sc_pane_page, view))
        panes[count++] = &sc_pane_page;
    if (view->picked != NULL || view->cell != SC_NO_CELL)
        panes[count] = &sc_pane_owners;
    view->shows_rivals = sc_session_lanes(view->session) == 2 &&
                         sc_cache_store(sc_view_cache(view))->residents <= MOST_ENTRIES_FOR_THOSE;
    view->welcome =
        sc_script_has_trace(sc_session_script(view->session))
            ? "Press Play, or Next for one request at a time."
            : "A cache keeps what you have fetched, so that you need not fetch it again.\n"
              "Open a site, then one of its links. Or type any address, or keys such as a b a.";
    write_state(json, linked);
    sc_write_in_force(json, view);
    sc_write_scene(json, view, panes);
    return true;
}
