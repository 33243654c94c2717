#include "src/cli/datafile.h"

#include "src/util/output.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_standard(const char *path)
{
    return g_str_equal(path, "-");
}

void *sc_datafile_read(const ScCodec *codec, const char *path, GError **error)
{
    return sc_storage_load(codec, is_standard(path) ? NULL : path, error);
}

bool sc_datafile_write(const ScCodec *codec, const void *object, const char *path, GError **error)
{
    if (is_standard(path) && isatty(STDOUT_FILENO)) {
        g_set_error(error, SC_ERROR, SC_ERROR_INVALID,
                    "this file is not text, so it is not written to a terminal; name a file");
        return false;
    }

    g_autoptr(ScOutput) output = sc_output_open(path, NULL, error);
    if (output == NULL)
        return false;
    codec->write(object, sc_output_file(output));
    return sc_output_commit(output, error);
}

bool sc_datafile_create(const ScCodec *codec, const void *object, const char *path, GError **error)
{
    g_auto(ScLock) lock = {0};
    const bool taken = !is_standard(path) && g_file_test(path, G_FILE_TEST_EXISTS);

    if (!taken && !is_standard(path) && !sc_lock_take(&lock, path, error))
        return false;
    if (taken || lock.exists) {
        g_set_error(error, SC_ERROR, SC_ERROR_IO,
                    "%s already exists; remove it first, or choose another name", path);
        return false;
    }
    return sc_datafile_write(codec, object, path, error);
}

/* What is locked in place of a file that is not there yet. Locking the folder would do, but then
 * two commands fed by one `tee` could each wait for the other. */
static char *stand_in_for(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);

    return g_strdup_printf("%s/.splaycache-%08x.lock", folder, g_str_hash(name));
}

/* Whoever held the lock before may have replaced or removed the file that we waited on. */
static bool is_current(const ScLock *lock, const char *path)
{
    struct stat held;
    struct stat named;

    return fstat(lock->descriptor, &held) == 0 && stat(path, &named) == 0 &&
           held.st_dev == named.st_dev && held.st_ino == named.st_ino;
}

static bool wait_for(ScLock *lock, const char *path, GError **error)
{
    lock->descriptor = open(path, O_RDWR | O_CLOEXEC);
    lock->exists = lock->descriptor >= 0;
    if (!lock->exists && errno == ENOENT) {
        lock->stand_in = stand_in_for(path);
        lock->descriptor = open(lock->stand_in, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
    }
    lock->held = lock->descriptor >= 0;
    return (lock->held && TEMP_FAILURE_RETRY(flock(lock->descriptor, LOCK_EX)) == 0) ||
           sc_storage_fail(path, error);
}

bool sc_lock_take(ScLock *lock, const char *path, GError **error)
{
    struct stat status;

    if (is_standard(path) || (stat(path, &status) == 0 && !S_ISREG(status.st_mode))) {
        g_set_error(error, SC_ERROR, SC_ERROR_IO,
                    "%s: not a regular file, so it cannot be changed in place", path);
        return false;
    }
    while (wait_for(lock, path, error)) {
        if (lock->stand_in == NULL ? is_current(lock, path)
                                   : is_current(lock, lock->stand_in) && access(path, F_OK) != 0)
            return true;
        sc_lock_release(lock);
    }
    return false;
}

void sc_lock_release(ScLock *lock)
{
    if (lock->held && lock->stand_in != NULL && is_current(lock, lock->stand_in))
        unlink(lock->stand_in);
    if (lock->held)
        close(lock->descriptor);
    g_free(lock->stand_in);
    *lock = (ScLock){0};
}
