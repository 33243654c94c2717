#include "src/web/exports.h"

#include "src/report/replay.h"
#include "src/settings/args.h"
#include "src/web/bundle.h"
#include "src/web/output.h"
#include "src/web/shelf.h"

/* Where the trace to be replayed is put, in the file system in memory. */
#define REPLAYED "/trace"

/* The page has one of these, for as long as it is open. */
static ScLinked moment;

/* A JSON object that is being written to memory. */
typedef struct {
    char *text;
    size_t length;
    FILE *file;
    ScJson *json;
} Reply;

static void begin(Reply *reply)
{
    reply->file = open_memstream(&reply->text, &reply->length);
    reply->json = sc_json_new(reply->file);
    sc_json_begin_object(reply->json, NULL);
}

static char *finish(Reply *reply)
{
    sc_json_end_object(reply->json);
    sc_json_free(reply->json);
    fclose(reply->file);
    return reply->text;
}

static char *refuse(const GError *error)
{
    Reply reply;

    begin(&reply);
    /* Here a setting has no dashes. */
    sc_json_string(reply.json, "error", error->message + strspn(error->message, "-"));
    return finish(&reply);
}

char *sc_web_menu(void)
{
    Reply reply;

    begin(&reply);
    sc_write_menu(reply.json);
    return finish(&reply);
}

static bool write_view(ScJson *json, const ScLink *link, ScRoom room, GError **error)
{
    const ScSketch sketch = {.json = json, .view = &moment.view, .room = room};
    const char *lesson = sc_link_value(link, "lesson");
    const char *quiz = sc_link_value(link, "quiz");
    bool busy = false;

    /* An empty name stands for the list of them all. */
    if (g_strcmp0(lesson, "") == 0 || g_strcmp0(quiz, "") == 0) {
        sc_json_string(json, "list", quiz != NULL ? "topics" : "lessons");
        return true;
    }
    if (quiz != NULL)
        return sc_write_quiz(json, link, error);
    if (!sc_linked_reach(&moment, link, &busy, error))
        return false;
    if (busy)
        sc_json_count(json, "busy", sc_session_position(moment.view.session));
    else if (lesson != NULL)
        sc_write_lesson(&sketch, &moment, link);
    else
        sc_write_play(&sketch, &moment);
    return true;
}

char *sc_web_show(const char *link, int columns, int levels, uint32_t boxes, bool glide)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(ScLink) parsed = sc_link_parse(link, &error);
    Reply reply;

    begin(&reply);
    if (parsed != NULL &&
        write_view(reply.json, parsed, (ScRoom){columns, levels, boxes, glide}, &error))
        return finish(&reply);
    g_free(finish(&reply));
    return refuse(error);
}

char *sc_web_add_file(const char *name, const char *bytes, size_t length)
{
    g_autoptr(GError) error = NULL;
    Reply reply;

    sc_linked_clear(&moment);
    if (!sc_shelf_add(name, bytes, length, &error))
        return refuse(error);
    begin(&reply);
    sc_json_string(reply.json, "field", sc_is_lesson_file(name) ? "lesson" : "file");
    return finish(&reply);
}

/* `splaycache replay`, less the options that write files. */
static const ScCommand replay_command = {
    .name = "replay",
    .operands = "TRACE",
    .options = {(const ScOption[]){{.name = "json"}, {0}}, sc_cache_options, sc_tier_options,
                sc_warm_up_options, sc_trace_options},
};

static bool print_replay(FILE *file, const char *const *words, GError **error)
{
    g_autoptr(ScArgs) args = sc_args_parse(&replay_command, words, 2, error);
    ScSettings settings;

    sc_settings_init(&settings, SC_REPLAY_ENTRIES);
    if (args == NULL || !sc_args_check_operands(args, error) ||
        !sc_settings_read(&settings, args, error))
        return false;

    g_autoptr(ScReplay) replay = sc_replay_run(
        &(ScReplayJob){.paths = sc_args_operands(args), .settings = &settings}, error);

    if (replay != NULL)
        sc_summary_print_json(&replay->summary, file);
    return replay != NULL;
}

char *sc_web_replay(const char *bytes, size_t length, const char *words, size_t count)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();

    g_strv_builder_add_many(builder, "splaycache", "replay", REPLAYED, NULL);
    for (; count > 0; count--, words += strlen(words) + 1)
        g_strv_builder_add(builder, words);

    g_auto(GStrv) line = g_strv_builder_end(builder);
    g_autoptr(GError) error = NULL;
    g_autofree char *text = NULL;
    size_t printed = 0;
    FILE *file = open_memstream(&text, &printed);
    const bool replayed = g_file_set_contents_full(REPLAYED, bytes, (gssize)length,
                                                   G_FILE_SET_CONTENTS_NONE, 0600, &error) &&
                          print_replay(file, (const char *const *)line, &error);

    fclose(file);
    remove(REPLAYED);
    return replayed ? g_steal_pointer(&text) : refuse(error);
}
