/* The filter's false positives, measured beside predicted. */
#include "src/compare/comparison.h"

static bool has_filter(const ScResults *results, uint32_t run)
{
    return (results->groups & SC_WITH_FILTER) != 0 && sc_results_at(results, 0, run)->cells > 0;
}

static void add_row(ScTable *table, const ScResult *result, bool with_policy, bool with_hash)
{
    g_autofree char *label = sc_result_label(result);
    const ScLabel figures[] = {
        sc_format_capacity(sc_result_capacity(result)),
        sc_format_count(result->cells),
        sc_format_count(result->hashes),
        sc_format_count(result->false_positives),
        sc_format_count(result->stale_positives),
        sc_format_percent(result->fp_rate),
        sc_format_percent(result->predicted_fp_rate),
    };

    sc_table_cell(table, result->filter);
    if (with_hash)
        sc_table_cell(table, result->hash);
    if (with_policy)
        sc_table_cell(table, label);
    sc_table_labels(table, figures, G_N_ELEMENTS(figures));
}

ScTable *sc_accuracy_table(const ScResults *results)
{
    static const char *const titles[] = {"capacity", "cells",    "hashes",   "false",
                                         "stale",    "measured", "predicted"};
    const ScResult *first = sc_results_at(results, 0, 0);
    bool any = false;
    bool with_policy = false;
    bool with_hash = false;

    for (uint32_t run = 0; run < sc_results_runs(results); run++) {
        const ScResult *result = sc_results_at(results, 0, run);

        any |= has_filter(results, run);
        with_policy |= !sc_results_share_line(result, first);
        with_hash |= result->hash != first->hash;
    }
    if (!any)
        return NULL;

    ScTable *table = sc_table_new();

    sc_table_column(table, "filter", SC_ALIGN_LEFT);
    if (with_hash)
        sc_table_column(table, "hash", SC_ALIGN_LEFT);
    if (with_policy)
        sc_table_column(table, "policy", SC_ALIGN_LEFT);
    for (size_t i = 0; i < G_N_ELEMENTS(titles); i++)
        sc_table_column(table, titles[i], SC_ALIGN_RIGHT);
    for (size_t kind = 0; sc_filter_names(kind) != NULL; kind++) {
        for (uint32_t run = 0; run < sc_results_runs(results); run++) {
            const ScResult *result = sc_results_at(results, 0, run);

            if (has_filter(results, run) && strcmp(result->filter, sc_filter_names(kind)) == 0)
                add_row(table, result, with_policy, with_hash);
        }
    }
    return table;
}

static ScDimension longest_list(const ScGrid *grid)
{
    ScDimension longest = SC_VARY_CAPACITY;

    for (ScDimension i = SC_VARY_FP_RATE; i < SC_DIMENSIONS; i++) {
        if (sc_grid_count(grid, i) >= sc_grid_count(grid, longest))
            longest = i;
    }
    return longest;
}

static ScAxis axis_of(ScDimension along, bool in_bytes)
{
    static const ScAxis axes[SC_DIMENSIONS] = {
        [SC_VARY_CAPACITY] = {.title = "Capacity in entries", .logarithmic = true},
        [SC_VARY_FP_RATE] = {.title = "Rate asked for", .unit = SC_UNIT_SHARE, .logarithmic = true},
        [SC_VARY_CELLS] = {.title = "Cells", .logarithmic = true},
        [SC_VARY_HASHES] = {.title = "Hashes"},
    };

    if (along == SC_VARY_CAPACITY && in_bytes)
        return (ScAxis){.title = "Capacity in bytes", .unit = SC_UNIT_BYTES, .logarithmic = true};
    return axes[along];
}

static double value_along(ScDimension along, const ScGridCell *cell, const ScResult *result)
{
    if (along == SC_VARY_FP_RATE)
        return cell->settings.cache.gate.fp_rate;
    if (along == SC_VARY_CAPACITY)
        return (double)result->capacity;
    return (double)(along == SC_VARY_CELLS ? result->cells : result->hashes);
}

/* What tells the line of @cell from the others: "bloom, hashes 3". */
static char *name_line(const ScGrid *grid, ScDimension along, const ScGridCell *cell)
{
    GString *name = g_string_new(NULL);

    for (ScDimension i = 0; i < SC_DIMENSIONS; i++) {
        if (i == along || sc_grid_count(grid, i) < 2)
            continue;
        if (name->len > 0)
            g_string_append(name, ", ");
        if (i == SC_VARY_TTL || i == SC_VARY_CAPACITY || i == SC_VARY_THEN || i >= SC_VARY_FP_RATE)
            g_string_append_printf(name, "%s ", sc_grid_options[i].name);
        g_string_append(name, cell->values[i]);
    }
    if (name->len == 0)
        g_string_append(name, sc_filter_kind_name(cell->settings.cache.gate.kind));
    return g_string_free(name, false);
}

/* The measured series called @name, and after it the predicted one. */
static ScSeries **find_pair(ScChart *chart, const char *name)
{
    g_autofree char *shown = sc_text_escape(name, strlen(name), false);
    guint i = 0;

    while (i < chart->series->len &&
           strcmp(((ScSeries *)chart->series->pdata[i])->name, shown) != 0)
        i += 2;
    if (i == chart->series->len) {
        sc_chart_add(chart, name, SC_SERIES_MEASURED);
        sc_chart_add(chart, name, SC_SERIES_PREDICTED);
    }
    return (ScSeries **)&chart->series->pdata[i];
}

ScChart *sc_accuracy_chart(const ScSweep *sweep, const char *subtitle)
{
    const ScAxis y = {.title = "False-positive rate", .unit = SC_UNIT_SHARE, .logarithmic = true};
    const ScDimension along = longest_list(sweep->grid);
    const ScResult *first = sc_results_at(sweep->results, 0, 0);
    g_autoptr(ScChart) chart = sc_chart_new("False positives, measured and predicted", subtitle,
                                            axis_of(along, sc_result_capacity(first).in_bytes), y);

    for (uint32_t run = 0; run < sweep->cells->len; run++) {
        const ScGridCell *cell = &g_array_index(sweep->cells, ScGridCell, run);
        const ScResult *result = sc_results_at(sweep->results, 0, run);

        if (!has_filter(sweep->results, run) ||
            (along == SC_VARY_CAPACITY && result->capacity_unit != first->capacity_unit))
            continue;

        g_autofree char *name = name_line(sweep->grid, along, cell);
        ScSeries **pair = find_pair(chart, name);

        sc_series_add(pair[0], value_along(along, cell, result), result->fp_rate);
        sc_series_add(pair[1], value_along(along, cell, result), result->predicted_fp_rate);
    }
    return chart->series->len > 0 ? g_steal_pointer(&chart) : NULL;
}
