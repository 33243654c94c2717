/* A small file, read whole. */
#pragma once

#include <glib.h>

/* The bytes of @path ("-" is standard input). Stops soon after @limit, so that an endless file
 * comes back as one that is too long; refusing that is for the caller. */
GString *sc_slurp(const char *path, size_t limit, GError **error);

/* The length of the line at @text, which ends at LF, CR LF, CR or @end. Moves @text to the next. */
size_t sc_take_line(const char **text, const char *end);
