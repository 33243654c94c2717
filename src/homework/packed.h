/* An assignment's folder as one zip file, for where there are no folders, as on the web page. It is
 * unpacked into a temporary folder while it is in use. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Whether @path names a zip, and not a folder. It need not exist. */
bool sc_packed_is_named(const char *path);

/* Unpacks @path into the folder @scratch. Returns the folder in there that holds @landmark. */
char *sc_packed_open(const char *path, const char *scratch, const char *landmark, GError **error);

/* Replaces @path with a zip of all that is in @scratch. Only its owner may read it. */
bool sc_packed_save(const char *path, const char *scratch, GError **error);

/* Removes @scratch and all that is in it. */
void sc_packed_remove(const char *scratch);
