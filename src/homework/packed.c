#include "src/homework/packed.h"

#include "filter/draft.h"
#include "filter/error.h"
#include "src/homework/new-zip.h"
#include "src/trace/io/members.h"

#include <errno.h>
#include <unistd.h>

enum { MAX_FILES = 100000, MAX_BYTES = 1 << 30 };

/* A path that would lead out of the folder, or very far into it. */
#define UNSAFE_PATH "^/|(^|/)\\.\\.(/|$)|(/[^/]*){8}"

bool sc_packed_is_named(const char *path)
{
    return g_regex_match_simple("\\.zip$", path, G_REGEX_CASELESS | G_REGEX_RAW, 0) &&
           !g_file_test(path, G_FILE_TEST_IS_DIR);
}

static bool unpack_member(ScMembers *zip, const char *path, size_t *room, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GString) bytes = sc_members_slurp(zip, *room, error);

    if (bytes == NULL)
        return false;
    if (bytes->len + MAX_BYTES / MAX_FILES > *room)
        return SC_FAIL(error, SC_ERROR_LIMIT, "over the limit of 1 GiB unpacked");
    *room -= MAX(bytes->len, MAX_BYTES / MAX_FILES);
    if (g_mkdir_with_parents(folder, 0700) != 0)
        return sc_fail_to_write(folder, error);
    return g_file_set_contents_full(path, bytes->str, (gssize)bytes->len, G_FILE_SET_CONTENTS_NONE,
                                    0600, error);
}

/* Whoever zips a folder by hand has its name at the start of every path. */
static char *unpack(const char *path, const char *scratch, const char *landmark, GError **error)
{
    g_autoptr(ScMembers) zip = sc_members_open_zip(path, (ScSpan){0}, error);
    g_autofree char *root = NULL;
    size_t room = MAX_BYTES;
    const char *name = NULL;

    while (zip != NULL && sc_members_next(zip, &name, error)) {
        if (name == NULL && root == NULL)
            g_set_error(error, SC_ERROR, SC_ERROR_INPUT,
                        "there is no %s in it; name the zip that `homework set` made", landmark);
        if (name == NULL)
            return g_steal_pointer(&root);
        if (g_str_has_suffix(name, "/") || g_regex_match_simple(UNSAFE_PATH, name, G_REGEX_RAW, 0))
            continue;

        g_autofree char *target = g_build_filename(scratch, name, NULL);
        g_autofree char *base = g_path_get_basename(name);

        if (!unpack_member(zip, target, &room, error))
            return NULL;
        if (root == NULL && g_str_equal(base, landmark))
            root = g_path_get_dirname(target);
    }
    return NULL;
}

char *sc_packed_open(const char *path, const char *scratch, const char *landmark, GError **error)
{
    char *root = NULL;

    if (access(path, R_OK) != 0)
        g_set_error_literal(error, SC_ERROR, SC_ERROR_IO, g_strerror(errno));
    else
        root = unpack(path, scratch, landmark, error);
    if (root == NULL)
        g_prefix_error(error, "%s: ", path);
    return root;
}

/* @top and all that is in it, each folder before its contents. */
static GPtrArray *list_paths(const char *top)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);

    g_ptr_array_add(paths, g_strdup(top));
    for (guint i = 0; i < paths->len; i++) {
        g_autoptr(GDir) folder = g_dir_open(paths->pdata[i], 0, NULL);

        for (const char *name; folder != NULL && (name = g_dir_read_name(folder)) != NULL;)
            g_ptr_array_add(paths, g_build_filename(paths->pdata[i], name, NULL));
    }
    return paths;
}

bool sc_packed_save(const char *path, const char *scratch, GError **error)
{
    g_autoptr(GPtrArray) paths = list_paths(scratch);
    g_autoptr(ScNewZip) zip = sc_new_zip();

    for (guint i = 0; i < paths->len; i++) {
        const char *file = paths->pdata[i];

        if (g_file_test(file, G_FILE_TEST_IS_REGULAR) &&
            !sc_new_zip_add_file(zip, file + strlen(scratch) + 1, file, error))
            return false;
    }

    const ScSpan bytes = sc_new_zip_finish(zip);

    return g_file_set_contents_full(path, bytes.bytes, (gssize)bytes.length,
                                    G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                                    0600, error);
}

void sc_packed_remove(const char *scratch)
{
    g_autoptr(GPtrArray) paths = list_paths(scratch);

    for (guint i = paths->len; i-- > 0;) {
        if (unlink(paths->pdata[i]) != 0)
            rmdir(paths->pdata[i]);
    }
}
