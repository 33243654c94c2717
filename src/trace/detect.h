/* Telling a file's format from its start. */
#pragma once

#include "src/trace/file.h"

/* The format that the options choose, or else the one that the file is in. For a format made of
 * lines it fills @sample, using the array of ScLine @lines. The outcome does not depend on how the
 * bytes arrive, except that a pipe that falls silent is judged by the lines so far. */
const ScFormat *sc_detect_format(ScTraceFile *file, GArray *lines, ScSample *sample,
                                 GError **error);

/* Only the first step of that: sets @found to the format that the first bytes show, or to NULL. */
bool sc_detect_head(ScTraceFile *file, const ScFormat **found, GError **error);
