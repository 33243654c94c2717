#include "src/compare/comparison.h"
#include "src/compare/jobs.h"
#include "src/compare/lists.h"
#include "src/util/divert.h"

/* Sets @workload too, which the caller frees after the sweep. */
static ScSweep *run_sweep(const char *const *paths, const ScGrid *given, ScWorkloadUse use,
                          ScWorkload **workload, GError **error)
{
    g_autoptr(ScGrid) grid = sc_grid_copy(given);
    ScSweep *sweep;

    do {
        g_clear_pointer(workload, sc_workload_free);
        *workload = sc_workload_open(paths, grid, use, error);
        sweep = *workload != NULL ? sc_sweep_run(*workload, grid, error) : NULL;
    } while (sweep == NULL && sc_reader_must_start_over(&grid->base.trace.reader, error));
    if (sweep != NULL)
        sc_workload_warn_of_sample(*workload, sweep->capacities);
    return sweep;
}

static bool compare_as_one(const char *const *paths, const ScGrid *grid,
                           const ScComparison *comparison, GError **error)
{
    const bool answers = sc_comparison_answers(comparison, grid);
    g_autoptr(ScWorkload) workload = NULL;
    ScDiversion diversion = {0};

    sc_diversion_begin(&diversion);
    g_autoptr(ScSweep) sweep =
        run_sweep(paths, grid, answers ? SC_FOR_ANSWER : SC_FOR_SWEEP, &workload, error);
    g_autoptr(ScReport) report =
        sweep != NULL ? sc_comparison_report(comparison, sweep, answers, error) : NULL;
    sc_diversion_end(&diversion);
    return report != NULL && sc_outputs_write(comparison->outputs, report, error);
}

static bool add_trace(ScResults *results, const char *path, const char *name, const ScGrid *grid,
                      GError **error)
{
    const char *const paths[] = {path, NULL};
    g_autoptr(ScWorkload) workload = NULL;
    g_auto(ScDiversion) diversion = {0};

    sc_diversion_begin(&diversion);

    g_autoptr(ScSweep) sweep = run_sweep(paths, grid, SC_FOR_SWEEP, &workload, error);
    if (sweep == NULL)
        return false;
    if (sc_results_join(results, sweep->results, name))
        return true;
    return SC_FAIL(error, SC_ERROR_INPUT, "its runs differ from those of the other traces");
}

/* One bad trace does not cost the results of the others. */
static bool compare_each(const char *const *paths, const ScGrid *grid,
                         const ScComparison *comparison, GError **error)
{
    g_autoptr(ScResults) results = sc_results_new();
    g_autoptr(GPtrArray) missing = g_ptr_array_new();
    g_auto(GStrv) names = sc_trace_names(paths);

    for (size_t i = 0; paths[i] != NULL; i++) {
        g_autoptr(GError) cause = NULL;

        if (add_trace(results, paths[i], names[i], grid, &cause))
            continue;
        if (strstr(cause->message, paths[i]) == NULL)
            g_prefix_error(&cause, "%s: ", paths[i]);
        sc_warn("%s", cause->message);
        g_ptr_array_add(missing, names[i]);
    }
    return sc_comparison_show_traces(comparison, results, missing, error);
}

static bool write_jobs(const ScArgs *args, const ScGrid *grid, GError **error)
{
    const ScOption *const lists[] = {sc_report_options, sc_plot_options, sc_metric_options};

    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        for (const ScOption *option = lists[i]; option->name != NULL; option++) {
            if (!sc_args_has(args, option->name))
                continue;
            return SC_FAIL(error, SC_ERROR_INVALID,
                           "--jobs runs nothing yet, so give --%s to merge instead", option->name);
        }
    }
    return sc_jobs_write(sc_args_value(args, "jobs"), args, grid, error);
}

static bool run(ScArgs *args, GError **error)
{
    const bool each = sc_args_has(args, "each") || sc_args_has(args, "jobs");
    ScDiversion diversion = {0};

    sc_diversion_begin(&diversion);
    g_autoptr(ScGrid) grid = sc_grid_read(args, each, error);
    sc_diversion_end(&diversion);
    if (grid == NULL)
        return false;
    if (sc_args_has(args, "jobs"))
        return write_jobs(args, grid, error);

    g_auto(GStrv) inputs = sc_settings_inputs(args);
    g_autoptr(ScComparison) comparison =
        sc_comparison_open(args, (const char *const *)inputs, error);
    return comparison != NULL &&
           (each ? compare_each : compare_as_one)(sc_args_operands(args), grid, comparison, error);
}

static const ScOption options[] = {
    {.name = "each", .help = "run the traces one by one, and rank across them"},
    {.name = "jobs",
     .value = "DIR",
     .help = "with --each: write a command for each trace instead",
     .minor = true},
    {0},
};

const ScCommand sc_command_compare = {
    .name = "compare",
    .summary = "find which policy is best, and how big a cache to have",
    .operands = "TRACE...",
    .example = "compare access.log --policy lru,s3fifo,opt --plot hits.svg",
    .details = "Every combination of the listed values is run. A policy may have parameters: "
               "s3fifo:small=0.2.",
    .options = {sc_grid_options, sc_report_options, sc_plot_options, sc_metric_options, options,
                sc_cache_options, sc_tier_options, sc_warm_up_options, sc_sample_options,
                sc_trace_options},
    .run = run,
};
