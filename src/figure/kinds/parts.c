/* Figures that are made of others. */
#include "src/figure/figure.h"

#include <math.h>

enum { GAP = 12, SIDE_GAP = 24, NARROWEST = 130 };

static const ScFigure *part_at(const ScFigure *figure, guint index)
{
    return figure->parts->pdata[index];
}

/* The later parts get the room that they ask for, and the first one the rest. */
static int print_stack(const ScFigure *figure, ScArea area)
{
    int y = 0;

    for (guint i = 0; i < figure->parts->len; i++) {
        int kept = 0;

        for (guint later = i + 1; later < figure->parts->len; later++)
            kept += sc_figure_rows(part_at(figure, later), area.width);

        const int least = MIN((int)part_at(figure, i)->rows->len, (area.height - y + 1) / 2);
        y += sc_figure_print(part_at(figure, i), sc_area_part(area, 0, y, area.width,
                                                              MAX(area.height - y - kept, least)));
    }
    return y;
}

static void draw_stack(const ScFigure *figure, ScDrawing *drawing, ScSize room)
{
    const guint count = figure->parts->len;
    g_autoptr(GPtrArray) drawn = g_ptr_array_new_with_free_func((GDestroyNotify)sc_drawing_free);
    double left = room.height;

    for (guint i = count; i-- > 0;) {
        ScDrawing *part = sc_figure_draw(
            part_at(figure, i), (ScSize){room.width, i > 0 ? left * (i + 1) / (2 * i + 1) : left});

        left -= part->size.height + GAP;
        g_ptr_array_insert(drawn, 0, part);
    }
    for (guint i = 0; i < count; i++)
        sc_drawing_place(drawing, drawn->pdata[i],
                         (ScPoint){0, drawing->size.height + (i > 0 ? GAP : 0)}, 1);
}

const ScFigureKind sc_kind_stack = {.print = print_stack, .draw = draw_stack};

static int print_abreast(const ScFigure *figure, ScArea area)
{
    const int width = area.width / (int)figure->parts->len;
    int rows = 0;

    for (guint i = 0; i < figure->parts->len; i++) {
        const int used = sc_figure_print(part_at(figure, i),
                                         sc_area_part(area, (int)i * width, 0, width, area.height));

        rows = MAX(rows, used);
    }
    return rows;
}

/* Parts that do not fit one line go on below it. */
static void draw_abreast(const ScFigure *figure, ScDrawing *drawing, ScSize room)
{
    const guint count = figure->parts->len;
    const guint across = CLAMP((guint)((room.width + SIDE_GAP) / (NARROWEST + SIDE_GAP)), 1, count);
    const double share = figure->flows ? room.width : (room.width + SIDE_GAP) / across - SIDE_GAP;
    const guint lines = figure->flows ? 1 : (count - 1) / across + 1;
    ScPoint at = {0, 0};

    for (guint i = 0; i < count; i++) {
        g_autoptr(ScDrawing) part =
            sc_figure_draw(part_at(figure, i), (ScSize){share, room.height / lines});

        if (at.x > 0 && at.x + part->size.width > room.width + 1)
            at = (ScPoint){0, drawing->size.height + GAP};
        sc_drawing_place(drawing, part, at, 1);
        at.x += part->size.width + SIDE_GAP;
    }
}

const ScFigureKind sc_kind_abreast = {.print = print_abreast, .draw = draw_abreast};
