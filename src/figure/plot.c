#include "src/figure/plot.h"

#include "filter/error.h"
#include "filter/span.h"

enum { MARGIN = 12, USUAL_WIDTH = 1600, USUAL_HEIGHT = 4000 };

typedef enum { NO_FORMAT = -1, SVG, PNG, PDF, TIKZ } Format;

static Format format_of(const char *path)
{
    const char *ending = strcmp(path, "-") == 0 ? ".svg" : strrchr(path, '.');

    return ending != NULL ? sc_span_find(sc_span(ending), ".svg .png .pdf .tex") : NO_FORMAT;
}

bool sc_picture_check_name(const char *path, GError **error)
{
    if (format_of(path) == NO_FORMAT)
        g_set_error(error, SC_ERROR, SC_ERROR_INVALID,
                    "\"%s\" names no format; end it in .svg, .png, .pdf or .tex", path);
    return format_of(path) != NO_FORMAT;
}

static ScDrawing *draw_with_margins(const ScFigure *figure, ScSize room)
{
    g_autoptr(ScDrawing) inside = sc_figure_draw(
        figure, (ScSize){(room.width > 0 ? room.width : USUAL_WIDTH) - 2 * MARGIN,
                         (room.height > 0 ? room.height : USUAL_HEIGHT) - 2 * MARGIN});
    ScDrawing *drawing = sc_drawing_new();

    sc_drawing_place(drawing, inside, (ScPoint){MARGIN, MARGIN}, 1);
    drawing->size.width += MARGIN;
    drawing->size.height += MARGIN;
    return drawing;
}

static const char *title_of(const ScFigure *figure)
{
    return figure->chart != NULL ? figure->chart->title : figure->title;
}

bool sc_picture_write(const ScFigure *figure, ScSize room, const char *path, FILE *file,
                      GError **error)
{
    g_autoptr(ScDrawing) drawing = draw_with_margins(figure, room);
    const Format format = format_of(path);

    if (format == PNG)
        return sc_drawing_png(drawing, file, error);
    if (format == PDF)
        return sc_drawing_pdf((const ScDrawing *const[]){drawing}, 1, title_of(figure), file,
                              error);

    g_autofree char *text =
        format == TIKZ ? sc_drawing_tikz(drawing) : sc_drawing_svg(drawing, title_of(figure), true);
    fputs(text, file);
    return true;
}

char *sc_picture_element(const ScFigure *figure, double width)
{
    g_autoptr(ScDrawing) drawing = draw_with_margins(figure, (ScSize){width, 0});

    return sc_drawing_svg(drawing, title_of(figure), true);
}
