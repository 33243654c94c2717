/* Zip files, read or made one member after another. Errors of reading name no file. */
#pragma once

#include "filter/span.h"

#include <stdio.h>

/* Whether @path ends in .zip, in any letter case. */
bool sc_zip_is_named(const char *path);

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

/* A zip that is made in memory. */
typedef struct ScNewZip ScNewZip;

ScNewZip *sc_new_zip(void);
void sc_new_zip_free(ScNewZip *zip);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScNewZip, sc_new_zip_free)

void sc_new_zip_add(ScNewZip *zip, const char *name, ScSpan bytes);
bool sc_new_zip_add_file(ScNewZip *zip, const char *name, const char *path, GError **error);

/* Either of these ends it. The bytes last until it is freed. */
ScSpan sc_new_zip_finish(ScNewZip *zip);
void sc_new_zip_print(ScNewZip *zip, FILE *file);
