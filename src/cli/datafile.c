#include "src/cli/datafile.h"

#include "filter/destination.h"
#include "filter/hash.h"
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

static bool wait_for_flock(int descriptor, int kind)
{
    while (flock(descriptor, kind) != 0) {
        if (errno != EINTR)
            return false;
    }
    return true;
}

void *sc_datafile_read(const ScCodec *codec, const char *path, GError **error)
{
    if (is_standard(path) || !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return sc_storage_load(codec, is_standard(path) ? NULL : path, error);

    void *object = sc_storage_load(codec, path, NULL);
    if (object != NULL)
        return object;

    /* A writer who does not own the file copies over it, and until that is done it looks damaged.
     * So wait for any writer, and look once more. */
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0)
        wait_for_flock(descriptor, LOCK_SH);
    object = sc_storage_load(codec, path, error);
    if (descriptor >= 0)
        close(descriptor);
    return object;
}

bool sc_datafile_write(const ScCodec *codec, const void *object, const char *path, GError **error)
{
    if (is_standard(path) && isatty(STDOUT_FILENO))
        return SC_FAIL(error, SC_ERROR_INVALID,
                       "this file is not text, so it is not written to a terminal; name a file");

    g_autoptr(ScOutput) output = sc_output_open(path, NULL, error);
    if (output == NULL)
        return false;
    codec->write(object, sc_output_file(output));
    return sc_output_commit(output, error);
}

static bool refuse_existing(const char *path, GError **error)
{
    return SC_FAIL(error, SC_ERROR_IO, "%s already exists; remove it first, or choose another name",
                   path);
}

bool sc_datafile_update(const ScCodec *codec, const void *object, const char *path,
                        const ScLock *lock, GError **error)
{
    /* A network file system keeps a folder's locks to one machine, so another may have made it. */
    if (!lock->exists && g_file_test(path, G_FILE_TEST_EXISTS))
        return refuse_existing(path, error);
    return sc_datafile_write(codec, object, path, error);
}

bool sc_datafile_create(const ScCodec *codec, const void *object, const char *path, GError **error)
{
    g_auto(ScLock) lock = {0};

    if (is_standard(path))
        return sc_datafile_write(codec, object, path, error);
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return refuse_existing(path, error);
    return sc_lock_take(&lock, path, error) &&
           (lock.exists ? refuse_existing(path, error)
                        : sc_datafile_update(codec, object, path, &lock, error));
}

/* A file that is not there yet has nothing to lock, and a lock file would be left behind by a kill.
 * Locking the whole folder would let two commands fed by one `tee` wait for each other. So each
 * name stands for one byte of the folder. A folder takes only shared locks: a writer takes one,
 * and steps back for a moment if someone else has one too. */
static int lock_name(const char *path)
{
    g_autofree char *target = sc_destination_resolve(path);
    g_autofree char *folder = g_path_get_dirname(target);
    g_autofree char *name = g_path_get_basename(target);
    const ScHash hash = sc_hash(SC_HASH_MURMUR3, name, strlen(name), 0);
    const struct flock byte = {
        .l_type = F_RDLCK, .l_whence = SEEK_SET, .l_start = (off_t)(hash.h1 >> 2), .l_len = 1};

    for (;;) {
        const int descriptor = open(folder, O_RDONLY | O_CLOEXEC);
        struct flock other = byte;

        other.l_type = F_WRLCK;
        if (descriptor < 0 || fcntl(descriptor, F_SETLK, &byte) != 0 ||
            fcntl(descriptor, F_GETLK, &other) != 0 || other.l_type == F_UNLCK)
            return descriptor;
        close(descriptor);
        g_usleep((gulong)g_random_int_range(1000, 20000));
    }
}

bool sc_lock_take(ScLock *lock, const char *path, GError **error)
{
    struct stat status;

    if (is_standard(path) || sc_destination_is_descriptor(path) ||
        (stat(path, &status) == 0 && !S_ISREG(status.st_mode)))
        return SC_FAIL(error, SC_ERROR_IO,
                       "%s: not a regular file, so it cannot be changed in place", path);
    if (sc_destination_descriptor(path) >= 0)
        return SC_FAIL(error, SC_ERROR_INVALID,
                       "%s is also where the output goes; send that to another file", path);
    for (;;) {
        lock->descriptor = open(path, O_RDWR | O_CLOEXEC);
        lock->exists = lock->descriptor >= 0;
        if (!lock->exists && errno == ENOENT)
            lock->descriptor = lock_name(path);
        lock->held = lock->descriptor >= 0;
        if (!lock->held && errno == EACCES && access(path, F_OK) != 0)
            return true; /* a folder that cannot be read cannot be locked, but may take new files */
        if (!lock->held || (lock->exists && !wait_for_flock(lock->descriptor, LOCK_EX)))
            return sc_storage_fail(path, error);

        /* Whoever had the lock before may have made, replaced or removed the file. */
        if (lock->exists ? sc_destination_is_open_as(path, lock->descriptor)
                         : access(path, F_OK) != 0)
            return true;
        sc_lock_release(lock);
    }
}

void sc_lock_release(ScLock *lock)
{
    if (lock->held)
        close(lock->descriptor);
    *lock = (ScLock){0};
}
