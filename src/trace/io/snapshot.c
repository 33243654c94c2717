#include "src/trace/io/snapshot.h"

#include "src/trace/file.h"

#include <gio/gio.h>
#include <glib/gstdio.h>

enum { ATTEMPTS = 5, PAUSE_MICROSECONDS = 50000 };

/* Recent changes wait in the first; the second undoes a change that is half done. */
static const char *const companions[] = {"-wal", "-journal"};

bool sc_snapshot_fail(const ScTraceFile *file, sqlite3 *database, GError **error)
{
    return sc_file_fail(file, error, SC_ERROR_INPUT,
                        "cannot read the database (%s); if it is a copy, take a whole one with "
                        "the browser closed",
                        sqlite3_errmsg(database));
}

static bool fail_to_copy(const ScTraceFile *file, const GError *cause, GError **error)
{
    return sc_file_fail(file, error, SC_ERROR_IO,
                        "cannot make a working copy (%s); set TMPDIR to a folder with room",
                        cause->message);
}

static bool copy_stream(ScTraceFile *file, const char *copy, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(GFile) target = g_file_new_for_path(copy);
    g_autoptr(GFileOutputStream) out = g_file_create(target, G_FILE_CREATE_PRIVATE, NULL, &cause);
    ScSpan bytes;

    while (cause == NULL) {
        if (!sc_file_read_bytes(file, 1, &bytes, error))
            return false;
        if (bytes.length == 0)
            return true;
        g_output_stream_write_all(G_OUTPUT_STREAM(out), bytes.bytes, bytes.length, NULL, NULL,
                                  &cause);
    }
    return fail_to_copy(file, cause, error);
}

static bool copy_if_there(const char *from, const char *to, const char *suffix, GError **error)
{
    g_autofree char *source_path = g_strconcat(from, suffix, NULL);
    g_autofree char *target_path = g_strconcat(to, suffix, NULL);
    g_autoptr(GFile) source = g_file_new_for_path(source_path);
    g_autoptr(GFile) target = g_file_new_for_path(target_path);

    g_unlink(target_path);
    return !g_file_test(source_path, G_FILE_TEST_IS_REGULAR) ||
           g_file_copy(source, target, G_FILE_COPY_TARGET_DEFAULT_PERMS, NULL, NULL, NULL, error);
}

static bool is_unchanged(const char *path, const GStatBuf *before)
{
    GStatBuf now;

    return g_stat(path, &now) == 0 && now.st_size == before->st_size &&
           now.st_mtim.tv_sec == before->st_mtim.tv_sec &&
           now.st_mtim.tv_nsec == before->st_mtim.tv_nsec;
}

/* A log that grows during the copy is harmless, as SQLite reads it up to the last whole commit.
 * A database that changes is not. */
static bool copy_files(const ScTraceFile *file, const char *path, const char *copy, GError **error)
{
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        g_autoptr(GError) cause = NULL;
        GStatBuf before = {0};

        g_stat(path, &before);

        bool copied = copy_if_there(path, copy, "", &cause);
        for (size_t i = 0; copied && i < G_N_ELEMENTS(companions); i++)
            copied = copy_if_there(path, copy, companions[i], &cause);
        if (copied && is_unchanged(path, &before))
            return true;
        if (!copied && !g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
            return fail_to_copy(file, cause, error);
        g_usleep(PAUSE_MICROSECONDS);
    }
    return sc_file_fail(file, error, SC_ERROR_IO,
                        "the browser keeps changing it; try again, or close the browser");
}

static bool make_copy(ScTraceFile *file, const char *copy, GError **error)
{
    const bool is_packed = file->input->below != NULL;
    g_autofree char *path = strcmp(file->path, "-") == 0 ? NULL : realpath(file->path, NULL);

    if (is_packed || path == NULL || !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return copy_stream(file, copy, error);
    return copy_files(file, path, copy, error);
}

static sqlite3 *open_copy(const ScTraceFile *file, const char *copy, GError **error)
{
    sqlite3 *database = NULL;

    /* The file is someone else's, so nothing in its schema may run. In exclusive mode SQLite keeps
     * its files open from the first read on, and needs no -shm file. */
    if (sqlite3_open_v2(copy, &database, SQLITE_OPEN_READWRITE, NULL) == SQLITE_OK &&
        sqlite3_db_config(database, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL) == SQLITE_OK &&
        sqlite3_db_config(database, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL) == SQLITE_OK &&
        sqlite3_db_config(database, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL) == SQLITE_OK &&
        sqlite3_db_config(database, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL) == SQLITE_OK &&
        sqlite3_exec(database,
                     "PRAGMA locking_mode = EXCLUSIVE; PRAGMA cell_size_check = ON;"
                     "SELECT count(*) FROM sqlite_master",
                     NULL, NULL, NULL) == SQLITE_OK)
        return database;
    sc_snapshot_fail(file, database, error);
    sqlite3_close(database);
    return NULL;
}

static void remove_folder(const char *folder)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    const char *name;

    while (entries != NULL && (name = g_dir_read_name(entries)) != NULL) {
        g_autofree char *path = g_build_filename(folder, name, NULL);

        g_unlink(path);
    }
    g_rmdir(folder);
}

sqlite3 *sc_snapshot_open(ScTraceFile *file, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autofree char *folder = g_dir_make_tmp("splaycache-XXXXXX", &cause);

    if (folder == NULL) {
        fail_to_copy(file, cause, error);
        return NULL;
    }

    g_autofree char *copy = g_build_filename(folder, "history", NULL);
    sqlite3 *database = make_copy(file, copy, error) ? open_copy(file, copy, error) : NULL;
    remove_folder(folder);
    return database;
}
