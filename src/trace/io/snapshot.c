#include "src/trace/io/snapshot.h"

#include "src/trace/io/stamp.h"

#include <errno.h>
#include <stdio.h>

enum { ATTEMPTS = 5, PAUSE_MICROSECONDS = 50000, CHUNK = 1 << 16 };

static bool fail_to_copy(const ScTraceFile *file, int code, GError **error)
{
    return sc_file_fail(file, error, SC_ERROR_IO,
                        "cannot make a working copy (%s); set TMPDIR to a folder with room",
                        sqlite3_errstr(code));
}

bool sc_snapshot_fail(const ScTraceFile *file, sqlite3 *database, GError **error)
{
    const int code = sqlite3_errcode(database);

    if (code == SQLITE_FULL || code == SQLITE_CANTOPEN || code == SQLITE_IOERR)
        return fail_to_copy(file, code, error);
    return sc_file_fail(file, error, SC_ERROR_INPUT,
                        "cannot read the database (%s); if it is a copy, take a whole one with "
                        "the browser closed",
                        sqlite3_errmsg(database));
}

/* SQLite reaches files through a table of functions that it calls a VFS. Ours hands it a copy of
 * each file that it asks for: the database, and the -wal or -journal file with its recent changes.
 * The copies are SQLite's own temporary files, which have no name, so they vanish with the process
 * however that ends. */

static int append(sqlite3_file *copy, sqlite3_int64 *size, ScSpan bytes)
{
    int result = SQLITE_OK;

    while (bytes.length > 0 && result == SQLITE_OK) {
        const int length = (int)MIN(bytes.length, CHUNK);

        result = copy->pMethods->xWrite(copy, bytes.bytes, length, *size);
        *size += length;
        bytes = sc_span_after(bytes, (size_t)length);
    }
    return result;
}

static int copy_file(const char *path, sqlite3_file *copy)
{
    g_autofree char *chunk = g_malloc(CHUNK);
    FILE *original = fopen(path, "rbe");
    sqlite3_int64 size = 0;
    int result = SQLITE_OK;

    if (original == NULL)
        return errno == ENOENT ? SQLITE_OK : SQLITE_PERM;
    while (result == SQLITE_OK && !feof(original)) {
        const ScSpan bytes = {chunk, fread(chunk, 1, CHUNK, original)};

        result = ferror(original) ? SQLITE_IOERR_READ : append(copy, &size, bytes);
    }
    fclose(original);
    return result;
}

static int open_copy(sqlite3_vfs *vfs G_GNUC_UNUSED, const char *path, sqlite3_file *copy,
                     int flags, int *flags_out)
{
    const int copied = SQLITE_OPEN_MAIN_DB | SQLITE_OPEN_MAIN_JOURNAL | SQLITE_OPEN_WAL;
    sqlite3_vfs *usual = sqlite3_vfs_find(NULL);
    const int result =
        usual->xOpen(usual, NULL, copy,
                     SQLITE_OPEN_TEMP_DB | SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE |
                         SQLITE_OPEN_EXCLUSIVE | SQLITE_OPEN_DELETEONCLOSE,
                     flags_out);

    if (result != SQLITE_OK || (flags & copied) == 0 || !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return result;
    return copy_file(path, copy); /* SQLite closes the copy even if this fails */
}

static int delete_nothing(sqlite3_vfs *vfs G_GNUC_UNUSED, const char *path G_GNUC_UNUSED,
                          int sync G_GNUC_UNUSED)
{
    return SQLITE_OK;
}

static void *register_vfs(void *unused G_GNUC_UNUSED)
{
    static sqlite3_vfs vfs;

    vfs = *sqlite3_vfs_find(NULL);
    vfs.zName = "splaycache-copies";
    vfs.xOpen = open_copy;
    vfs.xDelete = delete_nothing;
    sqlite3_vfs_register(&vfs, false);
    return &vfs;
}

/* Sets @database even on failure, for its error. */
static bool open_database(const char *path, sqlite3 **database)
{
    static GOnce once = G_ONCE_INIT;
    const sqlite3_vfs *vfs = g_once(&once, register_vfs, NULL);

    return sqlite3_open_v2(path, database, SQLITE_OPEN_READWRITE, vfs->zName) == SQLITE_OK;
}

/* The file is someone else's, so nothing in its schema may run. In exclusive mode SQLite opens its
 * files at the first read and keeps them, and needs no -shm file. */
static bool start_reading(sqlite3 *database)
{
    return sqlite3_db_config(database, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL) == SQLITE_OK &&
           sqlite3_db_config(database, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL) == SQLITE_OK &&
           sqlite3_db_config(database, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL) == SQLITE_OK &&
           sqlite3_db_config(database, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL) == SQLITE_OK &&
           sqlite3_exec(database,
                        "PRAGMA locking_mode = EXCLUSIVE; PRAGMA cell_size_check = ON;"
                        "SELECT count(*) FROM sqlite_master",
                        NULL, NULL, NULL) == SQLITE_OK;
}

/* A -wal file that grows during the copy is harmless, as SQLite reads it up to the last whole
 * commit. A database that changes is not, and is copied again. */
static bool open_from_path(const ScTraceFile *file, const char *path, sqlite3 **database,
                           GError **error)
{
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        g_autofree char *before = sc_file_stamp(path);
        const bool opened = open_database(path, database) && start_reading(*database);
        g_autofree char *after = sc_file_stamp(path);

        if (g_strcmp0(before, after) == 0)
            return opened || sc_snapshot_fail(file, *database, error);
        sqlite3_close(g_steal_pointer(database));
        g_usleep(PAUSE_MICROSECONDS);
    }
    return sc_file_fail(file, error, SC_ERROR_IO,
                        "the browser keeps changing it; try again, or close the browser");
}

/* For a pipe or a compressed file: opens an empty copy, and fills it before the first read. */
static bool open_from_stream(ScTraceFile *file, sqlite3 **database, GError **error)
{
    sqlite3_file *copy = NULL;
    sqlite3_int64 size = 0;
    ScSpan bytes;

    if (!open_database("/dev/null", database) ||
        sqlite3_file_control(*database, NULL, SQLITE_FCNTL_FILE_POINTER, &copy) != SQLITE_OK)
        return sc_snapshot_fail(file, *database, error);
    do {
        if (!sc_file_read_bytes(file, 1, &bytes, error))
            return false;

        const int result = append(copy, &size, bytes);
        if (result != SQLITE_OK)
            return fail_to_copy(file, result, error);
    } while (bytes.length > 0);
    return start_reading(*database) || sc_snapshot_fail(file, *database, error);
}

sqlite3 *sc_snapshot_open(ScTraceFile *file, GError **error)
{
    const bool is_packed = file->input->below != NULL;
    g_autofree char *path = strcmp(file->path, "-") == 0 ? NULL : realpath(file->path, NULL);
    sqlite3 *database = NULL;

    if (is_packed || path == NULL || !g_file_test(path, G_FILE_TEST_IS_REGULAR)
            ? open_from_stream(file, &database, error)
            : open_from_path(file, path, &database, error))
        return database;
    sqlite3_close(database);
    return NULL;
}
