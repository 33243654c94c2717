/* What a word in a trace looks like, and how to quote one in a message. */
#pragma once

#include "filter/span.h"

/* Begins with "scheme://". */
bool sc_span_has_scheme(ScSpan span);

/* Begins with "scheme://", "/" or "host.name/". */
bool sc_span_is_url(ScSpan span);

/* "host.name", with a port or without. */
bool sc_span_is_host(ScSpan span);

/* Users' text for a message: in quotes, escaped, without any password, and cut if it is long. */
typedef struct {
    char text[320];
} ScQuoted;

ScQuoted sc_span_quote(ScSpan span);
