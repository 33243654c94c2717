#include "src/cli/screen.h"
#include "src/screen/pane.h"
#include "src/session/files.h"
#include "src/session/moves.h"
#include "src/terminal/terminal.h"
#include "src/util/json.h"
#include "src/util/secrets.h"

enum { TEXT_COLUMNS = 110 };

static const ScOption options[] = {
    {.name = "json", .help = "print each page load as JSON, with no screen"},
    {.name = "source",
     .value = "NAME",
     .help = "write a built-in site's file, to start your own from",
     .choices = sc_site_name},
    {0},
};

static bool print_source(const ScArgs *args, GError **error)
{
    size_t index = 0;

    if (!sc_args_choice(args, "source", &index, error))
        return false;

    g_autoptr(GBytes) source = sc_site_source(sc_site_name(index));
    fwrite(g_bytes_get_data(source, NULL), 1, g_bytes_get_size(source), stdout);
    return true;
}

static void write_load(ScJson *json, const ScSession *session, const ScDeed *deed)
{
    g_autofree char *move = sc_deed_spell(deed);
    uint64_t bytes = 0;

    sc_json_begin_object(json, NULL);
    sc_json_string(json, "move", move);
    sc_json_begin_array(json, "requests");
    for (guint i = 0; i < deed->files->len; i++) {
        const ScReceipt *receipt =
            sc_journal_receipt(sc_session_journal(session, 0), deed->files->len - 1 - i);
        const ScLoadedFile *file = sc_deed_file(deed, i);
        g_autoptr(GString) url = sc_secrets_mask_url(NULL, sc_span(file->answer->url));

        sc_json_begin_object(json, NULL);
        sc_json_string(json, "url", url->str);
        sc_json_string(json, "outcome", sc_outcome_name(receipt->outcome));
        sc_json_string(json, "reason", receipt->reason);
        sc_json_count(json, "status", file->used->status);
        sc_json_count(json, "network_bytes", receipt->network_bytes);
        sc_json_bool(json, "old", file->is_old);
        sc_json_end_object(json);
        bytes += receipt->network_bytes;
    }
    sc_json_end_array(json);
    sc_json_count(json, "network_bytes", bytes);
    sc_json_bool(json, "runs_old_code", deed->runs_old_code);
    sc_json_end_object(json);
}

static void print_load(ScSession *session, const ScDeed *deed)
{
    g_autofree char *move = sc_deed_spell(deed);
    g_autofree char *shown = sc_text_escape(move, strlen(move), sc_text_is_ascii_locale());
    ScView view;

    sc_view_init(&view, session);
    view.ascii = sc_text_is_ascii_locale();

    g_autoptr(ScFigure) both = sc_figure_new(&sc_kind_stack);
    sc_figure_add_part(both, sc_pane_figure(&sc_pane_page, &view));
    sc_figure_add_part(both, sc_pane_figure(&sc_pane_network, &view))->most_rows = 0;

    g_autofree char *text = sc_figure_to_text(both, TEXT_COLUMNS, view.ascii);
    printf("%s\n%s\n", shown, text);
    sc_view_destroy(&view);
}

/* Runs the session again, and stops after each move that loads something. */
static bool print_loads(ScSession *session, bool as_json, GError **error)
{
    const uint64_t end = sc_session_goal(session);
    g_autoptr(ScJson) json = as_json ? sc_json_new(stdout) : NULL;

    if (as_json) {
        sc_json_begin_object(json, NULL);
        sc_json_count(json, "schema", 1);
        sc_json_begin_array(json, "loads");
    }
    for (uint64_t i = 0; i < end; i++) {
        const ScAction action = sc_script_get(sc_session_script(session), i);

        if (action.deed == NULL || action.file == SC_NO_FILE ||
            (guint)action.file + 1 < action.deed->files->len)
            continue;
        sc_session_seek(session, i + 1);
        sc_session_settle(session);
        if (as_json)
            write_load(json, session, action.deed);
        else
            print_load(session, action.deed);
    }
    if (as_json) {
        sc_json_end_array(json);
        sc_json_end_object(json);
    }
    if (sc_session_error(session) != NULL)
        g_propagate_error(error, g_error_copy(sc_session_error(session)));
    return sc_session_error(session) == NULL;
}

static bool run(ScArgs *args, GError **error)
{
    const ScShowing showing = {.paths = sc_args_operands(args), .hars_are_sites = true};
    const bool on_screen = !sc_args_has(args, "json") && sc_screen_is_possible();
    g_auto(GStrv) hars = sc_paths_of_traces(showing.paths);
    ScSettings settings;

    if (sc_args_has(args, "source"))
        return print_source(args, error);

    /* The screen's cache is small enough to draw. Otherwise it is as large as the browser's own. */
    sc_settings_init(&settings, SC_SCREEN_ENTRIES);
    if (((!on_screen || hars[0] != NULL) &&
         !sc_settings_set(&settings, "browser", "chromium", error)) ||
        !sc_settings_read(&settings, args, error))
        return false;
    if (on_screen)
        return sc_screen_show(args, &settings, &showing, error);

    g_autoptr(ScSession) session = sc_screen_session(args, &settings, &showing, error);
    if (session == NULL || !sc_screen_prepare(session, args, &showing, 0, error))
        return false;
    if (sc_session_goal(session) > 0)
        return print_loads(session, sc_args_has(args, "json"), error);
    return SC_FAIL(error, SC_ERROR_INVALID,
                   "with no screen, say what to do, as in --do 'open shop.example; reload'");
}

const ScCommand sc_command_browse = {
    .name = "browse",
    .summary = "use a browser's cache: pages, links, reload and deploy",
    .operands = "[SITE...]",
    .example = "browse --do 'open shop.example; wait 2h; reload'",
    .details =
        "A SITE is a HAR or a .site file. The moves are open URL, click N, back, forward, reload, "
        "hard-reload, restart, wait 10m, deploy PATTERN and header PATTERN Name: value.",
    .options = {options, sc_screen_options, sc_cache_options, sc_tier_options},
    .run = run,
};
