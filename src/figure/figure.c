#include "src/figure/figure.h"

static void free_row(void *data)
{
    ScPieces *row = data;

    g_ptr_array_unref(row->pieces);
    g_free(row);
}

ScFigure *sc_figure_new(const ScFigureKind *kind)
{
    ScFigure *figure = g_new0(ScFigure, 1);

    figure->kind = kind;
    figure->rows = g_ptr_array_new_with_free_func(free_row);
    figure->parts = g_ptr_array_new_with_free_func((GDestroyNotify)sc_figure_free);
    figure->columns = g_array_new(FALSE, FALSE, sizeof(ScTableColumn));
    figure->texts = g_string_chunk_new(256);
    return figure;
}

void sc_figure_free(ScFigure *figure)
{
    g_ptr_array_unref(figure->rows);
    g_ptr_array_unref(figure->parts);
    g_array_unref(figure->columns);
    g_clear_pointer(&figure->chart, sc_chart_free);
    g_string_chunk_free(figure->texts);
    g_free(figure);
}

G_GNUC_PRINTF(2, 0) static const char *keep(ScFigure *figure, const char *format, va_list arguments)
{
    g_autofree char *text = g_strdup_vprintf(format, arguments);

    return g_string_chunk_insert(figure->texts, text);
}

const char *sc_figure_text(ScFigure *figure, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    const char *text = keep(figure, format, arguments);
    va_end(arguments);
    return text;
}

ScPieces *sc_figure_row(ScFigure *figure, const char *name)
{
    ScPieces *row = g_new0(ScPieces, 1);

    row->name = name != NULL ? g_string_chunk_insert(figure->texts, name) : NULL;
    row->pieces = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(figure->rows, row);
    return row;
}

ScPiece *sc_figure_add(ScFigure *figure, ScRole role, const char *format, ...)
{
    ScPiece *piece = g_new0(ScPiece, 1);
    va_list arguments;

    va_start(arguments, format);
    piece->text = keep(figure, format, arguments);
    va_end(arguments);
    piece->role = role;
    if (figure->rows->len == 0)
        sc_figure_row(figure, NULL);
    g_ptr_array_add(sc_figure_row_at(figure, figure->rows->len - 1)->pieces, piece);
    return piece;
}

void sc_figure_add_lines(ScFigure *figure, ScRole role, const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);

    for (char **line = lines; *line != NULL; line++) {
        sc_figure_row(figure, NULL);
        sc_figure_add(figure, role, "%s", *line);
    }
}

void sc_figure_column(ScFigure *figure, ScTableColumn column)
{
    g_array_append_val(figure->columns, column);
}

ScFigure *sc_figure_add_part(ScFigure *figure, ScFigure *part)
{
    g_ptr_array_add(figure->parts, part);
    return part;
}

void sc_figure_say(ScFigure *figure, const char *sentence)
{
    figure->kind = &sc_kind_words;
    g_ptr_array_set_size(figure->rows, 0);
    sc_figure_add(figure, SC_ROLE_FAINT, "%s", sentence);
}

ScFigure *sc_figure_of_chart(ScChart *chart)
{
    ScFigure *figure = sc_figure_new(&sc_kind_chart);

    figure->chart = chart;
    return figure;
}

void sc_figure_unmark(ScFigure *figure)
{
    figure->title = figure->caption = figure->note = NULL;
    for (guint i = 0; i < figure->rows->len; i++) {
        const ScPieces *row = sc_figure_row_at(figure, i);

        for (guint j = 0; j < row->pieces->len; j++) {
            ScPiece *piece = sc_piece_at(row, j);

            piece->marks &= SC_AS_HAND | SC_AS_GHOST;
            piece->collisions = 0;
            if (figure->kind == &sc_kind_tree)
                piece->detail = NULL;
            if (figure->kind == &sc_kind_grid && piece->role == SC_ROLE_BAD)
                piece->text = ""; /* the row of faults */
        }
    }
    for (guint i = 0; i < figure->parts->len; i++)
        sc_figure_unmark(figure->parts->pdata[i]);
}
