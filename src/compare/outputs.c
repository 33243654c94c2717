#include "src/compare/outputs.h"

#include "src/compare/accuracy.h"

static const char *metric_name(size_t index)
{
    return index < SC_METRICS ? sc_metrics[index].name : NULL;
}

const ScOption sc_outputs_options[] = {
    {.name = "csv", .help = "print a row for each run"},
    {.name = "json", .help = "print the same as JSON"},
    {.name = "plot", .value = "FILE", .help = "draw the curves as .svg, .png or .pdf"},
    {.name = "report", .value = "FILE", .help = "write everything as one HTML page"},
    {.name = "metric",
     .value = "NAME",
     .help = "what tables and plots show",
     .choices = metric_name,
     .minor = true},
    {.name = "output",
     .letter = 'o',
     .value = "FILE",
     .help = "print to this file, which appears whole or not at all",
     .minor = true},
    {0},
};

static bool is_standard_output(const char *path)
{
    return g_strcmp0(path, "-") == 0 || g_strcmp0(path, "/dev/stdout") == 0;
}

static bool check_destinations(const ScArgs *args, GError **error)
{
    const char *format = sc_args_has(args, "csv") ? "csv" : "json";
    const bool is_piped = sc_args_has(args, format) && !sc_args_has(args, "output");
    const ScOutputName names[] = {
        {is_piped ? format : "output", is_piped ? "-" : sc_args_value(args, "output")},
        {"plot", sc_args_value(args, "plot")},
        {"report", sc_args_value(args, "report")},
    };

    return sc_outputs_are_apart(names, G_N_ELEMENTS(names), error);
}

static ScResultForm kind_of(const ScArgs *args)
{
    const bool taken = is_standard_output(sc_args_value(args, "plot")) ||
                       is_standard_output(sc_args_value(args, "report"));

    if (sc_args_has(args, "csv"))
        return SC_AS_CSV;
    if (sc_args_has(args, "json"))
        return SC_AS_JSON;
    return taken && !sc_args_has(args, "output") ? SC_AS_NOTHING : SC_AS_TEXT;
}

ScOldOutputs *sc_old_outputs_open(const ScArgs *args, const char *const *inputs, GError **error)
{
    const char *output = sc_args_value(args, "output");
    const char *plot = sc_args_value(args, "plot");
    const char *page = sc_args_value(args, "report");
    g_autoptr(ScOldOutputs) outputs = g_new0(ScOldOutputs, 1);
    size_t metric = SC_METRIC_HITS;

    if (sc_args_has(args, "csv") && sc_args_has(args, "json")) {
        g_set_error(error, SC_ERROR, SC_ERROR_INVALID, "give only one of --csv and --json");
        return NULL;
    }
    if (!check_destinations(args, error) || !sc_args_choice(args, "metric", &metric, error) ||
        (outputs->output = sc_output_open(output != NULL ? output : "-", inputs, error)) == NULL ||
        (plot != NULL && (outputs->plot = sc_plot_open(plot, inputs, error)) == NULL) ||
        (page != NULL && (outputs->page = sc_output_open(page, inputs, error)) == NULL))
        return NULL;
    outputs->kind = kind_of(args);
    outputs->metric = &sc_metrics[metric];
    outputs->words = sc_args_words(args);
    return g_steal_pointer(&outputs);
}

void sc_old_outputs_free(ScOldOutputs *outputs)
{
    g_clear_pointer(&outputs->output, sc_output_free);
    g_clear_pointer(&outputs->plot, sc_plot_free);
    g_clear_pointer(&outputs->page, sc_output_free);
    g_free(outputs);
}

static bool check_sizes(const ScMetric *metric, const ScResults *results, GError **error)
{
    for (uint32_t trace = 0; metric->needs_sizes && trace < results->traces; trace++) {
        const ScResult *result = sc_results_at(results, trace, 0);

        if (result->bytes_requested == 0) {
            g_set_error(error, SC_ERROR, SC_ERROR_INPUT,
                        "%s has no sizes, which --metric %s needs; leave that out, or name the "
                        "sizes with --size-column",
                        result->trace, metric->name);
            return false;
        }
    }
    return true;
}

/* The filter's chart, if there is one, comes first. A chart of hit ratios is then added only if it
 * has several policies and capacities. */
static bool write_plot(ScPlot *plot, const ScComparison *comparison, GError **error)
{
    g_autoptr(GPtrArray) pivots = sc_pivots_new(comparison->results, comparison->metric);
    g_autoptr(GPtrArray) charts = g_ptr_array_new_with_free_func((GDestroyNotify)sc_chart_free);
    ScChart *accuracy = comparison->sweep != NULL
                            ? sc_accuracy_chart(comparison->sweep, comparison->description)
                            : NULL;

    if (accuracy != NULL)
        g_ptr_array_add(charts, accuracy);
    for (guint i = 0; i < pivots->len; i++) {
        const ScPivot *pivot = pivots->pdata[i];

        if (accuracy == NULL || (pivot->rows->len > 1 && pivot->columns > 1))
            g_ptr_array_add(charts, sc_pivot_chart(pivot, comparison->description, false));
    }
    return sc_plot_write(plot, (const ScChart *const *)charts->pdata, charts->len, error);
}

static bool write_page(const ScOldOutputs *outputs, const ScComparison *comparison, GError **error)
{
    return sc_comparison_print_page(comparison, outputs->words, sc_output_file(outputs->page),
                                    error) &&
           sc_output_commit(outputs->page, error);
}

/* The files come first, as a pipe that closes early ends the program. The figures are printed even
 * if one of them fails. */
static bool show(const ScOldOutputs *outputs, const ScComparison *comparison, GError **error)
{
    FILE *file = sc_output_file(outputs->output);

    if (!check_sizes(outputs->metric, comparison->results, error))
        return false;

    const bool written = comparison->results->traces == 0 ||
                         ((outputs->plot == NULL || write_plot(outputs->plot, comparison, error)) &&
                          (outputs->page == NULL || write_page(outputs, comparison, error)));

    if (outputs->kind == SC_AS_CSV && (comparison->results->groups & SC_WITH_SAMPLE) != 0)
        sc_warn("these figures are estimates from a sample");
    if (outputs->kind == SC_AS_CSV)
        sc_results_print_csv(comparison->results, file);
    else if (outputs->kind == SC_AS_JSON)
        sc_comparison_print_json(comparison, file);
    else if (outputs->kind == SC_AS_TEXT)
        sc_comparison_print(comparison, file);
    return sc_output_commit(outputs->output, written ? error : NULL) && written;
}

bool sc_outputs_show_sweep(ScOldOutputs *outputs, const ScSweep *sweep, GError **error)
{
    g_autofree char *description = sc_workload_describe(sweep->workload);
    const ScComparison comparison = {
        .results = sweep->results,
        .sweep = sweep,
        .metric = outputs->metric,
        .description = description,
    };

    return show(outputs, &comparison, error);
}

bool sc_outputs_show_traces(ScOldOutputs *outputs, const ScResults *results,
                            const GPtrArray *missing, GError **error)
{
    const uint32_t all = results->traces + missing->len;
    g_autofree char *description = g_strdup_printf(
        "The mean of %s%s%s trace%s%s",
        missing->len > 0 ? sc_format_count(results->traces).text : "",
        missing->len > 0 ? " out of " : "", sc_format_count(all).text, all == 1 ? "" : "s",
        (results->groups & SC_WITH_SAMPLE) != 0 ? ", as estimates from a sample" : "");
    const ScComparison comparison = {
        .results = results,
        .missing = missing,
        .metric = outputs->metric,
        .description = description,
    };

    /* If no trace gave a result, leave any older output file as it is. */
    if (results->traces == 0 && sc_output_file(outputs->output) != stdout)
        return false;
    return show(outputs, &comparison, error) && missing->len == 0;
}
