#include "src/web/exports.h"

#include "src/cli/commands.h"
#include "src/figure/plot.h"
#include "src/web/output.h"

#include <locale.h>

/* The page has one of these, for as long as it is open. */
static ScLinked linked;

static ScJson *begin_object(void)
{
    ScJson *json = sc_json_new(NULL);

    sc_json_begin_object(json, NULL);
    return json;
}

static char *end_object(ScJson *json)
{
    char *text = NULL;
    size_t length = 0;
    FILE *file = open_memstream(&text, &length);

    sc_json_end_object(json);
    sc_json_print(json, file);
    fclose(file);
    return text;
}

static char *refusal(const GError *error)
{
    g_autoptr(ScJson) json = begin_object();

    sc_write_lines(json, "error", error->message);
    return end_object(json);
}

char *sc_web_menu(void)
{
    g_autoptr(ScJson) json = begin_object();

    sc_linked_clear(&linked);
    sc_write_menu(json);
    return end_object(json);
}

static bool write_view(ScJson *json, const ScLink *link, GError **error)
{
    const char *lesson = sc_link_value(link, "lesson");
    const char *quiz = sc_link_value(link, "quiz");
    const char *tab = sc_link_value(link, "tab");
    bool busy = false;

    /* An empty name stands for the list of them all. */
    if (g_strcmp0(lesson, "") == 0 || g_strcmp0(quiz, "") == 0)
        tab = quiz != NULL ? "topics" : "lessons";
    if (tab != NULL) {
        sc_json_string(json, "tab", tab);
        return true;
    }
    if (quiz != NULL)
        return sc_write_quiz(json, link, error);
    if (!sc_linked_reach(&linked, link, &busy, error))
        return false;
    if (busy)
        sc_json_count(json, "busy", sc_session_position(linked.view.session));
    else if (lesson != NULL)
        sc_write_lesson(json, &linked, link);
    else
        return sc_write_play(json, &linked, link, error);
    return true;
}

char *sc_web_show(const char *text)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(ScLink) link = sc_link_parse(text, &error);
    g_autoptr(ScJson) json = begin_object();

    return link != NULL && write_view(json, link, &error) ? end_object(json) : refusal(error);
}

static const ScPane *find_pane(const char *name, GError **error)
{
    if (linked.view.session != NULL)
        return linked.stage != NULL ? sc_lesson_pane_find(name, error) : sc_pane_find(name, error);
    g_set_error_literal(error, SC_ERROR, SC_ERROR_INVALID, "nothing is being shown");
    return NULL;
}

char *sc_web_draw(const char *names, double width, double height, double most_zoom)
{
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) list = g_strsplit(names, ",", SC_MAX_PANES);
    const ScPane *panes[SC_MAX_PANES + 1] = {NULL};

    for (size_t i = 0; list[i] != NULL; i++)
        if ((panes[i] = find_pane(list[i], &error)) == NULL)
            return refusal(error);
    if (panes[0] == NULL)
        return g_strdup("");

    g_autoptr(ScDrawing) drawing =
        sc_panes_draw(panes, &linked.view, (ScSize){width, height}, most_zoom);
    return sc_drawing_svg(drawing, panes[0]->summary, false);
}

char *sc_web_picture(const char *pane_name, const char *file_name, bool clean, bool steps)
{
    g_autoptr(GError) error = NULL;
    const ScPane *pane = find_pane(pane_name, &error);

    if (pane == NULL)
        return refusal(error);

    g_autoptr(ScFigure) figure =
        steps ? sc_pane_steps(pane, &linked.view) : sc_pane_figure(pane, &linked.view);
    g_autofree char *text = NULL;
    size_t length = 0;
    FILE *file = open_memstream(&text, &length);

    if (clean)
        sc_figure_unmark(figure);

    const bool written = sc_picture_write(figure, (ScSize){0}, file_name, file, &error);
    fclose(file);
    return written ? g_steal_pointer(&text) : refusal(error);
}

int sc_web_run(const char *words, size_t count)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();

    setlocale(LC_CTYPE, "C.UTF-8");
    g_strv_builder_add(builder, "splaycache");
    for (; count > 0; count--, words += strlen(words) + 1)
        g_strv_builder_add(builder, words);

    g_auto(GStrv) line = g_strv_builder_end(builder);
    const int status = sc_commands_run((const char *const *)line);

    fflush(NULL);
    return status;
}
