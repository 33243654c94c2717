/* A small file, read whole. */
#pragma once

#include "filter/span.h"

/* The bytes of @path ("-" is standard input). Stops soon after @limit, so that an endless file
 * comes back as one that is too long; refusing that is for the caller. */
GString *sc_slurp(const char *path, size_t limit, GError **error);
