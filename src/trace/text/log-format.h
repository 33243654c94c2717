/* The one parser of text logs. A server's own format string, in nginx's or Apache's notation, is
 * compiled into steps (log-format.c), and lines are matched against those (log-match.c). */
#pragma once

#include "src/trace/table/fields.h"

enum { SC_MOST_LOG_STEPS = 256 };

/* What a value must look like. */
typedef enum {
    SC_VALUE_EMPTY, /* of the first step, which holds the text that a line begins with */
    SC_VALUE_TEXT,  /* anything, with blanks or empty */
    SC_VALUE_WORD,
    SC_VALUE_NUMBER,
    SC_VALUE_STATUS,
    SC_VALUE_CAPITALS,  /* GET, TCP_MISS */
    SC_VALUE_CLIENTS,   /* a word, or several with commas between */
    SC_VALUE_ADDRESSES, /* the same, but of IP addresses */
    SC_VALUE_HOST,
    SC_VALUE_PATH,
    SC_VALUE_DATE,
    SC_VALUE_STRFTIME, /* a part of the time, as Apache's %{...}t spells it */
    SC_VALUE_FRACTION, /* the digits after the second's point */
} ScValueKind;

/* A value, and the fixed text after it. A space in that stands for any run of blanks. */
typedef struct {
    ScValueKind kind;
    ScField field;
    int rank;       /* among the variables that could fill the field; the lowest does */
    char *written;  /* as the format string has it */
    char *strftime; /* for SC_VALUE_STRFTIME */
    GString *after;
} ScLogStep;

typedef struct {
    GArray *steps;        /* of ScLogStep */
    bool has_time_parts;  /* some step is SC_VALUE_STRFTIME */
    bool lacks_the_query; /* its URLs are paths alone */
} ScLogFormat;

/* @text may also be the whole `log_format` or `LogFormat` line. A variable that is not known takes
 * any text, or with @one_word_each only a word unless it stands in quotes or brackets. */
ScLogFormat *sc_log_format_new(const char *text, bool one_word_each, GError **error);
void sc_log_format_free(ScLogFormat *format);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScLogFormat, sc_log_format_free)

/* What @format fills, as ScContents. Sets @description to the same for people; with @with_names,
 * as in `size from "$bytes_sent"`. */
unsigned sc_log_format_describe(const ScLogFormat *format, bool with_names, char **description);

typedef enum {
    SC_LOG_OPEN_ENDED = 1 << 0, /* more may follow, after a blank */
    SC_LOG_GUESSING = 1 << 1,   /* a host or an address must be plainly one */
} ScLogRules;

typedef struct {
    ScFields fields;
    char time[32]; /* what the time field points to, when it was put together from parts */
} ScLogLine;

/* Whether @line is in @format, under @rules (ScLogRules, or'ed). Only then does it fill the zeroed
 * @result. It takes time in proportion to the line's length at most. */
bool sc_log_format_match(const ScLogFormat *format, ScSpan line, unsigned rules, ScLogLine *result);
