#include "src/figure/drawing.h"

#include "src/util/text.h"

#include <math.h>

/* The series have Okabe and Ito's colours for the colour-blind, with grey for their yellow, which
 * is lost on white. */
static const struct {
    const char *name;
    uint32_t rgb;
} inks[] = {
    {"none", 0},
    {"paper", 0xffffff},
    {"sunk", 0xf3f4f8},
    {"line", 0xdcdfe8},
    {"edge", 0x858ca0},
    {"text", 0x191c27},
    {"faint", 0x585f73},
    {"accent", 0x4338ca},
    {"accent-soft", 0xe6e6fd},
    {"good", 0x11703a},
    {"good-soft", 0xdcf5e4},
    {"bad", 0xb42318},
    {"bad-soft", 0xfde7e4},
    {"odd", 0x8a4b00},
    {"odd-soft", 0xfdefd0},
    {"heat", 0xd97706},
    {"blue", 0x0072b2},
    {"vermilion", 0xd55e00},
    {"green", 0x009e73},
    {"purple", 0xcc79a7},
    {"orange", 0xe69f00},
    {"sky", 0x56b4e9},
    {"grey", 0x6b6b6b},
};
G_STATIC_ASSERT(G_N_ELEMENTS(inks) == SC_INK_SERIES + SC_SERIES_INKS);

const char *sc_ink_name(ScInk ink)
{
    return inks[ink].name;
}

uint32_t sc_ink_rgb(ScInk ink)
{
    return inks[ink].rgb;
}

ScPoint sc_pen_dashes(ScPen pen)
{
    if (pen.style == SC_DASHED)
        return (ScPoint){2 + 1.5 * pen.width, 1 + 1.7 * pen.width};
    return pen.style == SC_DOTTED ? (ScPoint){0.4 * pen.width, 2.2 * pen.width} : (ScPoint){0, 0};
}

/* As a share of the font's size, close to Helvetica's and Arial's. */
static double letter_width(char letter)
{
    static const struct {
        const char *letters;
        double width;
    } widths[] = {
        {"ijl'|", 0.222}, {" ft.,:;!/\\[]I", 0.278}, {"r()-\"`{}*", 0.34}, {"cksvxyzJ", 0.5},
        {"mM%", 0.84},    {"wCDGHNOQRU", 0.735},     {"W@", 0.96},         {"ABEKPSVXY&", 0.667},
        {"FTZ", 0.611},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(widths); i++)
        if (strchr(widths[i].letters, letter) != NULL)
            return widths[i].width;
    return 0.556;
}

double sc_font_measure(ScFont font, const char *text)
{
    const double mono_width = 0.602;
    double width = mono_width * sc_text_width(text);

    if (font.mono)
        return font.size * width;
    for (const char *at = text; *at != '\0'; at++)
        width += g_ascii_isprint(*at) ? letter_width(*at) - mono_width : 0;
    return font.size * width * (font.bold ? 1.07 : 1);
}

static void clear_shape(void *data)
{
    ScDrawn *shape = data;

    g_clear_pointer(&shape->points, g_array_unref);
    g_free(shape->text);
    g_free(shape->action);
}

ScDrawing *sc_drawing_new(void)
{
    ScDrawing *drawing = g_new0(ScDrawing, 1);

    drawing->shapes = g_array_new(FALSE, FALSE, sizeof(ScDrawn));
    g_array_set_clear_func(drawing->shapes, clear_shape);
    return drawing;
}

void sc_drawing_free(ScDrawing *drawing)
{
    g_array_unref(drawing->shapes);
    g_free(drawing);
}

static void add(ScDrawing *drawing, ScDrawn shape)
{
    g_array_append_val(drawing->shapes, shape);
}

void sc_drawing_box(ScDrawing *drawing, ScRect box, double radius, ScPen pen)
{
    radius = fmin(radius, fmin(box.width, box.height) / 2);
    if (box.width > 0 && box.height > 0)
        add(drawing, (ScDrawn){.kind = SC_SHAPE_BOX, .box = box, .radius = radius, .pen = pen});
}

void sc_drawing_line(ScDrawing *drawing, const ScPoint *points, size_t count, ScPen pen)
{
    if (count < 2)
        return;

    GArray *copy =
        g_array_append_vals(g_array_new(FALSE, FALSE, sizeof *points), points, (guint)count);
    add(drawing, (ScDrawn){.kind = SC_SHAPE_LINE, .points = copy, .pen = pen});
}

void sc_drawing_rule(ScDrawing *drawing, ScPoint from, ScPoint to, ScPen pen)
{
    sc_drawing_line(drawing, (ScPoint[]){from, to}, 2, pen);
}

void sc_drawing_arrow(ScDrawing *drawing, const ScPoint *points, size_t count, ScPen pen)
{
    const ScPoint tip = points[count - 1];
    const double angle = atan2(tip.y - points[count - 2].y, tip.x - points[count - 2].x);
    const double length = 5 + 1.5 * pen.width;
    const double spread = 0.45;
    const ScPoint head[] = {
        tip,
        {tip.x - length * cos(angle - spread), tip.y - length * sin(angle - spread)},
        {tip.x - length * cos(angle + spread), tip.y - length * sin(angle + spread)},
    };

    sc_drawing_line(drawing, points, count, pen);
    sc_drawing_line(drawing, head, 3, (ScPen){pen.stroke, pen.stroke, pen.width, SC_SOLID});
}

double sc_drawing_text(ScDrawing *drawing, ScPoint at, ScFont font, const char *text)
{
    const double width = sc_font_measure(font, text);

    if (text[0] != '\0')
        add(drawing, (ScDrawn){.kind = SC_SHAPE_TEXT,
                               .box = {at.x, at.y, width, 0},
                               .font = font,
                               .text = g_strdup(text)});
    return width;
}

void sc_drawing_begin(ScDrawing *drawing, ScRect box, const char *name, const char *action,
                      uint32_t marks)
{
    add(drawing, (ScDrawn){.kind = SC_SHAPE_BEGIN,
                           .box = box,
                           .text = g_strdup(name),
                           .action = g_strdup(action),
                           .marks = marks});
}

void sc_drawing_end(ScDrawing *drawing)
{
    add(drawing, (ScDrawn){.kind = SC_SHAPE_END});
}

void sc_drawing_place(ScDrawing *drawing, const ScDrawing *part, ScPoint at, double zoom)
{
    for (guint i = 0; i < part->shapes->len; i++) {
        ScDrawn shape = *sc_drawing_at(part, i);

        shape.box = (ScRect){at.x + zoom * shape.box.x, at.y + zoom * shape.box.y,
                             zoom * shape.box.width, zoom * shape.box.height};
        shape.radius *= zoom;
        shape.pen.width *= zoom;
        shape.font.size *= zoom;
        shape.text = g_strdup(shape.text);
        shape.action = g_strdup(shape.action);
        shape.points = shape.points != NULL ? g_array_copy(shape.points) : NULL;
        for (guint j = 0; shape.points != NULL && j < shape.points->len; j++) {
            ScPoint *point = &g_array_index(shape.points, ScPoint, j);

            *point = (ScPoint){at.x + zoom * point->x, at.y + zoom * point->y};
        }
        add(drawing, shape);
    }
    drawing->size.width = fmax(drawing->size.width, at.x + zoom * part->size.width);
    drawing->size.height = fmax(drawing->size.height, at.y + zoom * part->size.height);
    drawing->marks |= part->marks;
    drawing->is_cut |= part->is_cut;
}
