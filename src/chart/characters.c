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
} Sketch;

static char marker_of(const ScSeries *series)
{
    static const char markers[] = "ox+#@%&=";

    if (series->kind == SC_SERIES_BOUND)
        return '*';
    if (series->unmarked)
        return '-';
    return markers[series->style % (sizeof markers - 1)];
}

static void print_as(const Sketch *sketch, const ScSeries *series, const char *text)
{
    static const char *const colours[] = {"36", "33", "35", "32", "34", "31"};

    if (!sketch->coloured)
        fputs(text, sketch->file);
    else
        fprintf(sketch->file, "\033[%sm%s\033[m",
                series->kind == SC_SERIES_BOUND ? "1"
                                                : colours[series->style % G_N_ELEMENTS(colours)],
                text);
}

static int dot_across(const Sketch *sketch, double x)
{
    return (int)lround(x * (2 * sketch->columns - 1));
}

/* The ends are in the middle of their rows, level with their labels. */
static int dot_down(const Sketch *sketch, double y)
{
    return 2 + (int)lround((1 - y) * 4 * (sketch->rows - 1) - 0.25);
}

static Cell *put_dot(Sketch *sketch, ScPoint point, const ScSeries *series)
{
    static const uint8_t bits[4][2] = {{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}};
    const int across = dot_across(sketch, point.x);
    const int down = dot_down(sketch, point.y);
    Cell *cell = &sketch->cells[down / 4][across / 2];

    cell->dots |= bits[down % 4][across % 2];
    if (cell->marker == '\0')
        cell->series = series;
    return cell;
}

static void put_line(Sketch *sketch, ScPoint from, ScPoint to, const ScSeries *series)
{
    const int steps = MAX(abs(dot_across(sketch, to.x) - dot_across(sketch, from.x)),
                          abs(dot_down(sketch, to.y) - dot_down(sketch, from.y)));

    for (int step = 0; step < steps; step++) {
        const double part = (double)step / steps;

        put_dot(sketch, (ScPoint){from.x + (to.x - from.x) * part, from.y + (to.y - from.y) * part},
                series);
    }
}

/* Where there is a prediction it is the line, and the measurements are markers beside it. */
static void put_series(Sketch *sketch, const ScSeries *series, bool with_line)
{
    g_autoptr(GArray) placed = sc_scales_place(&sketch->scales, series);
    const ScPoint *points = (const ScPoint *)(void *)placed->data;

    for (guint i = 0; i < placed->len; i++) {
        Cell *cell = put_dot(sketch, points[i], series);

        if (with_line && i > 0)
            put_line(sketch, points[i - 1], points[i], series);
        if (sc_point_is_marked(series, i, placed->len)) {
            cell->marker = marker_of(series);
            cell->series = series;
        }
    }
}

static void print_cell(const Sketch *sketch, const Cell *cell)
{
    char text[8] = {cell->marker};

    if (cell->dots == 0) {
        fputc(' ', sketch->file);
        return;
    }
    if (cell->marker == '\0' && sketch->ascii)
        text[0] = (cell->dots & 0xe4) != 0 ? '.' : '\'';
    else if (cell->marker == '\0')
        g_unichar_to_utf8(0x2800U + cell->dots, text);
    print_as(sketch, cell->series, text);
}

static void print_row(const Sketch *sketch, int row)
{
    const ScScale *scale = &sketch->scales.y;
    ScLabel label = {""};
    int end = sketch->columns;

    for (uint32_t i = 0; i < scale->tick_count; i++) {
        if (dot_down(sketch, sc_scale_place(scale, scale->ticks[i])) / 4 == row)
            label = sc_scale_label(scale, i);
    }

    const char *rule = label.text[0] != '\0' ? "┤" : "│";

    fprintf(sketch->file, "%*s %s", sketch->margin, label.text, sketch->ascii ? "|" : rule);
    while (end > 0 && sketch->cells[row][end - 1].dots == 0)
        end--;
    for (int column = 0; column < end; column++)
        print_cell(sketch, &sketch->cells[row][column]);
    fputc('\n', sketch->file);
}

static void print_x_axis(const Sketch *sketch)
{
    const ScScale *scale = &sketch->scales.x;
    const int indent = sketch->margin + 2;
    g_autoptr(GString) labels = g_string_new(NULL);
    bool ticked[MOST_COLUMNS] = {false};

    for (uint32_t i = 0; i < scale->tick_count; i++) {
        const ScLabel label = sc_scale_label(scale, i);
        const int length = (int)strlen(label.text);
        const int column = dot_across(sketch, sc_scale_place(scale, scale->ticks[i])) / 2;
        const int gap =
            indent + MIN(column - length / 2, sketch->columns + 1 - length) - (int)labels->len;

        if (gap < 1 && labels->len > 0)
            continue;
        g_string_append_printf(labels, "%*s%s", MAX(gap, 0), "", label.text);
        ticked[column] = true;
    }
    fprintf(sketch->file, "%*s%s", indent - 1, "", sketch->ascii ? "+" : "└");
    for (int column = 0; column < sketch->columns; column++) {
        if (sketch->ascii)
            fputc(ticked[column] ? '+' : '-', sketch->file);
        else
            fputs(ticked[column] ? "┬" : "─", sketch->file);
    }
    fprintf(sketch->file, "\n%s\n%*s\n", labels->str,
            indent + (sketch->columns + (int)strlen(scale->axis.title)) / 2, scale->axis.title);
}

static void print_legend(const Sketch *sketch, const ScChart *chart)
{
    int used = sketch->columns;

    for (guint i = 0; i < chart->series->len; i++) {
        const ScSeries *series = chart->series->pdata[i];
        const int width = (int)sc_text_width(series->name) + 5;

        if (series->kind == SC_SERIES_PREDICTED)
            continue;
        if (used + width > sketch->columns) {
            fprintf(sketch->file, "%s%*s", i > 0 ? "\n" : "", sketch->margin - 1, "");
            used = 0;
        }
        print_as(sketch, series, (const char[]){' ', ' ', ' ', marker_of(series), '\0'});
        fprintf(sketch->file, " %s", series->name);
        used += width;
    }
    if (sc_chart_has_predictions(chart))
        fprintf(sketch->file, "\n%*sMarkers are measured; lines are predicted.", sketch->margin + 2,
                "");
    fputc('\n', sketch->file);
}

void sc_chart_print(const ScChart *chart, FILE *file)
{
    const int width = (int)sc_terminal_width(file);
    const char *no_colour = g_getenv("NO_COLOR");
    Sketch sketch = {
        .scales = sc_scales_fit(chart, Y_TICKS),
        .margin = 4,
        .ascii = sc_text_is_ascii_locale(),
        .coloured = width > 0 && (no_colour == NULL || *no_colour == '\0') &&
                    g_strcmp0(g_getenv("TERM"), "dumb") != 0,
        .file = file,
    };

    for (uint32_t i = 0; i < sketch.scales.y.tick_count; i++)
        sketch.margin = MAX(sketch.margin, (int)strlen(sc_scale_label(&sketch.scales.y, i).text));
    sketch.columns = (width > 0 ? width : PLAIN_WIDTH) - sketch.margin - 4;
    sketch.columns = CLAMP(sketch.columns, FEWEST_COLUMNS, MOST_COLUMNS);

    /* The same number of rows from each label to the next. */
    const int steps = CLAMP((int)sketch.scales.y.tick_count - 1, 1, MOST_ROWS - 1);
    sketch.rows = 1 + (MOST_ROWS - 1) / steps * steps;

    /* Backwards, so that the first series is on top. */
    for (guint i = chart->series->len; i-- > 0;) {
        const ScSeries *next = i + 1 < chart->series->len ? chart->series->pdata[i + 1] : NULL;

        put_series(&sketch, chart->series->pdata[i],
                   next == NULL || next->kind != SC_SERIES_PREDICTED);
    }
    fprintf(file, "%s\n", chart->title);
    for (int row = 0; row < sketch.rows; row++)
        print_row(&sketch, row);
    print_x_axis(&sketch);
    print_legend(&sketch, chart);
}
