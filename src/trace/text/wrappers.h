/* What containers and system loggers put around each line of a log. It comes off before the format
 * is looked for, so any format can be inside any wrapper. */
#pragma once

#include "src/trace/format.h"
#include "src/trace/io/input.h"

typedef struct {
    const char *name;

    /* One of these two. The first is a regular expression for the text before the line; its groups
     * named `partial` and `stderr` mark a piece that the next one continues, and the error stream.
     * The second is the member of a JSON object that holds the line. */
    const char *prefix;
    const char *member;
    bool has_line_ends; /* the member ends in one, unless the next object continues it */
    bool needs_request; /* the member's name is so common that some line must hold a request */

    /* If a table's first column could pass for the prefix: that table's separator. */
    char table_separator;
} ScWrapper;

typedef struct ScUnwrapper ScUnwrapper;

/* For the wrapper that is around the most lines of @sample, if that is half or more; else NULL. */
ScUnwrapper *sc_unwrapper_find(const ScSample *sample);
void sc_unwrapper_free(ScUnwrapper *unwrapper);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScUnwrapper, sc_unwrapper_free)

const ScWrapper *sc_unwrapper_kind(const ScUnwrapper *unwrapper);

typedef struct {
    ScSpan text; /* lasts until the next call, or as long as the line if the wrapper is a prefix */
    bool is_partial;
    bool is_stderr;
} ScPeeledLine;

/* Takes the wrapper off @line. If it has none, returns false and gives the line as it is. */
bool sc_unwrapper_peel(ScUnwrapper *unwrapper, ScSpan line, ScPeeledLine *piece);

/* The lines of @start and then of @below, unwrapped and with their pieces joined. Each keeps its
 * line number. Takes over @unwrapper and @below. */
ScInput *sc_unwrapping_input_new(ScUnwrapper *unwrapper, ScSpan start, ScInput *below);
