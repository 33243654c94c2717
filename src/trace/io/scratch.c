#include "src/trace/io/scratch.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <unistd.h>

static bool fail(GError **error)
{
    g_set_error(error, SC_ERROR, SC_ERROR_IO,
                "cannot use a temporary file in %s (%s); set TMPDIR to a folder with room",
                g_get_tmp_dir(), g_strerror(errno));
    return false;
}

void sc_scratch_clear(ScScratch *scratch)
{
    g_clear_pointer(&scratch->file, fclose);
}

bool sc_scratch_append(ScScratch *scratch, ScSpan bytes, GError **error)
{
    if (scratch->file == NULL) {
        g_autofree char *path = g_build_filename(g_get_tmp_dir(), "splaycache-XXXXXX", NULL);
        const int fd = g_mkstemp(path);

        if (fd < 0 || g_unlink(path) != 0 || (scratch->file = fdopen(fd, "w+b")) == NULL)
            return fail(error);
    }
    if (fseeko(scratch->file, scratch->length, SEEK_SET) != 0 ||
        fwrite(bytes.bytes, 1, bytes.length, scratch->file) != bytes.length ||
        fflush(scratch->file) != 0)
        return fail(error);
    scratch->length += (int64_t)bytes.length;
    return true;
}

bool sc_scratch_read(const ScScratch *scratch, int64_t start, void *buffer, size_t length,
                     GError **error)
{
    return pread(fileno(scratch->file), buffer, length, start) == (gssize)length || fail(error);
}
