#include "src/web/shelf.h"

#include "src/web/bundle.h"

#include <glib/gstdio.h>

/* It is also the working folder, so that messages name a file as the user does. */
#define SHELF "/shelf"

static bool is_plain_name(const char *name)
{
    return name[0] != '\0' && !g_str_equal(name, "-") && strchr(name, '/') == NULL;
}

bool sc_shelf_add(const char *name, const char *bytes, size_t length, GError **error)
{
    if (!is_plain_name(name)) {
        g_set_error(error, SC_ERROR, SC_ERROR_INVALID, "\"%s\" will not do as a name; rename it",
                    name);
        return false;
    }
    g_mkdir(SHELF, 0700);
    g_chdir(SHELF);
    return g_file_set_contents_full(name, bytes, (gssize)length, G_FILE_SET_CONTENTS_NONE, 0600,
                                    error);
}

char *sc_shelf_path(const char *name, GError **error)
{
    g_autofree char *path = g_build_filename(SHELF, name, NULL);

    if (is_plain_name(name) && g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return g_strdup(name);
    g_set_error(
        error, SC_ERROR, SC_ERROR_IO,
        "it needs the file \"%.200s\", which a link cannot carry; drop that file on the page",
        name);
    return NULL;
}

static int compare_names(const void *one, const void *other)
{
    return strcmp(*(const char *const *)one, *(const char *const *)other);
}

GPtrArray *sc_shelf_list(void)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) folder = g_dir_open(SHELF, 0, NULL);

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

    g_autofree char *path = sc_shelf_path(name, error);

    return path != NULL ? sc_lesson_open(path, head_only, error) : NULL;
}
