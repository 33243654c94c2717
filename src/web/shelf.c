#include "src/web/shelf.h"

#include "src/util/page-bundle.h"

bool sc_shelf_has(const char *name, GError **error)
{
    if (!g_str_equal(name, "-") && strchr(name, '/') == NULL &&
        g_file_test(name, G_FILE_TEST_IS_REGULAR))
        return true;
    g_set_error(
        error, SC_ERROR, SC_ERROR_IO,
        "it needs the file \"%.200s\", which a link cannot carry; drop that file on the page",
        name);
    return false;
}

static int compare_names(const void *one, const void *other)
{
    return strcmp(*(const char *const *)one, *(const char *const *)other);
}

GPtrArray *sc_shelf_list(void)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) folder = g_dir_open(".", 0, NULL);

    for (const char *name; folder != NULL && (name = g_dir_read_name(folder)) != NULL;)
        g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_sort(names, compare_names);
    return names;
}

ScLesson *sc_shelf_lesson(const char *name, bool head_only, GError **error)
{
    size_t index = 0;

    if (sc_lesson_find(name, &index))
        return sc_lesson_open(name, head_only, error);
    if (!sc_is_lesson_file(name)) {
        sc_names_find(sc_lesson_name, "lesson", name, &index, error);
        return NULL;
    }
    return sc_shelf_has(name, error) ? sc_lesson_open(name, head_only, error) : NULL;
}
