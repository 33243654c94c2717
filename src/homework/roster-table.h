/* A roster file as a table: its students' rows, and what its columns hold. */
#pragma once

#include "src/trace/table/layout.h"

typedef struct {
    GString *text;
    ScLayout *layout;        /* its cells are NUL-terminated */
    const ScGridRow *header; /* or NULL */
    const ScGridRow *points; /* what each column is out of; or NULL */
    GPtrArray *rows;         /* ScGridRow, one for each student */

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
const char *sc_roster_cell(const ScGridRow *row, int column);

/* That cell as the text has it, quotes and all. For a row that ends sooner, it is the row's end,
 * and @lacking gets the number of separators that it would take to get there. */
ScSpan sc_roster_raw_cell(const ScRosterTable *table, const ScGridRow *row, int column,
                          uint32_t *lacking);

/* The name of the student in @row, or "". */
char *sc_roster_name(const ScRosterTable *table, const ScGridRow *row);

/* The cells of @row as a list in quotes, for a message. */
char *sc_roster_list_cells(const ScGridRow *row);
