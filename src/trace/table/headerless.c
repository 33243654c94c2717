/* A table whose header, if it has one, tells us nothing: going by what its cells hold. */
#include "src/trace/table/cells.h"
#include "src/trace/table/layout.h"
#include "src/trace/table/row.h"

typedef bool (*CellTest)(ScSpan cell);

static bool is_url(ScSpan cell)
{
    ScSpan method;
    ScSpan url;

    return sc_span_is_url(cell) ||
           (sc_request_line_split(cell, &method, &url) && sc_span_is_url(url));
}

static bool is_url_without_blanks(ScSpan cell)
{
    return is_url(cell) && !(sc_span_is_url(cell) && sc_span_has_blank(cell));
}

/* "example.com" or "a.gif", but not an address. */
static bool is_dotted_name(ScSpan cell)
{
    return sc_span_is_host(cell) && g_ascii_isalpha(cell.bytes[cell.length - 1]);
}

static ScDateKind date_kind(ScSpan cell)
{
    ScDateParser parser = {0};
    int64_t time;

    return sc_date_parse(&parser, cell, &time);
}

static bool is_date(ScSpan cell)
{
    return date_kind(cell) == SC_DATE_CALENDAR || date_kind(cell) == SC_DATE_AMBIGUOUS;
}

/* A number, a date, a method or an address: usual in a cell, but rare as the end of a URL. */
static bool is_value(ScSpan cell)
{
    return sc_span_is_nothing(cell) || date_kind(cell) != SC_DATE_BAD || sc_is_known_method(cell) ||
           (sc_span_is_host(cell) && !is_dotted_name(cell));
}

static bool is_data(const ScLayout *layout, const ScGridRow *row)
{
    return !row->is_comment && row->count == layout->width;
}

/* Sets the layout's width to the commonest above one, and returns how many rows have it. */
static size_t find_width(ScLayout *layout)
{
    size_t most = 0;

    for (size_t i = 0; i < layout->count; i++) {
        const size_t width = layout->rows[i].count;
        size_t count = 0;

        for (size_t j = i; width > 1 && width != layout->width && j < layout->count; j++)
            count += !layout->rows[j].is_comment && layout->rows[j].count == width;
        if (count > most) {
            most = count;
            layout->width = width;
        }
    }
    return most;
}

/* The first column from @from on that passes @test in half of the rows or more, or -1. */
static int find_column(const ScLayout *layout, CellTest test, int from)
{
    for (size_t column = (size_t)from; column < layout->width; column++) {
        size_t rows = 0;
        size_t passed = 0;

        for (size_t i = layout->first; i < layout->count; i++) {
            if (is_data(layout, &layout->rows[i])) {
                rows++;
                passed += test(layout->rows[i].cells[column]);
            }
        }
        if (passed > 0 && passed * 2 >= rows)
            return (int)column;
    }
    return -1;
}

static bool has_only_words(const ScGridRow *row)
{
    for (size_t i = 0; i < row->count; i++)
        if (row->cells[i].length > 0 && (is_url(row->cells[i]) || is_value(row->cells[i])))
            return false;
    return true;
}

static bool has_only_values_besides(const ScGridRow *row, int column)
{
    for (size_t i = 0; i < row->count; i++)
        if ((int)i != column && !is_value(row->cells[i]))
            return false;
    return true;
}

typedef enum { SPLIT_BY_CHANCE, SPLIT_PERHAPS, SPLIT_LIKELY, SPLIT_SURELY } Evidence;

/* For a row that begins with a URL: whether the separator is one, or is part of the URL. */
static Evidence weigh(const ScLayout *layout, const ScGridRow *row)
{
    const ScSpan line = sc_span_trim(row->line.text);
    bool has_value = false;

    if (layout->separator == '\t' || line.bytes[0] == '"' || !sc_span_is_url(row->cells[0]) ||
        (layout->separator != SC_BLANKS && sc_span_has_blank(line) &&
         !sc_span_has_blank(row->cells[0])))
        return SPLIT_SURELY;
    for (size_t i = 1; i < row->count; i++)
        has_value |= is_value(row->cells[i]) || sc_span_has_scheme(row->cells[i]);
    if (!has_value)
        return SPLIT_BY_CHANCE;
    /* "?ids=1,2" and "/@52.1,4.3" are ordinary URLs. */
    return layout->separator != SC_BLANKS &&
                   (sc_span_has(row->cells[0], '?') || sc_span_has(row->cells[0], '@'))
               ? SPLIT_PERHAPS
               : SPLIT_LIKELY;
}

static ScTableShape judge_leading_urls(ScLayout *layout, size_t all_rows)
{
    size_t rows[SPLIT_SURELY + 1] = {0};

    for (size_t i = layout->first; i < layout->count; i++)
        if (!layout->rows[i].is_comment && layout->rows[i].count > 1)
            rows[weigh(layout, &layout->rows[i])]++;

    const size_t good = rows[SPLIT_LIKELY] + rows[SPLIT_SURELY];
    if (rows[SPLIT_SURELY] * 2 < all_rows &&
        (good * 4 < all_rows || (good + rows[SPLIT_PERHAPS]) * 4 < all_rows * 3))
        return (good + rows[SPLIT_PERHAPS] + rows[SPLIT_BY_CHANCE]) * 4 >= all_rows * 3
                   ? SC_TABLE_LIST
                   : SC_TABLE_NONE;
    layout->may_be_list = rows[SPLIT_SURELY] * 2 < good && layout->separator != SC_BLANKS;
    return SC_TABLE_WITH_URLS;
}

static void find_columns(ScLayout *layout)
{
    const CellTest tests[] = {layout->separator == '\t' ? is_url : is_url_without_blanks,
                              is_dotted_name};

    for (size_t i = 0; layout->url_column < 0 && i < G_N_ELEMENTS(tests); i++) {
        layout->url_column = find_column(layout, tests[i], 0);
        layout->other_url_column = find_column(layout, tests[i], layout->url_column + 1);
    }
    layout->method_column = find_column(layout, sc_is_known_method, 0);
    layout->time_column = find_column(layout, is_date, 0);
}

/* Rows of words above rows with URLs or values are titles, and the last of them is a header. */
static void find_unknown_header(ScLayout *layout, const ScReaderOptions *options)
{
    size_t header = layout->count;

    while (!is_data(layout, &layout->rows[layout->first]))
        layout->first++;
    for (size_t i = layout->first; i < layout->count; i++) {
        const ScGridRow *row = &layout->rows[i];

        if (!is_data(layout, row))
            continue;
        if (!has_only_words(row) ||
            (layout->url_column >= 0 && is_dotted_name(row->cells[layout->url_column]))) {
            layout->has_header = header < i;
            layout->first = MIN(header, i);
            return;
        }
        header = i;
    }

    const char *choice = options->columns[SC_COLUMN_URL];
    layout->has_header = choice == NULL || !sc_span_is_digits(sc_span(choice));
}

static bool is_title(const ScGridRow *row)
{
    return sc_span_has_blank(row->line.text) && !sc_span_is_url(row->cells[0]);
}

/* Whether most rows are first split inside brackets, as at the ";" of "Mozilla/5.0 (X11; Linux)".
 */
static bool splits_inside_brackets(const ScLayout *layout, size_t wide_rows)
{
    size_t count = 0;

    for (const ScGridRow *row = layout->rows; row < layout->rows + layout->count; row++) {
        const ScSpan cell = row->cells[0];
        const char *open = cell.length > 0 ? sc_span_last(cell, '(') : NULL;

        count += row->count > 1 && open != NULL &&
                 !sc_span_has(sc_span_between(open, sc_span_end(cell)), ')');
    }
    return count * 2 >= wide_rows;
}

ScTableShape sc_layout_guess(ScLayout *layout, const ScReaderOptions *options)
{
    const size_t wide_rows = find_width(layout);
    size_t rows = 0;

    if (wide_rows == 0 || splits_inside_brackets(layout, wide_rows))
        return SC_TABLE_NONE;
    find_columns(layout);
    find_unknown_header(layout, options);
    for (size_t i = 0; i < layout->count; i++)
        rows += !layout->rows[i].is_comment && (i >= layout->first || !is_title(&layout->rows[i]));
    if (wide_rows * 2 <= rows)
        return SC_TABLE_NONE;
    if (options->columns[SC_COLUMN_URL] != NULL)
        return SC_TABLE_WITH_URLS;
    /* Any log can be split at its blanks, so that makes a table only if each cell but the URL is a
     * plain value. */
    if (layout->separator == SC_BLANKS &&
        (layout->url_column < 0 ||
         !has_only_values_besides(&layout->rows[layout->first], layout->url_column)))
        return SC_TABLE_NONE;
    if (layout->url_column == 0 ||
        (!layout->has_header && sc_span_is_url(layout->rows[layout->first].cells[0]))) {
        const ScTableShape shape = judge_leading_urls(layout, rows);

        if (shape != SC_TABLE_WITH_URLS && !layout->has_header)
            return shape;
    }
    return layout->url_column >= 0 ? SC_TABLE_WITH_URLS : SC_TABLE_COLUMNS;
}
