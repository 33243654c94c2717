#include "src/lesson/lesson.h"

#include "src/util/slurp.h"

#include <gio/gio.h>

/* Each is data/lessons/NAME.lesson. Teachers refer to lessons by number, so new ones go last. */
static const char *const names[] = {
    "hits",      "splay",   "eviction", "bloom", "sizing", "forgetting",
    "admission", "browser", "iblt",     "clock", "tiers",
};

const char *sc_lesson_name(size_t index)
{
    return index < G_N_ELEMENTS(names) ? names[index] : NULL;
}

bool sc_lesson_find(const char *name, size_t *index)
{
    uint64_t number = 0;

    if (!sc_parse_count(name, 1, G_N_ELEMENTS(names), &number, NULL))
        return sc_names_find(sc_lesson_name, "lesson", name, index, NULL);
    *index = number - 1;
    return true;
}

static GString *read_built_in(size_t index, GError **error)
{
    g_autofree char *path = g_strdup_printf("/splaycache/lessons/%s.lesson", names[index]);
    g_autoptr(GBytes) bytes = g_resources_lookup_data(path, G_RESOURCE_LOOKUP_FLAGS_NONE, error);

    if (bytes == NULL)
        return NULL;
    return g_string_new_len(g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
}

GString *sc_lesson_source(const char *name, GError **error)
{
    size_t index = 0;

    if (sc_lesson_find(name, &index))
        return read_built_in(index, error);
    if (strpbrk(name, "./") != NULL || g_str_equal(name, "-") ||
        g_file_test(name, G_FILE_TEST_EXISTS))
        return sc_slurp(name, SC_MAX_LESSON_SIZE, error);
    sc_names_find(sc_lesson_name, "lesson", name, &index, error);
    return NULL;
}

ScLesson *sc_lesson_open(const char *name, bool head_only, GError **error)
{
    g_autoptr(GString) text = sc_lesson_source(name, error);

    return text != NULL ? sc_lesson_parse(name, (ScSpan){text->str, text->len}, head_only,
                                          SC_LESSON_BUDGET, error)
                        : NULL;
}

void sc_lesson_free(ScLesson *lesson)
{
    g_free(lesson->title);
    g_free(lesson->summary);
    g_ptr_array_unref(lesson->pages);
    g_array_unref(lesson->cues);
    g_free(lesson);
}

const ScPage *sc_lesson_page(const ScLesson *lesson, uint32_t index)
{
    return lesson->pages->pdata[index];
}

int sc_page_choice(const ScPage *page, char key)
{
    const char typed[] = {g_ascii_tolower(key), '\0'};

    /* Where the choices are letters, their labels are digits, and either may be typed. */
    for (int i = 0; page->choices[i] != NULL; i++) {
        if (page->keys[i] == typed[0] ||
            (g_ascii_isdigit(page->keys[i]) && g_ascii_strcasecmp(page->choices[i], typed) == 0))
            return i;
    }
    return -1;
}

ScStage *sc_lesson_stage(const ScLesson *lesson, const ScPage *page, GError **error)
{
    g_autoptr(ScStage) stage = sc_stage_new(lesson->version, SC_LESSON_BUDGET);

    for (uint32_t i = page->first_cue; i < page->end_cue; i++) {
        const ScCueLine *line = &g_array_index(lesson->cues, ScCueLine, i);

        if (!sc_stage_run(stage, line->cue, line->text, error))
            return NULL;
    }
    return sc_stage_settle(stage, error) ? g_steal_pointer(&stage) : NULL;
}
