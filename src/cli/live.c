#include "src/cli/screen.h"
#include "src/terminal/terminal.h"

#include <signal.h>

static void carry_on(int number G_GNUC_UNUSED)
{
}

/* The screen raises a signal that ended it once more. The visit is still to be saved then. */
static void outlive_signals(void)
{
    static const int endings[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++)
        sigaction(endings[i], &(struct sigaction){.sa_handler = carry_on, .sa_flags = SA_RESTART},
                  NULL);
}

static bool show(ScSession *session, ScWatch *watch, GError **error)
{
    const ScTraceOptions options = sc_settings_trace(sc_session_settings(session));
    g_autoptr(ScScreen) screen = sc_screen_new(session, NULL);
    g_autoptr(ScFeed) feed =
        sc_feed_watch(watch, &options.reader, sc_session_script(session), error);
    if (feed == NULL)
        return false;
    sc_screen_follow(screen, "the browser", true);
    sc_screen_focus_bar(screen, false);
    sc_screen_view(screen)->welcome =
        "Browse in the window that has opened. Each request is shown as it ends.\n"
        "Close the window, or press q here, to end both.";
    outlive_signals();
    return sc_screen_run(screen, feed, error);
}

static bool run(ScArgs *args, GError **error)
{
    const char *const *urls = sc_args_operands(args);
    ScSettings settings;
    sc_settings_init(&settings, SC_SCREEN_ENTRIES);
    if (!sc_settings_set(&settings, "browser", "chromium", error) ||
        !sc_settings_read(&settings, args, error) || !sc_watch_check_urls(urls, error))
        return false;
    g_autoptr(ScSession) session = sc_screen_session(
        args, &settings, &(ScShowing){.paths = (const char *const[]){NULL}}, error);
    if (session == NULL)
        return false;
    if (!sc_screen_is_possible())
        return SC_FAIL(error, SC_ERROR_INVALID,
                       "live needs a terminal, and there is none; `splaycache record URL` "
                       "needs neither a terminal nor a display");

    const char *path = sc_args_value(args, "output");
    g_autoptr(ScOutput) output = path != NULL ? sc_output_open(path, NULL, error) : NULL;
    if (path != NULL && output == NULL)
        return false;
    g_autoptr(ScWatch) watch = sc_watch_start(sc_args_value(args, "chromium"), false, error);
    if (watch == NULL)
        return false;
    if (urls[0] != NULL)
        sc_watch_open(watch, urls[0]);
    return show(session, watch, error) &&
           (output == NULL || (sc_watch_write(watch, sc_output_file(output), error) &&
                               sc_output_commit(output, error)));
}

static const ScOption options[] = {
    {.name = "output", .letter = 'o', .value = "FILE", .help = "save the visit as a HAR"},
    {.name = "chromium", .value = "PROGRAM", .help = "the Chromium or Chrome to start"},
    {0},
};

const ScCommand sc_command_live = {
    .name = "live",
    .summary = "the screen, fed by a real browser's window",
    .operands = "[URL]",
    .example = "live https://example.org/ -o visit.har",
    .details = "Opens your Chromium or Chrome with an empty profile. Each request that it makes "
               "goes through the filter and the tree, with our prediction beside what the browser "
               "did. Closing either ends both. The HAR has no cookies and no bodies.",
    .options = {options, sc_cache_options},
    .run = run,
};
