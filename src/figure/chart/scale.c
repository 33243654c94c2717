#include "src/figure/chart/scale.h"

#include <math.h>

enum { MOST_MARKERS = 16, MOST_POINT_TICKS = 12, X_TICKS = 8 };

/* Room for rounding when a value is compared with a tick. */
static const double slack = 1e-9;

static bool is_shown(const ScAxis *x, const ScAxis *y, ScPoint point)
{
    return (!x->logarithmic || point.x > 0) && (!y->logarithmic || point.y > 0);
}

static void add_tick(ScScale *scale, double value)
{
    if (scale->tick_count < SC_MAX_TICKS && value >= scale->low * (1 - slack) &&
        value <= scale->high * (1 + slack))
        scale->ticks[scale->tick_count++] = value;
}

static double round_step(double least)
{
    const double decade = pow(10, floor(log10(least)));
    const double digit = least / decade * (1 - slack);

    return decade * (digit <= 1 ? 1 : digit <= 2 ? 2 : digit <= 5 ? 5 : 10);
}

static void tick_evenly(ScScale *scale, uint32_t steps, bool widen)
{
    double step = round_step((scale->high - scale->low) / steps);

    if (scale->axis.unit != SC_UNIT_SHARE)
        step = fmax(step, 1);

    const double first = floor(scale->low / step + slack);

    if (widen) {
        scale->low = first * step;
        scale->high = ceil(scale->high / step - slack) * step;
    }
    for (uint32_t i = 0; i <= steps + 2; i++)
        add_tick(scale, (first + i) * step);
}

static void tick_decades(ScScale *scale, uint32_t steps, bool widen)
{
    const int first = (int)floor(log10(scale->low) + slack);
    const int last = (int)ceil(log10(scale->high) - slack);
    const int stride = MAX(1, (last - first + (int)steps - 1) / (int)steps);

    if (widen) {
        scale->low = pow(10, first);
        scale->high = pow(10, last);
    }

    const bool fine = 3 * log10(scale->high / scale->low) <= steps;

    for (int power = first; power <= last; power += stride) {
        add_tick(scale, pow(10, power));
        if (fine) {
            add_tick(scale, 2 * pow(10, power));
            add_tick(scale, 5 * pow(10, power));
        }
    }
}

/* Gives a scale with one value, or none, some length. */
static void open_up(ScScale *scale)
{
    const bool share = scale->axis.unit == SC_UNIT_SHARE;

    if (scale->low > scale->high)
        scale->low = scale->high = share ? 0.01 : 1;
    if (scale->high > scale->low * (1 + 1000 * slack))
        return;
    if (scale->axis.logarithmic) {
        scale->low /= 2;
        scale->high = share ? fmin(scale->high * 2, 1) : scale->high * 2;
    } else {
        scale->low = 0;
        scale->high = share ? 1 : fmax(scale->high * 2, 1);
    }
}

static void tick(ScScale *scale, uint32_t steps, bool widen)
{
    if (scale->axis.logarithmic)
        tick_decades(scale, steps, widen);
    if (scale->tick_count < 2) {
        scale->tick_count = 0;
        tick_evenly(scale, steps, widen && !scale->axis.logarithmic);
    }
}

ScScales sc_scales_fit(const ScChart *chart, uint32_t y_ticks)
{
    ScScales scales = {
        .x = {.axis = chart->x, .low = INFINITY, .high = -INFINITY},
        .y = {.axis = chart->y, .low = INFINITY, .high = -INFINITY},
    };
    const GArray *longest = NULL;

    for (guint i = 0; i < chart->series->len; i++) {
        const GArray *points = ((const ScSeries *)chart->series->pdata[i])->points;

        if (longest == NULL || points->len > longest->len)
            longest = points;
        for (guint j = 0; j < points->len; j++) {
            const ScPoint point = g_array_index(points, ScPoint, j);

            if (!is_shown(&chart->x, &chart->y, point))
                continue;
            scales.x.low = fmin(scales.x.low, point.x);
            scales.x.high = fmax(scales.x.high, point.x);
            scales.y.low = fmin(scales.y.low, point.y);
            scales.y.high = fmax(scales.y.high, point.y);
        }
    }
    open_up(&scales.x);
    open_up(&scales.y);
    tick(&scales.y, y_ticks, true);

    /* When the points lie at only a few values, put a tick at each. */
    if (longest != NULL && longest->len <= MOST_POINT_TICKS) {
        for (guint i = 0; i < longest->len; i++)
            add_tick(&scales.x, g_array_index(longest, ScPoint, i).x);
    } else {
        tick(&scales.x, X_TICKS, false);
    }
    return scales;
}

double sc_scale_place(const ScScale *scale, double value)
{
    const double place = scale->axis.logarithmic
                             ? log(value / scale->low) / log(scale->high / scale->low)
                             : (value - scale->low) / (scale->high - scale->low);

    return fmin(fmax(place, 0), 1);
}

static ScLabel label_count(uint64_t count)
{
    static const char *const suffixes[] = {"", "k", "M", "G", "T"};
    size_t suffix = 0;
    ScLabel label;

    if (count < 1000 || count % 100 != 0)
        return sc_format_count(count);

    double value = (double)count;

    for (; value >= 1000 && suffix + 1 < G_N_ELEMENTS(suffixes); suffix++)
        value /= 1000;
    g_ascii_formatd(label.text, sizeof label.text, "%.6g", value);
    g_strlcat(label.text, suffixes[suffix], sizeof label.text);
    return label;
}

ScLabel sc_scale_label(const ScScale *scale, uint32_t tick)
{
    const double value = scale->ticks[tick];
    ScLabel label;

    if (scale->axis.unit == SC_UNIT_COUNT)
        return label_count((uint64_t)llround(value));
    if (scale->axis.unit == SC_UNIT_BYTES)
        return sc_format_bytes((uint64_t)llround(value));
    g_ascii_formatd(label.text, sizeof label.text, "%.6g", value * 100);
    g_strlcat(label.text, "%", sizeof label.text);
    return label;
}

GArray *sc_scales_place(const ScScales *scales, const ScSeries *series)
{
    GArray *placed = g_array_new(false, false, sizeof(ScPoint));

    for (guint i = 0; i < series->points->len; i++) {
        ScPoint point = g_array_index(series->points, ScPoint, i);

        if (!is_shown(&scales->x.axis, &scales->y.axis, point))
            continue;
        point = (ScPoint){sc_scale_place(&scales->x, point.x), sc_scale_place(&scales->y, point.y)};
        g_array_append_val(placed, point);
    }
    return placed;
}

bool sc_point_is_marked(const ScSeries *series, uint32_t index, uint32_t count)
{
    if (series->unmarked || series->kind == SC_SERIES_PREDICTED)
        return false;
    if (count <= MOST_MARKERS)
        return true;

    const uint32_t stride = count / (MOST_MARKERS / 2);

    return index % stride == series->style * MAX(stride / 5, 1) % stride;
}
