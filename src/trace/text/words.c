#include "src/trace/text/words.h"

#include "src/util/text.h"

enum { QUOTED_BYTES = 1024, QUOTED_WIDTH = 60 };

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

ScQuoted sc_span_quote(ScSpan span)
{
    g_autoptr(GString) masked = g_string_new(NULL);
    ScSpan rest = {span.bytes, MIN(span.length, QUOTED_BYTES)};
    ScQuoted quoted;

    /* A line may hold URLs anywhere, so each is masked from its own scheme on. */
    while (rest.length > 0) {
        size_t length = 1;

        while (length < rest.length && (is_name_byte(rest.bytes[length - 1]) ||
                                        !sc_span_has_scheme(sc_span_after(rest, length))))
            length++;
        sc_text_append_masked(masked, rest.bytes, length, false);
        rest = sc_span_after(rest, length);
    }

    g_autofree char *shortened = sc_text_shorten(masked->str, QUOTED_WIDTH);
    g_snprintf(quoted.text, sizeof quoted.text, "\"%s\"", shortened);
    return quoted;
}
