#include "src/homework/inbox.h"

#include "filter/error.h"
#include "src/homework/document.h"
#include "src/homework/packed.h"
#include "src/homework/upload.h"
#include "src/trace/io/members.h"
#include "src/util/slurp.h"

#include <errno.h>
#include <unistd.h>

/* A small zip can unpack to any size, and can hold more zips. */
enum { MAX_FILES = 100000, MAX_ZIP_DEPTH = 3 };
#define MAX_UNPACKED ((uint64_t)4 << 30)

#define RECEIPT_FIELD "Submission Field:"
#define LITTER "(^|/)(__MACOSX/|\\._[^/]*$|~\\$[^/]*$|\\.DS_Store$|Thumbs\\.db$|desktop\\.ini$)"

typedef struct {
    void (*take)(const ScHandedIn *file, void *data);
    void *data;
    size_t tail; /* where it starts in every path */
    GRegex *litter;
    uint32_t files;
    uint64_t unpacked;
} Inbox;

static bool is_over_limit(const Inbox *inbox)
{
    return inbox->files > MAX_FILES || inbox->unpacked > MAX_UNPACKED;
}

static bool is_litter(Inbox *inbox, const char *path)
{
    inbox->files++;
    return g_regex_match(inbox->litter, path, 0, NULL);
}

static void refuse(const Inbox *inbox, const char *path, const char *problem)
{
    inbox->take(&(ScHandedIn){path, path + inbox->tail, NULL, "", problem}, inbox->data);
}

/* Blackboard's receipt is no answer, but it holds any text that was typed in place of a file. */
static ScSpan find_typed_text(const char *receipt)
{
    const char *start = strstr(receipt, RECEIPT_FIELD);
    const char *end = start != NULL ? strstr(start, "\nComments:") : NULL;

    if (end == NULL)
        return (ScSpan){0};
    start += strlen(RECEIPT_FIELD);
    start += strspn(start, " \t\r\n");
    return start < end && !g_str_has_prefix(start, "There is no ") ? sc_span_between(start, end)
                                                                   : (ScSpan){0};
}

static void read_document(const Inbox *inbox, const char *path, const GString *whole)
{
    g_autoptr(ScUpload) upload = sc_upload_parse(path + inbox->tail);
    const ScSpan bytes =
        upload->is_receipt ? find_typed_text(whole->str) : (ScSpan){whole->str, whole->len};
    if (bytes.bytes == NULL)
        return;

    g_autofree char *digest =
        g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)bytes.bytes, bytes.length);
    g_autoptr(GError) problem = NULL;
    g_autoptr(GString) text = sc_document_text(bytes, &problem);

    inbox->take(&(ScHandedIn){path, path + inbox->tail, text, digest,
                              text == NULL ? problem->message : NULL},
                inbox->data);
}

static bool read_zip(Inbox *inbox, const char *path, ScSpan bytes, int depth, GError **error);

static void read_member(Inbox *inbox, ScMembers *zip, const char *path, int depth)
{
    g_autoptr(GError) problem = NULL;
    g_autoptr(GString) bytes = sc_members_slurp(zip, SC_MAX_DOCUMENT_SIZE, &problem);

    inbox->unpacked += bytes != NULL ? bytes->len : 0;
    if (bytes != NULL && sc_packed_is_named(path) && depth < MAX_ZIP_DEPTH &&
        bytes->len <= SC_MAX_DOCUMENT_SIZE)
        read_zip(inbox, path, (ScSpan){bytes->str, bytes->len}, depth + 1, &problem);
    else if (bytes != NULL)
        read_document(inbox, path, bytes);
    if (problem != NULL)
        refuse(inbox, path, problem->message);
}

/* At a @depth of 1 it is the file at @path. One inside that is in @bytes. */
static bool read_zip(Inbox *inbox, const char *path, ScSpan bytes, int depth, GError **error)
{
    g_autoptr(ScMembers) zip = sc_members_open_zip(depth == 1 ? path : NULL, bytes, error);
    const uint32_t before = inbox->files;
    const char *name = NULL;

    while (zip != NULL && sc_members_next(zip, &name, error)) {
        if (name == NULL && inbox->files == before)
            refuse(inbox, path, "there is no file in it; hand in the answers themselves");
        if (name == NULL || is_over_limit(inbox))
            return true;

        g_autofree char *member = g_strconcat(path, "/", name, NULL);

        if (!g_str_has_suffix(name, "/") && !is_litter(inbox, member))
            read_member(inbox, zip, member, depth);
    }
    return false;
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static bool read_path(Inbox *inbox, const char *path, GError **error);

static bool read_folder(Inbox *inbox, const char *path, GError **error)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) folder = g_dir_open(path, 0, error);

    if (folder == NULL)
        return false;
    for (const char *name; (name = g_dir_read_name(folder)) != NULL;)
        g_ptr_array_add(paths, g_build_filename(path, name, NULL));
    g_ptr_array_sort(paths, compare_paths);

    for (guint i = 0; i < paths->len && !is_over_limit(inbox); i++) {
        const char *inner = paths->pdata[i];
        g_autoptr(GError) problem = NULL;

        if (is_litter(inbox, inner))
            continue;

        /* A pipe would never end, and a link to a folder may lead in a circle. */
        if (!g_file_test(inner, G_FILE_TEST_IS_REGULAR) &&
            (!g_file_test(inner, G_FILE_TEST_IS_DIR) || g_file_test(inner, G_FILE_TEST_IS_SYMLINK)))
            refuse(inbox, inner, "not an ordinary file or folder; copy that here instead");
        else if (!read_path(inbox, inner, &problem))
            refuse(inbox, inner, problem->message);
    }
    return true;
}

static bool read_path(Inbox *inbox, const char *path, GError **error)
{
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        return read_folder(inbox, path, error);
    if (access(path, R_OK) != 0)
        return SC_FAIL(error, SC_ERROR_IO, "%s", g_strerror(errno));
    if (sc_packed_is_named(path))
        return read_zip(inbox, path, (ScSpan){0}, 1, error);

    g_autoptr(GString) bytes = sc_slurp(path, SC_MAX_DOCUMENT_SIZE, error);

    if (bytes != NULL)
        read_document(inbox, path, bytes);
    return bytes != NULL;
}

/* Folders far above a file say nothing of whose it is. Only the last one that @path names counts.
 */
static size_t find_tail(const char *path)
{
    size_t at = strlen(path);

    for (int names = g_file_test(path, G_FILE_TEST_IS_DIR) ? 1 : 2; names > 0; names--) {
        while (at > 0 && path[at - 1] == '/')
            at--;
        while (at > 0 && path[at - 1] != '/')
            at--;
    }
    return at;
}

bool sc_inbox_read(const char *path, void (*take)(const ScHandedIn *file, void *data), void *data,
                   GError **error)
{
    g_autoptr(GRegex) litter = g_regex_new(LITTER, G_REGEX_RAW, 0, NULL);
    Inbox inbox = {.take = take, .data = data, .tail = find_tail(path), .litter = litter};
    const bool read = read_path(&inbox, path, error);

    if (read && !is_over_limit(&inbox))
        return true;
    if (read)
        g_set_error(error, SC_ERROR, SC_ERROR_LIMIT,
                    "over the limit of 100,000 files, or of 4 GiB unpacked");
    g_prefix_error(error, "%s: ", path);
    return false;
}
