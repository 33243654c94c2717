/* A roster file as a table: its students' rows, and what its columns hold. */
#pragma once

#include "filter/span.h"

typedef struct {
    const char *start; /* in the table's text */
    uint32_t line;
    uint32_t count;
    GStrv cells;
} ScRosterRow;

typedef struct {
    GString *text;
    char separator;
    ScRosterRow *header; /* or NULL */
    ScRosterRow *points; /* what each column is out of; or NULL */
    GPtrArray *rows;     /* ScRosterRow, one for each student */

    /* Columns, from 0; or -1. */
    int id;
    int full_name;
    int first_name;
    int last_name;
    GArray *id_columns; /* int: all that hold some kind of ID, the likeliest first */
} ScRosterTable;

/* The arguments are those of sc_roster_read(). */
ScRosterTable *sc_roster_table_read(const char *path, const char *id_column, GError **error);
void sc_roster_table_free(ScRosterTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScRosterTable, sc_roster_table_free)

/* "" when @row has no such column. */
const char *sc_roster_cell(const ScRosterRow *row, int column);

/* That cell as the text has it, quotes and all. For a row that ends sooner, it is the row's end,
 * and
 * @lacking gets the number of separators that it would take to get there. */
ScSpan sc_roster_raw_cell(const ScRosterTable *table, const ScRosterRow *row, int column,
                          uint32_t *lacking);

/* The name of the student in @row, or "". */
char *sc_roster_name(const ScRosterTable *table, const ScRosterRow *row);
