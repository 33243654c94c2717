/* One record of a table split into cells, quotes and all. Thorough rather than fast. */
#pragma once

#include "src/trace/text/words.h"

#include <csv.h>

/* As a separator: any run of spaces and tabs. */
#define SC_BLANKS ' '

/* Cells past this many are dropped. */
enum { SC_MAX_ROW_CELLS = 1 << 14 };

typedef struct {
    GArray *spans;       /* of ScSpan, without quotes or the blanks around them */
    const char *end;     /* of the record's last line, or of the last that was looked at */
    uint32_t more_lines; /* how many lines came after the first */

    struct csv_parser parser;
    GStringChunk *copies;
    bool row_ended;
} ScSplitter;

void sc_cells_init(ScSplitter *cells);
void sc_cells_clear(ScSplitter *cells);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ScSplitter, sc_cells_clear)

typedef enum {
    SC_SPLIT_DONE,
    SC_SPLIT_OPEN,   /* the text ends inside quotes */
    SC_SPLIT_BROKEN, /* a quote that was left open met another, lines later */
} ScSplit;

/* Splits the record that @text begins with, whose first line must not be blank. The end of @text
 * counts as a line end. Cells point into @text or into @copies. */
ScSplit sc_cells_split(ScSplitter *cells, ScSpan text, char separator, GStringChunk *copies);

/* Splits @line with no regard for quotes. */
void sc_cells_split_plainly(ScSplitter *cells, ScSpan line, char separator);

static inline const ScSpan *sc_cells_data(const ScSplitter *cells)
{
    return (const ScSpan *)cells->spans->data;
}
