#include "src/compare/comparison.h"

#include "src/compare/accuracy.h"
#include "src/compare/league-table.h"
#include "src/report/summary.h"

enum { MOST_TRACE_TABLES = 4, MOST_CHARTED_PAIRS = 6 };

/* Frees @table, which may be NULL. */
static void print_table(const char *title, ScTable *table, FILE *file)
{
    if (table == NULL)
        return;
    fprintf(file, "\n%s\n", title);
    sc_table_print(table, sc_terminal_width(file), file);
    sc_table_free(table);
}

static void print_chart(const ScPivot *pivot, FILE *file)
{
    g_autoptr(ScChart) chart = sc_pivot_chart(pivot, NULL, true);

    fputc('\n', file);
    sc_chart_print(chart, file);
    if (chart->series->len < pivot->rows->len)
        fprintf(file, "\nThe best and the worst are among these %u; --plot FILE draws all %u.\n",
                chart->series->len, pivot->rows->len);
}

static void print_tables(const ScResults *results, const ScMetric *metric, bool with_charts,
                         FILE *file)
{
    g_autoptr(GPtrArray) pivots = sc_pivots_new(results, metric);

    for (guint i = 0; i < pivots->len; i++) {
        const ScPivot *pivot = pivots->pdata[i];
        g_autofree char *title = sc_pivot_title(pivot);
        g_autofree char *heading =
            g_strconcat(title, sc_pivot_has_rivals(pivot) ? " (* is the best)" : "", NULL);

        print_table(heading, sc_pivot_table(pivot), file);
        if (sc_pivot_caveat(pivot) != NULL)
            fprintf(file, "%s\n", sc_pivot_caveat(pivot));
        if (results->traces > 1 && sc_pivot_has_rivals(pivot))
            print_table(SC_LEAGUE_TITLE, sc_league_table(pivot), file);
        if (with_charts && pivot->columns > 1)
            print_chart(pivot, file);
    }
}

static void print_results(const ScResults *results, const ScMetric *metric, bool with_charts,
                          FILE *file)
{
    print_tables(results, metric, with_charts, file);
    if ((results->groups & SC_WITH_TIERS) != 0 && metric != &sc_metrics[SC_METRIC_ORIGIN])
        print_tables(results, &sc_metrics[SC_METRIC_ORIGIN], false, file);
    if (results->traces == 1)
        print_table("False positives of the filter", sc_accuracy_table(results), file);
}

static void print_sweep(const ScComparison *comparison, FILE *file)
{
    g_autoptr(ScChart) accuracy = sc_accuracy_chart(comparison->sweep, NULL);

    fprintf(file, "%s\n", comparison->description);
    sc_print_skipped(file, sc_stream_info(comparison->sweep->workload->stream));
    print_results(comparison->results, comparison->metric, accuracy == NULL, file);
    if (accuracy != NULL && accuracy->series->len <= 2 * MOST_CHARTED_PAIRS &&
        ((const ScSeries *)accuracy->series->pdata[0])->points->len > 1) {
        fputc('\n', file);
        sc_chart_print(accuracy, file);
    }
}

static void print_traces(const ScComparison *comparison, FILE *file)
{
    const ScResults *results = comparison->results;
    const bool one_by_one =
        results->traces <= MOST_TRACE_TABLES || (results->groups & SC_WITH_FILTER) != 0;

    for (uint32_t trace = 0; one_by_one && trace < results->traces; trace++) {
        g_autoptr(ScResults) one = sc_results_pick(results, trace);
        const ScResult *first = sc_results_at(one, 0, 0);

        fprintf(file, "%s%s: %s request%s\n", trace > 0 ? "\n" : "", first->trace,
                sc_format_count(first->requests).text, first->requests == 1 ? "" : "s");
        print_results(one, comparison->metric, results->traces == 1, file);
    }
    if (results->traces > 1) {
        fprintf(file, "%s%s%s\n", one_by_one ? "\n" : "", comparison->description,
                one_by_one ? "" : " (--csv has the figures of each)");
        print_results(results, comparison->metric, true, file);
    }
}

void sc_comparison_print(const ScComparison *comparison, FILE *file)
{
    if (comparison->sweep != NULL)
        print_sweep(comparison, file);
    else
        print_traces(comparison, file);
}

void sc_comparison_print_json(const ScComparison *comparison, FILE *file)
{
    g_autoptr(ScJson) json = sc_json_new(file);

    sc_json_begin_object(json, NULL);
    sc_json_count(json, "schema", 1);
    if (comparison->sweep != NULL) {
        sc_json_workload(json, comparison->sweep->workload);
    } else {
        sc_json_count(json, "traces", comparison->results->traces);
        sc_json_begin_array(json, "missing");
        for (guint i = 0; i < comparison->missing->len; i++)
            sc_json_string(json, NULL, comparison->missing->pdata[i]);
        sc_json_end_array(json);
        sc_json_league_table(json, comparison->results);
    }
    sc_json_results(json, comparison->results);
    sc_json_end_object(json);
}
