#include "filter/destination.h"

#include <glib.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* As many as Linux follows before it calls them a loop. */
enum { MOST_LINKS = 40 };

/* The folder that @path is in, without links; NULL when there is none. */
static char *real_folder(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);

    return realpath(folder, NULL);
}

static bool names_a_descriptor(const char *path)
{
    g_autofree char *folder = real_folder(path);

    return folder != NULL &&
           (g_str_equal(folder, "/dev/fd") || g_pattern_match_simple("/proc/*/fd", folder));
}

char *sc_destination_resolve(const char *path)
{
    char *current = g_strdup(path);

    for (int links = 0; links < MOST_LINKS && !names_a_descriptor(current); links++) {
        g_autofree char *link = g_file_read_link(current, NULL);
        g_autofree char *folder = g_path_get_dirname(current);

        if (link == NULL)
            break;
        g_free(current);
        current = g_path_is_absolute(link) ? g_strdup(link) : g_build_filename(folder, link, NULL);
    }
    return current;
}

bool sc_destination_is_descriptor(const char *path)
{
    g_autofree char *target = sc_destination_resolve(path);

    return names_a_descriptor(target);
}

bool sc_destination_is_open_as(const char *path, int descriptor)
{
    struct stat opened;
    struct stat named;

    return fstat(descriptor, &opened) == 0 && stat(path, &named) == 0 &&
           opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

int sc_destination_descriptor(const char *path)
{
    g_autofree char *target = sc_destination_resolve(path);
    g_autofree char *name = g_path_get_basename(target);
    guint64 number = 0;

    if (names_a_descriptor(target) &&
        g_ascii_string_to_unsigned(name, 10, 0, INT_MAX, &number, NULL) &&
        sc_destination_is_open_as(target, (int)number))
        return (int)number;
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return -1;
    return sc_destination_is_open_as(path, STDOUT_FILENO)   ? STDOUT_FILENO
           : sc_destination_is_open_as(path, STDERR_FILENO) ? STDERR_FILENO
                                                            : -1;
}
