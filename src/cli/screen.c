#include "src/cli/screen.h"

#include "src/session/demos.h"
#include "src/terminal/run.h"

#include <unistd.h>

const ScOption sc_screen_options[] = {
    {.name = "capacity",
     .value = "SIZE",
     .help = "entries (16), bytes (64MiB) or a share of URLs (10%)"},
    {.name = "policy",
     .value = "A[,B...]",
     .help = "who is evicted; several race",
     .choices = sc_policy_names},
    {0},
};

static bool refuse(const char *message, GError **error)
{
    g_set_error_literal(error, SC_ERROR, SC_ERROR_INVALID, message);
    return false;
}

static bool can_show(const ScSettings *settings, const char *const *paths, GError **error)
{
    if (!sc_screen_is_possible())
        return refuse("the screen needs a terminal, and there is none; use `splaycache replay "
                      "TRACE` for a summary",
                      error);
    if (g_strv_contains(paths, "-") && isatty(STDIN_FILENO))
        return refuse("\"-\" reads a trace from a pipe, as in `tail -f access.log | splaycache -`",
                      error);
    if (paths[0] == NULL && sc_settings_need_trace(settings))
        return refuse("--browser, --per-client and a capacity in % need a trace; try `splaycache "
                      "demo` or `splaycache demo browser`",
                      error);
    if (paths[0] == NULL && sc_settings_trace(settings).needs_times)
        return refuse("typed visits have no times, so a TTL or a warm-up in time needs a trace; "
                      "try `splaycache demo --ttl 1m`",
                      error);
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
        return "The cache is empty. Type a URL and press Enter: the first visit is a miss.\n"
               "Then press Up and Enter to visit it again.";
    if (sc_feed_is_live(feed))
        return "Waiting for requests. Each is shown as it arrives.";
    return "Press Space to play the trace, or Enter for one request at a time.";
}

static bool set(ScSession *session, ScArgs *args, const char *name, GError **error)
{
    return !sc_args_has(args, name) ||
           sc_session_set(session, name, sc_args_value(args, name), error);
}

bool sc_screen_show(ScArgs *args, const ScSettings *settings, const ScShowing *showing,
                    GError **error)
{
    ScSettings counted = *settings;
    if (settings->trace.warm_up.share > 0 && showing->paths[0] != NULL &&
        !sc_settings_count(&counted, showing->paths, &(ScTraceTotals){0}, error))
        return false;

    g_autoptr(ScSession) session = sc_session_new(&counted, error);
    if (session == NULL || !set(session, args, "capacity", error) ||
        !set(session, args, "policy", error) ||
        !can_show(sc_session_settings(session), showing->paths, error))
        return false;

    const ScTraceOptions options = sc_settings_trace(sc_session_settings(session));
    ScScript *script = sc_session_script(session);
    g_auto(GStrv) inputs = sc_settings_inputs(args);
    g_autoptr(ScScreen) screen = sc_screen_new(session, NULL);
    g_autoptr(ScFeed) feed = NULL;
    g_autofree char *name = NULL;
    if (showing->paths[0] != NULL) {
        feed = sc_feed_open(showing->paths, &options.reader, script, error);
        if (feed == NULL || (!sc_script_is_open(script) &&
                             !sc_trace_check_needs(&options, sc_script_catalog(script), error)))
            return false;
        name = showing->name != NULL ? g_strdup(showing->name) : name_of(showing->paths);
        sc_screen_follow(screen, name, sc_feed_is_live(feed));
    }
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
    .details = "With no trace, type URLs into the address bar; - follows a pipe. ? lists the "
               "keys; Esc leaves the bar, and then q quits.",
    .options = {sc_screen_options, sc_cache_options, sc_tier_options, sc_warm_up_options,
                sc_trace_options},
    .run = run,
};
