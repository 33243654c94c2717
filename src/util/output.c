#include "src/util/output.h"

#include "filter/error.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

/* The bytes go to a file with no name, which vanishes with the process however that ends. It is
 * given a name beside the target only when whole, and renamed over it. File systems with no such
 * files get the temporary name from the start. */
struct ScOutput {
    FILE *file;
    char *path;      /* as given, for messages */
    char *target;    /* with links resolved; NULL when writing directly */
    char *temporary; /* while a file has this name */
};

static bool fail(const char *path, GError **error)
{
    g_set_error(error, SC_ERROR, SC_ERROR_IO, "cannot write %s: %s", path, g_strerror(errno));
    return false;
}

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

static char *temporary_name(const ScOutput *output)
{
    g_autofree char *folder = g_path_get_dirname(output->target);
    g_autofree char *unique = g_uuid_string_random();

    return g_strdup_printf("%s/.splaycache-%s", folder, unique);
}

static int open_unnamed(ScOutput *output)
{
    g_autofree char *folder = g_path_get_dirname(output->target);
    const bool can_name_later = access("/proc/self/fd", X_OK) == 0;
    const int fd = can_name_later ? open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666) : -1;

    if (fd >= 0)
        return fd;
    output->temporary = temporary_name(output);
    return open(output->temporary, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666);
}

static FILE *open_file(ScOutput *output)
{
    struct stat old;
    const bool exists = stat(output->path, &old) == 0;

    if (exists && !S_ISREG(old.st_mode))
        return fopen(output->path, "we");
    if (*output->path == '\0' || (exists && access(output->path, W_OK) != 0))
        return NULL;

    output->target = exists ? realpath(output->path, NULL) : g_strdup(output->path);
    const int fd = output->target != NULL ? open_unnamed(output) : -1;
    if (fd >= 0 && exists)
        fchmod(fd, old.st_mode & 0777);
    return fd >= 0 ? fdopen(fd, "w") : NULL;
}

ScOutput *sc_output_open(const char *path, const char *const *inputs, GError **error)
{
    if (!sc_output_check_path(path, inputs, error))
        return NULL;

    g_autoptr(ScOutput) output = g_new0(ScOutput, 1);
    const bool standard = strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0;

    output->path = g_strdup(standard ? "standard output" : path);
    output->file = standard ? stdout : open_file(output);
    if (output->file == NULL) {
        fail(path, error);
        return NULL;
    }
    return g_steal_pointer(&output);
}

FILE *sc_output_file(const ScOutput *output)
{
    return output->file;
}

bool sc_output_check(const ScOutput *output, GError **error)
{
    return !ferror(output->file) || fail(output->path, error);
}

static bool put_in_place(ScOutput *output)
{
    if (output->temporary == NULL) {
        g_autofree char *unnamed = g_strdup_printf("/proc/self/fd/%d", fileno(output->file));

        output->temporary = temporary_name(output);
        if (linkat(AT_FDCWD, unnamed, AT_FDCWD, output->temporary, AT_SYMLINK_FOLLOW) != 0)
            return false;
    }
    if (rename(output->temporary, output->target) != 0)
        return false;
    g_clear_pointer(&output->temporary, g_free);
    return true;
}

bool sc_output_commit(ScOutput *output, GError **error)
{
    if (fflush(output->file) != 0 || ferror(output->file))
        return fail(output->path, error);
    if (output->target == NULL)
        return true;
    if (fdatasync(fileno(output->file)) != 0)
        return fail(output->path, error);

    /* Ctrl-C between the two steps would leave the temporary name behind. */
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    const bool done = put_in_place(output) || fail(output->path, error);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return done;
}

void sc_output_free(ScOutput *output)
{
    if (output->file != NULL && output->file != stdout)
        fclose(output->file);
    if (output->temporary != NULL)
        unlink(output->temporary);
    g_free(output->temporary);
    g_free(output->target);
    g_free(output->path);
    g_free(output);
}
