/* A drawing as SVG. Each colour is also named in a class, for the web page's style sheet. */
#include "src/figure/drawing.h"

#include <math.h>

static void put_escaped(GString *out, const char *before, const char *text, const char *after)
{
    g_autofree char *escaped = g_markup_escape_text(text, -1);

    g_string_append_printf(out, "%s%s%s", before, escaped, after);
}

static void put_pen(GString *out, ScPen pen)
{
    const ScPoint dashes = sc_pen_dashes(pen);

    g_string_append_printf(out, " class=\"fill-%s stroke-%s\"", sc_ink_name(pen.fill),
                           sc_ink_name(pen.stroke));
    if (pen.fill != SC_INK_NONE)
        g_string_append_printf(out, " fill=\"#%06x\"", sc_ink_rgb(pen.fill));
    if (pen.stroke != SC_INK_NONE)
        g_string_append_printf(out, " stroke=\"#%06x\" stroke-width=\"%.1f\"",
                               sc_ink_rgb(pen.stroke), pen.width);
    if (dashes.x > 0)
        g_string_append_printf(out, " stroke-dasharray=\"%.1f %.1f\"", dashes.x, dashes.y);
    if (pen.style == SC_PALE)
        g_string_append_printf(out, " opacity=\"%g\"", SC_PALE_OPACITY);
}

static void put_text(GString *out, const ScDrawn *shape)
{
    const ScFont font = shape->font;
    const ScRect box = shape->box;

    g_string_append_printf(out, "<text x=\"%.1f\" y=\"%.1f\" font-size=\"%.1f\"", box.x,
                           box.y + 0.35 * font.size, font.size);
    if (font.align > 0)
        g_string_append_printf(out, " text-anchor=\"%s\"", font.align < 1 ? "middle" : "end");
    if (shape->text[0] == ' ' || strstr(shape->text, "  ") != NULL)
        g_string_append(out, " style=\"white-space:pre\"");
    if (font.bold)
        g_string_append(out, " font-weight=\"bold\"");
    if (font.upright)
        g_string_append_printf(out, " transform=\"rotate(-90 %.1f %.1f)\"", box.x, box.y);
    if (font.mono)
        g_string_append(out, " font-family=\"Menlo,DejaVu Sans Mono,Consolas,monospace\"");
    else if (strlen(shape->text) > 3)
        g_string_append_printf(out, " textLength=\"%.1f\" lengthAdjust=\"spacingAndGlyphs\"",
                               box.width);
    put_pen(out, (ScPen){.fill = font.ink});
    put_escaped(out, ">", shape->text, "</text>\n");
}

static void put_shape(GString *out, const ScDrawn *shape, bool alone)
{
    const ScRect box = shape->box;

    switch (shape->kind) {
    case SC_SHAPE_BOX:
        g_string_append_printf(
            out, "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\" rx=\"%.1f\"", box.x,
            box.y, box.width, box.height, shape->radius);
        put_pen(out, shape->pen);
        g_string_append(out, "/>\n");
        break;
    case SC_SHAPE_LINE:
        g_string_append(out, "<path d=\"");
        for (guint i = 0; i < shape->points->len; i++) {
            const ScPoint point = g_array_index(shape->points, ScPoint, i);

            g_string_append_printf(out, "%c%.1f %.1f", i == 0 ? 'M' : 'L', point.x, point.y);
        }
        g_string_append(out, shape->pen.fill != SC_INK_NONE ? "Z\"" : "\"");
        put_pen(out, shape->pen);
        g_string_append(out, "/>\n");
        break;
    case SC_SHAPE_TEXT:
        put_text(out, shape);
        break;
    case SC_SHAPE_BEGIN:
        g_string_append(out, "<g");
        if (!alone)
            put_escaped(out, " data-name=\"", shape->text, "\"");
        if (!alone && shape->action != NULL)
            put_escaped(out, " data-action=\"", shape->action, "\"");
        g_string_append(out, ">\n");
        break;
    case SC_SHAPE_END:
        g_string_append(out, "</g>\n");
        break;
    }
}

char *sc_drawing_svg(const ScDrawing *drawing, const char *title, bool alone)
{
    GString *out = g_string_new(NULL);
    const double width = ceil(drawing->size.width);
    const double height = ceil(drawing->size.height);

    g_string_printf(out,
                    "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.0f\" height=\"%.0f\" "
                    "viewBox=\"0 0 %.0f %.0f\" overflow=\"visible\" fill=\"none\" "
                    "stroke-linecap=\"round\" stroke-linejoin=\"round\" "
                    "xml:space=\"preserve\" "
                    "font-family=\"Helvetica,Arial,Liberation Sans,sans-serif\" role=\"group\"",
                    width, height, width, height);
    if (title != NULL)
        put_escaped(out, " aria-label=\"", title, "\"");
    g_string_append(out, ">\n");
    if (alone && title != NULL)
        put_escaped(out, "<title>", title, "</title>\n");
    if (alone)
        g_string_append(out, "<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n");
    for (guint i = 0; i < drawing->shapes->len; i++)
        put_shape(out, sc_drawing_at(drawing, i), alone);
    g_string_append(out, "</svg>\n");
    return g_string_free(out, FALSE);
}
