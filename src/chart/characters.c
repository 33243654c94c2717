/* A chart in characters. Lines are Braille dots, two across and four down in each cell. */
#include "src/chart/scale.h"
#include "src/util/text.h"

#include <math.h>

enum { MOST_ROWS = 19, MOST_COLUMNS = 100, FEWEST_COLUMNS = 20, PLAIN_WIDTH = 80, Y_TICKS = 7 };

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
    bool ascii;
    bool coloured;
    Cell cells[MOST_ROWS][MOST_COLUMNS];
    FILE *file;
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

static void print_as(const Plot *plot, const ScSeries *series, const char *text)
{
    static const char *const colours[] = {"36", "33", "35", "32", "34", "31"};

    if (!plot->coloured)
        fputs(text, plot->file);
    else
        fprintf(plot->file, "\033[%sm%s\033[m",
                series->kind == SC_SERIES_BOUND ? "1"
                                                : colours[series->style % G_N_ELEMENTS(colours)],
                text);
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

static void print_cell(const Plot *plot, const Cell *cell)
{
    char text[8] = {cell->marker};

    if (cell->dots == 0) {
        fputc(' ', plot->file);
        return;
    }
    if (cell->marker == '\0' && plot->ascii)
        text[0] = (cell->dots & 0xe4) != 0 ? '.' : '\'';
    else if (cell->marker == '\0')
        g_unichar_to_utf8(0x2800U + cell->dots, text);
    print_as(plot, cell->series, text);
}

static void print_row(const Plot *plot, int row)
{
    const ScScale *scale = &plot->scales.y;
    ScLabel label = {""};
    int end = plot->columns;

    for (uint32_t i = 0; i < scale->tick_count; i++) {
        if (dot_down(plot, sc_scale_place(scale, scale->ticks[i])) / 4 == row)
            label = sc_scale_label(scale, i);
    }

    const char *rule = label.text[0] != '\0' ? "┤" : "│";

    fprintf(plot->file, "%*s %s", plot->margin, label.text, plot->ascii ? "|" : rule);
    while (end > 0 && plot->cells[row][end - 1].dots == 0)
        end--;
    for (int column = 0; column < end; column++)
        print_cell(plot, &plot->cells[row][column]);
    fputc('\n', plot->file);
}

static void print_x_axis(const Plot *plot)
{
    const ScScale *scale = &plot->scales.x;
    const int indent = plot->margin + 2;
    g_autoptr(GString) labels = g_string_new(NULL);
    bool ticked[MOST_COLUMNS] = {false};

    for (uint32_t i = 0; i < scale->tick_count; i++) {
        const ScLabel label = sc_scale_label(scale, i);
        const int length = (int)strlen(label.text);
        const int column = dot_across(plot, sc_scale_place(scale, scale->ticks[i])) / 2;
        const int gap =
            indent + MIN(column - length / 2, plot->columns + 1 - length) - (int)labels->len;

        if (gap < 1 && labels->len > 0)
            continue;
        g_string_append_printf(labels, "%*s%s", MAX(gap, 0), "", label.text);
        ticked[column] = true;
    }
    fprintf(plot->file, "%*s%s", indent - 1, "", plot->ascii ? "+" : "└");
    for (int column = 0; column < plot->columns; column++) {
        if (plot->ascii)
            fputc(ticked[column] ? '+' : '-', plot->file);
        else
            fputs(ticked[column] ? "┬" : "─", plot->file);
    }
    fprintf(plot->file, "\n%s\n%*s\n", labels->str,
            indent + (plot->columns + (int)strlen(scale->axis.title)) / 2, scale->axis.title);
}

static void print_legend(const Plot *plot, const ScChart *chart)
{
    int used = plot->columns;

    for (guint i = 0; i < chart->series->len; i++) {
        const ScSeries *series = chart->series->pdata[i];
        const int width = (int)sc_text_width(series->name) + 5;

        if (series->kind == SC_SERIES_PREDICTED)
            continue;
        if (used + width > plot->columns) {
            fprintf(plot->file, "%s%*s", i > 0 ? "\n" : "", plot->margin - 1, "");
            used = 0;
        }
        print_as(plot, series, (const char[]){' ', ' ', ' ', marker_of(series), '\0'});
        fprintf(plot->file, " %s", series->name);
        used += width;
    }
    if (sc_chart_has_predictions(chart))
        fprintf(plot->file, "\n%*sMarkers are measured; lines are predicted.", plot->margin + 2,
                "");
    fputc('\n', plot->file);
}

void sc_chart_print(const ScChart *chart, FILE *file)
{
    const int width = (int)sc_terminal_width(file);
    const char *no_colour = g_getenv("NO_COLOR");
    Plot plot = {
        .scales = sc_scales_fit(chart, Y_TICKS),
        .margin = 4,
        .ascii = sc_text_is_ascii_locale(),
        .coloured = width > 0 && (no_colour == NULL || *no_colour == '\0') &&
                    g_strcmp0(g_getenv("TERM"), "dumb") != 0,
        .file = file,
    };

    for (uint32_t i = 0; i < plot.scales.y.tick_count; i++)
        plot.margin = MAX(plot.margin, (int)strlen(sc_scale_label(&plot.scales.y, i).text));
    plot.columns = (width > 0 ? width : PLAIN_WIDTH) - plot.margin - 4;
    plot.columns = CLAMP(plot.columns, FEWEST_COLUMNS, MOST_COLUMNS);

    /* The same number of rows from each label to the next. */
    const int steps = CLAMP((int)plot.scales.y.tick_count - 1, 1, MOST_ROWS - 1);
    plot.rows = 1 + (MOST_ROWS - 1) / steps * steps;

    /* Backwards, so that the first series is on top. */
    for (guint i = chart->series->len; i-- > 0;) {
        const ScSeries *next = i + 1 < chart->series->len ? chart->series->pdata[i + 1] : NULL;

        put_series(&plot, chart->series->pdata[i],
                   next == NULL || next->kind != SC_SERIES_PREDICTED);
    }
    fprintf(file, "%s\n", chart->title);
    for (int row = 0; row < plot.rows; row++)
        print_row(&plot, row);
    print_x_axis(&plot);
    print_legend(&plot, chart);
}
