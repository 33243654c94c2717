/* Files into a session: traces, sites and moves. */
#pragma once

#include "src/session/session.h"

#include <stdio.h>

/* The NULL-terminated @paths that are traces, by their endings; the rest are sites and moves. */
GStrv sc_paths_of_traces(const char *const *paths);

/* Reads all of a trace into the script. The reader's warnings are added to @warnings as new
 * strings. */
bool sc_session_read_trace(ScSession *session, const char *const *paths, GPtrArray *warnings,
                           GError **error);

/* Gives @session the site files among @paths, beside the built-in sites. With @hars, any path but
 * one of moves is a site, and a HAR takes the place of the built-in ones. */
bool sc_session_read_sites(ScSession *session, const char *const *paths, bool hars, GError **error);

/* Files of moves, whose names end in ".moves". docs/browsing.md has the format. */

bool sc_is_moves_file(const char *path);
bool sc_paths_have_moves(const char *const *paths);

/* sc_session_note() of the settings in @args that such a file can hold. */
void sc_session_note_args(ScSession *session, const ScArgs *args);

/* Takes the settings and makes the moves of one file; or of all those among @paths. */
bool sc_moves_read(ScSession *session, const char *path, GError **error);
bool sc_session_read_moves(ScSession *session, const char *const *paths, GError **error);

/* Writes the settings, all the moves, even those that have been rewound, and the way to the present
 * position. */
void sc_moves_write(const ScSession *session, FILE *file);
