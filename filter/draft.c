#include "filter/draft.h"

#include "filter/destination.h"
#include "filter/error.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/xattr.h>
#endif

enum { CHUNK = 1 << 16 };

struct ScFileDraft {
    FILE *stream;
    char *path;      /* as given, for messages */
    char *target;    /* with links resolved; NULL when writing directly */
    char *folder;    /* the target's */
    char *temporary; /* the draft's name for the moment before it takes the target's */
    mode_t mode;     /* to create it with */
};

bool sc_fail_to_write(const char *name, GError **error)
{
    g_set_error(error, SC_ERROR, SC_ERROR_IO, "cannot write %s: %s", name, g_strerror(errno));
    return false;
}

static int create_temporary(const ScFileDraft *draft)
{
    return open(draft->temporary, O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, draft->mode);
}

static int create_unnamed(const ScFileDraft *draft)
{
#ifdef O_TMPFILE
    const int unnamed = open(draft->folder, O_TMPFILE | O_RDWR | O_CLOEXEC, draft->mode);

    if (unnamed >= 0)
        return unnamed;
#endif
    const int descriptor = create_temporary(draft);

    if (descriptor >= 0)
        unlink(draft->temporary);
    return descriptor;
}

/* Opening /dev/fd/3 again would start at the beginning of its file; a duplicate goes on from where
 * the descriptor is. */
static int duplicate_for_writing(int descriptor)
{
    if ((fcntl(descriptor, F_GETFL) & O_ACCMODE) != O_RDONLY)
        return fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
    errno = EBADF;
    return -1;
}

static int open_descriptor(ScFileDraft *draft)
{
    const char *path = draft->path;
    const int own = sc_destination_descriptor(path);
    struct stat old;

    if (own >= 0)
        return duplicate_for_writing(own);

    const bool exists = stat(path, &old) == 0;
    if (!exists && (errno != ENOENT || *path == '\0'))
        return -1;
    if (sc_destination_is_descriptor(path) || (exists && !S_ISREG(old.st_mode)))
        return open(path, O_WRONLY | O_APPEND | O_NOCTTY | O_CLOEXEC);
    if (exists && access(path, W_OK) != 0)
        return -1;

    g_autofree char *unique = g_uuid_string_random();
    draft->target = sc_destination_resolve(path);
    draft->folder = g_path_get_dirname(draft->target);
    draft->temporary = g_strdup_printf("%s/.splaycache-%s", draft->folder, unique);
    draft->mode = exists ? 0600 : 0666;
    return create_unnamed(draft);
}

ScFileDraft *sc_file_draft_open(const char *path, GError **error)
{
    g_autoptr(ScFileDraft) draft = g_new0(ScFileDraft, 1);

    draft->path = g_strdup(path);

    const int descriptor = open_descriptor(draft);
    draft->stream = descriptor >= 0 ? fdopen(descriptor, "w") : NULL;
    if (draft->stream != NULL)
        return g_steal_pointer(&draft);
    sc_fail_to_write(path, error);
    if (descriptor >= 0)
        close(descriptor);
    return NULL;
}

FILE *sc_file_draft_stream(const ScFileDraft *draft)
{
    return draft->stream;
}

bool sc_file_draft_is_direct(const ScFileDraft *draft)
{
    return draft->target == NULL;
}

/* Copies the bytes from offset @start up to @end. */
static bool copy_range(int from, int to, off_t start, off_t end)
{
    g_autofree char *chunk = g_malloc(CHUNK);

    while (start < end) {
        const ssize_t got = pread(from, chunk, (size_t)MIN(CHUNK, end - start), start);
        const ssize_t written = got > 0 ? pwrite(to, chunk, (size_t)got, start) : -1;

        if (written <= 0)
            return false;
        start += written;
    }
    return true;
}

/* Gives the draft its temporary name, and returns a new descriptor for it. Linux can name the file
 * itself; elsewhere it is copied. */
static int name_draft(const ScFileDraft *draft)
{
    const int unnamed = fileno(draft->stream);
    g_autofree char *link = g_strdup_printf("/proc/self/fd/%d", unnamed);

    if (linkat(AT_FDCWD, link, AT_FDCWD, draft->temporary, AT_SYMLINK_FOLLOW) == 0)
        return fcntl(unnamed, F_DUPFD_CLOEXEC, 0);

    const int copy = create_temporary(draft);
    if (copy < 0 || (copy_range(unnamed, copy, 0, lseek(unnamed, 0, SEEK_END)) && fsync(copy) == 0))
        return copy;
    close(copy);
    return -1;
}

/* An access control list, as `setfacl` makes, lets in more users than the mode shows. */
static bool copy_access_list(const char *path G_GNUC_UNUSED, int descriptor G_GNUC_UNUSED)
{
#ifdef __linux__
    const char *const name = "system.posix_acl_access";
    g_autofree char *list = g_malloc(CHUNK);
    const ssize_t length = getxattr(path, name, list, CHUNK);

    if (length > 0)
        return fsetxattr(descriptor, name, list, (size_t)length, 0) == 0;
    fremovexattr(descriptor, name); /* one that came from the folder */
#endif
    return true;
}

/* Fails when the old file is someone else's, since only root may give a file away. */
static bool copy_permissions(const char *path, const struct stat *old, int descriptor)
{
    struct stat own;

    if (fstat(descriptor, &own) != 0 || ((own.st_uid != old->st_uid || own.st_gid != old->st_gid) &&
                                         fchown(descriptor, old->st_uid, old->st_gid) != 0))
        return false;
    fchmod(descriptor, old->st_mode & 07777); /* some file systems have no modes */
    return copy_access_list(path, descriptor);
}

/* Copies the draft into the old file, which so keeps its owner. The part that lengthens it goes
 * first, so that a full disk stops the copy before any old byte has changed. */
static bool overwrite(const ScFileDraft *draft, int source, off_t old_size)
{
    const off_t size = lseek(source, 0, SEEK_END);
    const int target = open(draft->target, O_WRONLY | O_CLOEXEC);

    if (target < 0)
        return false;

    const bool grown = copy_range(source, target, old_size, size);
    const bool copied = grown && copy_range(source, target, 0, MIN(size, old_size));
    const bool trimmed = ftruncate(target, grown ? size : old_size) == 0;
    const bool done = copied && trimmed && fsync(target) == 0;

    close(target);
    return done;
}

static bool put_in_place(const ScFileDraft *draft, GError **error)
{
    const int named = name_draft(draft);
    struct stat old;
    bool done = false;

    if (named >= 0 && stat(draft->target, &old) == 0 &&
        !copy_permissions(draft->target, &old, named))
        done = overwrite(draft, named, old.st_size);
    else if (named >= 0)
        done = rename(draft->temporary, draft->target) == 0;
    if (!done)
        sc_fail_to_write(draft->path, error);
    if (named >= 0)
        close(named);
    unlink(draft->temporary);
    return done;
}

/* So that the new name outlasts a power cut. */
static void sync_folder(const char *folder)
{
    const int descriptor = open(folder, O_RDONLY | O_CLOEXEC);

    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
}

bool sc_file_draft_commit(ScFileDraft *draft, GError **error)
{
    if (fflush(draft->stream) != 0 || ferror(draft->stream))
        return sc_fail_to_write(draft->path, error);
    if (draft->target == NULL)
        return true;
    if (fsync(fileno(draft->stream)) != 0)
        return sc_fail_to_write(draft->path, error);

    /* Ctrl-C waits, or it would leave the temporary name behind. */
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    const bool done = put_in_place(draft, error);
    pthread_sigmask(SIG_SETMASK, &before, NULL);

    sync_folder(draft->folder);
    return done;
}

void sc_file_draft_free(ScFileDraft *draft)
{
    if (draft->stream != NULL)
        fclose(draft->stream);
    g_free(draft->temporary);
    g_free(draft->folder);
    g_free(draft->target);
    g_free(draft->path);
    g_free(draft);
}
