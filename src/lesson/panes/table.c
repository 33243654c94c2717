/* The rows that a lesson has gathered with @row. One column of numbers gets bars. */
#include "src/lesson/panes.h"
#include "src/lesson/quote.h"

#include <math.h>

#define GAP 3

static const char *field(const GPtrArray *table, guint row, guint column)
{
    return ((char **)table->pdata[row])[column];
}

static guint column_count(const GPtrArray *table)
{
    return g_strv_length(table->pdata[0]);
}

static int column_width(const GPtrArray *table, guint column)
{
    uint32_t width = 0;

    for (guint row = 0; row < table->len; row++)
        width = MAX(width, sc_text_width(field(table, row, column)));
    return (int)width;
}

int sc_table_width(const GPtrArray *table)
{
    int width = -GAP;

    for (guint column = 0; column < column_count(table); column++)
        width += column_width(table, column) + GAP;
    return width;
}

static bool holds_numbers(const GPtrArray *table, guint column)
{
    for (guint row = 1; row < table->len; row++) {
        if (!g_ascii_isdigit(field(table, row, column)[0]))
            return false;
    }
    return true;
}

/* The number in a field, or 0. */
static double amount_of(const GPtrArray *table, guint row, guint column)
{
    double amount = 0;

    return sc_lesson_number(field(table, row, column), &amount) && isfinite(amount)
               ? fmax(amount, 0)
               : 0;
}

static void make(ScView *view, ScFigure *figure)
{
    const ScPage *page = ((const ScScene *)view->data)->page;
    const GPtrArray *table = page->table;
    double most = 0;

    /* The bars only compare the rows, so one alone would say nothing. */
    for (guint row = 1; row < table->len && table->len > 2 && holds_numbers(table, page->barred);
         row++)
        most = fmax(most, amount_of(table, row, page->barred));
    for (guint column = 0; column < column_count(table); column++)
        sc_figure_column(figure, (ScTableColumn){.title = field(table, 0, column),
                                                 .right = holds_numbers(table, column)});
    if (most > 0)
        sc_figure_column(figure, (ScTableColumn){.title = page->barred + 1 < figure->columns->len
                                                              ? field(table, 0, page->barred)
                                                              : NULL,
                                                 .optional = true,
                                                 .bars = true});
    for (guint row = 1; row < table->len; row++) {
        sc_figure_row(figure, NULL);
        for (guint column = 0; column < column_count(table); column++)
            sc_figure_add(figure, column == page->barred ? SC_ROLE_STRONG : SC_ROLE_PLAIN, "%s",
                          field(table, row, column));
        if (most > 0)
            sc_figure_add(figure, SC_ROLE_PATH, "%s", "")->bar =
                (ScStretch){0, amount_of(table, row, page->barred) / most};
    }
}

const ScPane sc_pane_table = {
    .name = "table", .title = "Results", .kind = &sc_kind_table, .make = make};
