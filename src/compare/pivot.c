#include "src/compare/pivot.h"

#include <math.h>

enum { MOST_FEATURED = 5 };

static double hit_ratio(const ScResult *result)
{
    return result->hit_ratio;
}

static double miss_ratio(const ScResult *result)
{
    return result->requests > 0 ? fmin((double)result->misses / (double)result->requests, 1) : 0;
}

static double byte_hit_ratio(const ScResult *result)
{
    return result->byte_hit_ratio;
}

static double origin_ratio(const ScResult *result)
{
    return result->requests > 0
               ? fmin((double)result->origin_requests / (double)result->requests, 1)
               : 0;
}

static double origin_byte_ratio(const ScResult *result)
{
    return fmin((double)result->origin_bytes / (double)MAX(result->bytes_requested, 1), 1);
}

const ScMetric sc_metrics[] = {
    [SC_METRIC_HITS] = {.name = "hit-ratio", .title = "Hit ratio", .of = hit_ratio},
    [SC_METRIC_MISSES] = {.name = "miss-ratio",
                          .title = "Miss ratio",
                          .of = miss_ratio,
                          .lower_is_better = true},
    [SC_METRIC_BYTES] = {.name = "byte-hit-ratio",
                         .title = "Byte hit ratio",
                         .of = byte_hit_ratio,
                         .needs_sizes = true},
    [SC_METRIC_ORIGIN] = {.name = "origin-ratio",
                          .title = "Share that reaches the origin",
                          .of = origin_ratio,
                          .lower_is_better = true},
    [SC_METRIC_ORIGIN_BYTES] = {.name = "origin-byte-ratio",
                                .title = "Share of bytes from the origin",
                                .of = origin_byte_ratio,
                                .lower_is_better = true,
                                .needs_sizes = true},
};

/* The share that the swept capacity was given as, or 0. */
static double share_of(const ScResult *result)
{
    return result->then_capacity == 0 ? result->capacity_share : 0;
}

/* A share is a number of entries on one trace, but a different number on each of several. */
static ScAxisUnit unit_of(const ScResults *results, const ScResult *result)
{
    if (sc_result_swept_capacity(result).in_bytes)
        return SC_UNIT_BYTES;
    return share_of(result) > 0 && results->traces > 1 ? SC_UNIT_SHARE : SC_UNIT_COUNT;
}

static double capacity_of(const ScPivot *pivot, const ScResult *result)
{
    return pivot->unit == SC_UNIT_SHARE ? result->capacity_share
                                        : (double)sc_result_swept_capacity(result).amount;
}

static int compare_runs(const void *first, const void *second, void *data)
{
    const ScPivot *pivot = data;
    const double a = capacity_of(pivot, sc_results_at(pivot->results, 0, *(const uint32_t *)first));
    const double b =
        capacity_of(pivot, sc_results_at(pivot->results, 0, *(const uint32_t *)second));

    return (a > b) - (a < b);
}

static int compare_rows(const void *first, const void *second, void *data)
{
    const ScPivotRow *a = *(ScPivotRow *const *)first;
    const ScPivotRow *b = *(ScPivotRow *const *)second;
    const int order = (a->mean < b->mean) - (a->mean > b->mean);

    if (a->looks_ahead != b->looks_ahead)
        return a->looks_ahead ? -1 : 1;
    return ((const ScPivot *)data)->metric->lower_is_better ? -order : order;
}

static void free_row(void *data)
{
    ScPivotRow *row = data;

    g_free(row->label);
    g_free(row->runs);
    g_free(row);
}

static void free_pivot(void *data)
{
    g_ptr_array_unref(((ScPivot *)data)->rows);
    g_free(data);
}

/* The runs of the policy of run @first, one for each capacity: the filter changes no hits. Marks
 * all that policy's runs as @taken. */
static GArray *take_runs(ScPivot *pivot, uint32_t first, bool *taken)
{
    const ScResult *model = sc_results_at(pivot->results, 0, first);
    GArray *runs = g_array_new(false, false, sizeof(uint32_t));
    guint kept = 1;

    for (uint32_t run = first; run < sc_results_runs(pivot->results); run++) {
        const ScResult *result = sc_results_at(pivot->results, 0, run);

        if (sc_results_share_line(result, model) &&
            unit_of(pivot->results, result) == pivot->unit) {
            g_array_append_val(runs, run);
            taken[run] = true;
        }
    }
    g_array_sort_with_data(runs, compare_runs, pivot);
    for (guint i = 1; i < runs->len; i++) {
        const uint32_t run = g_array_index(runs, uint32_t, i);

        if (compare_runs(&g_array_index(runs, uint32_t, kept - 1), &run, pivot) != 0)
            g_array_index(runs, uint32_t, kept++) = run;
    }
    return g_array_set_size(runs, kept);
}

static ScPivot *new_pivot(const ScResults *results, const ScMetric *metric, ScAxisUnit unit)
{
    g_autofree bool *taken = g_new0(bool, sc_results_runs(results));
    ScPivot *pivot = g_new(ScPivot, 1);
    uint32_t style = 0;
    bool has_bound = false;

    *pivot = (ScPivot){.results = results, .metric = metric, .unit = unit, .columns = UINT32_MAX};
    pivot->rows = g_ptr_array_new_with_free_func(free_row);
    for (uint32_t run = 0; run < sc_results_runs(results); run++) {
        const ScResult *result = sc_results_at(results, 0, run);

        if (taken[run] || unit_of(results, result) != unit)
            continue;

        GArray *runs = take_runs(pivot, run, taken);
        ScPivotRow *row = g_new0(ScPivotRow, 1);

        pivot->columns = MIN(pivot->columns, runs->len);
        row->runs = (uint32_t *)(void *)g_array_free(runs, false);
        row->label = sc_result_label(result);
        row->looks_ahead = *result->optimality != '\0';
        row->is_bound = !has_bound && row->looks_ahead && strcmp(result->admit, "all") == 0;
        has_bound |= row->is_bound;
        row->style = row->is_bound ? 0 : style++;
        g_ptr_array_add(pivot->rows, row);
        for (uint32_t column = 0; column < pivot->columns; column++)
            row->mean += sc_pivot_mean(pivot, pivot->rows->len - 1, column) / pivot->columns;
    }
    g_ptr_array_sort_with_data(pivot->rows, compare_rows, pivot);
    return pivot;
}

GPtrArray *sc_pivots_new(const ScResults *results, const ScMetric *metric)
{
    GPtrArray *pivots = g_ptr_array_new_with_free_func(free_pivot);

    for (ScAxisUnit unit = SC_UNIT_COUNT; unit <= SC_UNIT_SHARE; unit++) {
        ScPivot *pivot = new_pivot(results, metric, unit);

        if (pivot->rows->len > 0)
            g_ptr_array_add(pivots, pivot);
        else
            free_pivot(pivot);
    }
    return pivots;
}

const ScPivotRow *sc_pivot_row(const ScPivot *pivot, uint32_t row)
{
    return pivot->rows->pdata[row];
}

const ScResult *sc_pivot_result(const ScPivot *pivot, uint32_t trace, uint32_t row, uint32_t column)
{
    return sc_results_at(pivot->results, trace, sc_pivot_row(pivot, row)->runs[column]);
}

double sc_pivot_mean(const ScPivot *pivot, uint32_t row, uint32_t column)
{
    double sum = 0;

    for (uint32_t trace = 0; trace < pivot->results->traces; trace++)
        sum += pivot->metric->of(sc_pivot_result(pivot, trace, row, column));
    return sum / pivot->results->traces;
}

/* Higher is better. */
static double score(const ScPivot *pivot, uint32_t trace, uint32_t row, uint32_t column)
{
    const double value = trace == SC_ALL_TRACES
                             ? sc_pivot_mean(pivot, row, column)
                             : pivot->metric->of(sc_pivot_result(pivot, trace, row, column));

    return pivot->metric->lower_is_better ? -value : value;
}

double sc_pivot_lag(const ScPivot *pivot, uint32_t trace, uint32_t row, uint32_t column)
{
    const double own = score(pivot, trace, row, column);
    double best = own;

    for (uint32_t other = 0; other < pivot->rows->len; other++) {
        if (!sc_pivot_row(pivot, other)->looks_ahead)
            best = fmax(best, score(pivot, trace, other, column));
    }
    return best - own;
}

bool sc_pivot_has_rivals(const ScPivot *pivot)
{
    return pivot->rows->len > 1 && !sc_pivot_row(pivot, pivot->rows->len - 2)->looks_ahead;
}

bool sc_pivot_is_featured(const ScPivot *pivot, uint32_t row)
{
    return pivot->rows->len <= MOST_FEATURED || row < 2 || row + 1 == pivot->rows->len ||
           sc_pivot_row(pivot, row - 2)->looks_ahead ||
           strcmp(sc_pivot_row(pivot, row)->label, "lru") == 0;
}

static ScAxis capacity_axis(const ScPivot *pivot)
{
    static const char *const titles[] = {
        [SC_UNIT_COUNT] = "Capacity in entries",
        [SC_UNIT_BYTES] = "Capacity in bytes",
        [SC_UNIT_SHARE] = "Capacity as a share of the distinct URLs",
    };
    static const char *const then_titles[] = {
        [SC_UNIT_COUNT] = "Capacity of the last tier in entries",
        [SC_UNIT_BYTES] = "Capacity of the last tier in bytes",
        [SC_UNIT_SHARE] = "",
    };
    const bool sweeps_then = (pivot->results->groups & SC_WITH_THEN_CAPACITY) != 0;
    const double first = capacity_of(pivot, sc_pivot_result(pivot, 0, 0, 0));
    const double middle = capacity_of(pivot, sc_pivot_result(pivot, 0, 0, pivot->columns / 2));
    const double last = capacity_of(pivot, sc_pivot_result(pivot, 0, 0, pivot->columns - 1));

    return (ScAxis){
        .title = sweeps_then ? then_titles[pivot->unit] : titles[pivot->unit],
        .unit = pivot->unit,
        .logarithmic = middle - first < (last - first) / 3,
    };
}

char *sc_pivot_title(const ScPivot *pivot)
{
    return g_strdup_printf("%s by c%s", pivot->metric->title, capacity_axis(pivot).title + 1);
}

const char *sc_pivot_caveat(const ScPivot *pivot)
{
    for (uint32_t row = 0; row < pivot->rows->len; row++) {
        if (strcmp(sc_pivot_result(pivot, 0, row, 0)->optimality, "heuristic") == 0)
            return "opt is optimal only for entries, with every miss stored and no expiry; here it "
                   "can be beaten.";
    }
    return NULL;
}

static ScLabel column_title(const ScPivot *pivot, uint32_t column)
{
    const ScResult *result = sc_pivot_result(pivot, 0, 0, column);
    const uint64_t amount = sc_result_swept_capacity(result).amount;

    if (pivot->unit == SC_UNIT_BYTES)
        return sc_format_bytes(amount);
    if (share_of(result) == 0)
        return sc_format_count(amount);
    if (pivot->unit == SC_UNIT_SHARE)
        return sc_label("%g%%", result->capacity_share * 100);
    return sc_label("%s (%g%%)", sc_format_count(amount).text, result->capacity_share * 100);
}

/* Where all policies tie, none is the best. */
static bool is_contested(const ScPivot *pivot, uint32_t column)
{
    for (uint32_t row = 0; row < pivot->rows->len; row++) {
        if (!sc_pivot_row(pivot, row)->looks_ahead &&
            sc_pivot_lag(pivot, SC_ALL_TRACES, row, column) > 0)
            return true;
    }
    return false;
}

ScTable *sc_pivot_table(const ScPivot *pivot)
{
    /* Five points behind the best is as dark as a cell gets. */
    static const double darkest = 0.05;
    const guint rows = pivot->rows->len;
    ScTable *table = sc_table_new();

    sc_table_column(table, "policy", SC_ALIGN_LEFT);
    for (uint32_t column = 0; column < pivot->columns; column++)
        sc_table_column(table, column_title(pivot, column).text, SC_ALIGN_RIGHT);
    for (uint32_t row = 0; row < rows; row++) {
        sc_table_cell(table, sc_pivot_row(pivot, row)->label);
        for (uint32_t column = 0; column < pivot->columns; column++) {
            const double lag = sc_pivot_lag(pivot, SC_ALL_TRACES, row, column);

            sc_table_cell(table, sc_format_percent(sc_pivot_mean(pivot, row, column)).text);
            sc_table_shade(table, lag / darkest);
            if (lag == 0 && is_contested(pivot, column) && !sc_pivot_row(pivot, row)->looks_ahead)
                sc_table_mark(table);
        }
    }
    return table;
}

ScSeries *sc_pivot_add_series(const ScPivot *pivot, uint32_t row, ScChart *chart, bool own_style)
{
    const ScPivotRow *line = sc_pivot_row(pivot, row);
    ScSeries *series =
        sc_chart_add(chart, line->label, line->is_bound ? SC_SERIES_BOUND : SC_SERIES_MEASURED);

    if (own_style)
        series->style = line->style;
    return series;
}

ScChart *sc_pivot_chart(const ScPivot *pivot, const char *subtitle, bool featured_only)
{
    const ScAxis y = {.title = pivot->metric->title, .unit = SC_UNIT_SHARE};
    g_autofree char *title = g_strconcat(pivot->metric->title, " by policy and capacity", NULL);
    ScChart *chart = sc_chart_new(title, subtitle, capacity_axis(pivot), y);

    for (uint32_t row = 0; row < pivot->rows->len; row++) {
        if (featured_only && !sc_pivot_is_featured(pivot, row))
            continue;

        ScSeries *series =
            sc_pivot_add_series(pivot, row, chart, subtitle != NULL || !featured_only);

        for (uint32_t column = 0; column < pivot->columns; column++)
            sc_series_add(series, capacity_of(pivot, sc_pivot_result(pivot, 0, row, column)),
                          sc_pivot_mean(pivot, row, column));
    }
    return chart;
}
