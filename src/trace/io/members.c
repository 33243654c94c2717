#include "src/trace/io/members.h"

#include "src/trace/detect.h"
#include "src/trace/io/source.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <glib/gstdio.h>
#include <unistd.h>

enum { MOST_MEMBERS = 1 << 20 };

typedef struct archive Archive;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Archive, archive_read_free)

typedef struct {
    char *path;
    off_t start, end; /* in the temporary file */
} Member;

struct ScMembers {
    GArray *list;
    int unpacked; /* the temporary file, or -1 for a folder */
    uint64_t bytes_read;
};

typedef struct {
    ScInput input;
    int fd;
    off_t next, end;
} Slice;

typedef struct {
    ScTraceFile *file;
    GError *error; /* from the file, which libarchive cannot carry */
} Supply;

static void clear_member(void *member)
{
    g_free(((Member *)member)->path);
}

static bool add(ScMembers *members, const ScTraceFile *file, Member member, GError **error)
{
    g_array_append_val(members->list, member);
    return members->list->len <= MOST_MEMBERS ||
           sc_file_fail(file, error, SC_ERROR_LIMIT,
                        "it holds more files than the limit of %d; name a part of it",
                        MOST_MEMBERS);
}

static bool list_folder(ScMembers *members, const ScTraceFile *file, const char *folder,
                        GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(GDir) entries = g_dir_open(folder, 0, &cause);
    const char *name;

    if (entries == NULL)
        return sc_file_fail(file, error, SC_ERROR_IO, "%s", cause->message);
    while ((name = g_dir_read_name(entries)) != NULL) {
        g_autofree char *path = g_build_filename(folder, name, NULL);

        if (name[0] == '.')
            continue;
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
            !add(members, file, (Member){.path = g_strdup(path)}, error))
            return false;
        /* A link to a folder could lead round in a circle. */
        if (g_file_test(path, G_FILE_TEST_IS_DIR) && !g_file_test(path, G_FILE_TEST_IS_SYMLINK) &&
            !list_folder(members, file, path, error))
            return false;
    }
    return true;
}

static la_ssize_t supply(Archive *unused G_GNUC_UNUSED, void *data, const void **buffer)
{
    Supply *self = data;
    ScSpan bytes;

    if (self->error != NULL || !sc_file_read_bytes(self->file, 1, &bytes, &self->error))
        return -1;
    *buffer = bytes.bytes;
    return (la_ssize_t)bytes.length;
}

static bool fail_to_unpack(Supply *self, Archive *archive, GError **error)
{
    const char *cause = archive_error_string(archive);

    if (self->error == NULL)
        return sc_file_fail(self->file, error, SC_ERROR_INPUT,
                            "cannot unpack it (%s); it may be truncated or corrupt, or TMPDIR may "
                            "be full; if it is a spreadsheet, save it as CSV",
                            cause != NULL ? cause : "it ends too soon");
    g_propagate_error(error, g_steal_pointer(&self->error));
    return false;
}

static bool is_hidden(const char *name)
{
    g_autofree char *last = g_path_get_basename(name);

    return last[0] == '.';
}

static bool unpack(ScMembers *members, ScTraceFile *file, GError **error)
{
    g_autoptr(Archive) archive = archive_read_new();
    Supply source = {.file = file};
    struct archive_entry *entry;
    int result;

    archive_read_support_format_tar(archive);
    archive_read_support_format_zip_streamable(archive);
    if (archive_read_open(archive, &source, NULL, supply, NULL) != ARCHIVE_OK)
        return fail_to_unpack(&source, archive, error);
    /* The one warning is of a name that the locale cannot spell. */
    while ((result = archive_read_next_header(archive, &entry)) == ARCHIVE_OK ||
           result == ARCHIVE_WARN) {
        const char *name = archive_entry_pathname(entry) ? archive_entry_pathname(entry) : "?";
        Member member = {.start = lseek(members->unpacked, 0, SEEK_END)};

        if (strcmp(name, "[Content_Types].xml") == 0 || strcmp(name, "mimetype") == 0)
            return sc_file_refuse_foreign(file, SC_SPREADSHEET, error);
        if (archive_entry_filetype(entry) != AE_IFREG || is_hidden(name))
            continue;
        if (archive_read_data_into_fd(archive, members->unpacked) != ARCHIVE_OK)
            return fail_to_unpack(&source, archive, error);
        member.end = lseek(members->unpacked, 0, SEEK_END);
        member.path = g_build_filename(sc_file_name(file), name, NULL);
        if (!add(members, file, member, error))
            return false;
    }
    if (result != ARCHIVE_EOF)
        return fail_to_unpack(&source, archive, error);

    /* A compressed tar's checksum comes after its end. */
    for (ScSpan rest = sc_span("-"); rest.length > 0;)
        if (!sc_file_read_bytes(file, 1, &rest, error))
            return false;
    return true;
}

static bool open_temporary_file(ScMembers *members, const ScTraceFile *file, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autofree char *path = NULL;

    members->unpacked = g_file_open_tmp("splaycache-XXXXXX", &path, &cause);
    if (members->unpacked < 0)
        return sc_file_fail(file, error, SC_ERROR_IO,
                            "cannot unpack it (%s); set TMPDIR to a folder with room",
                            cause->message);
    g_unlink(path);
    return true;
}

ScMembers *sc_members_new(ScTraceFile *file, GError **error)
{
    ScMembers *members = g_new(ScMembers, 1);

    *members = (ScMembers){.list = g_array_new(false, false, sizeof(Member)), .unpacked = -1};
    g_array_set_clear_func(members->list, clear_member);
    if (file->input->is_folder
            ? list_folder(members, file, file->path, error)
            : open_temporary_file(members, file, error) && unpack(members, file, error))
        return members;
    sc_members_free(members);
    return NULL;
}

void sc_members_free(ScMembers *members)
{
    if (members == NULL)
        return;
    if (members->unpacked >= 0)
        close(members->unpacked);
    g_array_unref(members->list);
    g_free(members);
}

size_t sc_members_count(const ScMembers *members)
{
    return members->list->len;
}

const char *sc_members_path(const ScMembers *members, size_t index)
{
    return g_array_index(members->list, Member, index).path;
}

static gssize read_slice(ScInput *input, char *buffer, size_t room, GError **error)
{
    Slice *slice = (Slice *)input;
    const gssize count =
        pread(slice->fd, buffer, MIN(room, (size_t)(slice->end - slice->next)), slice->next);

    if (count < 0)
        g_set_error(error, SC_ERROR, SC_ERROR_IO, "cannot read: %s", g_strerror(errno));
    slice->next += MAX(count, 0);
    return count;
}

ScInput *sc_members_open(ScMembers *members, size_t index, GError **error)
{
    const Member *member = &g_array_index(members->list, Member, index);

    if (members->unpacked < 0)
        return sc_source_open(member->path, NULL, &members->bytes_read, error);

    Slice *slice = g_new(Slice, 1);
    *slice = (Slice){.input = {.read = read_slice},
                     .fd = members->unpacked,
                     .next = member->start,
                     .end = member->end};
    return &slice->input;
}
