/* Saving: the visits so far as a trace, and the tree or the filter as a picture. */
#include "src/screen/private.h"
#include "src/screen/svg.h"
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

static const ScSaver trace = {"Save visits as", "visits.csv", write_trace};
static const ScSaver tree = {"Save tree as", "tree.svg", sc_svg_tree};
static const ScSaver filter = {"Save filter as", "filter.svg", sc_svg_filter};

static const char *what_is_lost(const ScSession *session)
{
    if (sc_session_config(session)->browser != NULL)
        return " It has no headers, so it replays without --browser.";
    if (sc_requests_served(sc_session_counters(session)) < sc_session_position(session))
        return " A trace has no removals, so its replay may differ.";
    return "";
}

static bool save(ScScreen *screen, GError **error)
{
    if (!screen->front_end.save(screen->save_path, screen->inputs, screen->saver->write,
                                &screen->view, error))
        return false;
    sc_screen_say(screen, SC_ROLE_GOOD, "Saved %s.%s", screen->save_path,
                  screen->saver == &trace ? what_is_lost(screen->view.session) : "");
    return true;
}

static bool confirm(ScScreen *screen, const char *text, GError **error)
{
    if (g_ascii_strcasecmp(text, "y") == 0 || g_ascii_strcasecmp(text, "yes") == 0)
        return save(screen, error);
    sc_screen_say(screen, SC_ROLE_STRONG, "Not saved.");
    return true;
}

static bool take_name(ScScreen *screen, const char *text, GError **error)
{
    const char *name = text[0] != '\0' ? text : screen->saver->fallback;
    char *path = g_str_has_prefix(name, "~/") ? g_build_filename(g_get_home_dir(), name + 2, NULL)
                                              : g_strdup(name);

    g_free(screen->save_path);
    screen->save_path = path;

    bool exists = false;
    if (screen->front_end.check_name != NULL &&
        !screen->front_end.check_name(path, screen->inputs, &exists, error))
        return false;
    if (!exists)
        return save(screen, error);
    sc_screen_ask(screen, "That file exists. Replace it?", "y or n", confirm);
    return true;
}

static void ask(ScScreen *screen, const ScSaver *saver)
{
    screen->playing = false;
    screen->sought = NULL;
    sc_session_stop(screen->view.session);
    screen->saver = saver;
    sc_screen_ask(screen, saver->question, saver->fallback, take_name);
}

void sc_do_save_trace(ScScreen *screen)
{
    ask(screen, &trace);
}

void sc_do_save_tree(ScScreen *screen)
{
    ask(screen, &tree);
}

void sc_do_save_filter(ScScreen *screen)
{
    ask(screen, &filter);
}
