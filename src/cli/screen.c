#include "src/cli/screen.h"

#include "src/session/demos.h"
#include "src/session/files.h"
#include "src/session/moves.h"
#include "src/session/tree-text.h"
#include "src/terminal/terminal.h"

#include <unistd.h>

const ScOption sc_screen_options[] = {
    {.name = "capacity",
     .value = "SIZE",
     .help = "entries (16), bytes (64MiB) or a share of URLs (10%)"},
    {.name = "policy",
     .value = "A[,B...]",
     .help = "who is evicted; several race",
     .choices = sc_policy_names},
    {.name = "do", .value = "MOVES", .help = "make these first, as in 'open shop.example; reload'"},
    {.name = "tree", .value = "TREE", .help = "start from this tree, as in '50(30(20,40),70)'"},
    {.name = "network",
     .value = "SPEED,TRIP",
     .help = "the line that pages load over (2Mbit,100ms)",
     .minor = true},
    {0},
};

static bool can_show(const char *const *paths, GError **error)
{
    if (!sc_screen_is_possible())
        return SC_FAIL(error, SC_ERROR_INVALID,
                       "the screen needs a terminal, and there is none; use `splaycache replay "
                       "TRACE` for a summary");
    if (g_strv_contains(paths, "-") && isatty(STDIN_FILENO))
        return SC_FAIL(
            error, SC_ERROR_INVALID,
            "\"-\" reads a trace from a pipe, as in `tail -f access.log | splaycache -`");
    return true;
}

static char *name_of(const char *const *paths)
{
    g_autofree char *base = g_path_get_basename(paths[0]);
    g_autofree char *name = g_strconcat(strcmp(paths[0], "-") == 0 ? "standard input" : base,
                                        paths[1] != NULL ? " and more" : "", NULL);

    return sc_text_escape(name, strlen(name), sc_text_is_ascii_locale());
}

static const char *welcome(const ScFeed *feed)
{
    if (feed == NULL)
        return "The cache is empty. Type one of the sites below, or any address, and press Enter.\n"
               "A first visit is a miss. Press Up and Enter to visit it again.";
    if (sc_feed_is_live(feed))
        return "Waiting for requests. Each is shown as it arrives.";
    return "Press Space to play the trace, or Enter for one request at a time.";
}

static bool set(ScSession *session, ScArgs *args, const char *name, GError **error)
{
    return !sc_args_has(args, name) ||
           sc_session_set(session, name, sc_args_value(args, name), error);
}

static GStrv traces_of(const ScShowing *showing)
{
    return showing->hars_are_sites ? g_new0(char *, 1) : sc_paths_of_traces(showing->paths);
}

/* A given tree is never too large for a capacity that nobody chose. */
static bool fit_tree(ScSession *session, const ScArgs *args, GError **error)
{
    g_autoptr(GPtrArray) keys =
        sc_args_has(args, "tree") && !sc_args_has(args, "capacity")
            ? sc_tree_parse(sc_args_value(args, "tree"), sc_session_config(session)->sort, NULL)
            : NULL;

    return keys == NULL || keys->len <= SC_SCREEN_ENTRIES / 2 ||
           sc_session_set(session, "capacity", sc_label("%u", 2 * keys->len).text, error);
}

ScSession *sc_screen_session(ScArgs *args, const ScSettings *settings, const ScShowing *showing,
                             GError **error)
{
    g_auto(GStrv) traces = traces_of(showing);
    ScSettings counted = *settings;

    if (settings->trace.warm_up.share > 0 && traces[0] != NULL &&
        !sc_settings_count(&counted, (const char *const *)traces, &(ScTraceTotals){0}, error))
        return NULL;

    g_autoptr(ScSession) session = sc_session_new(&counted, error);
    if (session == NULL)
        return NULL;
    sc_session_note_args(session, args);
    if (!set(session, args, "capacity", error) || !set(session, args, "policy", error) ||
        !set(session, args, "network", error) || !fit_tree(session, args, error) ||
        !sc_session_read_sites(session, showing->paths, showing->hars_are_sites, error))
        return NULL;
    if (traces[0] == NULL && sc_settings_need_trace(sc_session_settings(session))) {
        g_set_error_literal(error, SC_ERROR, SC_ERROR_INVALID,
                            "--per-client, a warm-up in time and a capacity in % need a trace; try "
                            "`splaycache demo`");
        return NULL;
    }
    return g_steal_pointer(&session);
}

static bool make_moves(ScSession *session, const ScArgs *args, const char *option, GError **error)
{
    for (const char *const *text = sc_args_values(args, option); text != NULL && *text != NULL;
         text++) {
        g_autofree char *moves =
            g_strconcat(strcmp(option, "tree") == 0 ? "tree " : "", *text, NULL);

        if (!sc_moves_make(session, moves, error))
            return false;
    }
    return true;
}

bool sc_screen_prepare(ScSession *session, ScArgs *args, const ScShowing *showing, uint64_t at,
                       GError **error)
{
    g_auto(GStrv) traces = traces_of(showing);
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);

    if (traces[0] != NULL &&
        !sc_session_read_trace(session, (const char *const *)traces, warnings, error))
        return false;
    for (guint i = 0; i < warnings->len; i++)
        sc_warn("%s", (const char *)warnings->pdata[i]);

    const uint64_t length = sc_script_length(sc_session_script(session));
    if (!make_moves(session, args, "tree", error))
        return false;
    if (!sc_paths_have_moves(showing->paths))
        sc_session_seek(session, sc_session_goal(session) + MIN(at, length));
    return sc_session_read_moves(session, showing->paths, error) &&
           make_moves(session, args, "do", error);
}

bool sc_screen_show(ScArgs *args, const ScSettings *settings, const ScShowing *showing,
                    GError **error)
{
    g_auto(GStrv) traces = traces_of(showing);
    const char *const *paths = (const char *const *)traces;
    g_autoptr(ScSession) session = sc_screen_session(args, settings, showing, error);

    /* Moves may be anywhere in a trace, so with any the trace is read before the screen opens. */
    const bool has_moves =
        sc_args_has(args, "do") || sc_args_has(args, "tree") || sc_paths_have_moves(showing->paths);
    if (session == NULL || !can_show(paths, error) ||
        (has_moves && !sc_screen_prepare(session, args, showing, 0, error)))
        return false;

    const ScTraceOptions options = sc_settings_trace(sc_session_settings(session));
    ScScript *script = sc_session_script(session);
    g_auto(GStrv) inputs = sc_settings_inputs(args);
    g_autoptr(ScScreen) screen = sc_screen_new(session, NULL);
    g_autoptr(ScFeed) feed = NULL;
    g_autofree char *name = paths[0] == NULL        ? NULL
                            : showing->name != NULL ? g_strdup(showing->name)
                                                    : name_of(paths);
    if (paths[0] != NULL && !has_moves) {
        feed = sc_feed_open(paths, &options.reader, script, error);
        if (feed == NULL || (!sc_script_is_open(script) &&
                             !sc_trace_check_needs(&options, sc_script_catalog(script), error)))
            return false;
    }
    if (name != NULL)
        sc_screen_follow(screen, name, feed != NULL && sc_feed_is_live(feed));
    if (showing->playing)
        sc_screen_play(screen, true);
    sc_screen_protect(screen, (const char *const *)inputs);
    sc_screen_view(screen)->welcome = welcome(feed);
    if (!sc_screen_run(screen, feed, error))
        return false;

    const GError *problem = feed != NULL && sc_feed_error(feed) != NULL ? sc_feed_error(feed)
                                                                        : sc_session_error(session);
    if (problem != NULL)
        g_propagate_error(error, g_error_copy(problem));
    return problem == NULL;
}

static bool run(ScArgs *args, GError **error)
{
    ScSettings settings;

    sc_settings_init(&settings, SC_SCREEN_ENTRIES);
    return sc_settings_read(&settings, args, error) &&
           sc_screen_show(args, &settings, &(ScShowing){.paths = sc_args_operands(args)}, error);
}

const ScCommand sc_command_screen = {
    .name = "",
    .summary = "watch URLs go through the filter into the tree",
    .operands = "[TRACE...]",
    .example = "visits.csv --capacity 32 --policy lru,fifo,opt",
    .details = "With no trace, browse the built-in sites or type keys; - follows a pipe. A file "
               "that ends in .site adds a site, and one in .moves is saved work. ? lists the keys; "
               "Esc leaves the bar, and then q quits.",
    .options = {sc_screen_options, sc_cache_options, sc_tier_options, sc_warm_up_options,
                sc_trace_options},
    .run = run,
};
