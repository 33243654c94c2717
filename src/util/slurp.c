#include "src/util/slurp.h"

#include "filter/error.h"

#include <errno.h>
#include <stdio.h>

GString *sc_slurp(const char *path, size_t limit, GError **error)
{
    g_autoptr(GString) text = g_string_sized_new(limit + 1);
    FILE *file = g_str_equal(path, "-") ? stdin : fopen(path, "rbe");
    int failure = errno;

    if (file != NULL) {
        g_string_set_size(text, fread(text->str, 1, limit + 1, file));
        failure = ferror(file) ? errno : 0;
        if (file != stdin)
            fclose(file);
    }
    if (failure != 0) {
        g_set_error(error, SC_ERROR, SC_ERROR_IO, "%s: %s", path, g_strerror(failure));
        return NULL;
    }
    return g_steal_pointer(&text);
}
