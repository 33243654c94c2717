/* The parts of a request that a row may hold, and the names that files give them. */
#pragma once

#include "src/trace/reader.h"
#include "src/trace/text/words.h"

/* The first ones are those that the options can choose. */
typedef enum {
    SC_FIELD_URL = SC_COLUMN_URL,
    SC_FIELD_SIZE = SC_COLUMN_SIZE,
    SC_FIELD_TIME = SC_COLUMN_TIME,
    SC_FIELD_METHOD = SC_COLUMN_METHOD,
    SC_FIELD_STATUS = SC_COLUMN_STATUS,
    SC_FIELD_CLIENT = SC_COLUMN_CLIENT,
    SC_FIELD_TTL = SC_COLUMN_TTL,
    SC_FIELD_HOST = SC_COLUMN_HOST,
    SC_FIELD_QUERY = SC_COLUMN_QUERY,
    SC_FIELD_REQUEST = SC_COLUMN_COUNT, /* "GET /a.gif HTTP/1.0", or just the URL */
    SC_FIELD_DATE,
    SC_FIELD_SITE,     /* what tells sites apart where no host does, such as a bucket */
    SC_FIELD_OBSERVED, /* what the real cache did */
    SC_FIELD_SOURCE,   /* whether a client asked, or the CDN itself */
    SC_FIELD_COUNT,    /* how many operations the row stands for */
    SC_FIELD_RANGE_START,
    SC_FIELD_RANGE_END,
    SC_FIELD_NONE,
} ScField;

/* Fields that a row lacks are absent. The extra one is somewhere to put an unwanted cell. */
typedef struct {
    ScSpan of[SC_FIELD_NONE + 1];
} ScFields;

/* Where several names stand for one field, the lowest rank wins. */
typedef struct {
    ScField field;
    int rank;
} ScMeaning;

/* Letter case and punctuation do not matter. A name that @options chooses outranks all others,
 * and no other then stands for that field. */
ScMeaning sc_field_meaning(ScSpan name, const ScReaderOptions *options);

/* What the last word of a name such as "size (kB)" or "time_ms" says. */
typedef struct {
    const char *names;
    ScField field;       /* SC_FIELD_SIZE or SC_FIELD_TIME; a date or a TTL has a time's units */
    const char *of_size; /* as sc_parse_bytes() spells it; NULL for bytes */
    double seconds;
} ScFieldUnit;

/* The unit that @name gives to the values of @field, or NULL. */
const ScFieldUnit *sc_field_unit(ScField field, ScSpan name);

/* Whether @name, which means the method, is as often used for something else. Such a column counts
 * only if it holds methods. */
bool sc_method_name_is_vague(ScSpan name, const ScReaderOptions *options);

/* What a trace with @field has, as ScContents. */
unsigned sc_field_contents(ScField field);

/* For people: "url", "size"... The option that chooses a field is --NAME-column. */
const char *sc_field_name(ScField field);

/* Which column holds each field, from 0, or -1. */
typedef struct {
    int of[SC_FIELD_NONE];
} ScColumns;

/* Such as `url from "uri", size from column 3`. @names may be NULL. */
char *sc_columns_describe(const ScColumns *columns, const ScSpan *names);

/* Matches the @count @names (NULL when there is no header) to fields, and applies @options. Fails
 * with a cause but no place when a chosen column is not there, or two have the URL's name. */
bool sc_columns_find(const ScSpan *names, size_t count, const ScReaderOptions *options,
                     ScColumns *columns, GError **error);

static inline bool sc_columns_have_url(const ScColumns *columns)
{
    return columns->of[SC_FIELD_URL] >= 0 || columns->of[SC_FIELD_REQUEST] >= 0;
}

/* `"when", "page"`, for a message. */
char *sc_columns_list(const ScSpan *names, size_t count);
