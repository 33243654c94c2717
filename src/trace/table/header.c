/* From a table's layout to the columns that are read, or to why they cannot be told. */
#include "src/trace/file.h"
#include "src/trace/table/layout.h"
#include "src/trace/table/row.h"

static void use_guess(ScColumns *columns, ScField field, int column)
{
    for (ScField other = 0; other < SC_FIELD_NONE; other++)
        if (columns->of[other] == column)
            return;
    if (columns->of[field] < 0)
        columns->of[field] = column;
}

static bool use_guesses(const ScLayout *layout, ScTraceFile *file, ScColumns *columns,
                        GError **error)
{
    if (!sc_columns_have_url(columns) && layout->other_url_column >= 0)
        return sc_file_fail(file, error, SC_ERROR_INPUT,
                            "no header, and columns %d and %d both hold URLs; choose one with "
                            "--url-column, or add --format urls if each line is one URL",
                            layout->url_column + 1, layout->other_url_column + 1);
    if (!sc_columns_have_url(columns) && layout->may_be_list && file->options->format == NULL)
        sc_file_warn(file,
                     "no header: read as a table whose URLs end at \"%c\"; add --format urls if "
                     "each line is one URL, or --url-column 1 to confirm",
                     layout->separator);
    use_guess(columns, SC_FIELD_URL, layout->url_column);
    use_guess(columns, SC_FIELD_METHOD, layout->method_column);
    use_guess(columns, SC_FIELD_TIME, layout->time_column);
    return true;
}

static bool refuse_without_url(const ScLayout *layout, ScTraceFile *file, GError **error)
{
    const ScGridRow *row = &layout->rows[layout->first];
    g_autofree char *list = sc_columns_list(row->cells, row->count);

    file->findings->refusal = SC_REFUSED_AS_NO_TRACE;
    if (sc_span_has_blank(row->line.text) &&
        sc_file_refuse_with_advice(file, row->line.text, error))
        return false;
    return sc_file_fail(file, error, SC_ERROR_INPUT,
                        "no URL column among %s; choose one with --url-column%s", list,
                        layout->has_header  ? ""
                        : layout->width > 2 ? " and its number"
                                            : " and its number, or add --format urls if each line "
                                              "is one key");
}

/* The column that only a vague name makes the method is left out unless it holds methods. */
static void check_method(const ScLayout *layout, const ScReaderOptions *options, ScColumns *columns)
{
    const int column = columns->of[SC_FIELD_METHOD];

    if (column < 0 || !sc_method_name_is_vague(layout->rows[layout->first].cells[column], options))
        return;
    for (const ScGridRow *row = layout->rows + layout->first + 1;
         row < layout->rows + layout->count; row++)
        if ((size_t)column < row->count &&
            (sc_is_known_method(row->cells[column]) || sc_is_cache_operation(row->cells[column])))
            return;
    columns->of[SC_FIELD_METHOD] = -1;
}

/* Rows above the table are skipped. Those that hold a URL are reported, as they may be requests. */
static bool check_titles(const ScLayout *layout, ScTraceFile *file, GError **error)
{
    for (size_t i = 0; i < layout->first; i++) {
        const ScGridRow *row = &layout->rows[i];
        bool has_url = false;

        for (size_t column = 0; column < row->count; column++)
            has_url |= sc_span_is_url(row->cells[column]);
        file->line = row->line.number;
        if (has_url && !row->is_comment &&
            !sc_file_malformed_text(file, error, "above the table", row->line.text))
            return false;
    }
    return true;
}

bool sc_layout_apply(const ScLayout *layout, ScTraceFile *file, ScColumns *columns, GError **error)
{
    g_autoptr(GError) cause = NULL;

    if (layout->first == layout->count)
        return sc_file_refuse_no_requests(file, error);
    if (!check_titles(layout, file, error))
        return false;

    const ScGridRow *first = &layout->rows[layout->first];
    const ScSpan *names = layout->has_header ? first->cells : NULL;
    file->line = first->line.number;
    if (!sc_columns_find(names, layout->width, file->options, columns, &cause))
        return sc_file_fail(file, error, SC_ERROR_INPUT, "%s", cause->message);
    if (!layout->has_header && !use_guesses(layout, file, columns, error))
        return false;
    if (!sc_columns_have_url(columns))
        return refuse_without_url(layout, file, error);
    if (layout->has_header)
        check_method(layout, file->options, columns);
    sc_file_consume(file, first->line.text.bytes);
    file->line--;
    return true;
}
