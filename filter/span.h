/* A run of bytes inside someone else's buffer. */
#pragma once

#include "filter/splaycache-filter.h"

#include <string.h>

/* Every current C library has it, but glibc declares it only among GNU's extensions. */
#if defined(__GLIBC__) && !defined(_GNU_SOURCE)
void *memmem(const void *bytes, size_t length, const void *wanted, size_t wanted_length);
#endif

/* {bytes, length}, not NUL-terminated. With NULL bytes it is absent, which is not the same as
 * empty. The installed library calls this same type an item. */
typedef ScItem ScSpan;

static inline ScSpan sc_span(const char *text)
{
    return (ScSpan){text, strlen(text)};
}

static inline ScSpan sc_span_between(const char *start, const char *end)
{
    return (ScSpan){start, (size_t)(end - start)};
}

static inline const char *sc_span_end(ScSpan span)
{
    return span.bytes + span.length;
}

/* @span without its first @count bytes. */
static inline ScSpan sc_span_after(ScSpan span, size_t count)
{
    return (ScSpan){span.bytes + count, span.length - count};
}

static inline bool sc_is_blank(char byte)
{
    return (unsigned char)byte <= ' ' && (byte == ' ' || byte == '\t');
}

static inline bool sc_is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

static inline ScSpan sc_span_skip_blanks(ScSpan span)
{
    while (span.length > 0 && sc_is_blank(span.bytes[0]))
        span = sc_span_after(span, 1);
    return span;
}

static inline ScSpan sc_span_trim(ScSpan span)
{
    while (span.length > 0 && sc_is_blank(span.bytes[span.length - 1]))
        span.length--;
    return sc_span_skip_blanks(span);
}

static inline bool sc_span_equal(ScSpan a, ScSpan b)
{
    return a.length == b.length && (a.length == 0 || memcmp(a.bytes, b.bytes, a.length) == 0);
}

static inline bool sc_span_starts(ScSpan span, const char *prefix)
{
    const size_t length = strlen(prefix);

    return span.length >= length && memcmp(span.bytes, prefix, length) == 0;
}

static inline bool sc_span_has(ScSpan span, char byte)
{
    return span.length > 0 && memchr(span.bytes, byte, span.length) != NULL;
}

/* The last @byte in @span, or NULL. */
static inline const char *sc_span_last(ScSpan span, char byte)
{
    while (span.length > 0 && span.bytes[span.length - 1] != byte)
        span.length--;
    return span.length > 0 ? sc_span_end(span) - 1 : NULL;
}

/* Copies @span to @out, and returns the end of the copy. */
static inline char *sc_span_put(char *out, ScSpan span)
{
    return (char *)memcpy(out, span.bytes, span.length) + span.length;
}

/* Absent, empty, or the "-" that logs write for nothing. */
static inline bool sc_span_is_nothing(ScSpan span)
{
    return span.length == 0 || (span.length == 1 && span.bytes[0] == '-');
}

/* @span without the UTF-8 byte order mark that it may begin with. */
static inline ScSpan sc_span_drop_mark(ScSpan span)
{
    return sc_span_starts(span, "\xef\xbb\xbf") ? sc_span_after(span, 3) : span;
}

/* Takes the next blank-separated word off the front of @rest; empty when there is none. */
ScSpan sc_span_next_word(ScSpan *rest);

/* Whether @span is @word, in any letter case. */
bool sc_span_is(ScSpan span, const char *word);

/* Whether @text is somewhere in @span, in any letter case. */
bool sc_span_mentions(ScSpan span, const char *text);

/* Which of the space-separated @words @span is, in any letter case, from 0; or -1. */
int sc_span_find(ScSpan span, const char *words);

static inline bool sc_span_is_among(ScSpan span, const char *words)
{
    return sc_span_find(span, words) >= 0;
}

bool sc_span_is_digits(ScSpan span);
bool sc_span_has_blank(ScSpan span);

/* Takes @prefix, in any letter case, off the start of @span if it is there. */
bool sc_span_skip(ScSpan *span, const char *prefix);

typedef enum {
    SC_LINES_OF_TEXT,  /* a line ends at LF, CR LF or CR */
    SC_LINES_OF_ITEMS, /* at LF or CR LF: an item in a filter may hold a CR */
} ScLineEnds;

/* Takes the first line off @text, which is not empty, and returns it without its line end. */
ScSpan sc_span_take_line(ScSpan *text, ScLineEnds ends);
