/* What a word in a trace looks like, and how to quote one in a message. */
#pragma once

#include "filter/span.h"

/* Takes the text up to the next @mark off @rest, and the mark too. Returns that text, trimmed. */
ScSpan sc_span_take_until(ScSpan *rest, char mark);

static inline ScSpan sc_string_span(const GString *string)
{
    return (ScSpan){string->str, string->len};
}

static inline GString *sc_string_add(GString *string, ScSpan text)
{
    return g_string_append_len(string, text.bytes, (gssize)text.length);
}

/* A NUL-terminated copy of @text in @chunk. */
static inline ScSpan sc_span_copy(ScSpan text, GStringChunk *chunk)
{
    return (ScSpan){g_string_chunk_insert_len(chunk, text.bytes, (gssize)text.length), text.length};
}

/* Begins with "scheme://". */
bool sc_span_has_scheme(ScSpan span);

/* Begins with "scheme://", "/" or "host.name/". */
bool sc_span_is_url(ScSpan span);

/* "host.name", with a port or without. */
bool sc_span_is_host(ScSpan span);

/* The same, but not an IP address. */
bool sc_span_is_host_name(ScSpan span);

/* @host without a ":80" or ":443" at its end. */
ScSpan sc_span_drop_usual_port(ScSpan host);

/* The first of a list such as "192.0.2.1:5000, 192.0.2.2", without its port. */
ScSpan sc_span_first_client(ScSpan clients);

bool sc_span_contains(ScSpan span, const char *text);

/* Whether @line holds a method with a URL after it, or a protocol such as " HTTP/1.1". */
bool sc_line_has_request(ScSpan line);

/* Whether @line, which is no request, is what a server says about itself: it has a level such as
 * "[error]" near its start. In a container's or the system's log, which holds whatever any program
 * prints, it is enough that it @was_wrapped and holds no request. */
bool sc_is_server_message(ScSpan line, bool was_wrapped);

/* Users' text, escaped, without any password, and cut to @width columns. */
char *sc_span_show(ScSpan span, uint32_t width);

/* Users' text for a message: in quotes, escaped, without any password, and cut if it is long. */
typedef struct {
    char text[320];
} ScQuoted;

ScQuoted sc_span_quote(ScSpan span);
