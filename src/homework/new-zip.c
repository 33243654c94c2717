#include "src/homework/new-zip.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>

struct ScNewZip {
    struct archive *archive;
    locale_t utf8; /* libarchive takes names in the locale's character set */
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
    g_clear_pointer(&zip->utf8, freelocale);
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
