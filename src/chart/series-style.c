#include "src/chart/series-style.h"

#include <math.h>

typedef struct {
    int corners;   /* 0 for a circle */
    double turn;   /* of the first corner from straight up, in whole turns */
    double radius; /* chosen so that all shapes look equally large */
} Shape;

typedef struct {
    double lengths[4];
    int count;
} Dashes;

/* Okabe and Ito's colours for the colour-blind, with grey for their yellow, which is lost on white.
 * The three tables have coprime lengths, so the same look returns only after 210 series. */
static const uint32_t colours[] = {0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7,
                                   0xe69f00, 0x56b4e9, 0x6b6b6b};
static const Shape shapes[] = {
    {.corners = 0, .radius = 3.1},
    {.corners = 4, .turn = 0.125, .radius = 3.9},
    {.corners = 3, .radius = 4.2},
    {.corners = 4, .radius = 4.0},
    {.corners = 3, .turn = 0.5, .radius = 4.2},
};
static const Dashes dashes[] = {
    {.count = 0},
    {.lengths = {6, 3.5}, .count = 2},
    {.lengths = {0.6, 3.2}, .count = 2},
};

static uint32_t colour_of(const ScSeries *series)
{
    return series->kind == SC_SERIES_BOUND ? 0 : colours[series->style % G_N_ELEMENTS(colours)];
}

static void set_colour(cairo_t *cairo, uint32_t colour, double opacity)
{
    cairo_set_source_rgba(cairo, (colour >> 16) / 255.0, (colour >> 8 & 0xff) / 255.0,
                          (colour & 0xff) / 255.0, opacity);
}

void sc_style_colour(cairo_t *cairo, uint32_t colour)
{
    set_colour(cairo, colour, 1);
}

void sc_style_stroke(cairo_t *cairo, const ScSeries *series)
{
    static const double widths[] = {
        [SC_SERIES_MEASURED] = 1.5, [SC_SERIES_BOUND] = 2.4, [SC_SERIES_PREDICTED] = 8};
    const Dashes *dash = &dashes[series->style % G_N_ELEMENTS(dashes)];

    cairo_save(cairo);
    set_colour(cairo, colour_of(series), series->kind == SC_SERIES_PREDICTED ? 0.25 : 1);
    cairo_set_line_width(cairo, widths[series->kind]);
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    if (series->kind == SC_SERIES_MEASURED)
        cairo_set_dash(cairo, dash->lengths, dash->count, 0);
    cairo_stroke(cairo);
    cairo_restore(cairo);
}

static void trace_shape(cairo_t *cairo, const Shape *shape, ScPoint at, double notch)
{
    cairo_new_path(cairo);
    if (shape->corners == 0)
        cairo_arc(cairo, at.x, at.y, shape->radius, 0, 2 * G_PI);
    for (int i = 0; i < shape->corners; i++) {
        const double angle = 2 * G_PI * (shape->turn + (double)i / shape->corners);
        const double radius = shape->radius * (i % 2 == 1 ? notch : 1);

        cairo_line_to(cairo, at.x + radius * sin(angle), at.y - radius * cos(angle));
    }
    cairo_close_path(cairo);
}

void sc_style_marker(cairo_t *cairo, const ScSeries *series, ScPoint at)
{
    static const Shape star = {.corners = 10, .radius = 5};
    const bool bound = series->kind == SC_SERIES_BOUND;
    const bool hollow = !bound && series->style / G_N_ELEMENTS(shapes) % 2 == 1;

    if (bound)
        trace_shape(cairo, &star, at, 0.42);
    else
        trace_shape(cairo, &shapes[series->style % G_N_ELEMENTS(shapes)], at, 1);
    sc_style_colour(cairo, hollow ? 0xffffff : colour_of(series));
    cairo_fill_preserve(cairo);
    sc_style_colour(cairo, colour_of(series));
    cairo_set_line_width(cairo, hollow ? 1.2 : 0.6);
    cairo_stroke(cairo);
}
