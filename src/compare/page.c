/* A comparison as one HTML page. */
#include "config.h"
#include "src/compare/accuracy.h"
#include "src/compare/comparison.h"
#include "src/compare/league-table.h"
#include "src/report/html.h"
#include "src/trace/text/date.h"
#include "src/util/shell.h"

enum { TOP_URLS = 10, LONGEST_URL = 200 };

/* These two free what they are given. */
static void print_table(ScTable *table, FILE *file)
{
    sc_table_print_html(table, file);
    sc_table_free(table);
}

static bool print_chart(ScChart *chart, FILE *file, GError **error)
{
    const bool printed = sc_html_chart(file, chart, error);

    sc_chart_free(chart);
    return printed;
}

static void print_trace(const ScWorkload *workload, FILE *file)
{
    const ScCatalog *catalog = workload->catalog;
    const ScReaderInfo *info = sc_stream_info(workload->stream);
    const ScSampling whole = sc_catalog_sampling(catalog);
    const double first_visits =
        (double)sc_scale_up(sc_urls_count(catalog->urls), whole.rate) / (double)catalog->records;

    sc_html_figure(file, sc_format_count(whole.requests).text, "requests");
    sc_html_figure(file, sc_format_count(sc_catalog_counted_urls(catalog)).text, "distinct URLs");
    if (catalog->has_sizes)
        sc_html_figure(file, sc_format_bytes(whole.bytes).text, "requested");
    if (catalog->has_clients)
        sc_html_figure(file, sc_format_count(sc_urls_count(catalog->clients)).text, "clients");
    if (catalog->warm_up == 0)
        sc_html_figure(file, sc_format_percent(MAX(1 - first_visits, 0)).text,
                       "are repeats, the most that can hit");
    if (catalog->warm_up > 0 || whole.rate > 0) {
        g_autofree char *description = sc_workload_describe(workload);

        sc_html_element(file, "small", "%s.", description);
    }
    if (catalog->has_times)
        sc_html_element(file, "small", "Read as %s, from %.10s to %.10s.", info->format,
                        sc_date_format(catalog->earliest).text,
                        sc_date_format(catalog->latest).text);
    else
        sc_html_element(file, "small", "Read as %s, with no times.", info->format);
    for (size_t i = 0; i < info->skipped_kinds; i++) {
        if (info->skipped[i].count > 0)
            sc_html_element(file, "small", "Skipped %s: %s.",
                            sc_format_count(info->skipped[i].count).text, info->skipped[i].why);
    }
}

static void print_leader(const ScPivot *pivot, FILE *file)
{
    uint32_t leader = 0;

    while (sc_pivot_row(pivot, leader)->looks_ahead)
        leader++;

    const ScPivotRow *best = sc_pivot_row(pivot, leader);
    const ScPivotRow *worst = sc_pivot_row(pivot, pivot->rows->len - 1);

    if (best->mean == worst->mean)
        sc_html_element(file, "p", "These policies do equally well, with a mean of %s.",
                        sc_format_percent(best->mean).text);
    else
        sc_html_element(file, "p",
                        "Averaged over these capacities, %s does best (%s) and %s worst (%s).",
                        best->label, sc_format_percent(best->mean).text, worst->label,
                        sc_format_percent(worst->mean).text);
}

static bool print_pivot(const ScPivot *pivot, const char *description, FILE *file, GError **error)
{
    g_autofree char *title = sc_pivot_title(pivot);

    sc_html_element(file, "h2", "%s", title);
    if (sc_pivot_has_rivals(pivot))
        print_leader(pivot, file);
    if (!print_chart(sc_pivot_chart(pivot, description, false), file, error))
        return false;
    print_table(sc_pivot_table(pivot), file);
    if (sc_pivot_has_rivals(pivot))
        sc_html_element(file, "small",
                        "The best in each column is bold; the darker a cell, the further it is "
                        "behind.");
    if (sc_pivot_row(pivot, 0)->looks_ahead)
        sc_html_element(file, "small", "%s",
                        sc_pivot_caveat(pivot) != NULL
                            ? sc_pivot_caveat(pivot)
                            : "opt knows the future, so it is the limit and not a choice.");
    if (pivot->results->traces > 1 && sc_pivot_has_rivals(pivot)) {
        sc_html_element(file, "h3", SC_LEAGUE_TITLE);
        print_table(sc_league_table(pivot), file);
    }
    return true;
}

static bool print_history(const ScSweep *sweep, const ScPivot *pivot, FILE *file, GError **error)
{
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
    sc_html_element(file, "h2", "Over time");
    sc_html_element(file, "p",
                    "Each cache starts empty. A later dip is a stretch with many new URLs, or one "
                    "that the policy was slow to follow.");
    return print_chart(chart, file, error);
}

static bool print_accuracy(const ScSweep *sweep, FILE *file, GError **error)
{
    g_autofree char *description = sc_workload_describe(sweep->workload);
    ScChart *chart = sc_accuracy_chart(sweep, description);

    if (chart == NULL)
        return true;
    sc_html_element(file, "h2", "Filter accuracy");
    sc_html_element(file, "p",
                    "The filter never changes hits or misses. Its false-positive rate is how often "
                    "it says \"maybe\" of a URL that is not in the cache. A plain Bloom filter "
                    "cannot forget evicted URLs, so it fills up, and says so of each that comes "
                    "back: those are the stale ones, which the prediction leaves out.");
    if (!print_chart(chart, file, error))
        return false;
    print_table(sc_accuracy_table(sweep->results), file);
    return true;
}

/* A sweep has no filter unless the user asked for one. The report then runs a sweep of its own to
 * measure the filters. */
static bool print_filters(const ScSweep *sweep, FILE *file, GError **error)
{
    if (sc_grid_is_gated(sweep->grid))
        return print_accuracy(sweep, file, error);

    g_autoptr(ScGrid) grid = sc_grid_copy(sweep->grid);
    if (!sc_grid_set(grid, SC_VARY_POLICY, "lru", error) ||
        !sc_grid_set(grid, SC_VARY_ADMIT, "all", error) ||
        !sc_grid_set(grid, SC_VARY_FILTER, "counting,bloom", error))
        return false;

    /* A trace that was not held whole is read again. */
    ScWorkload *workload = sweep->workload;
    grid->base.trace.quiet = true;
    g_autoptr(ScWorkload) again =
        workload->part_start > 0 ? sc_workload_open(workload->paths, grid, false, error) : NULL;
    if (workload->part_start > 0 && again == NULL)
        return false;

    g_autoptr(ScSweep) gated = sc_sweep_run(again != NULL ? again : workload, grid, error);
    return gated != NULL && print_accuracy(gated, file, error);
}

static void print_top_urls(const ScCatalog *catalog, FILE *file)
{
    if (catalog->options.sample > 0)
        return;

    g_autoptr(GPtrArray) top = sc_urls_top(catalog->urls, TOP_URLS);
    ScTable *table = sc_table_new();

    sc_table_column(table, "visits", SC_ALIGN_RIGHT);
    sc_table_column(table, "share", SC_ALIGN_RIGHT);
    sc_table_column(table, "URL", SC_ALIGN_LEFT);
    for (guint i = 0; i < top->len; i++) {
        const ScUrl *url = top->pdata[i];
        g_autofree char *text = sc_text_url(url, false);
        g_autofree char *shown = sc_text_shorten(text, LONGEST_URL);

        sc_table_cell(table, sc_format_count(url->visits).text);
        sc_table_cell(table,
                      sc_format_percent((double)url->visits / (double)catalog->requests).text);
        sc_table_cell(table, shown);
    }
    sc_html_element(file, "h2", "Top URLs");
    print_table(table, file);
}

static void print_traces(const ScComparison *comparison, FILE *file)
{
    ScTable *table = sc_table_new();

    sc_table_column(table, "requests", SC_ALIGN_RIGHT);
    sc_table_column(table, "trace", SC_ALIGN_LEFT);
    for (guint i = 0; i < comparison->missing->len; i++) {
        sc_table_cell(table, "missing");
        sc_table_cell(table, comparison->missing->pdata[i]);
    }
    for (uint32_t trace = 0; trace < comparison->results->traces; trace++) {
        const ScResult *result = sc_results_at(comparison->results, trace, 0);

        sc_table_cell(table, sc_format_count(result->requests).text);
        sc_table_cell(table, result->trace);
    }
    sc_html_element(file, "h2", "Traces");
    print_table(table, file);
}

bool sc_comparison_print_page(const ScComparison *comparison, const char *const *words, FILE *file,
                              GError **error)
{
    const ScSweep *sweep = comparison->sweep;
    g_autoptr(GPtrArray) pivots = sc_pivots_new(comparison->results, comparison->metric);
    g_autofree char *arguments = sc_shell_join(words + 1);

    sc_html_begin(file, comparison->description);
    sc_html_element(file, "h1", "Which policy, and how big a cache?");
    sc_html_element(file, "p", "%s", comparison->description);
    if (sweep != NULL)
        print_trace(sweep->workload, file);
    for (guint i = 0; i < pivots->len; i++) {
        if (!print_pivot(pivots->pdata[i], comparison->description, file, error))
            return false;
    }
    if (sweep == NULL)
        print_traces(comparison, file);
    else if (print_history(sweep, pivots->pdata[0], file, error) &&
             print_filters(sweep, file, error))
        print_top_urls(sweep->workload->catalog, file);
    else
        return false;
    sc_html_element(file, "h2", "How this page was made");
    sc_html_element(file, "pre", "splaycache %s", arguments);
    sc_html_element(file, "small", PACKAGE_STRING);
    sc_html_end(file);
    return true;
}
