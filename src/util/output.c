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

static bool is_same_file(const struct stat *output, const char *input)
{
    struct stat status;
    const int result =
        strcmp(input, "-") == 0 ? fstat(STDIN_FILENO, &status) : stat(input, &status);

    return result == 0 && status.st_dev == output->st_dev && status.st_ino == output->st_ino;
}

bool sc_output_check_path(const char *path, const char *const *inputs, GError **error)
{
    struct stat status;
    const bool standard = strcmp(path, "-") == 0;

    if ((standard ? fstat(STDOUT_FILENO, &status) : stat(path, &status)) != 0 ||
        !S_ISREG(status.st_mode))
        return true;
    for (; inputs != NULL && *inputs != NULL; inputs++) {
        if (is_same_file(&status, *inputs)) {
            g_set_error(error, SC_ERROR, SC_ERROR_INVALID,
                        "%s is also an input, and writing would destroy it; choose another file",
                        standard ? "standard output" : path);
            return false;
        }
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
