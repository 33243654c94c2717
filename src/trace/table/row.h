/* From a row's fields to a record: the rules that tables and every kind of log share. */
#pragma once

#include "src/trace/file.h"
#include "src/trace/table/fields.h"
#include "src/trace/text/date.h"

typedef struct {
    ScTraceFile *file;
    ScDateParser times;
    ScDateParser dates;
    const ScFieldUnit *units[SC_FIELD_NONE]; /* those that the fields' names give, or NULL */
    uint8_t *field_of;  /* each column's ScField; NULL until there are columns */
    size_t width;       /* how many columns there are */
    size_t least_width; /* reaches the last that is used */
    bool request_lines; /* the request field is known to hold whole request lines */
    bool has_read_time;
    bool warned_of_time;
    bool warned_of_status;
    bool warned_of_ttl;
    GString *key;
} ScRowReader;

void sc_row_reader_init(ScRowReader *reader, ScTraceFile *file);

/* Takes an ScRowReader, so that a format with no other state can use it as its `close`. */
void sc_row_reader_clear(void *state);

/* Reads rows of @width cells by these @columns from now on, and declares them. @names is NULL when
 * there is no header. */
void sc_row_use_columns(ScRowReader *reader, const ScColumns *columns, const ScSpan *names,
                        size_t width);

/* Notes whether the day or the month comes first, if @row shows that. */
void sc_row_learn_date_order(ScRowReader *reader, const ScFields *row);

/* Sets @time to that of @row, or to SC_NO_TIME. Fails only if a time is needed and is in doubt. */
bool sc_row_read_time(ScRowReader *reader, const ScFields *row, int64_t *time, GError **error);

/* Whether, for now, a row of @columns makes a record of nothing but its URL, size and time as
 * they stand, given that the first begins as a URL does and the second is all digits. */
bool sc_row_is_simple(const ScRowReader *reader, const ScColumns *columns);

/* Adds a record, or counts why not. The text of @row must last as long as the batch, and @row may
 * be changed. A time that cannot be read never costs the request, so that commands that ignore
 * times count the same. */
bool sc_row_read(ScRowReader *reader, ScFields *row, GError **error);

/* Splits "GET /a.gif HTTP/1.0". The protocol may be missing, and the URL may hold blanks. */
bool sc_request_line_split(ScSpan line, ScSpan *method, ScSpan *url);

/* Whether @text is one of the methods that HTTP and WebDAV define, in any letter case. */
bool sc_is_known_method(ScSpan text);

/* The same for the commands of memcached and its like: get, set, delete... */
bool sc_is_cache_operation(ScSpan text);

/* Whether @text is one of those that store a whole value. */
bool sc_is_cache_write(ScSpan text);
