/* What an address bar makes of the text that is typed into it. */
#pragma once

#include "src/session/session.h"

/* The URL that @typed stands for, as a new string. As in a browser, "Example.com/a" is
 * "https://Example.com/a", which the usual rules for keys then put in lower case. Short keys ("a",
 * "17"), file names ("logo.png") and keys that the session's trace has stay as they are. */
GString *sc_address_complete(const ScSession *session, ScSpan typed);

/* Whether @typed is several numbers or single letters, as in "10 20 5": a visit to each. */
bool sc_address_is_sequence(ScSpan typed);

/* Visits each URL in @typed, which has one a line or is such a sequence. Where the capacity is in
 * bytes, a new URL needs its size after it: "logo.png 20KB". */
bool sc_address_visit(ScSession *session, ScSpan typed, GError **error);
