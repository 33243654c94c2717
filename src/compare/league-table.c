/* How each policy did across several traces. */
#include "src/compare/comparison.h"

#include <math.h>

static void add_row(ScTable *table, const ScPivot *pivot, uint32_t row)
{
    const uint64_t cases = (uint64_t)pivot->results->traces * pivot->columns;
    uint64_t wins = 0;
    double sum = 0;
    double worst = 0;

    for (uint32_t trace = 0; trace < pivot->results->traces; trace++) {
        for (uint32_t column = 0; column < pivot->columns; column++) {
            const double lag = sc_pivot_lag(pivot, trace, row, column);

            wins += lag == 0;
            sum += lag;
            worst = fmax(worst, lag);
        }
    }

    const ScLabel cells[] = {
        sc_format_percent(sc_pivot_row(pivot, row)->mean),
        sc_label("%.2f", sum / (double)cases * 100),
        sc_label("%.2f", worst * 100),
        sc_label("%s of %s", sc_format_count(wins).text, sc_format_count(cases).text),
    };

    sc_table_cell(table, sc_pivot_row(pivot, row)->label);
    sc_table_labels(table, cells, G_N_ELEMENTS(cells));
}

ScTable *sc_league_table(const ScPivot *pivot)
{
    static const char *const titles[] = {"mean", "points behind", "at worst", "best in"};
    ScTable *table = sc_table_new();

    sc_table_column(table, "policy", SC_ALIGN_LEFT);
    for (size_t i = 0; i < G_N_ELEMENTS(titles); i++)
        sc_table_column(table, titles[i], SC_ALIGN_RIGHT);
    for (uint32_t row = 0; row < pivot->rows->len; row++) {
        if (!sc_pivot_row(pivot, row)->looks_ahead)
            add_row(table, pivot, row);
    }
    return table;
}

static int compare_numbers(const void *first, const void *second)
{
    const double a = *(const double *)first;
    const double b = *(const double *)second;

    return (a > b) - (a < b);
}

static void write_spread(ScJson *json, const ScPivot *pivot, uint32_t row, uint32_t column)
{
    const uint32_t traces = pivot->results->traces;
    const ScResult *first = sc_pivot_result(pivot, 0, row, column);
    g_autofree double *ratios = g_new0(double, traces);
    uint32_t wins = 0;

    for (uint32_t trace = 0; trace < traces; trace++) {
        ratios[trace] = sc_pivot_result(pivot, trace, row, column)->hit_ratio;
        wins += sc_pivot_lag(pivot, trace, row, column) == 0;
    }
    qsort(ratios, traces, sizeof *ratios, compare_numbers);
    sc_json_begin_object(json, NULL);
    sc_json_string(json, "policy", first->policy);
    sc_json_string(json, "admit", first->admit);
    if (first->ttl > 0)
        sc_json_number(json, "ttl", first->ttl);
    if (first->capacity_share > 0)
        sc_json_string(json, "capacity", NULL);
    else
        sc_json_count(json, "capacity", first->capacity);
    sc_json_string(json, "capacity_unit", first->capacity_unit);
    sc_json_number(json, "capacity_share", first->capacity_share);
    if (first->then_capacity != 0)
        sc_json_count(json, "then_capacity", first->then_capacity);
    sc_json_count(json, "traces", traces);
    sc_json_number(json, "mean_hit_ratio", sc_pivot_mean(pivot, row, column));
    sc_json_number(json, "min_hit_ratio", ratios[0]);
    sc_json_number(json, "median_hit_ratio", (ratios[(traces - 1) / 2] + ratios[traces / 2]) / 2);
    sc_json_number(json, "max_hit_ratio", ratios[traces - 1]);
    sc_json_count(json, "wins", sc_pivot_row(pivot, row)->looks_ahead ? 0 : wins);
    sc_json_end_object(json);
}

void sc_json_league_table(ScJson *json, const ScResults *results)
{
    g_autoptr(GPtrArray) pivots = sc_pivots_new(results, &sc_metrics[SC_METRIC_HITS]);

    sc_json_begin_array(json, "summary");
    for (guint i = 0; i < pivots->len; i++) {
        const ScPivot *pivot = pivots->pdata[i];

        for (uint32_t row = 0; row < pivot->rows->len; row++) {
            for (uint32_t column = 0; column < pivot->columns; column++)
                write_spread(json, pivot, row, column);
        }
    }
    sc_json_end_array(json);
}
