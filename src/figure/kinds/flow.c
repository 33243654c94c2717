/* Boxes that a request passes through. A row's name is the box's, and its pieces are lines in it.
 * A row that is marked as searched passed the request on, and the current one answered it. */
#include "src/figure/marks.h"

#include <math.h>

enum { PADDING = 9, LINE = 18, ARROW = 46 };

static const char *fate_of(const ScPieces *box)
{
    if (box->marks & SC_AS_CURRENT)
        return "SERVED";
    return box->marks & SC_AS_SEARCHED ? "↓" : "";
}

static int print(const ScFigure *figure, ScArea area)
{
    enum { FATE_COLUMNS = 8 };
    int left = 0;

    for (guint i = 0; i < figure->rows->len; i++)
        left = MAX(left, (int)sc_text_width(sc_figure_row_at(figure, i)->name) + 2);
    for (guint i = 0; i < figure->rows->len; i++) {
        const ScPieces *box = sc_figure_row_at(figure, i);
        const ScArea line = sc_area_part(area, 0, (int)i, area.width, 1);
        int x = left + FATE_COLUMNS;

        sc_area_write(line, 1, 0, SC_ROLE_STRONG, box->name);
        sc_area_write(line, left, 0, box->marks & SC_AS_CURRENT ? SC_ROLE_GOOD : SC_ROLE_BAD,
                      fate_of(box));
        for (guint j = 0; j < box->pieces->len; j++)
            if (x + sc_piece_columns(sc_piece_at(box, j)) <= line.width)
                x = sc_piece_print(sc_piece_at(box, j), line, x, 0) + 2;
    }
    return (int)figure->rows->len;
}

static ScSize size_of_boxes(const ScFigure *figure)
{
    ScSize size = {0};

    for (guint i = 0; i < figure->rows->len; i++) {
        const ScPieces *box = sc_figure_row_at(figure, i);

        size.width = fmax(size.width, sc_font_measure(sc_role_font(SC_ROLE_TITLE), box->name));
        size.height = fmax(size.height, (box->pieces->len + 1.0) * LINE);
        for (guint j = 0; j < box->pieces->len; j++)
            size.width = fmax(size.width, sc_font_measure(sc_role_font(sc_piece_at(box, j)->role),
                                                          sc_piece_at(box, j)->text));
    }
    return (ScSize){size.width + 2 * PADDING, size.height + 2 * PADDING};
}

static void draw_box(ScDrawing *drawing, const ScPieces *box, ScRect place)
{
    const bool served = box->marks & SC_AS_CURRENT;

    sc_drawing_box(drawing, place, 9,
                   served ? (ScPen){SC_INK_GOOD_SOFT, SC_INK_GOOD, 2.4, SC_SOLID}
                          : (ScPen){SC_INK_SUNK, SC_INK_EDGE, 1, SC_SOLID});
    if (served)
        sc_drawing_text(drawing, (ScPoint){place.x + place.width - 4, place.y - 8},
                        (ScFont){.size = 11, .ink = SC_INK_GOOD, .bold = true, .align = 1},
                        "answered");
    for (guint j = 0; j <= box->pieces->len; j++) {
        ScFont font = sc_role_font(j == 0 ? SC_ROLE_TITLE : sc_piece_at(box, j - 1)->role);
        g_autofree char *text = sc_text_fit(j == 0 ? box->name : sc_piece_at(box, j - 1)->text,
                                            font, place.width - PADDING);

        font.align = 0.5;
        sc_drawing_text(drawing,
                        (ScPoint){place.x + place.width / 2, place.y + PADDING + (j + 0.5) * LINE},
                        font, text);
    }
}

static void draw(const ScFigure *figure, ScDrawing *drawing, ScSize room)
{
    enum { TOP = 16, DOWN_ARROW = 24 };
    const guint count = figure->rows->len;
    ScSize size = size_of_boxes(figure);
    const bool across = count * (size.width + ARROW) - ARROW <= room.width ||
                        count * (size.height + DOWN_ARROW) > room.height;

    if (across) {
        drawing->is_cut = count * (size.width + ARROW) - ARROW > room.width;
        size.width = fmin(size.width, (room.width + ARROW) / count - ARROW);
    }

    const ScPoint step = {across ? size.width + ARROW : 0, across ? 0 : size.height + DOWN_ARROW};
    for (guint i = 0; i < count; i++) {
        const ScPieces *box = sc_figure_row_at(figure, i);
        const ScRect place = {i * step.x, TOP + i * step.y, size.width, size.height};
        const ScPoint from = across
                                 ? (ScPoint){place.x + place.width + 4, place.y + place.height / 2}
                                 : (ScPoint){place.x + place.width / 2, place.y + place.height + 3};
        const ScPoint to = {from.x + (across ? ARROW - 10 : 0),
                            from.y + (across ? 0 : DOWN_ARROW - 8)};

        draw_box(drawing, box, place);
        if (i + 1 < count)
            sc_drawing_arrow(drawing, (ScPoint[]){from, to}, 2,
                             box->marks & SC_AS_SEARCHED
                                 ? (ScPen){.stroke = SC_INK_ACCENT, .width = 3}
                                 : (ScPen){.stroke = SC_INK_EDGE, .width = 1, .style = SC_DOTTED});
        drawing->size = (ScSize){place.x + place.width, place.y + place.height + 2};
    }
}

const ScFigureKind sc_kind_flow = {.print = print, .draw = draw};
