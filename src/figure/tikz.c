/* A drawing as TikZ, which needs nothing but \usepackage{tikz}. */
#include "src/figure/canvas.h"
#include "src/figure/drawing.h"

/* A pixel is this many points, which makes a figure's letters about as large as a page's. */
#define SCALE 0.75

/* Users' text must never become a command. The signs that figures are drawn with are spelt in
 * ASCII, as pdflatex lacks them. */
static void put_escaped(GString *out, const char *text)
{
    for (const char *at = text; *at != '\0'; at = g_utf8_next_char(at)) {
        const gunichar given = g_utf8_get_char(at);
        const gunichar letter = given < 0x180 ? given : sc_ascii_stand_in(given);

        if (given == U'…')
            g_string_append(out, "\\dots{}");
        else if (letter == '\\')
            g_string_append(out, "\\textbackslash{}");
        else if (letter == '<' || letter == '>' || letter == '|')
            g_string_append_printf(out, "$%c$", (char)letter);
        else if (letter == '~' || letter == '^')
            g_string_append_printf(out, "\\%c{}", (char)letter);
        else if (letter == '"')
            g_string_append(out, "''");
        else if (letter < 0x80 && strchr("#$%&_{} ", (int)letter) != NULL)
            g_string_append_printf(out, "\\%c", (char)letter);
        else
            g_string_append_unichar(out, letter);
    }
}

static void put_pen(GString *out, ScPen pen)
{
    const ScPoint dashes = sc_pen_dashes(pen);

    g_string_append_printf(out, "\\path[line width=%.2fpt", SCALE * pen.width);
    if (pen.fill != SC_INK_NONE)
        g_string_append_printf(out, ",fill=sc-%s", sc_ink_name(pen.fill));
    if (pen.stroke != SC_INK_NONE)
        g_string_append_printf(out, ",draw=sc-%s", sc_ink_name(pen.stroke));
    if (dashes.x > 0)
        g_string_append_printf(out, ",dash pattern=on %.1fpt off %.1fpt", SCALE * dashes.x,
                               SCALE * dashes.y);
    if (pen.style == SC_PALE)
        g_string_append_printf(out, ",opacity=%g", SC_PALE_OPACITY);
}

static void put_shape(GString *out, const ScDrawn *shape)
{
    const ScRect box = shape->box;
    const ScFont font = shape->font;

    if (shape->kind == SC_SHAPE_BOX) {
        put_pen(out, shape->pen);
        g_string_append_printf(out,
                               ",rounded corners=%.1fpt] (%.1f,%.1f) rectangle +(%.1f,%.1f);\n",
                               0.99 * SCALE * shape->radius, box.x, box.y, box.width, box.height);
    } else if (shape->kind == SC_SHAPE_LINE) {
        put_pen(out, shape->pen);
        for (guint i = 0; i < shape->points->len; i++) {
            const ScPoint point = g_array_index(shape->points, ScPoint, i);

            g_string_append_printf(out, "%s (%.1f,%.1f)", i == 0 ? "]" : " --", point.x, point.y);
        }
        g_string_append(out, shape->pen.fill != SC_INK_NONE ? " -- cycle;\n" : ";\n");
    } else if (shape->kind == SC_SHAPE_TEXT) {
        g_string_append_printf(
            out,
            "\\node[anchor=mid%s,text=sc-%s,scale=%.2f%s,font=\\normalsize%s%s] at (%.1f,%.1f) {",
            font.align == 0   ? " west"
            : font.align == 1 ? " east"
                              : "",
            sc_ink_name(font.ink), SCALE * font.size / 10, font.upright ? ",rotate=90" : "",
            font.mono ? "\\ttfamily" : "\\sffamily", font.bold && !font.mono ? "\\bfseries" : "",
            box.x, box.y);
        put_escaped(out, shape->text);
        g_string_append(out, "};\n");
    }
}

char *sc_drawing_tikz(const ScDrawing *drawing)
{
    GString *out = g_string_new(NULL);

    g_string_printf(out,
                    "%% Needs \\usepackage{tikz}.\n\\begin{tikzpicture}[x=%gpt,y=-%gpt,inner "
                    "sep=0,line cap=round,line join=round]\n",
                    SCALE, SCALE);
    for (ScInk ink = SC_INK_PAPER; ink < SC_INK_SERIES + SC_SERIES_INKS; ink++)
        g_string_append_printf(out, "\\definecolor{sc-%s}{HTML}{%06X}\n", sc_ink_name(ink),
                               sc_ink_rgb(ink));
    for (guint i = 0; i < drawing->shapes->len; i++)
        put_shape(out, sc_drawing_at(drawing, i));
    g_string_append(out, "\\end{tikzpicture}\n");
    return g_string_free(out, FALSE);
}
