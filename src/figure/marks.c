#include "src/figure/marks.h"

#include <math.h>

typedef struct {
    uint32_t mark;
    const char *words; /* for the legend; NULL to stay out of it */
    const char *sign;  /* in a terminal's legend... */
    bool prefixed;     /* ...and before the piece's text too */
    ScRole role;       /* PLAIN leaves the piece's own */
    ScPen pen;         /* of its box; no stroke leaves the box as it is */
    ScInk letters;
} Look;

/* Of a piece's marks, the first here gives it its colours. None differs by colour alone. */
/* clang-format off */
static const Look looks[] = {
    {.mark = SC_AS_PICKED, .sign = "»", .prefixed = true, .role = SC_ROLE_SELECTED},
    {.mark = SC_AS_EVICTED, .words = "evicted", .sign = "×", .prefixed = true, .role = SC_ROLE_BAD,
     .pen = {SC_INK_PAPER, SC_INK_BAD, 1.6, SC_DASHED}, .letters = SC_INK_BAD},
    {.mark = SC_AS_REMOVED, .words = "taken out", .sign = "×", .prefixed = true, .role = SC_ROLE_BAD,
     .pen = {SC_INK_PAPER, SC_INK_BAD, 1.6, SC_DASHED}, .letters = SC_INK_BAD},
    {.mark = SC_AS_CURRENT, .words = "this request", .sign = "[ ]", .role = SC_ROLE_CURRENT,
     .pen = {SC_INK_ACCENT, SC_INK_ACCENT, 2, SC_SOLID}, .letters = SC_INK_PAPER},
    {.mark = SC_AS_RISEN, .words = "has risen", .sign = "↑", .prefixed = true, .role = SC_ROLE_PATH,
     .pen = {SC_INK_ACCENT_SOFT, SC_INK_ACCENT, 2, SC_SOLID}, .letters = SC_INK_ACCENT},
    {.mark = SC_AS_SEARCHED, .words = "its path", .sign = "━", .role = SC_ROLE_PATH,
     .pen = {SC_INK_ACCENT_SOFT, SC_INK_ACCENT, 2, SC_SOLID}, .letters = SC_INK_ACCENT},
    {.mark = SC_AS_NEXT_OUT, .words = "next out", .sign = "↓", .prefixed = true, .role = SC_ROLE_HOT,
     .pen = {SC_INK_ODD_SOFT, SC_INK_ODD, 1.6, SC_SOLID}, .letters = SC_INK_ODD},
    {.mark = SC_AS_HAND, .words = "the hand", .sign = "▸", .prefixed = true},
    {.mark = SC_AS_GHOST, .words = "only remembered", .sign = "·", .prefixed = true, .role = SC_ROLE_FAINT,
     .pen = {SC_INK_PAPER, SC_INK_EDGE, 1.2, SC_DASHED}, .letters = SC_INK_FAINT},
    {.mark = SC_AS_ZERO, .words = "0 when asked", .sign = "△", .role = SC_ROLE_BAD_BADGE,
     .pen = {SC_INK_BAD_SOFT, SC_INK_BAD, 3, SC_SOLID}, .letters = SC_INK_BAD},
    {.mark = SC_AS_PROBE, .words = "probe", .sign = "▲", .role = SC_ROLE_CURRENT,
     .pen = {SC_INK_ACCENT, SC_INK_ACCENT, 2, SC_SOLID}, .letters = SC_INK_PAPER},
    {.mark = SC_AS_COLLIDED, .words = "collisions", .sign = "▁▃▅"},
    {.mark = SC_AS_FAULT, .words = "loaded by a fault (a miss)", .sign = "*", .prefixed = true, .role = SC_ROLE_BAD,
     .pen = {SC_INK_BAD_SOFT, SC_INK_BAD, 2, SC_SOLID}, .letters = SC_INK_BAD},
    {.mark = SC_AS_DIFFERENT, .words = "they disagree", .sign = "H M"},
    {.mark = SC_AS_FOLDED, .words = "more, not shown", .sign = "+n"},
};

static const struct {
    ScInk ink;
    ScInk ground;
    bool bold;
} roles[SC_ROLE_COUNT] = {
    [SC_ROLE_PLAIN] = {SC_INK_TEXT, SC_INK_SUNK, false},
    [SC_ROLE_FAINT] = {SC_INK_FAINT, SC_INK_PAPER, false},
    [SC_ROLE_STRONG] = {SC_INK_TEXT, SC_INK_ACCENT_SOFT, true},
    [SC_ROLE_TITLE] = {SC_INK_TEXT, SC_INK_SUNK, true},
    [SC_ROLE_BAR] = {SC_INK_PAPER, SC_INK_TEXT, false},
    [SC_ROLE_KEY] = {SC_INK_ACCENT, SC_INK_PAPER, true},
    [SC_ROLE_SELECTED] = {SC_INK_PAPER, SC_INK_ODD, true},
    [SC_ROLE_PATH] = {SC_INK_ACCENT, SC_INK_ACCENT_SOFT, true},
    [SC_ROLE_CURRENT] = {SC_INK_PAPER, SC_INK_ACCENT, true},
    [SC_ROLE_GOOD] = {SC_INK_GOOD, SC_INK_GOOD_SOFT, true},
    [SC_ROLE_BAD] = {SC_INK_BAD, SC_INK_BAD_SOFT, true},
    [SC_ROLE_ODD] = {SC_INK_ODD, SC_INK_ODD_SOFT, true},
    [SC_ROLE_GOOD_BADGE] = {SC_INK_PAPER, SC_INK_GOOD, true},
    [SC_ROLE_BAD_BADGE] = {SC_INK_PAPER, SC_INK_BAD, true},
    [SC_ROLE_ODD_BADGE] = {SC_INK_PAPER, SC_INK_ODD, true},
    [SC_ROLE_WARM] = {SC_INK_ODD, SC_INK_SUNK, false},
    [SC_ROLE_HOT] = {SC_INK_ODD, SC_INK_ODD_SOFT, false},
    [SC_ROLE_HOTTEST] = {SC_INK_BAD, SC_INK_BAD_SOFT, true},
};
/* clang-format on */

#define EACH_LOOK(look)                                                                            \
    for (const Look *(look) = looks; (look) < looks + G_N_ELEMENTS(looks); (look)++)

ScRole sc_piece_role(const ScPiece *piece)
{
    EACH_LOOK (look) {
        if ((piece->marks & look->mark) && look->role != SC_ROLE_PLAIN)
            return look->role;
    }
    return piece->role;
}

ScLabel sc_piece_signs(const ScPiece *piece)
{
    ScLabel signs = {""};

    EACH_LOOK (look) {
        if ((piece->marks & look->mark) && look->prefixed)
            g_strlcat(signs.text, look->sign, sizeof signs.text);
    }
    return signs;
}

static int detail_columns(const ScPiece *piece)
{
    return piece->detail != NULL ? 1 + (int)sc_text_width(piece->detail) : 0;
}

int sc_piece_columns(const ScPiece *piece)
{
    return (int)(sc_text_width(sc_piece_signs(piece).text) + sc_text_width(piece->text)) +
           detail_columns(piece);
}

void sc_piece_note(const ScPiece *piece, ScArea area, int x, int y, int width)
{
    const ScArea place = sc_area_part(area, x, y, width, 1);

    if (y < 0 || y >= area.height || x >= area.width)
        return;
    area.canvas->marks |= piece->marks;
    if (piece->action != NULL && place.y < area.canvas->height)
        g_array_append_vals(area.canvas->spots,
                            &(ScSpot){place.x, place.y, place.width, g_strdup(piece->action)}, 1);
}

int sc_piece_print(const ScPiece *piece, ScArea area, int x, int y)
{
    const ScRole role = sc_piece_role(piece);
    int end = sc_area_write(area, x, y, role, sc_piece_signs(piece).text);
    g_autofree char *text =
        sc_text_shorten(piece->text, (uint32_t)MAX(area.width - end - detail_columns(piece), 1));

    end = sc_area_write(area, end, y, role, text);
    if (piece->detail != NULL)
        end = sc_area_printf(area, end, y, SC_ROLE_FAINT, ":%s", piece->detail);

    /* In a terminal only a tree has brackets and heavy lines, and it notes those itself. */
    ScPiece shown = *piece;
    shown.marks &= ~(uint32_t)(SC_AS_CURRENT | SC_AS_SEARCHED);
    sc_piece_note(&shown, area, x, y, end - x);
    return end;
}

char *sc_legend_text(uint32_t marks, int width)
{
    GString *text = g_string_new(NULL);

    EACH_LOOK (look) {
        const size_t before = text->len;

        if (!(marks & look->mark) || look->words == NULL)
            continue;
        g_string_append_printf(text, "%s%s %s", before > 0 ? "  " : "", look->sign, look->words);
        if ((int)sc_text_width(text->str) > width)
            g_string_truncate(text, before);
    }
    return g_string_free(text, FALSE);
}

ScFont sc_role_font(ScRole role)
{
    return (ScFont){.size = SC_LETTER_SIZE, .ink = roles[role].ink, .bold = roles[role].bold};
}

ScInk sc_role_ground(ScRole role)
{
    return roles[role].ground;
}

char *sc_text_fit(const char *text, ScFont font, double width)
{
    for (uint32_t columns = MIN(sc_text_width(text), (uint32_t)fmax(width / 2, 1));; columns--) {
        char *shortened = sc_text_shorten(text, MAX(columns, 1));

        if (columns <= 1 || sc_font_measure(font, shortened) <= width + 0.5)
            return shortened;
        g_free(shortened);
    }
}

static const ScFont chip_font = {.size = SC_LETTER_SIZE, .mono = true, .align = 0.5};

static double detail_width(const ScPiece *piece)
{
    return piece->detail != NULL ? sc_font_measure(chip_font, piece->detail) + 10 : 0;
}

double sc_piece_width(const ScPiece *piece)
{
    return fmax(sc_font_measure(chip_font, piece->text) + 12, SC_CHIP_HEIGHT) + detail_width(piece);
}

static void draw_triangle(ScDrawing *drawing, ScPoint tip, double size, ScInk ink)
{
    const ScPoint corners[] = {
        tip, {tip.x - size * 0.7, tip.y - size}, {tip.x + size * 0.7, tip.y - size}};

    sc_drawing_line(drawing, corners, 3, (ScPen){.fill = ink});
}

/* The marks that add a shape to the box. */
static void draw_signs(const ScPiece *piece, ScDrawing *drawing, ScRect box, double radius)
{
    const double middle = box.y + box.height / 2;

    if (piece->marks & (SC_AS_PICKED | SC_AS_RISEN))
        sc_drawing_box(drawing, (ScRect){box.x - 2, box.y - 2, box.width + 4, box.height + 4},
                       radius + 2, (ScPen){.stroke = SC_INK_HEAT, .width = 3});
    if (piece->marks & (SC_AS_EVICTED | SC_AS_REMOVED))
        sc_drawing_rule(drawing, (ScPoint){box.x + 3, middle},
                        (ScPoint){box.x + box.width - 3, middle},
                        (ScPen){.stroke = SC_INK_BAD, .width = 1});
    if (piece->marks & SC_AS_HAND)
        draw_triangle(drawing, (ScPoint){box.x + box.width / 2, box.y - 1}, 8, SC_INK_TEXT);
    if (piece->marks & SC_AS_NEXT_OUT)
        draw_triangle(drawing, (ScPoint){box.x + box.width / 2, box.y + box.height + 5}, 5,
                      SC_INK_ODD);
    if (piece->marks & SC_AS_COLLIDED)
        sc_drawing_box(drawing,
                       (ScRect){box.x + 2, box.y + box.height + 1.5, box.width - 4,
                                1.5 + 2.5 * fmin(piece->collisions, 1)},
                       1, (ScPen){.fill = SC_INK_HEAT});
}

void sc_piece_draw(const ScPiece *piece, ScDrawing *drawing, ScRect box, double radius)
{
    ScPen pen = {.fill = roles[piece->role].ground, .stroke = SC_INK_EDGE, .width = 1};
    ScFont font = chip_font;

    font.size = fmin(font.size * fmax(box.height / 30, 1), box.height - 3);
    font.ink = roles[piece->role].ink;
    font.bold = roles[piece->role].bold || (piece->marks & SC_AS_CURRENT);
    EACH_LOOK (look) {
        if ((piece->marks & look->mark) && look->pen.stroke != SC_INK_NONE) {
            pen = look->pen;
            font.ink = look->letters;
            break;
        }
    }

    const double end = box.x + box.width - detail_width(piece);
    const double middle = box.y + box.height / 2;
    g_autofree char *text = sc_text_fit(piece->text, font, end - box.x - 2);

    drawing->marks |= piece->marks;
    drawing->is_cut |= strcmp(text, piece->text) != 0;
    sc_drawing_box(drawing, box, radius, pen);
    sc_drawing_text(drawing, (ScPoint){(box.x + end) / 2, middle}, font, text);
    if (piece->detail != NULL) {
        font.bold = false;
        font.size *= 0.8;
        sc_drawing_rule(drawing, (ScPoint){end, box.y + 4}, (ScPoint){end, box.y + box.height - 4},
                        (ScPen){.stroke = SC_INK_EDGE, .width = 1});
        sc_drawing_text(drawing, (ScPoint){end + detail_width(piece) / 2 - 1, middle}, font,
                        piece->detail);
    }
    draw_signs(piece, drawing, box, radius);
}

void sc_piece_draw_named(const ScPiece *piece, ScDrawing *drawing, ScRect box, double radius)
{
    sc_drawing_begin(drawing, box, piece->text, piece->action, piece->marks);
    sc_piece_draw(piece, drawing, box, radius);
    sc_drawing_end(drawing);
}

double sc_legend_draw(ScDrawing *drawing, double y, double width)
{
    enum { SAMPLE = 13, LINE = 22 };
    const ScFont font = {.size = 11, .ink = SC_INK_FAINT};
    const uint32_t marks = drawing->marks;
    double x = 0;
    double height = 0;

    EACH_LOOK (look) {
        if (!(marks & look->mark) || look->words == NULL)
            continue;

        const double needed = SAMPLE + 6 + sc_font_measure(font, look->words);
        const ScPiece sample = {
            .text = look->mark == SC_AS_FOLDED ? "+" : "",
            .role = look->mark == SC_AS_DIFFERENT ? SC_ROLE_BAD_BADGE : SC_ROLE_PLAIN,
            .marks = look->mark,
        };

        if (height == 0 || x + needed > width) {
            x = 2;
            height += LINE + (marks & SC_AS_HAND ? 10 : 0);
        }
        sc_piece_draw(&sample, drawing, (ScRect){x, y + height - SAMPLE - 4, SAMPLE, SAMPLE}, 3);
        sc_drawing_text(drawing, (ScPoint){x + SAMPLE + 5, y + height - SAMPLE / 2.0 - 4}, font,
                        look->words);
        drawing->size.width = fmax(drawing->size.width, x + needed);
        x += needed + 12;
    }
    return height > 0 ? height + 2 : 0;
}
