#include "src/trace/io/members.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>

enum { BLOCK = 64 << 10 };

#define DAMAGED_ZIP "damaged, locked or cut short (%s); get it again"
#define NOT_WHOLE "not a whole zip file"

struct ScMembers {
    struct archive *archive;
    ScSupply supply; /* NULL for a zip that is opened by its path or its bytes */
    void *data;
    GError *error; /* from the supply, which libarchive cannot carry */

    /* libarchive gives names in the locale's character set, and loses those that do not fit. */
    locale_t utf8;
};

static la_ssize_t pass_on(struct archive *unused G_GNUC_UNUSED, void *data, const void **buffer)
{
    ScMembers *members = data;
    ScSpan bytes;

    if (members->error != NULL || !members->supply(members->data, &bytes, &members->error))
        return -1;
    *buffer = bytes.bytes;
    return (la_ssize_t)bytes.length;
}

static bool fail(const ScMembers *members, GError **error)
{
    const char *cause = archive_error_string(members->archive);

    if (members->error != NULL)
        g_propagate_error(error, g_error_copy(members->error));
    else if (members->supply == NULL)
        g_set_error(error, SC_ERROR, SC_ERROR_INPUT, DAMAGED_ZIP,
                    cause != NULL ? cause : NOT_WHOLE);
    else
        g_set_error(error, SC_ERROR, SC_ERROR_INPUT,
                    "cannot unpack it (%s); it may be truncated or corrupt; if it is a "
                    "spreadsheet, save it as CSV",
                    cause != NULL ? cause : "it ends too soon");
    return false;
}

static ScMembers *new_members(ScSupply supply, void *data)
{
    ScMembers *members = g_new(ScMembers, 1);

    *members = (ScMembers){.archive = archive_read_new(),
                           .supply = supply,
                           .data = data,
                           .utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL)};
    return members;
}

ScMembers *sc_members_open(ScSupply supply, void *data, GError **error)
{
    g_autoptr(ScMembers) members = new_members(supply, data);

    archive_read_support_format_tar(members->archive);
    archive_read_support_format_zip_streamable(members->archive);
    if (archive_read_open(members->archive, members, NULL, pass_on, NULL) == ARCHIVE_OK)
        return g_steal_pointer(&members);
    fail(members, error);
    return NULL;
}

/* @support chooses the way to read it. NULL when that fails. */
static ScMembers *open_zip(const char *path, ScSpan bytes, int (*support)(struct archive *))
{
    g_autoptr(ScMembers) zip = new_members(NULL, NULL);

    support(zip->archive);

    const int result = path != NULL
                           ? archive_read_open_filename(zip->archive, path, BLOCK)
                           : archive_read_open_memory(zip->archive, bytes.bytes, bytes.length);
    return result == ARCHIVE_OK ? g_steal_pointer(&zip) : NULL;
}

static char *first_name(const char *path, ScSpan bytes, int (*support)(struct archive *))
{
    g_autoptr(ScMembers) zip = open_zip(path, bytes, support);
    const char *name = NULL;

    return zip != NULL && sc_members_next(zip, &name, NULL) ? g_strdup(name) : NULL;
}

/* A download that was cut short has lost its index. The index of some .docx inside it may be found
 * instead, and then the two ways of reading disagree on what comes first. */
ScMembers *sc_members_open_zip(const char *path, ScSpan bytes, GError **error)
{
    g_autofree char *by_start = first_name(path, bytes, archive_read_support_format_zip_streamable);
    g_autofree char *by_index = first_name(path, bytes, archive_read_support_format_zip_seekable);
    ScMembers *zip = by_start == NULL || g_strcmp0(by_start, by_index) == 0
                         ? open_zip(path, bytes, archive_read_support_format_zip_seekable)
                         : NULL;

    if (zip == NULL)
        g_set_error(error, SC_ERROR, SC_ERROR_INPUT, DAMAGED_ZIP, NOT_WHOLE);
    return zip;
}

void sc_members_free(ScMembers *members)
{
    archive_read_free(members->archive);
    g_clear_error(&members->error);
    g_clear_pointer(&members->utf8, freelocale);
    g_free(members);
}

bool sc_members_next(ScMembers *members, const char **name, GError **error)
{
    const locale_t before = uselocale(members->utf8);
    struct archive_entry *entry;
    int result = ARCHIVE_OK;

    /* The one warning is of a name that cannot be spelt in UTF-8. */
    *name = NULL;
    while (*name == NULL &&
           ((result = archive_read_next_header(members->archive, &entry)) == ARCHIVE_OK ||
            result == ARCHIVE_WARN)) {
        if (members->supply == NULL || archive_entry_filetype(entry) == AE_IFDIR ||
            (archive_entry_filetype(entry) == AE_IFREG && archive_entry_hardlink(entry) == NULL))
            *name = archive_entry_pathname(entry) != NULL ? archive_entry_pathname(entry) : "?";
    }
    uselocale(before);
    if (*name != NULL)
        return true;
    if (result != ARCHIVE_EOF)
        return fail(members, error);

    /* A compressed tar's checksum comes after its end. */
    const void *rest;
    while (members->supply != NULL && pass_on(NULL, members, &rest) > 0)
        continue;
    return members->error == NULL || fail(members, error);
}

gssize sc_members_read(ScMembers *members, char *buffer, size_t room, GError **error)
{
    const gssize count = archive_read_data(members->archive, buffer, room);

    return count >= 0 || fail(members, error) ? count : -1;
}

GString *sc_members_slurp(ScMembers *members, size_t limit, GError **error)
{
    g_autoptr(GString) bytes = g_string_new(NULL);
    char block[BLOCK];
    gssize count = 0;

    while (bytes->len <= limit && (count = sc_members_read(members, block, BLOCK, error)) > 0)
        g_string_append_len(bytes, block, count);
    return count >= 0 ? g_steal_pointer(&bytes) : NULL;
}
