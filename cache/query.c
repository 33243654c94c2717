/* The parameters of a key's query. */
#include "cache/key.h"

ScSpan sc_key_query(ScSpan key)
{
    const char *fragment = memchr(key.bytes, '#', key.length);
    const char *end = fragment != NULL ? fragment : sc_span_end(key);
    const char *mark = memchr(key.bytes, '?', (size_t)(end - key.bytes));

    return mark != NULL ? sc_span_between(mark + 1, end) : (ScSpan){0};
}

/* Takes from @text all up to the first @separator, and the separator too. */
static ScSpan take_until(ScSpan *text, char separator)
{
    const char *stop = memchr(text->bytes, separator, text->length);
    const ScSpan taken = stop != NULL ? sc_span_between(text->bytes, stop) : *text;

    *text = sc_span_after(*text, taken.length + (stop != NULL));
    return taken;
}

ScSpan sc_query_take_parameter(ScSpan *query, ScSpan *name)
{
    const ScSpan parameter = take_until(query, '&');
    ScSpan rest = parameter;

    *name = take_until(&rest, '=');
    return parameter;
}

/* A "*" in @pattern stands for any bytes. GLib's patterns want UTF-8, which a URL need not be. */
static bool matches(ScSpan pattern, ScSpan name)
{
    size_t at = 0;
    size_t star = SIZE_MAX; /* the last "*" passed, and where in the name its match ends so far */
    size_t star_end = 0;

    for (size_t i = 0; i < name.length;) {
        if (at < pattern.length && pattern.bytes[at] == '*') {
            star = at++;
            star_end = i;
        } else if (at < pattern.length && pattern.bytes[at] == name.bytes[i]) {
            at++;
            i++;
        } else if (star != SIZE_MAX) {
            at = star + 1;
            i = ++star_end;
        } else {
            return false;
        }
    }
    while (at < pattern.length && pattern.bytes[at] == '*')
        at++;
    return at == pattern.length;
}

static bool is_listed(ScSpan name, ScSpan names)
{
    while (names.length > 0) {
        if (matches(sc_span_trim(take_until(&names, ',')), name))
            return true;
    }
    return false;
}

size_t sc_key_drop_parameters(char *key, size_t length, const char *names)
{
    ScSpan query = sc_key_query((ScSpan){key, length});

    if (query.bytes == NULL)
        return length;

    const ScSpan fragment = sc_span_between(sc_span_end(query), key + length);
    const bool all = sc_span_is(sc_span(names), "all");
    char *const mark = key + (query.bytes - key) - 1;
    char *out = mark;
    bool dropped = all;

    while (!all && query.length > 0) {
        ScSpan name;
        const ScSpan parameter = sc_query_take_parameter(&query, &name);

        if (is_listed(name, sc_span(names))) {
            dropped = true;
        } else {
            *out = out == mark ? '?' : '&';
            memmove(++out, parameter.bytes, parameter.length);
            out += parameter.length;
        }
    }
    if (!dropped)
        return length;
    memmove(out, fragment.bytes, fragment.length);
    return (size_t)(out - key) + fragment.length;
}
