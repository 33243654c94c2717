#include "src/util/output.h"

#include "filter/destination.h"
#include "filter/draft.h"
#include "filter/error.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

struct ScOutput {
    char *name;         /* for messages */
    ScFileDraft *draft; /* NULL for standard output */
};

static bool is_same_file(const struct stat *file, const char *path)
{
    struct stat status;
    const int result = strcmp(path, "-") == 0 ? fstat(STDIN_FILENO, &status) : stat(path, &status);

    return result == 0 && status.st_dev == file->st_dev && status.st_ino == file->st_ino;
}

/* Whether a reader of @folder would come to @file, by any name. It passes over hidden names. */
static bool holds_file(const char *folder, const struct stat *file)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);

    for (const char *name; entries != NULL && (name = g_dir_read_name(entries)) != NULL;) {
        g_autofree char *path = g_build_filename(folder, name, NULL);

        if (name[0] != '.' &&
            (is_same_file(file, path) ||
             (!g_file_test(path, G_FILE_TEST_IS_SYMLINK) && holds_file(path, file))))
            return true;
    }
    return false;
}

/* One name for all ways to spell @path, which need not exist yet. */
static char *place_of(const char *path)
{
    if (strcmp(path, "-") == 0 || sc_destination_descriptor(path) == STDOUT_FILENO)
        return g_strdup("standard output");

    g_autofree char *target = sc_destination_resolve(path);
    g_autofree char *folder = g_path_get_dirname(target);
    g_autofree char *name = g_path_get_basename(target);
    g_autofree char *real_folder = realpath(folder, NULL);
    return g_build_filename(real_folder != NULL ? real_folder : folder, name, NULL);
}

/* Whether a reader of @folder would come to a new file at @path. */
static bool would_hold(const char *folder, const char *path)
{
    g_autofree char *top = realpath(folder, NULL);
    g_autofree char *place = place_of(path);

    return top != NULL && g_str_has_prefix(place, top) && place[strlen(top)] == '/' &&
           strstr(place + strlen(top), "/.") == NULL;
}

bool sc_output_check_path(const char *path, const char *const *inputs, GError **error)
{
    struct stat status;
    const bool standard = strcmp(path, "-") == 0;
    const bool exists = (standard ? fstat(STDOUT_FILENO, &status) : stat(path, &status)) == 0;
    const char *name = standard ? "standard output" : path;

    if (exists && !S_ISREG(status.st_mode))
        return true;
    for (; inputs != NULL && *inputs != NULL; inputs++) {
        if (exists && is_same_file(&status, *inputs)) {
            g_set_error(error, SC_ERROR, SC_ERROR_INVALID,
                        "%s is also an input, and writing would destroy it; choose another file",
                        name);
            return false;
        }
        if (exists ? holds_file(*inputs, &status) : would_hold(*inputs, path)) {
            g_set_error(
                error, SC_ERROR, SC_ERROR_INVALID,
                "%s is in the folder %s, whose files are the input; choose a place outside it",
                name, *inputs);
            return false;
        }
    }
    return true;
}

bool sc_outputs_are_apart(const ScOutputName *outputs, size_t count, GError **error)
{
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (const ScOutputName *output = outputs; output < outputs + count; output++) {
        if (output->path == NULL || strcmp(output->path, "/dev/null") == 0)
            continue;

        g_autofree char *place = place_of(output->path);
        const char *rival = g_hash_table_lookup(taken, place);
        if (rival != NULL) {
            g_set_error(error, SC_ERROR, SC_ERROR_INVALID,
                        "--%s and --%s would both write to %s; give each a file of its own", rival,
                        output->option, g_path_is_absolute(place) ? output->path : place);
            return false;
        }
        g_hash_table_insert(taken, g_steal_pointer(&place), (void *)output->option);
    }
    return true;
}

/* What the shell opened for us stays open across exec, and what we opened does not. Had the user
 * left out the `3>log` of `-o /dev/fd/3`, that number might be another of our own files. */
static bool is_our_own(int descriptor)
{
    return descriptor >= 0 && (fcntl(descriptor, F_GETFD) & FD_CLOEXEC) != 0;
}

ScOutput *sc_output_open(const char *path, const char *const *inputs, GError **error)
{
    const int descriptor = strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0
                               ? STDOUT_FILENO
                               : sc_destination_descriptor(path);
    ScFileDraft *draft = NULL;

    if (!sc_output_check_path(path, inputs, error))
        return NULL;
    if (is_our_own(descriptor)) {
        errno = EBADF;
        sc_fail_to_write(path, error);
        return NULL;
    }
    if (descriptor != STDOUT_FILENO && (draft = sc_file_draft_open(path, error)) == NULL)
        return NULL;

    ScOutput *output = g_new(ScOutput, 1);
    *output = (ScOutput){g_strdup(draft != NULL ? path : "standard output"), draft};
    return output;
}

FILE *sc_output_file(const ScOutput *output)
{
    return output->draft != NULL ? sc_file_draft_stream(output->draft) : stdout;
}

bool sc_output_check(const ScOutput *output, GError **error)
{
    return !ferror(sc_output_file(output)) || sc_fail_to_write(output->name, error);
}

bool sc_output_is_private(const ScOutput *output)
{
    return output->draft != NULL &&
           (!sc_file_draft_is_direct(output->draft) || strcmp(output->name, "/dev/null") == 0);
}

bool sc_output_start_over(ScOutput *output, GError **error)
{
    g_clear_pointer(&output->draft, sc_file_draft_free);
    return (output->draft = sc_file_draft_open(output->name, error)) != NULL;
}

bool sc_output_commit(ScOutput *output, GError **error)
{
    if (output->draft != NULL)
        return sc_file_draft_commit(output->draft, error);
    fflush(stdout);
    return sc_output_check(output, error);
}

void sc_output_free(ScOutput *output)
{
    g_clear_pointer(&output->draft, sc_file_draft_free);
    g_free(output->name);
    g_free(output);
}
