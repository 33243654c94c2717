/* The rows that a lesson has gathered with @row. Numbers in the last column get bars. */
#include "src/lesson/figures.h"
#include "src/lesson/panes.h"

#include <math.h>

#define GAP 3
#define LONGEST_BAR 40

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

/* The number that ends @row, or 0. */
static double amount_of(const GPtrArray *table, guint row)
{
    const char *text = field(table, row, column_count(table) - 1);
    double amount = 0;

    return sc_lesson_number(text, &amount) && isfinite(amount) ? fmax(amount, 0) : 0;
}

static void draw_bars(const GPtrArray *table, ScArea area)
{
    double most = 0;

    for (guint row = 1; row < table->len; row++)
        most = fmax(most, amount_of(table, row));

    /* The bars only compare the rows, so one alone would say nothing. */
    for (guint row = 1; row < table->len && table->len > 2 && most > 0; row++) {
        const int length = (int)ceil(amount_of(table, row) / most * area.width);

        sc_area_fill(sc_area_part(area, 0, (int)row, length, 1), SC_ROLE_PATH, U'▇');
    }
}

static void draw(ScView *view, ScArea area)
{
    const GPtrArray *table = ((const ScScene *)view->data)->page->table;
    int x = 1;

    for (guint column = 0; column < column_count(table); column++) {
        const int width = column_width(table, column);
        const bool numbers = holds_numbers(table, column);

        for (guint row = 0; row < table->len; row++) {
            const char *text = field(table, row, column);

            sc_area_write(area, numbers ? x + width - (int)sc_text_width(text) : x, (int)row,
                          row == 0 ? SC_ROLE_FAINT : SC_ROLE_STRONG, text);
        }
        x += width + GAP;
    }
    if (holds_numbers(table, column_count(table) - 1))
        draw_bars(table,
                  sc_area_part(area, x - 1, 0, MIN(area.width - x, LONGEST_BAR), area.height));
}

static int rows(ScView *view, G_GNUC_UNUSED int width)
{
    return (int)((const ScScene *)view->data)->page->table->len;
}

const ScPane sc_pane_table = {
    .name = "table",
    .title = "Results",
    .placement = SC_PLACE_ABOVE,
    .rows = rows,
    .draw = draw,
};
