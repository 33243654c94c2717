/* Rows that begin with a few labels, and then have a box for each request. Where the requests
 * outnumber the room, the latest are shown. A row that is named "" has plain text, and no boxes. */
#include "src/figure/marks.h"

#include <math.h>

enum { MOST_LABELS = 4, ENOUGH_SHOWN = 20, MOST_BANDS = 8, BAND_GAP = 14 };

typedef struct {
    double starts[MOST_LABELS + 1]; /* of each label, and of the boxes */
    double pitch;
    guint first; /* of the pieces that are shown in boxes */
    guint end;
    guint fitting; /* boxes in a line */
    bool has_hand;
} Plan;

static Plan plan(const ScFigure *figure, double (*measure)(const ScPiece *), double gap,
                 double room)
{
    Plan plan = {.pitch = 1, .end = figure->fixed};
    double widths[MOST_LABELS] = {0};

    for (guint i = 0; i < figure->rows->len; i++) {
        const ScPieces *row = sc_figure_row_at(figure, i);

        plan.end = MAX(plan.end, row->pieces->len);
        for (guint j = 0; j < row->pieces->len; j++) {
            double *widest = j < figure->fixed ? &widths[j] : &plan.pitch;

            *widest = fmax(*widest, measure(sc_piece_at(row, j)));
            plan.has_hand |= (sc_piece_at(row, j)->marks & SC_AS_HAND) != 0;
        }
    }
    for (guint j = 0; j < figure->fixed; j++)
        plan.starts[j + 1] = plan.starts[j] + widths[j] + gap;

    plan.fitting = (guint)fmax((room - plan.starts[figure->fixed]) / plan.pitch, 1);
    plan.first = MAX(plan.end - MIN(plan.fitting, plan.end), figure->fixed);
    return plan;
}

static double start_of(const ScFigure *figure, const Plan *plan, guint index)
{
    return index < figure->fixed
               ? plan->starts[index]
               : plan->starts[figure->fixed] + (index - plan->first) * plan->pitch;
}

static guint next_shown(const ScFigure *figure, const Plan *plan, guint index)
{
    return index + 1 == figure->fixed ? plan->first : index + 1;
}

static double count_columns(const ScPiece *piece)
{
    return sc_piece_columns(piece);
}

static double count_spaced_columns(const ScPiece *piece)
{
    return MAX(sc_piece_columns(piece), 2) + 1;
}

static int print(const ScFigure *figure, ScArea area)
{
    const Plan places =
        plan(figure, figure->spacious ? count_spaced_columns : count_columns, 1, area.width - 1);

    for (guint i = 0; i < figure->rows->len; i++) {
        const ScPieces *row = sc_figure_row_at(figure, i);

        for (guint j = 0; j < row->pieces->len; j = next_shown(figure, &places, j)) {
            const ScPiece *piece = sc_piece_at(row, j);
            const int indent = j < figure->fixed ? 0 : (int)places.pitch - sc_piece_columns(piece);

            sc_piece_print(piece, area, 1 + (int)start_of(figure, &places, j) + indent, (int)i);
        }
    }
    return (int)figure->rows->len;
}

static double measure_tight(const ScPiece *piece)
{
    return piece->action != NULL
               ? sc_piece_width(piece)
               : fmax(sc_font_measure(sc_role_font(piece->role), piece->text), 16);
}

static double measure_spaced(const ScPiece *piece)
{
    return sc_piece_width(piece) + 4;
}

/* Draws the labels, and the boxes from @places->first on, as many as fit a line. */
static void draw_band(const ScFigure *figure, ScDrawing *drawing, const Plan *places, double top,
                      double pitch)
{
    for (guint i = 0; i < figure->rows->len; i++) {
        const ScPieces *row = sc_figure_row_at(figure, i);

        for (guint j = 0; j < MIN(row->pieces->len, places->first + places->fitting);
             j = next_shown(figure, places, j)) {
            const ScPiece *piece = sc_piece_at(row, j);
            const bool is_label = j < figure->fixed;
            const ScRect box = {start_of(figure, places, j), top + i * pitch,
                                is_label ? sc_piece_width(piece)
                                         : places->pitch - (figure->spacious ? 4 : 1),
                                SC_CHIP_HEIGHT};
            ScFont font = sc_role_font(piece->role);

            if (is_label ? piece->action != NULL : row->name == NULL) {
                sc_drawing_begin(drawing, box, sc_label("%u %u", i, j).text, piece->action, 0);
                sc_piece_draw(piece, drawing, box, 3);
                sc_drawing_end(drawing);
                continue;
            }
            font.align = is_label ? 0 : 0.5;
            sc_drawing_text(drawing,
                            (ScPoint){box.x + font.align * box.width, box.y + box.height / 2}, font,
                            piece->text);
        }
    }
}

/* A spacious grid goes on in further bands, while there is room. */
static void draw(const ScFigure *figure, ScDrawing *drawing, ScSize room)
{
    Plan places = plan(figure, figure->spacious ? measure_spaced : measure_tight, 10, room.width);
    const double pitch = SC_CHIP_HEIGHT + (figure->spacious && places.has_hand ? 13 : 2);
    const double band = figure->rows->len * pitch + BAND_GAP;
    const guint boxes = places.end - figure->fixed;
    const guint most_bands =
        figure->spacious ? (guint)CLAMP((room.height + BAND_GAP) / band, 1, MOST_BANDS) : 1;
    const guint shown = MIN(boxes, most_bands * places.fitting);

    places.first = places.end - shown;
    drawing->size.width = start_of(figure, &places, places.first + MIN(shown, places.fitting));
    drawing->is_cut |= shown < boxes && (figure->spacious || shown < ENOUGH_SHOWN);
    for (int i = 0; i == 0 || places.first < places.end; i++, places.first += places.fitting) {
        draw_band(figure, drawing, &places, i * band, pitch);
        drawing->size.height = (i + 1) * band - BAND_GAP;
    }
}

const ScFigureKind sc_kind_grid = {.print = print, .draw = draw};
