/* One line of a blocklist: a URL, a host, a line of a hosts file, a comment or nothing. */
#pragma once

#include "filter/item.h"

/* Adds to @entries, as strings for g_free(), what @line blocks, spelt as sc_blocklist_check() will
 * ask for it. Fails on a line that it cannot be sure of, leaving the place to the caller. */
bool sc_blocklist_parse_line(ScSpan line, GPtrArray *entries, GError **error);

/* Whether @line begins as the blocking lines of a hosts file do: "0.0.0.0 " and the like. */
bool sc_blocklist_is_hosts_line(ScSpan line);
