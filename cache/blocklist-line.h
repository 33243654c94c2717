/* One line of a blocklist: a URL, a host, a line of a hosts file, a comment or nothing. */
#pragma once

#include "filter/item.h"

/* Adds to @entries, as strings for g_free(), what @line blocks, spelt as sc_blocklist_check() will
 * ask for it. Fails on a line that it cannot be sure of, leaving the place to the caller. */
bool sc_blocklist_parse_line(ScSpan line, GPtrArray *entries, GError **error);

/* Whether @line begins as the blocking lines of a hosts file do: "0.0.0.0 " and the like. */
bool sc_blocklist_is_hosts_line(ScSpan line);

/* Whether @line shows that its list is an ad blocker's: "[Adblock Plus 2.0]", "||host^" or "@@...".
 */
bool sc_blocklist_is_ad_blocker_line(ScSpan line);

/* sc_blocklist_parse_line() for a line of such a list. "||host^" adds the host, and ".host" for its
 * subdomains. Returns false for a rule that cannot be used, such as one that hides part of a page.
 * With @is_declared, as by a title line, plain words are patterns too, and not hosts or paths. */
bool sc_blocklist_parse_rule(ScSpan line, bool is_declared, GPtrArray *entries);
