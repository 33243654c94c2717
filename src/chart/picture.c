#include "src/chart/picture.h"

#include "src/chart/scale.h"
#include "src/chart/series-style.h"
#include "src/util/text.h"

#include <math.h>

enum {
    HEIGHT = 450,
    MARGIN = 22,
    TOP = 80,
    BOTTOM = 58,
    LINE = 16,   /* between labels */
    LEADER = 36, /* from the end of a line to its label */
    SAMPLE = 28, /* the piece of line before a label */
    LONGEST_NAME = 36,
    Y_TICKS = 8,
};
enum { INK = 0x1a1a1a, MUTED = 0x595959, RULE = 0x9a9a9a, GRID = 0xe6e6e6 };

typedef struct {
    cairo_t *cairo;
    ScScales scales;
    double left;
    double right;
    double bottom;
} Canvas;

typedef struct {
    const ScSeries *series;
    ScPoint end;
    double mean_y;
    double y;
} Label;

static void set_font(cairo_t *cairo, double size, cairo_font_weight_t weight, uint32_t colour)
{
    cairo_select_font_face(cairo, "sans-serif", CAIRO_FONT_SLANT_NORMAL, weight);
    cairo_set_font_size(cairo, size);
    sc_style_colour(cairo, colour);
}

static double measure(cairo_t *cairo, const char *text)
{
    cairo_text_extents_t extents;

    cairo_text_extents(cairo, text, &extents);
    return extents.x_advance;
}

/* @align is 0 for text that starts at @x, and 1 for text that ends there. */
static void show(cairo_t *cairo, double x, double y, double align, const char *text)
{
    cairo_move_to(cairo, x - align * measure(cairo, text), y);
    cairo_show_text(cairo, text);
    cairo_new_path(cairo);
}

static void show_heading(cairo_t *cairo, double y, const char *text)
{
    for (uint32_t width = 160; width > 0; width -= 4) {
        g_autofree char *shortened = sc_text_shorten(text, width);

        if (measure(cairo, shortened) <= SC_PICTURE_WIDTH - 2 * MARGIN) {
            show(cairo, MARGIN, y, 0, shortened);
            return;
        }
    }
}

static void rule(cairo_t *cairo, ScPoint from, ScPoint to, uint32_t colour)
{
    cairo_move_to(cairo, from.x, from.y);
    cairo_line_to(cairo, to.x, to.y);
    sc_style_colour(cairo, colour);
    cairo_set_line_width(cairo, 0.7);
    cairo_stroke(cairo);
}

static ScPoint locate(const Canvas *canvas, ScPoint place)
{
    return (ScPoint){canvas->left + place.x * (canvas->right - canvas->left),
                     canvas->bottom - place.y * (canvas->bottom - TOP)};
}

static void show_axis_title(cairo_t *cairo, ScPoint at, double angle, const ScAxis *axis)
{
    g_autofree char *title = g_strconcat(axis->title, axis->logarithmic ? ", log scale" : "", NULL);

    cairo_save(cairo);
    cairo_translate(cairo, at.x, at.y);
    cairo_rotate(cairo, angle);
    set_font(cairo, 12, CAIRO_FONT_WEIGHT_NORMAL, INK);
    show(cairo, 0, 0, 0.5, title);
    cairo_restore(cairo);
}

static void draw_axes(const Canvas *canvas)
{
    cairo_t *cairo = canvas->cairo;
    const ScScale *x = &canvas->scales.x;
    const ScScale *y = &canvas->scales.y;
    const ScPoint middle = locate(canvas, (ScPoint){0.5, 0.5});
    double taken = 0;

    for (uint32_t i = 0; i < y->tick_count; i++) {
        const ScPoint at = locate(canvas, (ScPoint){0, sc_scale_place(y, y->ticks[i])});

        rule(cairo, at, (ScPoint){canvas->right, at.y}, GRID);
        set_font(cairo, 11, CAIRO_FONT_WEIGHT_NORMAL, MUTED);
        show(cairo, at.x - 10, at.y + 4, 1, sc_scale_label(y, i).text);
    }
    for (uint32_t i = 0; i < x->tick_count; i++) {
        const ScPoint at = locate(canvas, (ScPoint){sc_scale_place(x, x->ticks[i]), 0});
        const ScLabel label = sc_scale_label(x, i);

        rule(cairo, at, (ScPoint){at.x, at.y + 4}, RULE);
        set_font(cairo, 11, CAIRO_FONT_WEIGHT_NORMAL, MUTED);
        if (at.x - measure(cairo, label.text) / 2 < taken)
            continue;
        show(cairo, at.x, at.y + 18, 0.5, label.text);
        taken = at.x + measure(cairo, label.text) / 2 + 6;
    }
    rule(cairo, locate(canvas, (ScPoint){0, 0}), locate(canvas, (ScPoint){1, 0}), RULE);
    show_axis_title(cairo, (ScPoint){middle.x, canvas->bottom + 40}, 0, &x->axis);
    show_axis_title(cairo, (ScPoint){MARGIN + 9, middle.y}, -G_PI / 2, &y->axis);
}

/* Adds the series' label to @labels, if it has one. */
static void draw_series(const Canvas *canvas, const ScSeries *series, GArray *labels)
{
    g_autoptr(GArray) placed = sc_scales_place(&canvas->scales, series);
    Label label = {.series = series};

    for (guint i = 0; i < placed->len; i++) {
        label.end = locate(canvas, g_array_index(placed, ScPoint, i));
        label.mean_y += label.end.y / placed->len;
        if (i == 0)
            cairo_move_to(canvas->cairo, label.end.x, label.end.y);
        cairo_line_to(canvas->cairo, label.end.x, label.end.y);
    }
    sc_style_stroke(canvas->cairo, series);
    for (guint i = 0; i < placed->len; i++) {
        if (sc_point_is_marked(series, i, placed->len))
            sc_style_marker(canvas->cairo, series,
                            locate(canvas, g_array_index(placed, ScPoint, i)));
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
static void spread_labels(Label *labels, guint count, double bottom)
{
    for (guint last = 0; last < count; last++) {
        guint first = last + 1;
        double sum = 0;
        double top;

        do {
            sum += labels[--first].end.y;

            const double height = LINE * (double)(last - first);

            top = fmax(fmin(sum / (last - first + 1) - height / 2, bottom - height), TOP);
        } while (first > 0 && labels[first - 1].y + LINE > top);
        for (guint i = first; i <= last; i++)
            labels[i].y = top + LINE * (double)(i - first);
    }
}

static char *begin_name(cairo_t *cairo, const ScSeries *series)
{
    set_font(cairo, 11.5,
             series->kind == SC_SERIES_BOUND ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL,
             INK);
    return sc_text_shorten(series->name, LONGEST_NAME);
}

static void draw_label(const Canvas *canvas, const Label *label, bool with_leader)
{
    cairo_t *cairo = canvas->cairo;
    const double x = canvas->right + LEADER;

    if (with_leader)
        rule(cairo, (ScPoint){label->end.x + 7, label->end.y}, (ScPoint){x - 4, label->y},
             0xc8c8c8);
    cairo_move_to(cairo, x, label->y);
    cairo_line_to(cairo, x + SAMPLE, label->y);
    sc_style_stroke(cairo, label->series);
    if (!label->series->unmarked)
        sc_style_marker(cairo, label->series, (ScPoint){x + SAMPLE / 2.0, label->y});

    g_autofree char *name = begin_name(cairo, label->series);

    show(cairo, x + SAMPLE + 6, label->y + 4, 0, name);
}

/* When many lines end at one point, lines from the labels to it would not tell them apart. */
static void draw_labels(const Canvas *canvas, GArray *array)
{
    Label *labels = (Label *)(void *)array->data;
    bool near = true;

    g_array_sort(array, compare_labels);
    spread_labels(labels, array->len, canvas->bottom);
    for (guint i = 0; i < array->len; i++)
        near &= fabs(labels[i].y - labels[i].end.y) <= 4 * LINE;
    for (guint i = 0; i < array->len; i++)
        draw_label(canvas, &labels[i], near);
}

static Canvas lay_out(cairo_t *cairo, const ScChart *chart)
{
    Canvas canvas = {
        .cairo = cairo,
        .scales = sc_scales_fit(chart, Y_TICKS),
        .bottom = sc_picture_height(chart) - BOTTOM,
    };
    double widest_tick = 0;
    double widest_name = 0;

    set_font(cairo, 11, CAIRO_FONT_WEIGHT_NORMAL, MUTED);
    for (uint32_t i = 0; i < canvas.scales.y.tick_count; i++)
        widest_tick = fmax(widest_tick, measure(cairo, sc_scale_label(&canvas.scales.y, i).text));
    for (guint i = 0; i < chart->series->len; i++) {
        g_autofree char *name = begin_name(cairo, chart->series->pdata[i]);

        widest_name = fmax(widest_name, measure(cairo, name));
    }
    canvas.left = MARGIN + 30 + widest_tick;
    canvas.right = SC_PICTURE_WIDTH - MARGIN - widest_name - 6 - SAMPLE - LEADER;
    return canvas;
}

double sc_picture_height(const ScChart *chart)
{
    guint labels = 0;

    for (guint i = 0; i < chart->series->len; i++)
        labels += ((const ScSeries *)chart->series->pdata[i])->kind != SC_SERIES_PREDICTED;
    return MAX(HEIGHT, TOP + LINE * labels + BOTTOM);
}

/* Hinting would fit the letters to one resolution, and a vector picture has none. */
static void begin_page(cairo_t *cairo, const ScChart *chart)
{
    cairo_font_options_t *options = cairo_font_options_create();

    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_set_font_options(cairo, options);
    cairo_font_options_destroy(options);
    sc_style_colour(cairo, 0xffffff);
    cairo_rectangle(cairo, 0, 0, SC_PICTURE_WIDTH, sc_picture_height(chart));
    cairo_fill(cairo);
    set_font(cairo, 17, CAIRO_FONT_WEIGHT_BOLD, INK);
    show_heading(cairo, MARGIN + 12, chart->title);
    set_font(cairo, 11.5, CAIRO_FONT_WEIGHT_NORMAL, MUTED);
    if (chart->subtitle != NULL)
        show_heading(cairo, MARGIN + 32, chart->subtitle);
}

void sc_picture_draw(cairo_t *cairo, const ScChart *chart)
{
    static const ScSeriesKind layers[] = {SC_SERIES_PREDICTED, SC_SERIES_MEASURED, SC_SERIES_BOUND};
    g_autoptr(GArray) labels = g_array_new(false, false, sizeof(Label));

    begin_page(cairo, chart);

    const Canvas canvas = lay_out(cairo, chart);

    draw_axes(&canvas);
    for (size_t layer = 0; layer < G_N_ELEMENTS(layers); layer++) {
        for (guint i = chart->series->len; i-- > 0;) {
            const ScSeries *series = chart->series->pdata[i];

            if (series->kind == layers[layer])
                draw_series(&canvas, series, labels);
        }
    }
    draw_labels(&canvas, labels);
    if (sc_chart_has_predictions(chart)) {
        set_font(cairo, 11.5, CAIRO_FONT_WEIGHT_NORMAL, MUTED);
        show(cairo, SC_PICTURE_WIDTH - MARGIN, MARGIN + 12, 1, "Pale bands are predicted");
    }
}
