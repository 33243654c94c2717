/* Named lists of entries, as a policy keeps them; and one list as a ring. A row that is marked as a
 * ghost has the last claim on the room. */
#include "src/figure/marks.h"

#include <math.h>

enum { MOST_LISTS = 12 };

typedef struct {
    guint lists;
    guint per_line;
    guint lines[MOST_LISTS];
    guint total;
} Shares;

/* Every list gets a line. The rest go round the lists of cached entries, and then the ghosts. */
static Shares share_lines(const ScFigure *figure, guint per_line, guint most)
{
    Shares shares = {.lists = MIN(figure->rows->len, MOST_LISTS), .per_line = MAX(per_line, 1)};

    for (guint i = 0; i < shares.lists; i++)
        shares.total += shares.lines[i] = 1;
    for (uint32_t ghosts = 0; ghosts <= SC_AS_GHOST; ghosts += SC_AS_GHOST) {
        for (guint before = 0; before != shares.total;) {
            before = shares.total;
            for (guint i = 0; i < shares.lists && shares.total < most; i++) {
                const ScPieces *list = sc_figure_row_at(figure, i);
                const bool wants =
                    list->marks == ghosts && list->pieces->len > shares.lines[i] * shares.per_line;

                shares.lines[i] += wants;
                shares.total += wants;
            }
        }
    }
    return shares;
}

/* What is in place @index of the @places that @list has: an entry, or else NULL and how many are
 * @hidden there. The part that is shown has the hand, or else starts the list. */
static const ScPiece *entry_in(const ScPieces *list, guint places, guint index, guint *hidden)
{
    const guint count = list->pieces->len;
    guint first = 0;

    for (guint i = places - 1; count > places && places > 3 && i < count; i++)
        if (sc_piece_at(list, i)->marks & SC_AS_HAND)
            first = MIN(i - 2, count - places);
    *hidden = 0;
    if (index == 0 && first > 0)
        *hidden = first + 1;
    else if (index > 0 && index + 1 == places && first + places < count)
        *hidden = count - first - index;
    return *hidden == 0 ? sc_piece_at(list, first + index) : NULL;
}

static ScLabel heading_of(const ScPieces *list)
{
    g_autofree char *name = sc_text_shorten(list->name, 19);

    return sc_label("%s (%s)", name, sc_format_count(list->pieces->len).text);
}

/* The entries stand in columns of one width, so that they stay put when a mark changes. */
static double widest_entry(const ScFigure *figure, bool in_columns)
{
    enum { MOST_MEASURED = 64, SIGNS = 2 };
    double widest = 1;

    for (guint i = 0; i < figure->rows->len; i++) {
        const ScPieces *list = sc_figure_row_at(figure, i);

        for (guint j = 0; j < MIN(list->pieces->len, MOST_MEASURED); j++) {
            ScPiece bare = *sc_piece_at(list, j);

            bare.marks = 0;
            widest =
                fmax(widest, in_columns ? SIGNS + sc_piece_columns(&bare) : sc_piece_width(&bare));
        }
    }
    return widest;
}

static int print(const ScFigure *figure, ScArea area)
{
    int left = 0;
    int y = 0;

    for (guint i = 0; i < figure->rows->len; i++)
        left = MAX(left, 2 + (int)sc_text_width(heading_of(sc_figure_row_at(figure, i)).text));

    const int pitch = CLAMP((int)widest_entry(figure, true) + 1, 1, MAX(area.width - left, 1));
    const Shares shares =
        share_lines(figure, (guint)MAX((area.width - left + 1) / pitch, 1), (guint)area.height);

    for (guint i = 0; i < shares.lists; y += (int)shares.lines[i++]) {
        const ScPieces *list = sc_figure_row_at(figure, i);
        const guint places = shares.lines[i] * shares.per_line;

        sc_area_write(area, 1, y, list->marks ? SC_ROLE_FAINT : SC_ROLE_STRONG,
                      heading_of(list).text);
        for (guint j = 0; j < MIN(places, list->pieces->len); j++) {
            const ScArea place = sc_area_part(area, left + (int)(j % shares.per_line) * pitch,
                                              y + (int)(j / shares.per_line), pitch, 1);
            guint hidden = 0;
            const ScPiece *entry = entry_in(list, places, j, &hidden);

            if (entry != NULL) {
                sc_piece_print(entry, place,
                               MAX(2 - (int)sc_text_width(sc_piece_signs(entry).text), 0), 0);
            } else {
                sc_area_printf(place, 2, 0, SC_ROLE_WARM, "+%s", sc_format_count(hidden).text);
                area.canvas->marks |= SC_AS_FOLDED;
            }
        }
    }
    return y;
}

static void draw(const ScFigure *figure, ScDrawing *drawing, ScSize room)
{
    enum { GAP = 5, LINE = 38 };
    const ScFont font = {.size = 12, .ink = SC_INK_FAINT, .bold = true};
    double left = 0;
    double y = 0;

    for (guint i = 0; i < figure->rows->len; i++)
        left = fmax(left, 8 + sc_font_measure(font, heading_of(sc_figure_row_at(figure, i)).text));

    const double width = fmin(widest_entry(figure, false), room.width - left);
    const Shares shares =
        share_lines(figure, (guint)fmax((room.width - left + GAP) / (width + GAP), 1),
                    (guint)fmax(room.height / LINE, 1));

    drawing->size.width = left;
    for (guint i = 0; i < shares.lists; y += shares.lines[i++] * LINE) {
        const ScPieces *list = sc_figure_row_at(figure, i);
        const guint places = shares.lines[i] * shares.per_line;

        sc_drawing_text(drawing, (ScPoint){0, y + 8 + SC_CHIP_HEIGHT / 2}, font,
                        heading_of(list).text);
        for (guint j = 0; j < MIN(places, list->pieces->len); j++) {
            const guint line = j / shares.per_line;
            const ScRect box = {left + j % shares.per_line * (width + GAP), y + 8 + line * LINE,
                                width, SC_CHIP_HEIGHT};
            guint hidden = 0;
            const ScPiece *entry = entry_in(list, places, j, &hidden);
            const ScLabel more = sc_label("+%s", sc_format_count(hidden).text);
            const ScPiece folded = {.text = more.text, .marks = SC_AS_FOLDED};

            sc_piece_draw_named(entry != NULL ? entry : &folded, drawing, box, 5);
            drawing->is_cut |= entry == NULL;
            drawing->size.width = fmax(drawing->size.width, box.x + width);
        }
    }
    drawing->size.height = y + 2;
}

const ScFigureKind sc_kind_queues = {.print = print, .draw = draw};

/* The entries go clockwise from the top, and the hand points at one from the middle. */
static void draw_ring(const ScFigure *figure, ScDrawing *drawing, ScSize room)
{
    enum { MOST_ON_A_RING = 12 };
    const ScPieces *list = sc_figure_row_at(figure, 0);
    const guint count = list->pieces->len;
    const double width = widest_entry(figure, false);
    const ScSize radius = {fmax(0.75 * width + 26, (width + 10) * count / 5.5),
                           fmax(50, 9.0 * count)};
    const ScPoint middle = {radius.width + width / 2, radius.height + SC_CHIP_HEIGHT / 2};
    ScPoint rim[49];

    if (count < 2 || count > MOST_ON_A_RING || 2 * middle.x > room.width ||
        2 * middle.y + 6 > room.height) {
        draw(figure, drawing, room);
        drawing->is_cut |= count >= 2 && count <= MOST_ON_A_RING;
        return;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(rim); i++) {
        const double angle = 2 * G_PI * (double)i / (G_N_ELEMENTS(rim) - 1);

        rim[i] =
            (ScPoint){middle.x + radius.width * sin(angle), middle.y - radius.height * cos(angle)};
    }
    sc_drawing_line(drawing, rim, G_N_ELEMENTS(rim), (ScPen){.stroke = SC_INK_LINE, .width = 3});
    for (guint i = 0; i < count; i++) {
        const ScPoint to = {radius.width * sin(2 * G_PI * i / count),
                            -radius.height * cos(2 * G_PI * i / count)};
        ScPiece entry = *sc_piece_at(list, i);

        if (entry.marks & SC_AS_HAND) {
            /* It stops short of the entry's box, whichever side of that it meets. */
            const double part =
                1 - fmin((width / 2 + 5) / fabs(to.x), (SC_CHIP_HEIGHT / 2 + 5) / fabs(to.y));

            sc_drawing_begin(drawing, (ScRect){0}, "the hand", NULL, 0);
            sc_drawing_arrow(drawing,
                             (ScPoint[]){middle, {middle.x + part * to.x, middle.y + part * to.y}},
                             2, (ScPen){.stroke = SC_INK_TEXT, .width = 2.4});
            sc_drawing_end(drawing);
            sc_drawing_box(drawing, (ScRect){middle.x - 4, middle.y - 4, 8, 8}, 4,
                           (ScPen){.fill = SC_INK_TEXT});
        }
        entry.marks &= ~(uint32_t)SC_AS_HAND;
        sc_piece_draw_named(&entry, drawing,
                            (ScRect){middle.x + to.x - width / 2,
                                     middle.y + to.y - SC_CHIP_HEIGHT / 2, width, SC_CHIP_HEIGHT},
                            5);
    }
    drawing->size = (ScSize){2 * middle.x, 2 * middle.y + 6};
}

const ScFigureKind sc_kind_ring = {.print = print, .draw = draw_ring};
