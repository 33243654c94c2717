#include "filter/storage.h"

#include "filter/draft.h"
#include "filter/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PIPE_LIMIT = 1 << 30, CHUNK = 1 << 16 };

bool sc_storage_fail(const char *path, GError **error)
{
    return SC_FAIL(error, SC_ERROR_IO, "%s: %s", path, g_strerror(errno));
}

static const char *name_of(const char *path)
{
    return path != NULL ? path : "standard input";
}

static GBytes *read_mapped(int descriptor, const char *name, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(GMappedFile) mapped = g_mapped_file_new_from_fd(descriptor, false, &cause);

    if (mapped == NULL) {
        g_set_error(error, SC_ERROR, SC_ERROR_IO, "%s: %s", name, cause->message);
        return NULL;
    }
    return g_mapped_file_get_bytes(mapped);
}

ssize_t sc_storage_read_some(int descriptor, void *buffer, size_t room)
{
    ssize_t got;

    do
        got = read(descriptor, buffer, room);
    while (got < 0 && errno == EINTR);
    return got;
}

static GBytes *read_stream(int descriptor, const char *name, GError **error)
{
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    uint8_t chunk[CHUNK];

    for (ssize_t got; (got = sc_storage_read_some(descriptor, chunk, CHUNK)) != 0;) {
        if (got < 0) {
            sc_storage_fail(name, error);
            return NULL;
        }
        if (bytes->len + got > PIPE_LIMIT) {
            g_set_error(error, SC_ERROR, SC_ERROR_LIMIT,
                        "%s: longer than the limit of 1 GiB for a pipe; save it as a file", name);
            return NULL;
        }
        g_byte_array_append(bytes, chunk, (guint)got);
    }
    return g_byte_array_free_to_bytes(g_steal_pointer(&bytes));
}

GBytes *sc_storage_read(const char *path, GError **error)
{
    const int descriptor = path != NULL ? open(path, O_RDONLY | O_CLOEXEC) : dup(STDIN_FILENO);
    struct stat status;

    if (descriptor < 0) {
        sc_storage_fail(name_of(path), error);
        return NULL;
    }

    const bool regular = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
    GBytes *bytes = NULL;

    if (!regular)
        bytes = read_stream(descriptor, name_of(path), error);
    else if (sc_memory_check((uint64_t)status.st_size, name_of(path), error))
        bytes = read_mapped(descriptor, name_of(path), error);
    close(descriptor);
    return bytes;
}

void *sc_storage_load(const ScCodec *codec, const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = sc_storage_read(path, error);
    if (bytes == NULL)
        return NULL;

    void *object = codec->parse(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
    if (object == NULL)
        g_prefix_error(error, "%s: ", name_of(path));
    return object;
}

bool sc_storage_save(const ScCodec *codec, const void *object, const char *path, GError **error)
{
    g_autoptr(ScFileDraft) draft = sc_file_draft_open(path, error);

    if (draft == NULL)
        return false;
    codec->write(object, sc_file_draft_stream(draft));
    return sc_file_draft_commit(draft, error);
}
