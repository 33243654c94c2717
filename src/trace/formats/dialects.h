/* The text logs that are recognised with no option. Each is a format string in a table. */
#pragma once

#include "src/trace/format.h"
#include "src/trace/text/log-format.h"

typedef struct {
    const char *name;
    const ScFormat *format; /* what --format and the JSON call it */
    const char *string;
    bool has_unknown_words; /* it passes over words that could have mattered */
    bool has_some_hosts;    /* its URLs are whole over HTTP/2 and 3, and else only paths */
} ScDialect;

/* The first dialect of @format, or of any format if that is NULL, that @line is plainly in; or
 * NULL. It fills the zeroed @result. */
const ScDialect *sc_dialect_match(const ScFormat *format, ScSpan line, ScLogLine *result);

/* The same for the most lines of @sample. Sets @count to how many lines are in any of them. */
const ScDialect *sc_dialect_of_sample(const ScFormat *format, const ScSample *sample,
                                      size_t *count);

const ScLogFormat *sc_dialect_compiled(const ScDialect *dialect);

/* How many lines of @sample are in the format that --log-format gives, or else in some dialect.
 * With @wholly, dialects that pass over unknown words do not count. */
size_t sc_count_log_lines(const ScSample *sample, bool wholly);
