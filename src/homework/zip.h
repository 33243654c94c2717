/* Reading a zip file, one member after another. Errors name no file. */
#pragma once

#include "filter/span.h"

typedef struct ScZip ScZip;

/* Each reads from its argument until it is freed. A failure shows at the first sc_zip_next(). */
ScZip *sc_zip_open_file(const char *path);
ScZip *sc_zip_open_bytes(ScSpan bytes);
void sc_zip_free(ScZip *zip);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScZip, sc_zip_free)

/* Moves to the next member that is not a folder, and returns its path, which lasts until the next
 * call. NULL at the end, and with @error set when the zip is damaged. */
const char *sc_zip_next(ScZip *zip, GError **error);

/* That member's bytes. As sc_slurp() does, it stops soon after @limit. */
GString *sc_zip_read(ScZip *zip, size_t limit, GError **error);
