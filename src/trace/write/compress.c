#include "src/trace/write/compress.h"

#include "src/trace/text/words.h"

#include <archive.h>
#include <archive_entry.h>

static const struct {
    const char *suffix;
    int (*add_filter)(struct archive *archive);
    const char *options;
} packers[] = {
    {".gz", archive_write_add_filter_gzip, "!timestamp"}, /* the same bytes on every run */
    {".zst", archive_write_add_filter_zstd, ""},
    {".xz", archive_write_add_filter_xz, ""},
    {".bz2", archive_write_add_filter_bzip2, ""},
};

static size_t find_packer(const char *path)
{
    const char *suffix = strrchr(path, '.');
    size_t index = 0;

    while (index < G_N_ELEMENTS(packers) &&
           (suffix == NULL || !sc_span_is(sc_span(suffix), packers[index].suffix)))
        index++;
    return index;
}

size_t sc_compress_suffix_length(const char *path)
{
    const size_t index = find_packer(path);

    return index < G_N_ELEMENTS(packers) ? strlen(packers[index].suffix) : 0;
}

/* A failure stays on @file, where its owner looks for it. */
static la_ssize_t write_packed(struct archive *unused G_GNUC_UNUSED, void *file, const void *bytes,
                               size_t length)
{
    fwrite(bytes, 1, length, file);
    return (la_ssize_t)length;
}

static ssize_t write_plain(void *archive, const char *bytes, size_t length)
{
    const la_ssize_t written = archive_write_data(archive, bytes, length);

    return MAX(written, 0);
}

static int finish(void *archive)
{
    const int result = archive_write_close(archive);

    archive_write_free(archive);
    return result == ARCHIVE_OK ? 0 : EOF;
}

FILE *sc_compress_open(FILE *file, const char *path)
{
    const size_t index = find_packer(path);
    struct archive *archive = archive_write_new();
    struct archive_entry *entry = archive_entry_new();
    FILE *stream = NULL;

    archive_entry_set_filetype(entry, AE_IFREG);
    if (packers[index].add_filter(archive) == ARCHIVE_OK &&
        archive_write_set_options(archive, packers[index].options) == ARCHIVE_OK &&
        archive_write_set_format_raw(archive) == ARCHIVE_OK &&
        archive_write_set_bytes_in_last_block(archive, 1) == ARCHIVE_OK &&
        archive_write_open(archive, file, NULL, write_packed, NULL) == ARCHIVE_OK &&
        archive_write_header(archive, entry) == ARCHIVE_OK)
        stream = fopencookie(archive, "w",
                             (cookie_io_functions_t){.write = write_plain, .close = finish});
    archive_entry_free(entry);
    if (stream == NULL)
        archive_write_free(archive);
    return stream;
}
