/* One request's way in one picture: from its address, by lines to its cells, on to the tree, and
 * out to the network on a miss.
 *
 *              address
 *            /    |    \
 *     [ ][ ][#][ ][#][ ][#][ ]      part 0, the filter
 *               answer ----> network
 *                 |
 *               tree                part 1
 *                          evicted
 *
 * Each row has at most one piece, but for the evicted, and is in the order of ScStoryRow. */
#include "src/figure/marks.h"

#include <math.h>

enum { ADDRESS_GAP = 22, LANE = 46 };

static const ScPen way_pen = {.stroke = SC_INK_ACCENT, .width = 1.8};

static const ScPiece *piece_of(const ScFigure *figure, ScStoryRow row)
{
    const ScPieces *pieces = sc_figure_row_at(figure, row);

    return pieces->pieces->len > 0 ? sc_piece_at(pieces, 0) : NULL;
}

static int print(const ScFigure *figure, ScArea area)
{
    return sc_kind_stack.print(figure, area);
}

/* Draws @piece, if there is one, with the point @align of its width at @at. Returns its box. */
static ScRect draw_piece(ScDrawing *drawing, const ScPiece *piece, ScPoint at, double align,
                         double room)
{
    const double width = piece != NULL ? fmin(sc_piece_width(piece), room) : 0;
    const ScRect box = {at.x - align * width, at.y, width, SC_CHIP_HEIGHT};

    if (piece != NULL) {
        sc_drawing_begin(drawing, box, piece->text, NULL, 0);
        sc_piece_draw(piece, drawing, box, piece->marks != 0 ? SC_CHIP_HEIGHT / 2 : 6);
        sc_drawing_end(drawing);
    }
    return box;
}

/* A part's title and caption, in the top left corner of its place. */
static void draw_title(ScDrawing *drawing, const ScFigure *part, double y, double room)
{
    const ScFont font = {.size = 11, .ink = SC_INK_FAINT};

    sc_drawing_text(drawing, (ScPoint){0, y + 8}, sc_role_font(SC_ROLE_TITLE), part->title);
    if (part->caption != NULL && sc_font_measure(font, part->caption) <= room)
        sc_drawing_text(drawing, (ScPoint){0, y + 24}, font, part->caption);
}

static ScDrawing *draw_part(const ScFigure *part, ScSize room)
{
    ScDrawing *drawing = sc_drawing_new();

    part->kind->draw(part, drawing, room);
    return drawing;
}

static void draw_probes(ScDrawing *drawing, const ScDrawing *cells, ScPoint at, ScPoint from)
{
    for (guint i = 0; i < cells->shapes->len; i++) {
        const ScDrawn *cell = sc_drawing_at(cells, i);

        if (cell->marks & SC_AS_PROBE)
            sc_drawing_arrow(
                drawing,
                (ScPoint[]){from,
                            {at.x + cell->box.x + cell->box.width / 2, at.y + cell->box.y - 2}},
                2, (ScPen){.stroke = SC_INK_ACCENT, .width = 1.2});
    }
}

/* The box of the tree's top node, which is the first that has a size. */
static ScRect find_root(const ScDrawing *tree)
{
    for (guint i = 0; i < tree->shapes->len; i++)
        if (sc_drawing_at(tree, i)->kind == SC_SHAPE_BEGIN && sc_drawing_at(tree, i)->box.width > 0)
            return sc_drawing_at(tree, i)->box;
    return (ScRect){.width = tree->size.width};
}

static void draw_evicted(ScDrawing *drawing, const ScPieces *evicted, ScPoint corner)
{
    double x = corner.x - 26;

    if (evicted->pieces->len > 0)
        sc_drawing_arrow(drawing,
                         (ScPoint[]){{x + 4, corner.y + SC_CHIP_HEIGHT / 2},
                                     {corner.x, corner.y + SC_CHIP_HEIGHT / 2}},
                         2, (ScPen){.stroke = SC_INK_BAD, .width = 1.6});
    for (guint i = 0; i < evicted->pieces->len && x > sc_piece_width(sc_piece_at(evicted, i)); i++)
        x = draw_piece(drawing, sc_piece_at(evicted, i), (ScPoint){x, corner.y}, 1, x).x - 6;
}

static void draw(const ScFigure *figure, ScDrawing *drawing, ScSize room)
{
    const ScPieces *evicted = sc_figure_row_at(figure, SC_STORY_EVICTED);
    const ScPiece *network = piece_of(figure, SC_STORY_NETWORK);
    const double width = fmin(room.width, 900);
    const double middle = width / 2;
    g_autoptr(ScDrawing) cells =
        draw_part(figure->parts->pdata[0], (ScSize){width, fmin(room.height / 4, 130)});
    const ScPoint cells_at = {middle - cells->size.width / 2, SC_CHIP_HEIGHT + ADDRESS_GAP};
    const double lane = cells_at.y + cells->size.height + 4;
    const double bottom = evicted->pieces->len > 0 ? SC_CHIP_HEIGHT : 0;
    g_autoptr(ScDrawing) tree =
        draw_part(figure->parts->pdata[1], (ScSize){width, room.height - lane - LANE + 6 - bottom});
    ScRect root = find_root(tree);
    const ScPoint tree_at = {
        CLAMP(middle - root.x - root.width / 2, 0, fmax(width - tree->size.width, 0)),
        lane + LANE - 6};

    sc_drawing_place(drawing, cells, cells_at, 1);
    sc_drawing_place(drawing, tree, tree_at, 1);
    root.x += tree_at.x;
    root.y += tree_at.y;

    const ScRect address = draw_piece(drawing, piece_of(figure, SC_STORY_ADDRESS),
                                      (ScPoint){middle, 0}, 0.5, width - 170);
    const ScRect answer =
        draw_piece(drawing, piece_of(figure, SC_STORY_ANSWER), (ScPoint){middle, lane}, 0.5, width);
    const ScRect cloud = draw_piece(drawing, network, (ScPoint){width, lane}, 1, width);
    const double level = lane + SC_CHIP_HEIGHT / 2;

    draw_probes(drawing, cells, cells_at, (ScPoint){middle, SC_CHIP_HEIGHT});
    draw_title(drawing, figure->parts->pdata[0], 0, address.x - 8);
    draw_title(drawing, figure->parts->pdata[1], lane + 4, answer.x - 8);
    if (sc_figure_row_at(figure, SC_STORY_ANSWER)->marks & SC_AS_SEARCHED)
        sc_drawing_arrow(
            drawing,
            (ScPoint[]){{middle, lane + (answer.width > 0 ? SC_CHIP_HEIGHT : 0)},
                        {CLAMP(middle, root.x + 10, root.x + root.width - 10), root.y - 2}},
            2, way_pen);
    if (network != NULL && network->role != SC_ROLE_FAINT)
        sc_drawing_arrow(
            drawing,
            (ScPoint[]){sc_figure_row_at(figure, SC_STORY_ANSWER)->marks & SC_AS_SEARCHED
                            ? (ScPoint){root.x + root.width + 2, root.y + 6}
                            : (ScPoint){answer.x + answer.width + 2, level},
                        {cloud.x - 3, level + 2}},
            2, (ScPen){.stroke = sc_role_font(network->role).ink, .width = 1.8});
    draw_evicted(drawing, evicted, (ScPoint){width, drawing->size.height});
    drawing->size = (ScSize){width, drawing->size.height + bottom};
}

const ScFigureKind sc_kind_story = {.print = print, .draw = draw};
