#include "src/web/exports.h"

#include "src/cli/commands.h"
#include "src/web/output.h"

#include <locale.h>

/* The page has one of these, for as long as it is open. */
static ScLinked linked;

/* A JSON object that is being written to memory. */
typedef struct {
    char *text;
    size_t length;
    FILE *file;
    ScJson *json;
    GError *error; /* when it is set, it is the whole reply */
} Reply;

static void begin(Reply *reply)
{
    *reply = (Reply){0};
    reply->file = open_memstream(&reply->text, &reply->length);
    reply->json = sc_json_new(reply->file);
    sc_json_begin_object(reply->json, NULL);
}

static char *end(Reply *reply)
{
    sc_json_end_object(reply->json);
    sc_json_free(reply->json);
    fclose(reply->file);
    return reply->text;
}

static char *finish(Reply *reply)
{
    g_autoptr(GError) error = reply->error;

    if (error != NULL) {
        g_free(end(reply));
        begin(reply);
        sc_write_lines(reply->json, "error", error->message);
    }
    return end(reply);
}

char *sc_web_menu(void)
{
    Reply reply;

    begin(&reply);
    sc_write_menu(reply.json);
    return finish(&reply);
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

char *sc_web_show(const char *link)
{
    Reply reply;

    begin(&reply);

    g_autoptr(ScLink) parsed = sc_link_parse(link, &reply.error);
    if (parsed != NULL)
        write_view(reply.json, parsed, &reply.error);
    return finish(&reply);
}

char *sc_web_draw(const char *panes, double width, double height, double most_zoom)
{
    Reply reply;

    begin(&reply);
    sc_write_drawing(reply.json, &linked, panes, (ScSize){width, height}, most_zoom, &reply.error);
    return finish(&reply);
}

char *sc_web_picture(const char *pane, const char *name, bool clean, bool steps)
{
    Reply reply;

    begin(&reply);
    sc_write_picture(reply.json, &linked, pane, name, clean, steps, &reply.error);
    return finish(&reply);
}

char *sc_web_forget(void)
{
    sc_linked_clear(&linked);
    return sc_web_menu();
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
