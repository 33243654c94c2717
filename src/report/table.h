/* A table of text, for a terminal or a page. */
#pragma once

#include "src/util/units.h"

#include <stdio.h>

typedef enum {
    SC_ALIGN_LEFT,
    SC_ALIGN_RIGHT,
    SC_ALIGN_URL, /* left; a long one loses its middle in a terminal, and wraps on a page */
} ScAlign;

typedef struct ScTable ScTable;

ScTable *sc_table_new(void);
void sc_table_free(ScTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScTable, sc_table_free)

/* All columns come before the first cell. Titles and cells may be any bytes: they are copied, and
 * escaped. A table whose titles are all empty has no heading. */
void sc_table_column(ScTable *table, const char *title, ScAlign align);

/* Fills the next cell, left to right and row by row. */
void sc_table_cell(ScTable *table, const char *text);

/* Fills the next cells with @count @labels. */
void sc_table_labels(ScTable *table, const ScLabel *labels, size_t count);

/* Marks the last cell as the best of its kind: a * in a terminal, bold on a page. */
void sc_table_mark(ScTable *table);

/* Tints the last cell on a page, from 0 (not at all) to 1. */
void sc_table_shade(ScTable *table, double shade);

/* A table wider than @width (0 is no limit) is cut into blocks that each repeat its first column.
 */
void sc_table_print(const ScTable *table, uint32_t width, FILE *file);

void sc_table_print_html(const ScTable *table, FILE *file);
