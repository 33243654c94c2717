#include "src/homework/zip.h"

#include "filter/error.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>

enum { BLOCK = 64 << 10 };

struct ScZip {
    struct archive *archive;
    bool is_open;

    /* libarchive gives names in the locale's character set, and loses those that do not fit. */
    locale_t utf8;
};

bool sc_zip_is_named(const char *path)
{
    const char *extension = strrchr(path, '.');

    return extension != NULL && g_ascii_strcasecmp(extension, ".zip") == 0;
}

/* A zip can be read from its start, or by the index at its end. */
static struct archive *new_reader(const char *path, ScSpan bytes, bool by_index, bool *is_open)
{
    struct archive *archive = archive_read_new();

    if (by_index)
        archive_read_support_format_zip_seekable(archive);
    else
        archive_read_support_format_zip_streamable(archive);
    *is_open =
        (path != NULL ? archive_read_open_filename(archive, path, BLOCK)
                      : archive_read_open_memory(archive, bytes.bytes, bytes.length)) == ARCHIVE_OK;
    return archive;
}

static char *first_name(const char *path, ScSpan bytes, bool by_index)
{
    bool is_open = false;
    struct archive *archive = new_reader(path, bytes, by_index, &is_open);
    struct archive_entry *entry = NULL;
    char *name = is_open && archive_read_next_header(archive, &entry) == ARCHIVE_OK
                     ? g_strdup(archive_entry_pathname(entry))
                     : NULL;

    archive_read_free(archive);
    return name;
}

/* A download that was cut short has lost its index. The index of some .docx inside it may be found
 * instead, and then the two ways of reading disagree on what comes first. */
static ScZip *open_zip(const char *path, ScSpan bytes)
{
    ScZip *zip = g_new0(ScZip, 1);

    zip->utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);

    const locale_t before = uselocale(zip->utf8);
    g_autofree char *from_start = first_name(path, bytes, false);
    g_autofree char *from_index = first_name(path, bytes, true);

    uselocale(before);
    zip->archive = new_reader(path, bytes, true, &zip->is_open);
    zip->is_open &= from_start == NULL || g_strcmp0(from_start, from_index) == 0;
    return zip;
}

ScZip *sc_zip_open_file(const char *path)
{
    return open_zip(path, (ScSpan){0});
}

ScZip *sc_zip_open_bytes(ScSpan bytes)
{
    return open_zip(NULL, bytes);
}

void sc_zip_free(ScZip *zip)
{
    archive_read_free(zip->archive);
    if (zip->utf8 != NULL)
        freelocale(zip->utf8);
    g_free(zip);
}

static void *fail(const ScZip *zip, GError **error)
{
    const char *cause = zip->is_open ? archive_error_string(zip->archive) : NULL;

    g_set_error(error, SC_ERROR, SC_ERROR_INPUT, "damaged, locked or cut short (%s); get it again",
                cause != NULL ? cause : "not a whole zip file");
    return NULL;
}

const char *sc_zip_next(ScZip *zip, GError **error)
{
    const locale_t before = uselocale(zip->utf8);
    struct archive_entry *entry = NULL;
    const char *path = NULL;
    int result = zip->is_open ? ARCHIVE_OK : ARCHIVE_FATAL;

    while (path == NULL && (result == ARCHIVE_OK || result == ARCHIVE_WARN)) {
        result = archive_read_next_header(zip->archive, &entry);
        if ((result == ARCHIVE_OK || result == ARCHIVE_WARN) &&
            archive_entry_filetype(entry) != AE_IFDIR)
            path = archive_entry_pathname(entry) != NULL ? archive_entry_pathname(entry) : "?";
    }
    uselocale(before);
    return path != NULL || result == ARCHIVE_EOF ? path : fail(zip, error);
}

GString *sc_zip_read(ScZip *zip, size_t limit, GError **error)
{
    g_autoptr(GString) bytes = g_string_new(NULL);
    char block[BLOCK];

    while (bytes->len <= limit) {
        const la_ssize_t count = archive_read_data(zip->archive, block, sizeof block);

        if (count < 0)
            return fail(zip, error);
        if (count == 0)
            break;
        g_string_append_len(bytes, block, count);
    }
    return g_steal_pointer(&bytes);
}

struct ScNewZip {
    struct archive *archive;
    locale_t utf8;
    GString *bytes;
};

static la_ssize_t keep_bytes(struct archive *archive G_GNUC_UNUSED, void *kept, const void *bytes,
                             size_t length)
{
    g_string_append_len(kept, bytes, (gssize)length);
    return (la_ssize_t)length;
}

/* Writing to memory fails only for lack of that. */
static void insist(const ScNewZip *zip, la_ssize_t result)
{
    if (result < ARCHIVE_WARN)
        g_error("cannot make a zip: %s", archive_error_string(zip->archive));
}

ScNewZip *sc_new_zip(void)
{
    ScNewZip *zip = g_new(ScNewZip, 1);

    *zip = (ScNewZip){archive_write_new(), newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL),
                      g_string_new(NULL)};
    insist(zip, archive_write_set_format_zip(zip->archive));
    insist(zip, archive_write_set_bytes_in_last_block(zip->archive, 1));
    insist(zip, archive_write_open(zip->archive, zip->bytes, NULL, keep_bytes, NULL));
    return zip;
}

void sc_new_zip_free(ScNewZip *zip)
{
    archive_write_free(zip->archive);
    if (zip->utf8 != NULL)
        freelocale(zip->utf8);
    g_string_free(zip->bytes, TRUE);
    g_free(zip);
}

void sc_new_zip_add(ScNewZip *zip, const char *name, ScSpan bytes)
{
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    const locale_t before = uselocale(zip->utf8);
    struct archive_entry *entry = archive_entry_new();

    archive_entry_set_pathname(entry, valid);
    archive_entry_set_mode(entry, AE_IFREG | 0600);
    archive_entry_set_size(entry, (la_int64_t)bytes.length);
    insist(zip, archive_write_header(zip->archive, entry));
    if (bytes.length > 0)
        insist(zip, archive_write_data(zip->archive, bytes.bytes, bytes.length));
    archive_entry_free(entry);
    uselocale(before);
}

bool sc_new_zip_add_file(ScNewZip *zip, const char *name, const char *path, GError **error)
{
    g_autofree char *bytes = NULL;
    gsize length = 0;

    if (!g_file_get_contents(path, &bytes, &length, error))
        return false;
    sc_new_zip_add(zip, name, (ScSpan){bytes, length});
    return true;
}

ScSpan sc_new_zip_finish(ScNewZip *zip)
{
    insist(zip, archive_write_close(zip->archive));
    return (ScSpan){zip->bytes->str, zip->bytes->len};
}

void sc_new_zip_print(ScNewZip *zip, FILE *file)
{
    const ScSpan bytes = sc_new_zip_finish(zip);

    fwrite(bytes.bytes, 1, bytes.length, file);
}
