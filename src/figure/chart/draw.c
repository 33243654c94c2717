/* A chart as a drawing. No two series differ by colour alone, so it can be read in grey. */
#include "src/figure/chart/scale.h"
#include "src/figure/marks.h"

#include <math.h>

enum {
    USUAL_WIDTH = 776,
    USUAL_HEIGHT = 426,
    BOTTOM = 46,
    LINE = 16,   /* between labels */
    LEADER = 30, /* from the end of a line to its label */
    SAMPLE = 28, /* the piece of line before a label */
    Y_TICKS = 8,
};

static const ScFont tick_font = {.size = 11, .ink = SC_INK_FAINT};
static const ScFont name_font = {.size = 11.5, .ink = SC_INK_TEXT};

typedef struct {
    ScDrawing *drawing;
    ScScales scales;
    double left;
    double right;
    double top;
    double bottom;
} Plot;

typedef struct {
    const ScSeries *series;
    ScPoint end;
    double mean_y;
    double y;
} Label;

typedef struct {
    int corners;
    double turn;   /* of the first corner from straight up, in whole turns */
    double radius; /* chosen so that all shapes look equally large */
} Marker;

/* There are 7 colours, 5 markers that can be hollow, and 3 kinds of line. So the same look returns
 * only after 210 series. */
static const Marker markers[] = {
    {.corners = 12, .radius = 3.1},
    {.corners = 4, .turn = 0.125, .radius = 3.9},
    {.corners = 3, .radius = 4.2},
    {.corners = 4, .radius = 4.0},
    {.corners = 3, .turn = 0.5, .radius = 4.2},
};

static ScPen pen_of(const ScSeries *series)
{
    const ScInk ink = (ScInk)(SC_INK_SERIES + series->style % SC_SERIES_INKS);

    if (series->kind == SC_SERIES_BOUND)
        return (ScPen){.stroke = SC_INK_TEXT, .width = 2.4};
    if (series->kind == SC_SERIES_PREDICTED)
        return (ScPen){.stroke = ink, .width = 8, .style = SC_PALE};
    return (ScPen){.stroke = ink, .width = 1.5, .style = (ScStroke)(series->style % 3)};
}

static void draw_marker(ScDrawing *drawing, const ScSeries *series, ScPoint at)
{
    const bool star = series->kind == SC_SERIES_BOUND;
    const bool hollow = !star && series->style / G_N_ELEMENTS(markers) % 2 == 1;
    const Marker marker = star ? (Marker){.corners = 10, .radius = 5}
                               : markers[series->style % G_N_ELEMENTS(markers)];
    const ScInk ink = pen_of(series).stroke;
    ScPoint corners[12];

    for (int i = 0; i < marker.corners; i++) {
        const double angle = 2 * G_PI * (marker.turn + (double)i / marker.corners);
        const double radius = marker.radius * (star && i % 2 == 1 ? 0.42 : 1);

        corners[i] = (ScPoint){at.x + radius * sin(angle), at.y - radius * cos(angle)};
    }
    sc_drawing_line(drawing, corners, (size_t)marker.corners,
                    (ScPen){hollow ? SC_INK_PAPER : ink, ink, hollow ? 1.2 : 0.6, SC_SOLID});
}

static void rule(const Plot *plot, ScPoint from, ScPoint to, ScInk ink)
{
    sc_drawing_rule(plot->drawing, from, to, (ScPen){.stroke = ink, .width = 0.7});
}

static ScPoint locate(const Plot *plot, ScPoint place)
{
    return (ScPoint){plot->left + place.x * (plot->right - plot->left),
                     plot->bottom - place.y * (plot->bottom - plot->top)};
}

static void draw_axis_title(const Plot *plot, ScPoint at, bool upright, const ScAxis *axis)
{
    g_autofree char *title = g_strconcat(axis->title, axis->logarithmic ? ", log scale" : "", NULL);

    sc_drawing_text(plot->drawing, at,
                    (ScFont){.size = 12, .ink = SC_INK_TEXT, .upright = upright, .align = 0.5},
                    title);
}

static void draw_axes(const Plot *plot)
{
    const ScScale *x = &plot->scales.x;
    const ScScale *y = &plot->scales.y;
    const ScPoint middle = locate(plot, (ScPoint){0.5, 0.5});
    ScFont font = tick_font;
    double taken = 0;

    font.align = 1;
    for (uint32_t i = 0; i < y->tick_count; i++) {
        const ScPoint at = locate(plot, (ScPoint){0, sc_scale_place(y, y->ticks[i])});

        rule(plot, at, (ScPoint){plot->right, at.y}, SC_INK_LINE);
        sc_drawing_text(plot->drawing, (ScPoint){at.x - 8, at.y}, font, sc_scale_label(y, i).text);
    }
    font.align = 0.5;
    for (uint32_t i = 0; i < x->tick_count; i++) {
        const ScPoint at = locate(plot, (ScPoint){sc_scale_place(x, x->ticks[i]), 0});
        const ScLabel label = sc_scale_label(x, i);

        rule(plot, at, (ScPoint){at.x, at.y + 4}, SC_INK_EDGE);
        if (at.x - sc_font_measure(font, label.text) / 2 >= taken)
            taken =
                at.x + 6 +
                sc_drawing_text(plot->drawing, (ScPoint){at.x, at.y + 14}, font, label.text) / 2;
    }
    rule(plot, locate(plot, (ScPoint){0, 0}), locate(plot, (ScPoint){1, 0}), SC_INK_EDGE);
    draw_axis_title(plot, (ScPoint){middle.x, plot->bottom + 36}, false, &x->axis);
    draw_axis_title(plot, (ScPoint){7, middle.y}, true, &y->axis);
}

/* Adds the series' label to @labels, if it has one. */
static void draw_series(const Plot *plot, const ScSeries *series, GArray *labels)
{
    g_autoptr(GArray) placed = sc_scales_place(&plot->scales, series);
    ScPoint *points = (ScPoint *)(void *)placed->data;
    Label label = {.series = series};

    for (guint i = 0; i < placed->len; i++) {
        label.end = points[i] = locate(plot, points[i]);
        label.mean_y += label.end.y / placed->len;
    }
    sc_drawing_line(plot->drawing, points, placed->len, pen_of(series));
    for (guint i = 0; i < placed->len; i++) {
        if (sc_point_is_marked(series, i, placed->len))
            draw_marker(plot->drawing, series, points[i]);
    }
    if (placed->len > 0 && series->kind != SC_SERIES_PREDICTED)
        g_array_append_val(labels, label);
}

/* Lines that end at the same height are ordered by their height over the whole chart. */
static int compare_labels(const void *first, const void *second)
{
    const Label *a = first;
    const Label *b = second;
    const double difference = a->end.y != b->end.y ? a->end.y - b->end.y : a->mean_y - b->mean_y;

    return (difference > 0) - (difference < 0);
}

/* Each label stays as near its line as it can: a run of labels that would overlap is centred on
 * the ends of their lines. */
static void spread_labels(Label *labels, guint count, double highest, double bottom)
{
    for (guint last = 0; last < count; last++) {
        guint first = last + 1;
        double sum = 0;
        double top;

        do {
            sum += labels[--first].end.y;

            const double height = LINE * (double)(last - first);

            top = fmax(fmin(sum / (last - first + 1) - height / 2, bottom - height), highest);
        } while (first > 0 && labels[first - 1].y + LINE > top);
        for (guint i = first; i <= last; i++)
            labels[i].y = top + LINE * (double)(i - first);
    }
}

static void draw_label(const Plot *plot, const Label *label, double end, bool with_leader)
{
    const double x = plot->right + LEADER;
    g_autofree char *name = sc_text_fit(label->series->name, name_font, end - x - SAMPLE - 6);

    if (with_leader)
        rule(plot, (ScPoint){label->end.x + 7, label->end.y}, (ScPoint){x - 4, label->y},
             SC_INK_LINE);
    sc_drawing_rule(plot->drawing, (ScPoint){x, label->y}, (ScPoint){x + SAMPLE, label->y},
                    pen_of(label->series));
    if (!label->series->unmarked)
        draw_marker(plot->drawing, label->series, (ScPoint){x + SAMPLE / 2.0, label->y});
    sc_drawing_text(plot->drawing, (ScPoint){x + SAMPLE + 6, label->y}, name_font, name);
}

/* When many lines end at one point, lines from the labels to it would not tell them apart. */
static void draw_labels(const Plot *plot, GArray *array, double end)
{
    Label *labels = (Label *)(void *)array->data;
    bool near = true;

    g_array_sort(array, compare_labels);
    spread_labels(labels, array->len, plot->top, plot->bottom);
    for (guint i = 0; i < array->len; i++)
        near &= fabs(labels[i].y - labels[i].end.y) <= 4 * LINE &&
                labels[i].end.x > plot->right - 4 * LINE;
    for (guint i = 0; i < array->len; i++)
        draw_label(plot, &labels[i], end, near);
}

/* Returns where the plot can begin. */
static double draw_headings(const ScFigure *figure, ScDrawing *drawing, double width)
{
    const ScChart *chart = figure->chart;
    const char *const texts[] = {figure->title == NULL ? chart->title : NULL, chart->subtitle,
                                 sc_chart_has_predictions(chart) ? "Pale bands are predicted"
                                                                 : NULL};
    double y = 0;

    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        const ScFont font =
            i == 0 ? (ScFont){.size = 16, .ink = SC_INK_TEXT, .bold = true} : tick_font;

        if (texts[i] == NULL || texts[i][0] == '\0')
            continue;

        g_autofree char *text = sc_text_fit(texts[i], font, width);
        sc_drawing_text(drawing, (ScPoint){0, y + font.size / 2}, font, text);
        y += font.size + 6;
    }
    return y + 12;
}

void sc_chart_draw(const ScFigure *figure, ScDrawing *drawing, ScSize room)
{
    static const ScSeriesKind layers[] = {SC_SERIES_PREDICTED, SC_SERIES_MEASURED, SC_SERIES_BOUND};
    const ScChart *chart = figure->chart;
    const double width = chart->size.width > 0 ? chart->size.width : fmin(room.width, USUAL_WIDTH);
    const double height = chart->size.height > 0
                              ? chart->size.height
                              : fmin(room.height, fmin(USUAL_HEIGHT, 0.8 * width));
    g_autoptr(GArray) labels = g_array_new(false, false, sizeof(Label));
    Plot plot = {.drawing = drawing,
                 .scales = sc_scales_fit(chart, height > 300 ? Y_TICKS : 4),
                 .top = draw_headings(figure, drawing, width)};
    double widest_name = 0;
    double names_height = 0;

    for (uint32_t i = 0; i < plot.scales.y.tick_count; i++)
        plot.left = fmax(plot.left,
                         28 + sc_font_measure(tick_font, sc_scale_label(&plot.scales.y, i).text));
    for (guint i = 0; i < chart->series->len; i++) {
        const ScSeries *series = chart->series->pdata[i];

        widest_name = fmax(widest_name, sc_font_measure(name_font, series->name));
        names_height += series->kind != SC_SERIES_PREDICTED ? LINE : 0;
    }
    plot.right = width - fmin(widest_name, width / 3) - 6 - SAMPLE - LEADER;
    plot.bottom = fmax(height - BOTTOM, plot.top + fmax(names_height, 4 * LINE));

    draw_axes(&plot);
    for (size_t layer = 0; layer < G_N_ELEMENTS(layers); layer++) {
        for (guint i = chart->series->len; i-- > 0;) {
            const ScSeries *series = chart->series->pdata[i];

            if (series->kind == layers[layer])
                draw_series(&plot, series, labels);
        }
    }
    draw_labels(&plot, labels, width);
    drawing->size = (ScSize){width, plot.bottom + BOTTOM};
    drawing->is_cut = plot.right - plot.left < 160 || plot.bottom - plot.top < 110;
}
