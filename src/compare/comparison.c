#include "src/compare/comparison.h"

#include "src/report/trace.h"

enum { MOST_TRACE_TABLES = 4, MOST_CHARTED_PAIRS = 6, TOP_URLS = 10 };

#define TITLE "Which policy, and how big a cache?"

static const char *metric_name(size_t index)
{
    return index < SC_METRICS ? sc_metrics[index].name : NULL;
}

const ScOption sc_metric_options[] = {
    {.name = "metric",
     .value = "NAME",
     .help = "what tables and plots show",
     .choices = metric_name,
     .minor = true},
    {0},
};

ScComparison *sc_comparison_open(const ScArgs *args, const char *const *inputs, GError **error)
{
    size_t metric = SC_METRICS;

    if (!sc_args_choice(args, "metric", &metric, error))
        return NULL;

    const ScComparison comparison = {
        .outputs = sc_outputs_open(args, inputs, error),
        .metric = metric < SC_METRICS ? &sc_metrics[metric] : NULL,
        .has_page = sc_args_has(args, "report"),
        .is_csv = sc_args_has(args, "csv"),
    };
    return comparison.outputs != NULL ? g_memdup2(&comparison, sizeof comparison) : NULL;
}

void sc_comparison_free(ScComparison *comparison)
{
    sc_outputs_free(comparison->outputs);
    g_free(comparison);
}

bool sc_comparison_answers(const ScComparison *comparison, const ScGrid *grid)
{
    return comparison->has_page || (grid->values[SC_VARY_CAPACITY] == NULL &&
                                    !sc_grid_is_gated(grid) && !comparison->is_csv);
}

static bool check_results(const ScComparison *comparison, const ScResults *results, GError **error)
{
    const ScMetric *metric = comparison->metric;

    for (uint32_t trace = 0; metric != NULL && metric->needs_sizes && trace < results->traces;
         trace++) {
        const ScResult *result = sc_results_at(results, trace, 0);

        if (result->bytes_requested == 0)
            return SC_FAIL(error, SC_ERROR_INPUT,
                           "%s has no sizes, which --metric %s needs; leave that out, or name the "
                           "sizes with --size-column",
                           result->trace, metric->name);
    }
    if (comparison->is_csv && (results->groups & SC_WITH_SAMPLE) != 0)
        sc_warn("these figures are estimates from a sample");
    return true;
}

static void add_leader(ScReport *report, const ScPivot *pivot)
{
    uint32_t leader = 0;

    while (sc_pivot_row(pivot, leader)->looks_ahead)
        leader++;

    const ScPivotRow *best = sc_pivot_row(pivot, leader);
    const ScPivotRow *worst = sc_pivot_row(pivot, pivot->rows->len - 1);

    if (best->mean == worst->mean)
        sc_report_say(report, "These policies do equally well, with a mean of %s.",
                      sc_format_percent(best->mean).text);
    else
        sc_report_say(report,
                      "Averaged over these capacities, %s does best (%s) and %s worst (%s).",
                      best->label, sc_format_percent(best->mean).text, worst->label,
                      sc_format_percent(worst->mean).text);
}

/* A few of the lines, as all would be a tangle. Text has no room for a @description. */
static void add_featured_chart(ScReport *report, const ScPivot *pivot, const char *description)
{
    ScChart *chart = sc_pivot_chart(pivot, description, true);
    const guint drawn = chart->series->len;

    sc_report_chart(report, chart);
    if (drawn < pivot->rows->len)
        sc_report_say(report,
                      "The best and the worst are among these %u; --plot FILE draws all %u.", drawn,
                      pivot->rows->len);
}

/* The table is shown in @media, and the chart in @chart_media. */
static void add_pivot(ScReport *report, const ScPivot *pivot, const char *description,
                      uint32_t media, uint32_t chart_media)
{
    const bool has_rivals = sc_pivot_has_rivals(pivot);
    g_autofree char *title = sc_pivot_title(pivot);

    sc_report_show_in(report, media & SC_IN_TEXT);
    sc_report_section(report, "%s%s", title, has_rivals ? " (* is the best)" : "");
    sc_report_show_in(report, media & SC_IN_PAGE);
    sc_report_section(report, "%s", title);
    if (has_rivals)
        add_leader(report, pivot);
    sc_report_show_in(report, chart_media & SC_IN_PAGE);
    add_featured_chart(report, pivot, description);
    sc_report_show_in(report, chart_media & SC_IN_PLOT);
    sc_report_chart(report, sc_pivot_chart(pivot, description, false));

    sc_report_show_in(report, media);
    sc_report_table(report, sc_pivot_table(pivot));
    if (sc_pivot_caveat(pivot) != NULL && chart_media != 0)
        sc_report_note(report, "%s", sc_pivot_caveat(pivot));
    sc_report_show_in(report, media & SC_IN_PAGE);
    if (has_rivals)
        sc_report_note(report, "The best in each column is bold; the stronger a cell's colour, the "
                               "further it is behind.");
    if (sc_pivot_row(pivot, 0)->looks_ahead && sc_pivot_caveat(pivot) == NULL)
        sc_report_note(report, "opt knows the future, so it is the limit and not a choice.");

    sc_report_show_in(report, media);
    if (pivot->results->traces > 1 && has_rivals) {
        sc_report_section(report, "Against the best policy for each trace and capacity");
        sc_report_table(report, sc_league_table(pivot));
    }
    sc_report_show_in(report, chart_media & SC_IN_TEXT);
    if (pivot->columns > 1)
        add_featured_chart(report, pivot, NULL);
    sc_report_show_in(report, SC_IN_BOTH);
}

/* The metric that was asked for, or else requests and bytes. With tiers, the origin's share too.
 * The first of them is charted in @chart_media, and the others on a page. */
static void add_results(ScReport *report, const ScComparison *comparison, const ScResults *results,
                        const char *description, uint32_t media, uint32_t chart_media)
{
    const ScResult *first = sc_results_at(results, 0, 0);
    const bool sweeps_then = (results->groups & SC_WITH_THEN_CAPACITY) != 0;
    const ScMetric *origin = &sc_metrics[SC_METRIC_ORIGIN];
    const ScMetric *metrics[3] = {comparison->metric};

    if (metrics[0] == NULL) {
        metrics[0] = sweeps_then ? origin : &sc_metrics[SC_METRIC_HITS];
        if (sc_result_swept_capacity(first).in_bytes && first->bytes_requested > 0)
            metrics[1] = &sc_metrics[sweeps_then ? SC_METRIC_ORIGIN_BYTES : SC_METRIC_BYTES];
    }
    if ((results->groups & SC_WITH_TIERS) != 0 && metrics[0] != origin)
        metrics[2] = origin;
    for (size_t i = 0; i < G_N_ELEMENTS(metrics); i++) {
        g_autoptr(GPtrArray) pivots =
            metrics[i] != NULL ? sc_pivots_new(results, metrics[i]) : NULL;

        for (guint unit = 0; pivots != NULL && unit < pivots->len; unit++)
            add_pivot(report, pivots->pdata[unit], description, media,
                      i == 0 ? chart_media : chart_media & SC_IN_PAGE);
    }
}

static void add_history(ScReport *report, const ScSweep *sweep)
{
    g_autoptr(GPtrArray) pivots = sc_pivots_new(sweep->results, &sc_metrics[SC_METRIC_HITS]);
    const ScPivot *pivot = pivots->pdata[0];
    const uint32_t column = pivot->columns / 2;
    const ScResult *result = sc_pivot_result(pivot, 0, 0, column);
    const double window = (double)result->requests / sweep->windows[0].count;
    g_autofree char *subtitle = g_strdup_printf("With %s; each point covers about %s requests",
                                                sc_format_capacity(sc_result_capacity(result)).text,
                                                sc_format_count((uint64_t)window).text);
    ScChart *chart = sc_chart_new("Hit ratio over time", subtitle, (ScAxis){.title = "Requests"},
                                  (ScAxis){.title = "Hit ratio", .unit = SC_UNIT_SHARE});

    for (uint32_t row = 0; row < pivot->rows->len; row++) {
        if (!sc_pivot_is_featured(pivot, row))
            continue;

        const ScWindows *windows = &sweep->windows[sc_pivot_row(pivot, row)->runs[column]];
        ScSeries *series = sc_pivot_add_series(pivot, row, chart, true);

        for (uint32_t i = 0; i < windows->count; i++)
            sc_series_add(series, window * (i + 1), windows->hit_ratios[i]);
    }
    sc_report_section(report, "Over time");
    sc_report_say(report,
                  "Each cache starts empty. A later dip is a stretch with many new URLs, or "
                  "one that the policy was slow to follow.");
    sc_report_chart(report, chart);
}

/* The filters of @sweep, if it has any. */
static void add_accuracy(ScReport *report, const ScSweep *sweep, uint32_t media)
{
    g_autofree char *description = sc_workload_describe(sweep->workload);
    ScChart *chart = sc_accuracy_chart(sweep, description);

    if (chart == NULL)
        return;

    const bool suits_text = chart->series->len <= 2 * MOST_CHARTED_PAIRS &&
                            ((const ScSeries *)chart->series->pdata[0])->points->len > 1;

    sc_report_show_in(report, media);
    sc_report_section(report, "False positives of the filter");
    sc_report_show_in(report, media & SC_IN_PAGE);
    sc_report_say(report,
                  "The filter never changes hits or misses. Its false-positive rate is how often "
                  "it says \"maybe\" of a URL that is not in the cache. A plain Bloom filter "
                  "cannot forget evicted URLs, so it fills up, and says so of each that comes "
                  "back: those are the stale ones, which the prediction leaves out.");
    sc_report_show_in(report, media);
    sc_report_table(report, sc_accuracy_table(sweep->results));
    sc_report_show_in(report, media & (SC_IN_PAGE | SC_IN_PLOT));
    sc_report_chart(report, chart);
    sc_report_show_in(report, suits_text ? media & SC_IN_TEXT : 0);
    sc_report_chart(report, sc_accuracy_chart(sweep, NULL));
    sc_report_show_in(report, SC_IN_BOTH);
}

/* A sweep has no filter unless the user asked for one. A page then has a sweep of its own. */
static bool add_page_only_parts(ScReport *report, const ScSweep *sweep, GError **error)
{
    g_autoptr(ScGrid) grid = sc_grid_usual_line(sweep->grid);

    if (!sc_grid_is_gated(sweep->grid)) {
        g_strfreev(grid->values[SC_VARY_CAPACITY]);
        grid->values[SC_VARY_CAPACITY] = g_strdupv(sweep->grid->values[SC_VARY_CAPACITY]);
        if (!sc_grid_set(grid, SC_VARY_POLICY, "lru", error) ||
            !sc_grid_set(grid, SC_VARY_FILTER, "counting,bloom", error))
            return false;

        g_autoptr(ScSweep) gated = sc_sweep_run(sweep->workload, grid, error);
        if (gated == NULL)
            return false;
        add_accuracy(report, gated, SC_IN_PAGE);
    }
    sc_report_show_in(report, SC_IN_PAGE);
    if (sweep->workload->options.sample == 0)
        sc_report_ranking(report, "Most visited", sweep->workload->catalog->urls, TOP_URLS);
    sc_report_show_in(report, SC_IN_BOTH);
    return true;
}

/* Beside the filter's chart, one of hit ratios is plotted only if it has several lines and points.
 */
static uint32_t media_of_hit_chart(const ScSweep *sweep)
{
    for (guint run = 0; sc_grid_is_gated(sweep->grid) && run < sweep->cells->len; run++) {
        if (sc_results_at(sweep->results, 0, run)->cells > 0)
            return sc_grid_count(sweep->grid, SC_VARY_POLICY) > 1 &&
                           sc_grid_count(sweep->grid, SC_VARY_CAPACITY) > 1
                       ? SC_IN_PAGE | SC_IN_PLOT
                       : SC_IN_PAGE;
    }
    return SC_IN_BOTH | SC_IN_PLOT;
}

ScReport *sc_comparison_report(const ScComparison *comparison, const ScSweep *sweep, bool answers,
                               GError **error)
{
    g_autoptr(ScReport) report = sc_report_new(TITLE);
    g_autofree char *description = sc_workload_describe(sweep->workload);

    sc_report_workload(report, sweep->workload);
    if (!check_results(comparison, sweep->results, error) ||
        (answers && sweep->grid->values[SC_VARY_THEN] == NULL &&
         !sc_report_answer(report, sweep, error)))
        return NULL;
    add_results(report, comparison, sweep->results, description, SC_IN_BOTH,
                media_of_hit_chart(sweep));
    sc_report_show_in(report, SC_IN_PAGE);
    add_history(report, sweep);
    sc_report_show_in(report, SC_IN_BOTH);
    add_accuracy(report, sweep, SC_IN_BOTH | SC_IN_PLOT);
    if (comparison->has_page && !add_page_only_parts(report, sweep, error))
        return NULL;
    sc_report_skipped(report, sc_stream_info(sweep->workload->stream));
    sc_report_records(report, sc_results_records(sweep->results));
    return g_steal_pointer(&report);
}

/* Only text has these, and only of a few traces. */
static void add_each_trace(ScReport *report, const ScComparison *comparison,
                           const ScResults *results)
{
    for (uint32_t trace = 0; trace < results->traces; trace++) {
        g_autoptr(ScResults) one = sc_results_pick(results, trace);
        const ScResult *first = sc_results_at(one, 0, 0);
        ScTable *accuracy = sc_accuracy_table(one);

        sc_report_show_in(report, SC_IN_TEXT);
        sc_report_say(report, "%s: %s", first->trace, sc_counted(first->requests, "request").text);
        add_results(report, comparison, one, NULL, SC_IN_TEXT,
                    results->traces == 1 ? SC_IN_TEXT : 0);
        sc_report_show_in(report, SC_IN_TEXT);
        if (accuracy != NULL)
            sc_report_section(report, "False positives of the filter");
        sc_report_table(report, accuracy);
    }
}

static void add_trace_list(ScReport *report, const ScResults *results, const GPtrArray *missing)
{
    ScJson *json = sc_report_json(report);
    ScTable *table = sc_table_new();

    sc_table_column(table, "requests", SC_ALIGN_RIGHT);
    sc_table_column(table, "trace", SC_ALIGN_URL);
    sc_json_count(json, "traces", results->traces);
    sc_json_begin_array(json, "missing");
    for (guint i = 0; i < missing->len; i++) {
        sc_json_string(json, NULL, missing->pdata[i]);
        sc_table_cell(table, "missing");
        sc_table_cell(table, missing->pdata[i]);
    }
    sc_json_end_array(json);
    for (uint32_t trace = 0; trace < results->traces; trace++) {
        sc_table_cell(table, sc_format_count(sc_results_at(results, trace, 0)->requests).text);
        sc_table_cell(table, sc_results_at(results, trace, 0)->trace);
    }
    sc_report_show_in(report, SC_IN_PAGE);
    sc_report_section(report, "Traces");
    sc_report_table(report, table);
}

bool sc_comparison_show_traces(const ScComparison *comparison, const ScResults *results,
                               const GPtrArray *missing, GError **error)
{
    const uint32_t all = results->traces + missing->len;
    g_autofree char *description = g_strdup_printf(
        "The mean of %s%s%s%s", missing->len > 0 ? sc_format_count(results->traces).text : "",
        missing->len > 0 ? " out of " : "", sc_counted(all, "trace").text,
        (results->groups & SC_WITH_SAMPLE) != 0 ? ", as estimates from a sample" : "");
    const bool one_by_one =
        results->traces <= MOST_TRACE_TABLES || (results->groups & SC_WITH_FILTER) != 0;
    const uint32_t media = results->traces > 1 ? SC_IN_BOTH : SC_IN_PAGE;
    g_autoptr(ScReport) report = sc_report_new(TITLE);

    if (!check_results(comparison, results, error))
        return false;
    if (one_by_one)
        add_each_trace(report, comparison, results);
    sc_report_show_in(report, media);
    sc_report_say(report, "%s%s", description,
                  one_by_one ? "" : " (--csv has the figures of each)");
    if (results->traces > 0)
        add_results(report, comparison, results, description, media, media | SC_IN_PLOT);
    else
        sc_outputs_spare_files(comparison->outputs);
    add_trace_list(report, results, missing);
    sc_json_league_table(sc_report_json(report), results);
    sc_report_records(report, sc_results_records(results));
    return sc_outputs_write(comparison->outputs, report, error) && missing->len == 0;
}
