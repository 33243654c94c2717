#include "src/report/table.h"

#include "src/util/text.h"

#include <math.h>

enum { GAP = 2, URL_WIDTH = 62, PAGE_URL_WIDTH = 200 };

typedef struct {
    char *text;
    char *printed; /* as a terminal gets it */
    bool marked;
    double shade;
} Cell;

typedef struct {
    ScAlign align;
    uint32_t width;
} Column;

struct ScTable {
    GArray *columns;
    GArray *cells; /* the first row holds the titles */
    bool has_heading;
};

static void clear_cell(void *cell)
{
    g_free(((Cell *)cell)->text);
    g_free(((Cell *)cell)->printed);
}

ScTable *sc_table_new(void)
{
    ScTable *table = g_new0(ScTable, 1);

    table->columns = g_array_new(false, false, sizeof(Column));
    table->cells = g_array_new(false, false, sizeof(Cell));
    g_array_set_clear_func(table->cells, clear_cell);
    return table;
}

void sc_table_free(ScTable *table)
{
    g_array_unref(table->columns);
    g_array_unref(table->cells);
    g_free(table);
}

static Column *column_at(const ScTable *table, uint32_t index)
{
    return &g_array_index(table->columns, Column, index);
}

static Cell *cell_at(const ScTable *table, uint32_t row, uint32_t column)
{
    return &g_array_index(table->cells, Cell, row * table->columns->len + column);
}

static uint32_t count_rows(const ScTable *table)
{
    return table->cells->len / table->columns->len;
}

void sc_table_column(ScTable *table, const char *title, ScAlign align)
{
    const Column column = {.align = align};

    g_array_append_val(table->columns, column);
    sc_table_cell(table, title);
    table->has_heading |= *title != '\0';
}

void sc_table_cell(ScTable *table, const char *text)
{
    Column *column = column_at(table, table->cells->len % table->columns->len);
    const bool is_url = column->align == SC_ALIGN_URL;
    g_autofree char *for_page = sc_text_escape(text, strlen(text), false);
    g_autofree char *for_terminal = sc_text_escape(text, strlen(text), sc_text_is_ascii_locale());
    const Cell cell = {
        .text = sc_text_shorten(for_page, is_url ? PAGE_URL_WIDTH : UINT32_MAX),
        .printed = sc_text_shorten(for_terminal, is_url ? URL_WIDTH : UINT32_MAX),
    };

    column->width = MAX(column->width, sc_text_width(cell.printed));
    g_array_append_val(table->cells, cell);
}

void sc_table_labels(ScTable *table, const ScLabel *labels, size_t count)
{
    for (size_t i = 0; i < count; i++)
        sc_table_cell(table, labels[i].text);
}

void sc_table_mark(ScTable *table)
{
    cell_at(table, 0, table->cells->len - 1)->marked = true;
}

void sc_table_shade(ScTable *table, double shade)
{
    cell_at(table, 0, table->cells->len - 1)->shade = fmin(fmax(shade, 0), 1);
}

/* The * goes in the space between two columns, so that the digits stay in line. */
static void append_cell(GString *line, const ScTable *table, uint32_t row, uint32_t index)
{
    const Column *column = column_at(table, index);
    const Cell *cell = cell_at(table, row, index);
    const int padding = (int)(column->width - sc_text_width(cell->printed));
    const int before = column->align == SC_ALIGN_RIGHT ? padding : 0;

    g_string_append_printf(line, "%*s%s%-*s", before, "", cell->printed, padding - before + GAP,
                           cell->marked ? "*" : "");
}

static void print_block(const ScTable *table, uint32_t first, uint32_t end, FILE *file)
{
    g_autoptr(GString) line = g_string_new(NULL);

    for (uint32_t row = table->has_heading ? 0 : 1; row < count_rows(table); row++) {
        /* With no heading of its own, it belongs to the title above it. */
        g_string_assign(line, table->has_heading ? "" : "  ");
        append_cell(line, table, row, 0);
        for (uint32_t column = first; column < end; column++)
            append_cell(line, table, row, column);
        fprintf(file, "%s\n", g_strchomp(line->str));
    }
}

void sc_table_print(const ScTable *table, uint32_t width, FILE *file)
{
    uint32_t first = 1;

    do {
        uint32_t used = column_at(table, 0)->width;
        uint32_t end = first;

        for (; end < table->columns->len; end++) {
            used += GAP + column_at(table, end)->width;
            if (width != 0 && used >= width && end > first)
                break;
        }
        if (first > 1)
            fputc('\n', file);
        print_block(table, first, end, file);
        first = end;
    } while (first < table->columns->len);
}

static void print_html_cell(const ScTable *table, uint32_t row, uint32_t column, FILE *file)
{
    const Cell *cell = cell_at(table, row, column);
    const char *tag = row == 0 ? "th" : "td";
    g_autofree char *text = g_markup_escape_text(cell->text, -1);

    fprintf(file, "<%s", tag);
    if (column_at(table, column)->align == SC_ALIGN_RIGHT)
        fprintf(file, " class=\"number%s\"", cell->marked ? " best" : "");
    if (column_at(table, column)->align == SC_ALIGN_URL && row > 0)
        fputs(" class=\"url\"", file);
    if (cell->shade > 0)
        fprintf(file, " style=\"--shade:%ld%%\"", lround(cell->shade * 100));
    fprintf(file, ">%s</%s>", text, tag);
}

void sc_table_print_html(const ScTable *table, FILE *file)
{
    fputs("<div class=\"table\"><table>\n", file);
    for (uint32_t row = table->has_heading ? 0 : 1; row < count_rows(table); row++) {
        fputs("<tr>", file);
        for (uint32_t column = 0; column < table->columns->len; column++)
            print_html_cell(table, row, column, file);
        fputs("</tr>\n", file);
    }
    fputs("</table></div>\n", file);
}
