/* A chart in characters. Lines are Braille dots, two across and four down in each cell. */
#include "src/figure/chart/scale.h"
#include "src/util/text.h"

#include <math.h>

enum { MOST_ROWS = 19, MOST_COLUMNS = 100, FEWEST_COLUMNS = 20, Y_TICKS = 7 };

typedef struct {
    uint8_t dots;
    char marker;
    const ScSeries *series;
} Cell;

typedef struct {
    ScScales scales;
    int margin;
    int rows;
    int columns;
    Cell cells[MOST_ROWS][MOST_COLUMNS];
    ScArea area; /* below the title */
} Plot;

static char marker_of(const ScSeries *series)
{
    static const char markers[] = "ox+#@%&=";

    if (series->kind == SC_SERIES_BOUND)
        return '*';
    if (series->unmarked)
        return '-';
    return markers[series->style % (sizeof markers - 1)];
}

static ScRole role_of(const ScSeries *series)
{
    static const ScRole roles[] = {SC_ROLE_PATH, SC_ROLE_HOT,  SC_ROLE_ODD,
                                   SC_ROLE_GOOD, SC_ROLE_WARM, SC_ROLE_BAD};

    return series->kind == SC_SERIES_BOUND ? SC_ROLE_STRONG
                                           : roles[series->style % G_N_ELEMENTS(roles)];
}

static int dot_across(const Plot *plot, double x)
{
    return (int)lround(x * (2 * plot->columns - 1));
}

/* The lowest and highest values fall in the middle of their rows, level with their labels. */
static int dot_down(const Plot *plot, double y)
{
    return 2 + (int)lround((1 - y) * 4 * (plot->rows - 1) - 0.25);
}

static Cell *put_dot(Plot *plot, ScPoint point, const ScSeries *series)
{
    static const uint8_t bits[4][2] = {{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}};
    const int across = dot_across(plot, point.x);
    const int down = dot_down(plot, point.y);
    Cell *cell = &plot->cells[down / 4][across / 2];

    cell->dots |= bits[down % 4][across % 2];
    if (cell->marker == '\0')
        cell->series = series;
    return cell;
}

static void put_line(Plot *plot, ScPoint from, ScPoint to, const ScSeries *series)
{
    const int steps = MAX(abs(dot_across(plot, to.x) - dot_across(plot, from.x)),
                          abs(dot_down(plot, to.y) - dot_down(plot, from.y)));

    for (int step = 0; step < steps; step++) {
        const double part = (double)step / steps;

        put_dot(plot, (ScPoint){from.x + (to.x - from.x) * part, from.y + (to.y - from.y) * part},
                series);
    }
}

/* Where there is a prediction it is the line, and the measurements are markers beside it. */
static void put_series(Plot *plot, const ScSeries *series, bool with_line)
{
    g_autoptr(GArray) placed = sc_scales_place(&plot->scales, series);
    const ScPoint *points = (const ScPoint *)(void *)placed->data;

    for (guint i = 0; i < placed->len; i++) {
        Cell *cell = put_dot(plot, points[i], series);

        if (with_line && i > 0)
            put_line(plot, points[i - 1], points[i], series);
        if (sc_point_is_marked(series, i, placed->len)) {
            cell->marker = marker_of(series);
            cell->series = series;
        }
    }
}

static gunichar letter_of(const Plot *plot, const Cell *cell)
{
    enum { BRAILLE = 0x2800, LOWER_DOTS = 0xe4 };

    if (cell->marker != '\0')
        return (gunichar)cell->marker;
    if (plot->area.canvas->ascii)
        return (cell->dots & LOWER_DOTS) != 0 ? '.' : '\'';
    return BRAILLE + (gunichar)cell->dots;
}

static void print_row(const Plot *plot, int row)
{
    const ScScale *scale = &plot->scales.y;
    ScLabel label = {""};

    for (uint32_t i = 0; i < scale->tick_count; i++) {
        if (dot_down(plot, sc_scale_place(scale, scale->ticks[i])) / 4 == row)
            label = sc_scale_label(scale, i);
    }
    sc_area_printf(plot->area, 0, row, SC_ROLE_PLAIN, "%*s %s", plot->margin, label.text,
                   label.text[0] != '\0' && !plot->area.canvas->ascii ? "┤" : "│");
    for (int column = 0; column < plot->columns; column++) {
        const Cell *cell = &plot->cells[row][column];

        if (cell->dots != 0)
            sc_area_put(plot->area, plot->margin + 2 + column, row, role_of(cell->series),
                        letter_of(plot, cell));
    }
}

static void print_x_axis(const Plot *plot)
{
    const ScScale *scale = &plot->scales.x;
    const ScArea area = plot->area;
    const int left = plot->margin + 2;
    int taken = -1;

    sc_area_put(area, left - 1, plot->rows, SC_ROLE_PLAIN, area.canvas->ascii ? '+' : U'└');
    sc_area_fill(sc_area_part(area, left, plot->rows, plot->columns, 1), SC_ROLE_PLAIN, U'─');
    for (uint32_t i = 0; i < scale->tick_count; i++) {
        const ScLabel label = sc_scale_label(scale, i);
        const int length = (int)strlen(label.text);
        const int column = dot_across(plot, sc_scale_place(scale, scale->ticks[i])) / 2;
        const int x = left + MIN(column - length / 2, plot->columns + 1 - length);

        if (x <= taken)
            continue;
        taken = sc_area_write(area, x, plot->rows + 1, SC_ROLE_PLAIN, label.text);
        sc_area_put(area, left + column, plot->rows, SC_ROLE_PLAIN, U'┬');
    }
    sc_area_write_before(area, left + (plot->columns + (int)strlen(scale->axis.title)) / 2,
                         plot->rows + 2, SC_ROLE_PLAIN, scale->axis.title);
}

/* Returns the rows that it takes. */
static int print_legend(const Plot *plot, const ScChart *chart, ScArea area)
{
    const int left = plot->margin + 2;
    int x = left;
    int y = 0;

    for (guint i = 0; i < chart->series->len; i++) {
        const ScSeries *series = chart->series->pdata[i];

        if (series->kind == SC_SERIES_PREDICTED)
            continue;
        if (x > left && x + (int)sc_text_width(series->name) + 5 > left + plot->columns) {
            x = left;
            y++;
        }
        sc_area_put(area, x, y, role_of(series), (gunichar)marker_of(series));
        x = sc_area_write(area, x + 2, y, SC_ROLE_PLAIN, series->name) + 3;
    }
    if (sc_chart_has_predictions(chart))
        sc_area_write(area, left, ++y, SC_ROLE_PLAIN, "Markers are measured; lines are predicted.");
    return y + 1;
}

static int print(const ScFigure *figure, ScArea area)
{
    enum { AXIS_ROWS = 3 };
    const ScChart *chart = figure->chart;
    const int titled = figure->title == NULL;
    Plot plot = {
        .scales = sc_scales_fit(chart, area.height > MOST_ROWS ? Y_TICKS : 3),
        .margin = 4,
        .area = sc_area_part(area, 0, titled, area.width, area.height),
    };

    for (uint32_t i = 0; i < plot.scales.y.tick_count; i++)
        plot.margin = MAX(plot.margin, (int)strlen(sc_scale_label(&plot.scales.y, i).text));
    plot.columns = CLAMP(area.width - plot.margin - 4, FEWEST_COLUMNS, MOST_COLUMNS);

    /* The same number of rows from each label to the next. */
    const int legend_rows = print_legend(&plot, chart, sc_area_part(area, 0, 0, 0, 0));
    const int most = CLAMP(plot.area.height - AXIS_ROWS - legend_rows, 2, MOST_ROWS);
    const int steps = CLAMP((int)plot.scales.y.tick_count - 1, 1, most - 1);
    plot.rows = 1 + (most - 1) / steps * steps;

    /* Backwards, so that the first series is on top. */
    for (guint i = chart->series->len; i-- > 0;) {
        const ScSeries *next = i + 1 < chart->series->len ? chart->series->pdata[i + 1] : NULL;

        put_series(&plot, chart->series->pdata[i],
                   next == NULL || next->kind != SC_SERIES_PREDICTED);
    }
    if (titled)
        sc_area_write(area, 0, 0, SC_ROLE_PLAIN, chart->title);
    for (int row = 0; row < plot.rows; row++)
        print_row(&plot, row);
    print_x_axis(&plot);
    print_legend(&plot, chart,
                 sc_area_part(plot.area, 0, plot.rows + AXIS_ROWS, area.width, legend_rows));
    return titled + plot.rows + AXIS_ROWS + legend_rows;
}

const ScFigureKind sc_kind_chart = {.print = print, .draw = sc_chart_draw};
