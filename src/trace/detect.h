/* Telling a file's format from its start. */
#pragma once

#include "src/trace/file.h"

/* The format that the options choose, or else the one that the file is in. For a format made of
 * lines it fills @sample, using the array of ScLine @lines. The outcome does not depend on how the
 * bytes arrive, except that a pipe that falls silent is judged by the lines so far. */
const ScFormat *sc_detect_format(ScTraceFile *file, GArray *lines, ScSample *sample,
                                 GError **error);

#define SC_SPREADSHEET "a spreadsheet or another Office document; save it as CSV"

/* Why a file that begins with @head is not a trace, and what to do; NULL if it may be one. */
const char *sc_foreign_kind(ScSpan head);

/* The same for text that begins with @head, whose first line that is no comment is @line. */
const char *sc_foreign_text_kind(ScSpan line, ScSpan head);
