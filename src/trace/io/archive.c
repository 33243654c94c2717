/* zstd, xz and bzip2, by libarchive's raw format. */
#include "src/trace/io/input.h"

#include <archive.h>

enum { PACKED_ROOM = 64 << 10 };

typedef struct {
    ScInput input;
    const char *name;
    struct archive *archive;
    bool empty;
    la_int64_t supplied;
    GError *error; /* from below, which libarchive cannot carry */
    char packed[PACKED_ROOM];
} Archive;

static la_ssize_t supply(struct archive *unused G_GNUC_UNUSED, void *data, const void **buffer)
{
    Archive *self = data;

    if (self->error != NULL)
        return -1;

    const gssize count = sc_input_read(self->input.below, self->packed, PACKED_ROOM, &self->error);
    self->supplied += MAX(count, 0);
    *buffer = self->packed;
    return count;
}

static gssize fail(Archive *self, const char *cause, GError **error)
{
    /* Such a file is sound, but libarchive has no way to raise zstd's limit. */
    if (self->error == NULL && cause != NULL && strstr(cause, "requires too much memory") != NULL)
        g_set_error(&self->error, SC_ERROR, SC_ERROR_LIMIT,
                    "its zstd window is over the limit of 128 MiB; pipe it through `zstd -dc "
                    "--long=31`");
    if (self->error == NULL)
        return sc_input_damaged(error, self->name, cause != NULL ? cause : "it ends too soon");
    g_propagate_error(error, g_steal_pointer(&self->error));
    return -1;
}

static bool start(Archive *self)
{
    struct archive_entry *entry;

    /* Anything short of ARCHIVE_OK from a filter means that it would run another program. */
    self->archive = archive_read_new();
    if (archive_read_support_filter_zstd(self->archive) != ARCHIVE_OK ||
        archive_read_support_filter_xz(self->archive) != ARCHIVE_OK ||
        archive_read_support_filter_bzip2(self->archive) != ARCHIVE_OK) {
        g_set_error(&self->error, SC_ERROR, SC_ERROR_INPUT,
                    "%s cannot be unpacked here; unpack the file first, or use gzip", self->name);
        return false;
    }
    if (archive_read_support_format_empty(self->archive) != ARCHIVE_OK ||
        archive_read_support_format_raw(self->archive) != ARCHIVE_OK ||
        archive_read_open(self->archive, self, NULL, supply, NULL) != ARCHIVE_OK)
        return false;

    const int result = archive_read_next_header(self->archive, &entry);
    self->empty = result == ARCHIVE_EOF;
    /* When no filter takes the data, the raw format would hand it back as it is. */
    return (result == ARCHIVE_OK || self->empty) && archive_filter_count(self->archive) > 1;
}

static gssize read_archive(ScInput *input, char *buffer, size_t room, GError **error)
{
    Archive *self = (Archive *)input;
    const void *rest;

    if (self->archive == NULL && !start(self))
        return fail(self, archive_error_string(self->archive), error);

    const gssize count = self->empty ? 0 : archive_read_data(self->archive, buffer, room);
    if (count < 0)
        return fail(self, archive_error_string(self->archive), error);
    /* The bzip2 filter takes a damaged start of a further stream for the end. */
    if (count == 0 && (supply(NULL, self, &rest) != 0 ||
                       archive_filter_bytes(self->archive, -1) != self->supplied))
        return fail(self, "other bytes follow its end", error);
    return count;
}

static void close_archive(ScInput *input)
{
    Archive *self = (Archive *)input;

    archive_read_free(self->archive);
    g_clear_error(&self->error);
}

ScInput *sc_archive_input_new(ScInput *below, const char *name)
{
    Archive *self = g_new0(Archive, 1);

    self->input = (ScInput){.read = read_archive, .close = close_archive, .below = below};
    self->name = name;
    return &self->input;
}
