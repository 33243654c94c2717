/* A filter's cells, in bands. A piece's text is its value. Where they outnumber the room, a box
 * stands for several: it is shaded by how many are in use, and a click on it picks the one that has
 * most to tell. */
#include "src/figure/marks.h"

#include <math.h>

enum { WIDEST_BOX = 4, MOST_BANDS = 2 };

typedef struct {
    GArray *pieces; /* of ScPiece; their collisions are shares of the most that any has */
    uint64_t step;  /* the cells in each */
    uint64_t cells;
} Boxes;

static double interest_of(const ScPiece *piece)
{
    return (piece->marks & SC_AS_PICKED ? 4 : 0) + (piece->marks & SC_AS_PROBE ? 2 : 0) +
           piece->fill;
}

static Boxes merge(const ScFigure *figure, guint room)
{
    const ScPieces *row = sc_figure_row_at(figure, 0);
    const guint each = (row->pieces->len - 1) / MAX(room, 1) + 1;
    const Boxes boxes = {g_array_new(FALSE, FALSE, sizeof(ScPiece)), each * figure->step,
                         row->pieces->len * figure->step};
    double most = 5;

    for (guint first = 0; first < row->pieces->len; first += each) {
        const guint count = MIN(each, row->pieces->len - first);
        const ScPiece *best = sc_piece_at(row, first);
        ScPiece box = {0};

        for (guint i = first; i < first + count; i++) {
            const ScPiece *piece = sc_piece_at(row, i);

            best = interest_of(piece) > interest_of(best) ? piece : best;
            box.marks |= piece->marks | (piece->collisions > 0 ? SC_AS_COLLIDED : 0);
            box.fill += piece->fill / count;
            box.collisions += piece->collisions;
        }
        box.text = best->text;
        box.action = best->action;
        box.role = box.fill > 0 ? SC_ROLE_STRONG : SC_ROLE_FAINT;
        most = fmax(most, box.collisions);
        g_array_append_val(boxes.pieces, box);
    }
    for (guint i = 0; i < boxes.pieces->len; i++)
        g_array_index(boxes.pieces, ScPiece, i).collisions /= most;
    return boxes;
}

static ScLabel number_of(const Boxes *boxes, guint index)
{
    return sc_label("%" G_GUINT64_FORMAT, index * boxes->step);
}

/* In characters: a ruler if there is room, the values, and under each its collisions as a bar or,
 * for a probe, an arrow. */

static gunichar face_of(const Boxes *boxes, const ScPiece *box, int width)
{
    static const gunichar shades[] = U"·░▒▓█";

    if (boxes->step > 1)
        return shades[(int)ceil(4 * fmin(box->fill, 1))];
    if (box->text[1] != '\0')
        return '+';
    return box->text[0] == '0' && !(box->marks & SC_AS_PROBE) && width <= 2
               ? U'·'
               : (gunichar)box->text[0];
}

static void print_box(const Boxes *boxes, const ScPiece *box, ScArea place)
{
    static const gunichar bars[] = U" ▁▂▃▄▅";
    static const ScRole heats[] = {SC_ROLE_PLAIN, SC_ROLE_WARM, SC_ROLE_WARM,
                                   SC_ROLE_HOT,   SC_ROLE_HOT,  SC_ROLE_HOTTEST};
    const int heat = (int)ceil(5 * box->collisions);
    const int x = (place.width - 1) / 2;
    const bool wide = place.width > 2;
    ScPiece shown = *box;

    if (box->marks & SC_AS_PROBE)
        sc_area_fill(sc_area_part(place, x - wide, 0, wide ? 3 : 1, 1), sc_piece_role(box), ' ');
    sc_area_put(place, x, 0, sc_piece_role(box), face_of(boxes, box, place.width));
    sc_area_put(place, x + (wide && (box->marks & SC_AS_PROBE)), 1, heats[heat], bars[heat]);
    if (box->marks & SC_AS_PICKED)
        sc_area_put(place, x, 1, SC_ROLE_SELECTED, U'↑');
    else if (box->marks & SC_AS_ZERO)
        sc_area_put(place, x, 1, SC_ROLE_BAD, U'△');
    else if (box->marks & SC_AS_PROBE)
        sc_area_put(place, x, 1, wide || heat == 0 ? SC_ROLE_PATH : heats[heat], U'▲');
    shown.marks &= box->marks & SC_AS_ZERO ? ~(uint32_t)SC_AS_PROBE : UINT32_MAX;
    sc_piece_note(&shown, place, 0, 0, place.width);
}

/* Numbers every box, every fifth or every tenth: as many as stay apart. */
static guint ruler_step(const Boxes *boxes, int box_width)
{
    const int width = 1 + (int)strlen(sc_label("%" G_GUINT64_FORMAT, boxes->cells - 1).text);

    if (width <= box_width)
        return 1;
    return width <= 5 * box_width && box_width > 1 ? 5 : width <= 10 ? 10 : 20;
}

static int print(const ScFigure *figure, ScArea area)
{
    const int room = MAX(area.width - 2, 1);
    const int needed = ((int)sc_figure_row_at(figure, 0)->pieces->len - 1) / room + 1;
    const int band_rows = needed <= area.height / 3 || area.height >= 3 * MOST_BANDS ? 3 : 2;
    const int most_bands = MAX(area.height / band_rows, 1);
    const int bands = area.height > 3 * MOST_BANDS ? most_bands : MIN(most_bands, needed);
    const Boxes boxes = merge(figure, (guint)(room * bands));
    const int count = (int)boxes.pieces->len;
    const int width = CLAMP(room / ((count - 1) / bands + 1), 1, WIDEST_BOX);
    const int used_bands = (count - 1) / MAX(room / width, 1) + 1;
    const int per_band = (count - 1) / used_bands + 1;

    for (int i = 0; i < count; i++) {
        const int x = 1 + i % per_band * width;
        const int y = (i / per_band + 1) * band_rows - 2;
        const ScLabel number = number_of(&boxes, (guint)i);

        if (band_rows == 3 && (guint)i % ruler_step(&boxes, width) == 0 &&
            x + (width - 1) / 2 + (int)strlen(number.text) <= area.width)
            sc_area_write(area, x + (width - 1) / 2, y - 1, SC_ROLE_FAINT, number.text);
        print_box(&boxes, &g_array_index(boxes.pieces, ScPiece, i),
                  sc_area_part(area, x, y, width, 2));
    }
    g_array_unref(boxes.pieces);
    return used_bands * band_rows;
}

/* As a drawing. Small boxes have no numbers, and leave their zeros blank. */

enum {
    LARGEST = 36,
    NUMBERED = 20,
    SMALLEST = 12,
    GAP = 3,
    BELOW = 7,
    RULER = 14,
    MOST_A_BAND = 48
};

static double band_height(double size)
{
    return size + BELOW + (size >= NUMBERED ? RULER : 0);
}

static guint boxes_a_band(ScSize room, double size)
{
    return (guint)CLAMP((room.width + GAP) / (size + GAP), 1, size > SMALLEST ? MOST_A_BAND : 1000);
}

static void draw_box(ScDrawing *drawing, const Boxes *boxes, guint index, ScRect box)
{
    ScPiece piece = g_array_index(boxes->pieces, ScPiece, index);
    const ScLabel number = number_of(boxes, index);

    if (boxes->step > 1 ||
        (piece.fill == 0 && box.width < NUMBERED && !(piece.marks & SC_AS_PROBE)))
        piece.text = "";
    else if (strlen(piece.text) > 1 && box.width < NUMBERED)
        piece.text = "+";
    sc_drawing_begin(drawing, box, sc_label("cell %s", number.text).text, piece.action,
                     piece.marks);
    sc_piece_draw(&piece, drawing, box, box.width / 7);
    if (boxes->step > 1 && !(piece.marks & SC_AS_PROBE))
        sc_drawing_box(drawing,
                       (ScRect){box.x, box.y + box.height * (1 - piece.fill), box.width,
                                box.height * piece.fill},
                       1, (ScPen){.fill = SC_INK_EDGE});
    sc_drawing_end(drawing);
    if (box.width >= NUMBERED)
        sc_drawing_text(drawing, (ScPoint){box.x + box.width / 2, box.y + box.height + BELOW + 3},
                        (ScFont){.size = 9.5, .ink = SC_INK_FAINT, .align = 0.5}, number.text);
}

static void draw(const ScFigure *figure, ScDrawing *drawing, ScSize room)
{
    const guint count = sc_figure_row_at(figure, 0)->pieces->len;
    int size = count > 4 * MOST_A_BAND ? NUMBERED - 2 : LARGEST;
    guint fitting = 0;

    for (;; size--) {
        fitting = boxes_a_band(room, size) * (guint)fmax(room.height / band_height(size), 1);
        if (fitting >= count || size == SMALLEST)
            break;
    }

    const Boxes boxes = merge(figure, fitting);
    const guint bands = (boxes.pieces->len - 1) / boxes_a_band(room, size) + 1;
    const guint per_band = (boxes.pieces->len - 1) / bands + 1;

    for (guint i = 0; i < boxes.pieces->len; i++) {
        const guint band = i / per_band;

        draw_box(
            drawing, &boxes, i,
            (ScRect){i % per_band * (double)(size + GAP), band * band_height(size), size, size});
    }
    drawing->size = (ScSize){per_band * (double)(size + GAP) - GAP, bands * band_height(size)};
    drawing->is_cut = fitting < count || (size < NUMBERED && count <= MOST_A_BAND);
    g_array_unref(boxes.pieces);
}

const ScFigureKind sc_kind_cells = {.print = print, .draw = draw};
