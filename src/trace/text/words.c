#include "src/trace/text/words.h"

#include "src/util/text.h"

enum { QUOTED_BYTES = 1024, QUOTED_WIDTH = 60, LEVEL_WITHIN = 80 };

ScSpan sc_span_take_until(ScSpan *rest, char mark)
{
    const char *stop = memchr(rest->bytes, mark, rest->length);
    const ScSpan part = stop != NULL ? sc_span_between(rest->bytes, stop) : *rest;

    *rest = sc_span_after(*rest, part.length + (stop != NULL));
    return sc_span_trim(part);
}

static bool is_name_byte(char byte)
{
    return g_ascii_isalnum(byte) || byte == '.' || byte == '-' || byte == '_' || byte == '+';
}

/* How many bytes at the start of @span could be a host name or a scheme. */
static size_t name_length(ScSpan span)
{
    size_t length = 0;

    while (length < span.length && is_name_byte(span.bytes[length]))
        length++;
    return length;
}

/* The length of the "host.name[:port]" that @span begins with, or 0. */
static size_t host_length(ScSpan span)
{
    size_t length = name_length(span);
    size_t dots = 0;

    for (size_t i = 0; i < length; i++)
        dots += span.bytes[i] == '.';
    if (!(dots == 3 || (dots > 0 && g_ascii_isalpha(span.bytes[length - 1])) ||
          sc_span_is((ScSpan){span.bytes, length}, "localhost")))
        return 0;
    if (length < span.length && span.bytes[length] == ':')
        for (length++; length < span.length && sc_is_digit(span.bytes[length]);)
            length++;
    return length;
}

bool sc_span_has_scheme(ScSpan span)
{
    const size_t length = name_length(span);

    return length > 0 && sc_span_starts(sc_span_after(span, length), "://");
}

bool sc_span_is_url(ScSpan span)
{
    return span.length > 0 && (sc_span_has_scheme(span) ||
                               sc_span_starts(sc_span_after(span, host_length(span)), "/"));
}

bool sc_span_is_host(ScSpan span)
{
    return span.length > 0 && host_length(span) == span.length;
}

bool sc_span_is_host_name(ScSpan span)
{
    return sc_span_is_host(span) && g_ascii_isalpha(span.bytes[name_length(span) - 1]);
}

ScSpan sc_span_drop_usual_port(ScSpan host)
{
    const char *colon = sc_span_last(host, ':');

    if (colon != NULL && sc_span_is_among(sc_span_between(colon, sc_span_end(host)), ":80 :443"))
        return sc_span_between(host.bytes, colon);
    return host;
}

ScSpan sc_span_first_client(ScSpan clients)
{
    size_t dots = 0;

    for (size_t i = 0; i < clients.length; i++) {
        const char byte = clients.bytes[i];

        dots += byte == '.';
        if (byte == ',' || (byte == ':' && (dots == 3 || (i > 0 && clients.bytes[i - 1] == ']'))))
            return (ScSpan){clients.bytes, i};
    }
    return clients;
}

bool sc_span_contains(ScSpan span, const char *text)
{
    return span.length > 0 && memmem(span.bytes, span.length, text, strlen(text)) != NULL;
}

bool sc_line_has_request(ScSpan line)
{
    return sc_span_contains(line, "HTTP/") ||
           ((sc_span_contains(line, "GET") || sc_span_contains(line, "POST")) &&
            sc_span_has(line, '/'));
}

static bool has_level(ScSpan line)
{
    line.length = MIN(line.length, LEVEL_WITHIN);
    for (size_t at = 0, length; at < line.length; at += length + 1) {
        const ScSpan rest = sc_span_after(line, at);

        for (length = 0; length < rest.length && g_ascii_isalpha(rest.bytes[length]);)
            length++;

        const bool is_marked =
            length < rest.length && (rest.bytes[length] == ']' || rest.bytes[length] == ':' ||
                                     (rest.bytes[length] == ' ' && g_ascii_isupper(rest.bytes[0])));
        if (is_marked && (at == 0 || line.bytes[at - 1] != '/') &&
            sc_span_is_among(
                (ScSpan){rest.bytes, length},
                "debug info notice warn warning error crit critical alert emerg fatal"))
            return true;
    }
    return false;
}

bool sc_is_server_message(ScSpan line, bool was_wrapped)
{
    if (sc_span_starts(line, "{"))
        return false;
    return (was_wrapped && !sc_line_has_request(line)) || has_level(line) ||
           sc_span_starts(line, "/docker-entrypoint.sh: ") || sc_span_starts(line, "AH0");
}

char *sc_span_show(ScSpan span, uint32_t width)
{
    g_autoptr(GString) masked = g_string_new(NULL);
    ScSpan rest = {span.bytes, MIN(span.length, QUOTED_BYTES)};

    /* A line may hold URLs anywhere, so each is masked from its own scheme on. */
    while (rest.length > 0) {
        size_t length = 1;

        while (length < rest.length && (is_name_byte(rest.bytes[length - 1]) ||
                                        !sc_span_has_scheme(sc_span_after(rest, length))))
            length++;
        sc_text_append_masked(masked, rest.bytes, length, false);
        rest = sc_span_after(rest, length);
    }
    return sc_text_shorten(masked->str, width);
}

ScQuoted sc_span_quote(ScSpan span)
{
    g_autofree char *shortened = sc_span_show(span, QUOTED_WIDTH);
    ScQuoted quoted;

    g_snprintf(quoted.text, sizeof quoted.text, "\"%s\"", shortened);
    return quoted;
}
