#include "src/trace/write/compress.h"

#include "src/trace/text/words.h"

#include <archive.h>
#include <archive_entry.h>
#include <zstd.h>

struct ScCompressor {
    FILE *file;
    FILE *plain; /* writes to `bytes` */
    char *bytes;
    size_t length;
    struct archive *archive; /* one of these two does the work */
    ZSTD_CCtx *zstd;
    bool failed;
};

static const struct {
    const char *suffix;
    int (*add_filter)(struct archive *archive);
    const char *options;
} packers[] = {
    {".gz", archive_write_add_filter_gzip, "!timestamp"}, /* the same bytes on every run */
    {".zst", NULL, NULL}, /* by libzstd itself, as libarchive 3.6 leaves out the checksum */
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

static la_ssize_t write_packed(struct archive *unused G_GNUC_UNUSED, void *file, const void *bytes,
                               size_t length)
{
    fwrite(bytes, 1, length, file);
    return (la_ssize_t)length;
}

static bool start_archive(ScCompressor *compressor, size_t packer)
{
    struct archive *archive = compressor->archive = archive_write_new();
    struct archive_entry *entry = archive_entry_new();

    archive_entry_set_filetype(entry, AE_IFREG);

    const bool started =
        packers[packer].add_filter(archive) == ARCHIVE_OK &&
        archive_write_set_options(archive, packers[packer].options) == ARCHIVE_OK &&
        archive_write_set_format_raw(archive) == ARCHIVE_OK &&
        archive_write_set_bytes_in_last_block(archive, 1) == ARCHIVE_OK &&
        archive_write_open(archive, compressor->file, NULL, write_packed, NULL) == ARCHIVE_OK &&
        archive_write_header(archive, entry) == ARCHIVE_OK;
    archive_entry_free(entry);
    return started;
}

static bool start_zstd(ScCompressor *compressor)
{
    compressor->zstd = ZSTD_createCCtx();
    return compressor->zstd != NULL &&
           !ZSTD_isError(ZSTD_CCtx_setParameter(compressor->zstd, ZSTD_c_checksumFlag, true));
}

static bool write_zstd(ScCompressor *compressor, size_t length, ZSTD_EndDirective step)
{
    ZSTD_inBuffer in = {.src = compressor->bytes, .size = length};
    char packed[1 << 16];
    size_t pending = 0;

    do {
        ZSTD_outBuffer out = {.dst = packed, .size = sizeof packed};

        pending = ZSTD_compressStream2(compressor->zstd, &out, &in, step);
        if (ZSTD_isError(pending))
            return false;
        fwrite(packed, 1, out.pos, compressor->file);
    } while (step == ZSTD_e_end ? pending > 0 : in.pos < in.size);
    return true;
}

ScCompressor *sc_compressor_new(FILE *file, const char *path)
{
    const size_t packer = find_packer(path);
    g_autoptr(ScCompressor) compressor = g_new0(ScCompressor, 1);

    compressor->file = file;
    compressor->plain = open_memstream(&compressor->bytes, &compressor->length);

    const bool started = packers[packer].add_filter != NULL ? start_archive(compressor, packer)
                                                            : start_zstd(compressor);
    return started && compressor->plain != NULL ? g_steal_pointer(&compressor) : NULL;
}

void sc_compressor_free(ScCompressor *compressor)
{
    if (compressor->plain != NULL)
        fclose(compressor->plain);
    free(compressor->bytes);
    archive_write_free(compressor->archive);
    ZSTD_freeCCtx(compressor->zstd);
    g_free(compressor);
}

FILE *sc_compressor_stream(const ScCompressor *compressor)
{
    return compressor->plain;
}

void sc_compressor_flush(ScCompressor *compressor)
{
    /* In some C libraries `length` does not shrink with a rewind. */
    const size_t length = (size_t)ftello(compressor->plain);

    if (fflush(compressor->plain) != 0 || ferror(compressor->plain))
        compressor->failed = true;
    else if (compressor->zstd != NULL)
        compressor->failed |= !write_zstd(compressor, length, ZSTD_e_continue);
    else
        compressor->failed |=
            archive_write_data(compressor->archive, compressor->bytes, length) < 0;
    rewind(compressor->plain);
}

bool sc_compressor_finish(ScCompressor *compressor)
{
    sc_compressor_flush(compressor);
    return !compressor->failed &&
           (compressor->zstd != NULL ? write_zstd(compressor, 0, ZSTD_e_end)
                                     : archive_write_close(compressor->archive) == ARCHIVE_OK);
}
