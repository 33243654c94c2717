/* Files into a session: traces, sites and moves. */
#pragma once

#include "src/session/session.h"

/* The NULL-terminated @paths that are traces, by their endings; the rest are sites and moves. */
GStrv sc_paths_of_traces(const char *const *paths);

/* Reads all of a trace into the script. The reader's warnings are added to @warnings as new
 * strings. */
bool sc_session_read_trace(ScSession *session, const char *const *paths, GPtrArray *warnings,
                           GError **error);

/* Gives @session the site files among @paths, beside the built-in sites. With @hars, any path but
 * one of moves is a site, and a HAR takes the place of the built-in ones. */
bool sc_session_read_sites(ScSession *session, const char *const *paths, bool hars, GError **error);

bool sc_paths_have_moves(const char *const *paths);

/* Makes the moves of the files among @paths that have some. */
bool sc_session_read_moves(ScSession *session, const char *const *paths, GError **error);
