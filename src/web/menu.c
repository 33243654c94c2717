/* All that there is to choose from, out of the program's own tables. */
#include "src/quiz/sheet.h"
#include "src/session/demos.h"
#include "src/util/page-bundle.h"
#include "src/web/output.h"

static void write_names(ScJson *json, const char *key, ScNames names)
{
    sc_json_begin_array(json, key);
    for (size_t i = 0; names != NULL && names(i) != NULL; i++)
        sc_json_string(json, NULL, names(i));
    sc_json_end_array(json);
}

/* The members that every item of a list has. */
static void write_item(ScJson *json, const char *name, const char *title, const char *summary)
{
    sc_json_string(json, "name", name);
    sc_json_string(json, "title", title);
    sc_json_string(json, "summary", summary != NULL ? summary : "");
}

static void write_settings(ScJson *json)
{
    const ScOption *option = NULL;
    bool about_reading = false;

    sc_json_begin_array(json, "settings");
    for (size_t i = 0; (option = sc_link_setting_at(i, &about_reading)) != NULL; i++) {
        sc_json_begin_object(json, NULL);
        sc_json_string(json, "name", option->name);
        sc_json_string(json, "help", option->help);
        sc_json_bool(json, "reads", about_reading);
        sc_json_bool(json, "flag", option->value == NULL);
        write_names(json, "choices", option->choices);
        sc_json_end_object(json);
    }
    sc_json_end_array(json);

    sc_json_begin_array(json, "policies");
    for (size_t i = 0; sc_policy_at(i) != NULL; i++) {
        sc_json_begin_object(json, NULL);
        write_item(json, sc_policy_at(i)->name, sc_policy_at(i)->name, sc_policy_at(i)->summary);
        sc_json_end_object(json);
    }
    sc_json_end_array(json);
}

static void write_lesson(ScJson *json, const char *name)
{
    g_autoptr(ScLesson) lesson = sc_lesson_open(name, true, NULL);

    if (lesson == NULL)
        return;
    sc_json_begin_object(json, NULL);
    write_item(json, name, lesson->title, lesson->summary);
    sc_json_count(json, "minutes", lesson->minutes);
    sc_json_bool(json, "own", sc_is_lesson_file(name));
    sc_json_end_object(json);
}

static void write_lessons(ScJson *json, const GPtrArray *files)
{
    sc_json_begin_array(json, "lessons");
    for (guint i = 0; i < files->len; i++) {
        if (sc_is_lesson_file(files->pdata[i]))
            write_lesson(json, files->pdata[i]);
    }
    for (size_t i = 0; sc_lesson_name(i) != NULL; i++)
        write_lesson(json, sc_lesson_name(i));
    sc_json_end_array(json);
}

static void write_traces(ScJson *json, const GPtrArray *files)
{
    sc_json_begin_array(json, "demos");
    for (size_t i = 0; sc_demo_at(i) != NULL; i++) {
        sc_json_begin_object(json, NULL);
        write_item(json, sc_demo_at(i)->name, sc_demo_at(i)->label, NULL);
        sc_json_end_object(json);
    }
    sc_json_end_array(json);

    sc_json_begin_array(json, "files");
    for (guint i = 0; i < files->len; i++) {
        if (!sc_is_lesson_file(files->pdata[i]))
            sc_json_string(json, NULL, files->pdata[i]);
    }
    sc_json_end_array(json);
}

static int compare_names(const void *one, const void *other)
{
    return strcmp(*(const char *const *)one, *(const char *const *)other);
}

static GPtrArray *list_files(void)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) folder = g_dir_open(".", 0, NULL);

    for (const char *name; folder != NULL && (name = g_dir_read_name(folder)) != NULL;)
        g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_sort(names, compare_names);
    return names;
}

void sc_write_menu(ScJson *json)
{
    g_autoptr(GPtrArray) files = list_files();
    const ScTopic *topic = NULL;

    sc_json_count(json, "linkVersion", SC_LINK_VERSION);
    sc_json_count(json, "largestFile", SC_MAX_PAGE_FILE);
    write_settings(json);
    sc_json_begin_array(json, "panes");
    for (size_t i = 0; sc_pane_at(i) != NULL; i++) {
        const ScPane *pane = sc_pane_at(i);

        sc_json_begin_object(json, NULL);
        write_item(json, pane->name, pane->title != NULL ? pane->title : pane->name, pane->summary);
        sc_json_end_object(json);
    }
    sc_json_end_array(json);
    write_traces(json, files);
    write_lessons(json, files);
    sc_json_begin_array(json, "topics");
    for (size_t i = 0; (topic = sc_topic_at(i)) != NULL; i++) {
        sc_json_begin_object(json, NULL);
        write_item(json, topic->name, topic->title, topic->summary);
        write_names(json, "policies", topic->policies);
        sc_json_end_object(json);
    }
    sc_json_end_array(json);
}
