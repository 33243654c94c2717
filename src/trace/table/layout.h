/* What a file's first lines show of a table: its separator, its header, where its URLs are. */
#pragma once

#include "src/trace/format.h"
#include "src/trace/table/fields.h"

typedef struct {
    ScSpan *cells;
    size_t count;
    ScLine line; /* its first */
    bool is_comment;
    bool has_open_quote; /* so it was split with no regard for quotes */
} ScGridRow;

typedef struct {
    char separator;
    ScGridRow *rows; /* those that hold anything */
    size_t count;
    size_t first;    /* the header's row, or else the first of the data */
    bool has_header; /* which may have no name that we know */
    size_t width;

    /* With no header: the columns that plainly hold these, from 0, or -1. */
    int url_column;
    int other_url_column;
    int method_column;
    int time_column;
    bool may_be_list; /* its lines could also be URLs that hold the separator */

    GStringChunk *copies;
} ScLayout;

/* NULL when @sample is no table. With @insist, it is then a table of one column. */
ScLayout *sc_layout_find(const ScSample *sample, bool insist);

/* @sample split by the separator that @rate likes best; NULL unless it rates one over @least. This
 * is for tables of any kind: @rate says what to look for, and may note in the layout what it finds.
 */
ScLayout *sc_layout_choose(const ScSample *sample,
                           size_t (*rate)(ScLayout *layout, const void *data), const void *data,
                           size_t least);

/* @sample split by @separator, with nothing else found out. */
ScLayout *sc_layout_split(const ScSample *sample, char separator);

void sc_layout_free(ScLayout *layout);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScLayout, sc_layout_free)

/* How many of @cells are names of fields, if one names the URL and none is data; else 0. */
size_t sc_layout_header_score(const ScSpan *cells, size_t count, const ScReaderOptions *options);

/* How much some lines look like a table, from least to most. */
typedef enum {
    SC_TABLE_NONE,
    SC_TABLE_LIST,    /* URLs that happen to hold the separator in every line */
    SC_TABLE_COLUMNS, /* a table, though no column is plainly URLs */
    SC_TABLE_WITH_URLS,
} ScTableShape;

/* Finds the columns of a table with no known header from what its cells hold. */
ScTableShape sc_layout_guess(ScLayout *layout, const ScReaderOptions *options);

/* Whether @line, perhaps in quotes, is only a name for a column of URLs. */
bool sc_is_lone_header(ScSpan line, const ScReaderOptions *options);

/* Settles the @columns, and moves @file's window up to the layout's first row. */
bool sc_layout_apply(const ScLayout *layout, ScTraceFile *file, ScColumns *columns, GError **error);
