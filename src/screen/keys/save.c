/* Saving: the visits as a trace, all that was done as moves, and a pane as a picture. */
#include "src/figure/plot.h"
#include "src/screen/private.h"
#include "src/session/files.h"
#include "src/trace/write/writer.h"

static bool write_trace(ScView *view, FILE *file, GError **error)
{
    const ScScript *script = sc_session_script(view->session);
    const ScWriter *writer = sc_writer_at(0);
    const ScSink sink = {.file = file, .catalog = sc_script_catalog(script)};
    bool any = false;

    fputs(writer->header, file);
    for (uint64_t i = 0; i < sc_session_goal(view->session) && !ferror(file); i++) {
        const ScAction action = sc_script_get(script, i);
        const ScUrl *client = sink.catalog->has_clients
                                  ? sc_urls_get(sink.catalog->clients, action.request.client)
                                  : NULL;
        const ScRecord record = {
            .client = client != NULL ? client->text : NULL,
            .client_length = client != NULL ? client->length : 0,
            .size = sink.catalog->has_sizes ? (int64_t)action.request.size : SC_NO_SIZE,
            .time = sink.catalog->has_times ? action.request.time : SC_NO_TIME,
        };

        if (action.kind != SC_ACTION_VISIT)
            continue;
        if (!writer->write_one(&sink, &record, &action.request, error))
            return false;
        any = true;
    }
    if (!any)
        g_set_error_literal(error, SC_ERROR, SC_ERROR_INVALID, "There are no visits to save.");
    return any;
}

/* Whether a trace would leave something out: it has no headers, removals or clock. */
static bool needs_moves(const ScSession *session)
{
    const ScReceipt *last = sc_session_receipt(session);

    return sc_session_obeys_headers(session) || (last != NULL && last->action.deed != NULL) ||
           sc_requests_served(sc_session_counters(session)) < sc_session_position(session);
}

static bool write_history(ScScreen *screen, const char *name, FILE *file, GError **error)
{
    if (sc_is_moves_file(name)) {
        sc_moves_write(screen->view.session, file);
        return true;
    }
    if (!needs_moves(screen->view.session))
        return write_trace(&screen->view, file, error);
    g_set_error_literal(error, SC_ERROR, SC_ERROR_INVALID,
                        "A trace would lose the headers and the moves. End the name in .moves");
    return false;
}

static bool write_picture(ScScreen *screen, const char *name, FILE *file, GError **error)
{
    g_autoptr(ScFigure) figure = sc_pane_figure(screen->saved_pane, &screen->view);

    return sc_picture_check_name(name, error) &&
           sc_picture_write(figure, (ScSize){0}, name, file, error);
}

/* Unless it is to @replace one, it stops at a file that exists, and sets @exists. */
static bool save(ScScreen *screen, bool replace, bool *exists, GError **error)
{
    const char *path = screen->save_path;
    g_autoptr(ScOutput) output = screen->host.open(path, screen->inputs, exists, error);

    if (output == NULL || (*exists && !replace))
        return output != NULL;
    if (!(screen->saved_pane != NULL ? write_picture : write_history)(
            screen, path, sc_output_file(output), error) ||
        !sc_output_commit(output, error))
        return false;
    if (sc_is_moves_file(path))
        sc_screen_say(screen, SC_ROLE_GOOD,
                      "Saved %s, with the settings. To go on, give it to splaycache%s.", path,
                      screen->trace_name != NULL ? " after the trace" : "");
    else
        sc_screen_say(screen, SC_ROLE_GOOD, "Saved %s.", path);
    return true;
}

static bool confirm(ScScreen *screen, const char *text, GError **error)
{
    if (g_ascii_strcasecmp(text, "y") == 0 || g_ascii_strcasecmp(text, "yes") == 0)
        return save(screen, true, &(bool){false}, error);
    sc_screen_say(screen, SC_ROLE_STRONG, "Not saved.");
    return true;
}

static bool take_name(ScScreen *screen, const char *text, GError **error)
{
    const char *name = text[0] != '\0' ? text : screen->hint;
    char *path = g_str_has_prefix(name, "~/") ? g_build_filename(g_get_home_dir(), name + 2, NULL)
                                              : g_strdup(name);

    g_free(screen->save_path);
    screen->save_path = path;

    bool exists = false;
    if (!save(screen, false, &exists, error))
        return false;
    if (exists)
        sc_screen_ask(screen, "That file exists. Replace it?", "y or n", confirm);
    return true;
}

/* @fallback is the file's name when none is typed. */
static void ask(ScScreen *screen, const char *question, const char *fallback)
{
    const uint32_t step = screen->view.step;

    sc_play_halt(screen);
    sc_session_settle(screen->view.session);
    screen->view.step = step;
    sc_screen_ask(screen, question, fallback, take_name);
}

void sc_do_save_trace(ScScreen *screen)
{
    screen->saved_pane = NULL;
    ask(screen, "Save as", needs_moves(screen->view.session) ? "visits.moves" : "visits.csv");
}

void sc_do_save_picture(ScScreen *screen)
{
    const ScPane *only = screen->zoom != NULL ? screen->zoom : &sc_pane_story;

    screen->saved_pane = screen->key[0] == 'T'   ? &sc_pane_tree
                         : screen->key[0] == 'B' ? &sc_pane_filter
                                                 : only;
    ask(screen, "Save as .svg, .png, .pdf or .tex",
        sc_label("%s.svg", screen->saved_pane->name).text);
}
