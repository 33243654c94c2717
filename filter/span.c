#include "filter/span.h"

ScSpan sc_span_next_word(ScSpan *rest)
{
    const char *start = rest->bytes;
    const char *const end = sc_span_end(*rest);

    while (start < end && sc_is_blank(*start))
        start++;

    const char *stop = start;
    while (stop < end && !sc_is_blank(*stop))
        stop++;
    *rest = sc_span_between(stop, end);
    return sc_span_between(start, stop);
}

static bool equal_in_any_case(ScSpan a, ScSpan b)
{
    return a.length == b.length && a.length > 0 &&
           g_ascii_strncasecmp(a.bytes, b.bytes, a.length) == 0;
}

bool sc_span_is(ScSpan span, const char *word)
{
    return equal_in_any_case(span, sc_span(word));
}

bool sc_span_mentions(ScSpan span, const char *text)
{
    const size_t length = strlen(text);
    const char lower = g_ascii_tolower(*text);
    const char upper = g_ascii_toupper(*text);

    for (size_t at = 0; at + length <= span.length; at++)
        if (length == 0 || ((span.bytes[at] == lower || span.bytes[at] == upper) &&
                            g_ascii_strncasecmp(span.bytes + at, text, length) == 0))
            return true;
    return false;
}

int sc_span_find(ScSpan span, const char *words)
{
    ScSpan rest = sc_span(words);

    for (int index = 0; rest.length > 0; index++)
        if (equal_in_any_case(span, sc_span_next_word(&rest)))
            return index;
    return -1;
}

bool sc_span_is_digits(ScSpan span)
{
    for (size_t i = 0; i < span.length; i++)
        if (!sc_is_digit(span.bytes[i]))
            return false;
    return span.length > 0;
}

bool sc_span_has_blank(ScSpan span)
{
    return sc_span_has(span, ' ') || sc_span_has(span, '\t');
}

bool sc_span_skip(ScSpan *span, const char *prefix)
{
    const size_t length = strlen(prefix);

    if (span->length < length || g_ascii_strncasecmp(span->bytes, prefix, length) != 0)
        return false;
    *span = sc_span_after(*span, length);
    return true;
}

ScSpan sc_span_take_line(ScSpan *text, ScLineEnds ends)
{
    const char *const end = sc_span_end(*text);
    const char *stop = text->bytes;

    if (ends == SC_LINES_OF_ITEMS) {
        const char *newline = memchr(text->bytes, '\n', text->length);

        stop = newline != NULL ? newline : end;
        stop -= stop > text->bytes && stop[-1] == '\r';
    }
    while (stop < end && *stop != '\n' && *stop != '\r')
        stop++;

    const ScSpan line = sc_span_between(text->bytes, stop);
    stop += stop < end && *stop == '\r';
    stop += stop < end && *stop == '\n';
    *text = sc_span_between(stop, end);
    return line;
}
