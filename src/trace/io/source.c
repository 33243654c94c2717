#include "src/trace/io/source.h"

#include "src/trace/reader.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PIPE_ROOM = 1 << 20 };

typedef struct {
    ScInput input;
    GCancellable *cancellable;
    uint64_t *bytes_read;
    int fd;
    int cancel_fd; /* -1 for a file on disk, which never keeps us waiting */
    GInputStream *built_in;
} Source;

static bool is_standard_input(const char *path)
{
    return strcmp(path, "-") == 0;
}

/* NULL unless @path names built-in data. */
static const char *resource_path(const char *path)
{
    const bool built_in = strncmp(path, SC_BUILT_IN, strlen(SC_BUILT_IN)) == 0;

    return built_in ? path + strlen("resource://") : NULL;
}

const char *sc_source_name(const char *path)
{
    if (resource_path(path) != NULL)
        return path + strlen(SC_BUILT_IN);
    return is_standard_input(path) ? "standard input" : path;
}

static bool fail(GError **error, const char *action)
{
    g_set_error(error, SC_ERROR, SC_ERROR_IO, "cannot %s: %s", action, g_strerror(errno));
    return false;
}

bool sc_source_check(const char *path, uint64_t *size, GError **error)
{
    struct stat status;

    if (resource_path(path) != NULL) {
        gsize length = 0;
        const bool found = g_resources_get_info(resource_path(path), 0, &length, NULL, error);

        *size = length;
        return found;
    }
    if (is_standard_input(path) ? fstat(STDIN_FILENO, &status) != 0
                                : stat(path, &status) != 0 || access(path, R_OK) != 0)
        return fail(error, "open");
    *size = S_ISREG(status.st_mode) ? (uint64_t)status.st_size : 0;
    return true;
}

static bool wait_for_bytes(ScInput *input, int milliseconds)
{
    const Source *source = (Source *)input;
    struct pollfd watched[] = {{.fd = source->fd, .events = POLLIN},
                               {.fd = source->cancel_fd, .events = POLLIN}};
    int ready;

    if (source->cancel_fd < 0)
        return true;
    do
        ready = poll(watched, G_N_ELEMENTS(watched), milliseconds);
    while (ready < 0 && errno == EINTR);
    return ready != 0;
}

static gssize read_descriptor(Source *source, char *buffer, size_t room, GError **error)
{
    for (;;) {
        wait_for_bytes(&source->input, -1);
        if (g_cancellable_set_error_if_cancelled(source->cancellable, error))
            return -1;

        const gssize count = read(source->fd, buffer, room);
        if (count >= 0)
            return count;
        if (errno != EINTR && errno != EAGAIN) {
            fail(error, "read");
            return -1;
        }
    }
}

static gssize read_source(ScInput *input, char *buffer, size_t room, GError **error)
{
    Source *source = (Source *)input;
    const gssize count =
        source->built_in != NULL
            ? g_input_stream_read(source->built_in, buffer, room, source->cancellable, error)
            : read_descriptor(source, buffer, room, error);

    *source->bytes_read += (uint64_t)MAX(count, 0);
    return count;
}

static void close_source(ScInput *input)
{
    Source *source = (Source *)input;

    if (source->fd >= 0)
        close(source->fd);
    if (source->cancel_fd >= 0)
        g_cancellable_release_fd(source->cancellable);
    g_clear_object(&source->built_in);
}

static bool open_descriptor(Source *source, const char *path, GError **error)
{
    struct stat status;

    /* Without O_NONBLOCK, opening a named pipe waits for a writer and cannot be cancelled. */
    source->fd = is_standard_input(path) ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1)
                                         : open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC | O_NOCTTY);
    if (source->fd < 0 || fstat(source->fd, &status) != 0)
        return fail(error, "open");
    source->input.ended = source->input.is_folder = S_ISDIR(status.st_mode);
    if (!S_ISREG(status.st_mode))
        source->cancel_fd = g_cancellable_get_fd(source->cancellable);
#ifdef F_SETPIPE_SZ
    if (S_ISFIFO(status.st_mode))
        fcntl(source->fd, F_SETPIPE_SZ, PIPE_ROOM);
#endif
    return true;
}

ScInput *sc_source_open(const char *path, GCancellable *cancellable, uint64_t *bytes_read,
                        GError **error)
{
    Source *source = g_new(Source, 1);
    g_autoptr(ScInput) input = &source->input;

    *source = (Source){
        .input = {.read = read_source, .close = close_source, .wait = wait_for_bytes},
        .cancellable = cancellable,
        .fd = -1,
        .cancel_fd = -1,
    };
    source->bytes_read = bytes_read;
    if (resource_path(path) == NULL)
        return open_descriptor(source, path, error) ? g_steal_pointer(&input) : NULL;
    source->built_in = g_resources_open_stream(resource_path(path), 0, error);
    return source->built_in != NULL ? g_steal_pointer(&input) : NULL;
}
