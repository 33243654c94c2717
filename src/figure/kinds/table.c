/* Rows and columns. Where there are more rows than room, it turns a page at a time to the picked
 * one. A column of bars makes it a bar chart, or a timeline. */
#include "src/figure/marks.h"

#include <math.h>

enum {
    MOST_COLUMNS = 80,
    LEAST_STRETCHED = 12,
    LEAST_BARS = 8,
    USUAL_BARS = 24,
    LONGEST_BARS = 40
};

/* Lengths are in letters for a canvas, and in pixels for a drawing. */
typedef struct {
    double (*measure)(const ScPiece *piece);
    double letter;
    double gap;
    bool wraps; /* the column that can is on a line of its own */
} Ruler;

typedef struct {
    guint count;
    double starts[MOST_COLUMNS];
    double widths[MOST_COLUMNS]; /* 0 for one that is left out */
    double width;
    bool headed;
    bool is_cut;
} Columns;

static const ScTableColumn *column_at(const ScFigure *figure, guint index)
{
    return &g_array_index(figure->columns, ScTableColumn, index);
}

static double natural_width(const ScFigure *figure, guint index, const Ruler *ruler)
{
    const ScTableColumn *column = column_at(figure, index);
    double width = column->title != NULL ? ruler->measure(&(ScPiece){.text = column->title}) : 0;

    if (column->bars)
        return fmax(width, USUAL_BARS * ruler->letter);
    for (guint i = 0; i < figure->rows->len; i++) {
        const ScPieces *row = sc_figure_row_at(figure, i);

        if (index < row->pieces->len)
            width = fmax(width, ruler->measure(sc_piece_at(row, index)));
    }
    return width;
}

static void add_up(Columns *columns, const Ruler *ruler)
{
    double x = 0;

    for (guint i = 0; i < columns->count; i++) {
        columns->starts[i] = x;
        x += columns->widths[i] > 0 ? columns->widths[i] + ruler->gap : 0;
    }
    columns->width = fmax(x - ruler->gap, 0);
}

/* Takes a letter from the widest column that stretches, down to @least letters. False if none can.
 */
static bool narrow_one(const ScFigure *figure, Columns *columns, const Ruler *ruler, int least)
{
    double *widest = NULL;

    for (guint i = 0; i < columns->count; i++) {
        const ScTableColumn *column = column_at(figure, i);

        if ((column->stretches || least < LEAST_STRETCHED) &&
            columns->widths[i] > least * ruler->letter &&
            (widest == NULL || columns->widths[i] > *widest))
            widest = &columns->widths[i];
    }
    if (widest != NULL)
        *widest -= ruler->letter;
    return widest != NULL;
}

static bool leave_one_out(const ScFigure *figure, Columns *columns)
{
    for (guint i = columns->count; i-- > 0;) {
        if (column_at(figure, i)->optional && columns->widths[i] > 0) {
            columns->widths[i] = 0;
            return true;
        }
    }
    return false;
}

static Columns plan(const ScFigure *figure, const Ruler *ruler, double room)
{
    Columns columns = {.count = MIN(figure->columns->len, MOST_COLUMNS)};

    for (guint i = 0; i < columns.count; i++) {
        columns.widths[i] = ruler->wraps && column_at(figure, i)->wraps
                                ? 0
                                : fmin(natural_width(figure, i, ruler), room);
        columns.headed |= column_at(figure, i)->title != NULL;
    }
    add_up(&columns, ruler);
    for (guint i = 0; i < columns.count && columns.width > room; i++) {
        const bool is_timeline = column_at(figure, i)->now > 0;

        if (column_at(figure, i)->bars)
            columns.widths[i] = fmax(columns.widths[i] + room - columns.width,
                                     is_timeline ? 0.3 * room : LEAST_BARS * ruler->letter);
    }
    for (add_up(&columns, ruler); columns.width > room + 0.01; add_up(&columns, ruler)) {
        columns.is_cut = true;
        if (!narrow_one(figure, &columns, ruler, 2 * LEAST_STRETCHED) &&
            !leave_one_out(figure, &columns) &&
            !narrow_one(figure, &columns, ruler, LEAST_STRETCHED) &&
            !narrow_one(figure, &columns, ruler, 3))
            break;
    }
    for (guint i = 0; i < columns.count; i++) {
        if (column_at(figure, i)->bars && columns.widths[i] > 0 && columns.width < room)
            columns.widths[i] =
                fmin(columns.widths[i] + room - columns.width, LONGEST_BARS * ruler->letter);
        add_up(&columns, ruler);
    }
    return columns;
}

static guint first_row(const ScFigure *figure, guint page)
{
    for (guint i = 0; i < figure->rows->len; i++)
        if (sc_figure_row_at(figure, i)->marks & SC_AS_PICKED)
            return i - i % MAX(page, 1);
    return 0;
}

/* In characters. */

static double count_columns(const ScPiece *piece)
{
    return sc_piece_columns(piece);
}

static void print_stretch(ScArea place, ScStretch stretch, ScRole role, gunichar letter)
{
    const int from = MIN((int)floor(stretch.from * place.width), place.width - 1);

    if (stretch.to > stretch.from)
        sc_area_fill(
            sc_area_part(place, from, 0, MAX((int)ceil(stretch.to * place.width) - from, 1), 1),
            role, letter);
}

static void print_cell(const ScTableColumn *column, const ScPiece *piece, ScArea place)
{
    /* Prose loses its end, where a URL loses its middle. */
    if (column->wraps && sc_piece_columns(piece) > place.width) {
        sc_area_write(sc_area_part(place, 0, 0, place.width - 1, 1), 0, 0, piece->role,
                      piece->text);
        sc_area_put(place, place.width - 1, 0, piece->role, U'…');
        return;
    }
    if (!column->bars || piece->text[0] != '\0') {
        sc_piece_print(piece, place,
                       column->right ? MAX(place.width - sc_piece_columns(piece), 0) : 0, 0);
        return;
    }
    print_stretch(place, piece->pale, SC_ROLE_FAINT, U'░');
    print_stretch(place, piece->bar, piece->role, U'▇');
    if (column->now > 0)
        sc_area_put(place, MIN((int)(column->now * place.width), place.width - 1), 0,
                    SC_ROLE_STRONG, U'┃');
}

static int print_block(const ScFigure *figure, ScArea area, guint first)
{
    const Ruler ruler = {count_columns, 1, area.width < 100 && figure->columns->len > 3 ? 1 : 2,
                         false};
    const Columns columns = plan(figure, &ruler, area.width - 1);
    const int rows = MIN((int)(figure->rows->len - first), area.height - columns.headed);

    for (guint i = 0; i < columns.count; i++) {
        const ScTableColumn *column = column_at(figure, i);
        const ScArea strip =
            sc_area_part(area, 1 + (int)columns.starts[i], 0, (int)columns.widths[i], area.height);

        if (column->title != NULL && strip.width > 0)
            print_cell(column, &(ScPiece){.text = column->title, .role = SC_ROLE_FAINT}, strip);
        for (int y = 0; y < rows && strip.width > 0; y++) {
            const ScPieces *row = sc_figure_row_at(figure, first + (guint)y);

            if (i < row->pieces->len)
                print_cell(column, sc_piece_at(row, i),
                           sc_area_part(strip, 0, columns.headed + y, strip.width, 1));
        }
    }
    return columns.headed + rows;
}

static int print(const ScFigure *figure, ScArea area)
{
    enum { BLOCK_WIDTH = 40 };
    const int count = (int)figure->rows->len;
    const int headed = plan(figure, &(Ruler){count_columns, 1, 1, false}, area.width).headed;

    if (!figure->flows)
        return print_block(figure, area, first_row(figure, (guint)MAX(area.height - headed, 1)));

    const int blocks = MAX(area.width / BLOCK_WIDTH, 1);
    const int rows = MIN(area.height, (count - 1) / blocks + 1);
    for (int i = 0; i < blocks && i * rows < count; i++)
        print_block(figure,
                    sc_area_part(area, i * (area.width / blocks), 0, area.width / blocks, rows),
                    (guint)(i * rows));
    return rows;
}

/* As a drawing. */

enum { ROW_HEIGHT = 22 };

static double measure_width(const ScPiece *piece)
{
    if (piece->marks != 0 || piece->action != NULL)
        return sc_piece_width(piece);
    return sc_font_measure(sc_role_font(piece->role), piece->text);
}

static void draw_stretch(ScDrawing *drawing, ScRect place, ScStretch stretch, ScInk ink)
{
    if (stretch.to > stretch.from)
        sc_drawing_box(drawing,
                       (ScRect){place.x + stretch.from * place.width, place.y + 5,
                                fmax((stretch.to - stretch.from) * place.width, 2),
                                place.height - 10},
                       2, (ScPen){.fill = ink});
}

static void draw_cell(ScDrawing *drawing, const ScTableColumn *column, const ScPiece *piece,
                      ScRect place)
{
    ScFont font = sc_role_font(piece->role);

    font.size = fmin(font.size, place.height - 5);
    if (column->bars && piece->text[0] == '\0') {
        draw_stretch(drawing, place, piece->pale, SC_INK_LINE);
        draw_stretch(drawing, place, piece->bar, font.ink);
    } else if (piece->marks != 0 || piece->action != NULL) {
        const ScRect box = {place.x, place.y + 1.5, fmin(sc_piece_width(piece), place.width),
                            place.height - 3};

        sc_piece_draw_named(piece, drawing, box, 5);
    } else {
        g_autofree char *text = sc_text_fit(piece->text, font, place.width);

        font.align = column->right;
        sc_drawing_text(
            drawing, (ScPoint){place.x + column->right * place.width, place.y + place.height / 2},
            font, text);
    }
}

static void draw_column(const ScFigure *figure, ScDrawing *drawing, guint index, ScRect place,
                        double pitch, guint first, guint rows)
{
    for (guint y = 0; y < rows; y++, place.y += pitch) {
        const ScPieces *row = sc_figure_row_at(figure, first + y);

        if (index < row->pieces->len)
            draw_cell(drawing, column_at(figure, index), sc_piece_at(row, index), place);
    }
}

static void draw(const ScFigure *figure, ScDrawing *drawing, ScSize room)
{
    enum { WRAPPED_HEIGHT = 16 };
    Ruler ruler = {measure_width, 7, 12, false};

    for (guint i = 0; i < figure->columns->len; i++)
        ruler.wraps |= column_at(figure, i)->wraps && plan(figure, &ruler, room.width).is_cut;

    const Columns columns = plan(figure, &ruler, room.width);
    const double top = columns.headed * ROW_HEIGHT;
    const double pitch = ROW_HEIGHT + ruler.wraps * WRAPPED_HEIGHT;
    const guint page = (guint)fmax((room.height - top) / pitch, 1);
    const guint first = first_row(figure, page);
    const guint rows = MIN(figure->rows->len - first, page);

    drawing->size = (ScSize){columns.width, top + rows * pitch};
    drawing->is_cut = columns.is_cut || rows < figure->rows->len;
    for (guint y = !columns.headed; y < rows; y++)
        sc_drawing_rule(drawing, (ScPoint){0, top + y * pitch},
                        (ScPoint){columns.width, top + y * pitch},
                        (ScPen){.stroke = SC_INK_LINE, .width = 0.8});
    for (guint i = 0; i < columns.count; i++) {
        const ScTableColumn *column = column_at(figure, i);
        const ScRect place = {columns.starts[i], top, columns.widths[i], ROW_HEIGHT};
        const double now = place.x + column->now * place.width;

        if (ruler.wraps && column->wraps)
            draw_column(figure, drawing, i,
                        (ScRect){6, top + ROW_HEIGHT - 1, room.width - 6, WRAPPED_HEIGHT}, pitch,
                        first, rows);
        if (place.width == 0)
            continue;
        if (column->title != NULL)
            draw_cell(drawing, column, &(ScPiece){.text = column->title, .role = SC_ROLE_FAINT},
                      (ScRect){place.x, 0, place.width, ROW_HEIGHT});
        draw_column(figure, drawing, i, place, pitch, first, rows);
        if (column->now > 0)
            sc_drawing_rule(drawing, (ScPoint){now, top}, (ScPoint){now, drawing->size.height},
                            (ScPen){.stroke = SC_INK_TEXT, .width = 1.5});
    }
}

const ScFigureKind sc_kind_table = {.print = print, .draw = draw};
