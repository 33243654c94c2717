/* What goes round every figure: its title, its caption and its legend. */
#include "src/figure/marks.h"

#include <math.h>

enum { MOST_ROWS = 1000, TITLE_HEIGHT = 24 };

/* Smaller letters than this cannot be read on a phone. */
#define LEAST_ZOOM 0.8

/* The legend has the first claim on the rule's far end, and the note the second. */
static void print_rule(const ScFigure *figure, ScArea line, uint32_t marks)
{
    sc_area_fill(line, SC_ROLE_FAINT, U'─');

    int x = sc_area_printf(line, 1, 0, figure->focused ? SC_ROLE_CURRENT : SC_ROLE_TITLE, "%s%s ",
                           figure->focused ? "▸" : " ", figure->title);
    if (figure->caption != NULL)
        x = sc_area_printf(line, x, 0, SC_ROLE_PLAIN, "%s%s ", figure->focused ? " " : "",
                           figure->caption);

    g_autofree char *legend = sc_legend_text(marks, line.width - x - 2);
    const char *const texts[] = {legend, figure->note};
    int end = line.width;

    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        const int start = texts[i] != NULL ? end - (int)sc_text_width(texts[i]) - 2 : -1;

        if (texts[i] != NULL && start >= x && texts[i][0] != '\0') {
            sc_area_printf(line, start, 0, SC_ROLE_FAINT, " %s ", texts[i]);
            end = start;
        }
    }
}

int sc_figure_print(const ScFigure *figure, ScArea area)
{
    const int ruled = figure->title != NULL;
    const ScArea body = sc_area_part(area, 0, ruled, area.width, area.height);
    const uint32_t marks_before = area.canvas->marks;
    int rows = 0;

    if (area.width == 0 || area.height == 0)
        return 0;
    if (ruled)
        area.canvas->marks = 0;
    if (body.height > 0)
        rows = figure->kind->print(figure, body);
    if (ruled) {
        print_rule(figure, sc_area_part(area, 0, 0, area.width, 1), area.canvas->marks);
        area.canvas->marks = marks_before;
    }
    return ruled + MIN(MAX(rows, figure->least_rows), body.height);
}

int sc_figure_rows(const ScFigure *figure, int width)
{
    g_autoptr(ScCanvas) nowhere = sc_canvas_new(0, 0, false);
    const int most = figure->most_rows > 0 ? figure->most_rows : MOST_ROWS;

    return sc_figure_print(figure, (ScArea){.canvas = nowhere,
                                            .width = MAX(width, 1),
                                            .height = most + (figure->title != NULL)});
}

char *sc_figure_to_text(const ScFigure *figure, int width, bool ascii)
{
    g_autoptr(ScCanvas) canvas = sc_canvas_new(width, sc_figure_rows(figure, width), ascii);

    sc_figure_print(figure, sc_canvas_area(canvas));
    return sc_canvas_text(canvas);
}

/* Writes @text at @at, or on the next line if it does not fit there, and moves @at past it. */
static void draw_phrase(ScDrawing *drawing, ScPoint *at, ScFont font, const char *text,
                        double width)
{
    if (at->x > 0 && at->x + sc_font_measure(font, text) > width)
        *at = (ScPoint){0, at->y + 16};

    g_autofree char *fitted = sc_text_fit(text, font, width);
    at->x += sc_drawing_text(drawing, *at, font, fitted);
    drawing->size.width = fmax(drawing->size.width, at->x);
}

/* Returns the height of the line, or of the lines where the words do not fit one. */
static double draw_title(const ScFigure *figure, ScDrawing *drawing, double width)
{
    const char *const texts[] = {figure->title, figure->caption, figure->note};
    ScPoint at = {0, 9};

    for (size_t i = 0; figure->title != NULL && i < G_N_ELEMENTS(texts); i++) {
        const ScFont font = {
            .size = i == 0 ? 13 : 11.5, .ink = i == 0 ? SC_INK_TEXT : SC_INK_FAINT, .bold = i == 0};

        if (texts[i] == NULL)
            continue;

        /* What is longer than a line breaks after a comma. */
        g_auto(GStrv) phrases = g_regex_split_simple(
            sc_font_measure(font, texts[i]) > width ? "(?<=,) " : "\n", texts[i], 0, 0);
        for (char **phrase = phrases; *phrase != NULL; phrase++) {
            draw_phrase(drawing, &at, font, *phrase, width);
            at.x += phrase[1] != NULL ? 4 : 10;
        }
    }
    return figure->title != NULL ? at.y - 9 + TITLE_HEIGHT : 0;
}

static ScDrawing *draw_with_legend(const ScFigure *figure, ScSize room, double legend_height)
{
    ScDrawing *drawing = sc_drawing_new();
    g_autoptr(ScDrawing) body = sc_drawing_new();
    const double top = draw_title(figure, drawing, room.width);

    figure->kind->draw(figure, body, (ScSize){room.width, room.height - top - legend_height});
    sc_drawing_place(drawing, body, (ScPoint){0, top}, 1);
    drawing->size.height += sc_legend_draw(drawing, drawing->size.height, room.width);
    drawing->marks = 0; /* they have been explained */
    return drawing;
}

ScDrawing *sc_figure_draw(const ScFigure *figure, ScSize room)
{
    ScDrawing *drawing = draw_with_legend(figure, room, 0);

    /* The legend follows from the layout, and so its height is known only afterwards. */
    for (int legend = TITLE_HEIGHT;
         drawing->size.height > room.height && legend <= 2 * TITLE_HEIGHT; legend += TITLE_HEIGHT) {
        sc_drawing_free(drawing);
        drawing = draw_with_legend(figure, room, legend);
    }
    return drawing;
}

ScDrawing *sc_figure_fit(const ScFigure *figure, ScSize room, double most_zoom)
{
    for (int tries = 0;; tries++) {
        const double zoom = fmax(most_zoom * pow(0.88, tries), LEAST_ZOOM);
        g_autoptr(ScDrawing) drawing =
            sc_figure_draw(figure, (ScSize){room.width / zoom, room.height / zoom});
        const double fitting = fmin(room.width / fmax(drawing->size.width, 1),
                                    room.height / fmax(drawing->size.height, 1));

        if (zoom == LEAST_ZOOM || (!drawing->is_cut && fitting >= zoom - 0.001)) {
            ScDrawing *zoomed = sc_drawing_new();

            zoomed->zoom = fmin(zoom, fitting);
            sc_drawing_place(zoomed, drawing, (ScPoint){0, 0}, zoomed->zoom);
            return zoomed;
        }
    }
}
