#include "src/trace/io/members.h"

#include <archive.h>
#include <archive_entry.h>

struct ScMembers {
    struct archive *archive;
    ScSupply supply;
    void *data;
    GError *error; /* from the supply, which libarchive cannot carry */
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
    else
        g_set_error(error, SC_ERROR, SC_ERROR_INPUT,
                    "cannot unpack it (%s); it may be truncated or corrupt; if it is a "
                    "spreadsheet, save it as CSV",
                    cause != NULL ? cause : "it ends too soon");
    return false;
}

ScMembers *sc_members_open(ScSupply supply, void *data, GError **error)
{
    g_autoptr(ScMembers) members = g_new(ScMembers, 1);

    *members = (ScMembers){.archive = archive_read_new(), .supply = supply, .data = data};
    archive_read_support_format_tar(members->archive);
    archive_read_support_format_zip_streamable(members->archive);
    if (archive_read_open(members->archive, members, NULL, pass_on, NULL) == ARCHIVE_OK)
        return g_steal_pointer(&members);
    fail(members, error);
    return NULL;
}

void sc_members_free(ScMembers *members)
{
    archive_read_free(members->archive);
    g_clear_error(&members->error);
    g_free(members);
}

bool sc_members_next(ScMembers *members, const char **name, GError **error)
{
    struct archive_entry *entry;
    int result;

    /* The one warning is of a name that the locale cannot spell. */
    while ((result = archive_read_next_header(members->archive, &entry)) == ARCHIVE_OK ||
           result == ARCHIVE_WARN) {
        *name = archive_entry_pathname(entry) != NULL ? archive_entry_pathname(entry) : "?";
        if (archive_entry_filetype(entry) == AE_IFDIR ||
            (archive_entry_filetype(entry) == AE_IFREG && archive_entry_hardlink(entry) == NULL))
            return true;
    }
    *name = NULL;
    if (result != ARCHIVE_EOF)
        return fail(members, error);

    /* A compressed tar's checksum comes after its end. */
    const void *rest;
    while (pass_on(NULL, members, &rest) > 0)
        continue;
    return members->error == NULL || fail(members, error);
}

gssize sc_members_read(ScMembers *members, char *buffer, size_t room, GError **error)
{
    const gssize count = archive_read_data(members->archive, buffer, room);

    return count >= 0 || fail(members, error) ? count : -1;
}
