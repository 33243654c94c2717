#include "src/trace/io/source.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PIPE_ROOM = 1 << 20 };

struct ScPipeStart {
    char *path; /* NULL while it is new */
    int fd;
    GString *bytes;
};

typedef struct {
    ScInput input;
    GString *copy; /* gets all that is read; or NULL */
    GCancellable *cancellable;
    uint64_t *bytes_read;
    int fd;
    int cancel_fd; /* -1 for a file on disk, which never keeps us waiting */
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

bool sc_source_is_pipe(const char *path)
{
    struct stat status;

    return (is_standard_input(path) ? fstat(STDIN_FILENO, &status) : stat(path, &status)) == 0 &&
           !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode);
}

bool sc_trace_can_reread(const char *const *paths)
{
    for (; *paths != NULL; paths++) {
        if (is_standard_input(*paths) || sc_source_is_pipe(*paths))
            return false;
    }
    return true;
}

bool sc_source_is_new(const char *path, GHashTable *seen)
{
    struct stat status;

    return is_standard_input(path) || stat(path, &status) != 0 ||
           g_hash_table_add(seen, g_strdup_printf("%ju %ju", (uintmax_t)status.st_dev,
                                                  (uintmax_t)status.st_ino));
}

ScPipeStart *sc_pipe_start_new(void)
{
    ScPipeStart *start = g_new(ScPipeStart, 1);

    *start = (ScPipeStart){.fd = -1, .bytes = g_string_new(NULL)};
    return start;
}

void sc_pipe_start_free(ScPipeStart *start)
{
    if (start->fd >= 0)
        close(start->fd);
    g_string_free(start->bytes, true);
    g_free(start->path);
    g_free(start);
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

static gssize read_source(ScInput *input, char *buffer, size_t room, GError **error)
{
    Source *source = (Source *)input;
    gssize count;

    do {
        wait_for_bytes(input, -1);
        if (g_cancellable_set_error_if_cancelled(source->cancellable, error))
            return -1;
        count = read(source->fd, buffer, room);
    } while (count < 0 && (errno == EINTR || errno == EAGAIN));
    if (count < 0) {
        fail(error, "read");
        return -1;
    }
    *source->bytes_read += (uint64_t)count;
    if (source->copy != NULL)
        g_string_append_len(source->copy, buffer, count);
    return count;
}

static void close_source(ScInput *input)
{
    Source *source = (Source *)input;

    if (source->fd >= 0)
        close(source->fd);
    if (source->cancel_fd >= 0)
        g_cancellable_release_fd(source->cancellable);
}

static int duplicate(int fd)
{
    return fcntl(fd, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
}

static bool open_descriptor(Source *source, const char *path, ScPipeStart *start, GError **error)
{
    struct stat status;

    if (start != NULL && start->fd >= 0 && g_str_equal(start->path, path)) {
        source->fd = g_steal_fd(&start->fd);
        sc_input_add_ready(&source->input, sc_string_span(start->bytes));
    }
    /* Without O_NONBLOCK, opening a named pipe waits for a writer and cannot be cancelled. */
    if (source->fd < 0)
        source->fd = is_standard_input(path)
                         ? duplicate(STDIN_FILENO)
                         : open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC | O_NOCTTY);
    if (source->fd < 0 || fstat(source->fd, &status) != 0)
        return fail(error, "open");
    if (start != NULL && start->path == NULL) {
        start->path = g_strdup(path);
        start->fd = duplicate(source->fd);
        source->copy = start->bytes;
    }
    source->input.ended = source->input.is_folder = S_ISDIR(status.st_mode);
    if (!S_ISREG(status.st_mode))
        source->cancel_fd = g_cancellable_get_fd(source->cancellable);
#ifdef F_SETPIPE_SZ
    if (S_ISFIFO(status.st_mode))
        fcntl(source->fd, F_SETPIPE_SZ, PIPE_ROOM);
#endif
    return true;
}

static bool open_built_in(ScInput *input, const char *path, GError **error)
{
    g_autoptr(GBytes) data = g_resources_lookup_data(resource_path(path), 0, error);

    if (data != NULL)
        sc_input_add_ready(input, (ScSpan){g_bytes_get_data(data, NULL), g_bytes_get_size(data)});
    input->ended = true;
    return data != NULL;
}

ScInput *sc_source_open_with(const char *path, ScPipeStart *start, GCancellable *cancellable,
                             uint64_t *bytes_read, GError **error)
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
    if (resource_path(path) != NULL ? !open_built_in(input, path, error)
                                    : !open_descriptor(source, path, start, error))
        return NULL;
    *bytes_read += sc_input_count_ready(input);
    return g_steal_pointer(&input);
}

ScInput *sc_source_open(const char *path, GCancellable *cancellable, uint64_t *bytes_read,
                        GError **error)
{
    return sc_source_open_with(path, NULL, cancellable, bytes_read, error);
}
