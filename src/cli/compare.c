#include "src/compare/jobs.h"
#include "src/compare/outputs.h"
#include "src/util/divert.h"

/* Sets @workload too, which the caller frees after the sweep. */
static ScSweep *run_sweep(const char *const *paths, const ScGrid *given, bool for_report,
                          ScWorkload **workload, GError **error)
{
    g_autoptr(ScGrid) grid = sc_grid_copy(given);
    g_auto(ScDiversion) diversion = {0};
    ScSweep *sweep;

    sc_diversion_begin(&diversion);
    do {
        g_clear_pointer(workload, sc_workload_free);
        *workload = sc_workload_open(paths, grid, for_report, error);
        sweep = *workload != NULL ? sc_sweep_run(*workload, grid, error) : NULL;
    } while (sweep == NULL && sc_reader_must_start_over(&grid->base.trace.reader, error));
    return sweep;
}

static bool compare_as_one(const char *const *paths, const ScGrid *grid, ScOldOutputs *outputs,
                           GError **error)
{
    g_autoptr(ScWorkload) workload = NULL;
    g_autoptr(ScSweep) sweep = run_sweep(paths, grid, outputs->page != NULL, &workload, error);

    return sweep != NULL && sc_outputs_show_sweep(outputs, sweep, error);
}

static bool add_trace(ScResults *results, const char *path, const ScGrid *grid, GError **error)
{
    const char *const paths[] = {path, NULL};
    g_autoptr(ScWorkload) workload = NULL;
    g_autoptr(ScSweep) sweep = run_sweep(paths, grid, false, &workload, error);

    if (sweep == NULL)
        return false;
    if (sc_results_join(results, sweep->results))
        return true;
    g_set_error(error, SC_ERROR, SC_ERROR_INPUT, "its runs differ from those of the other traces");
    return false;
}

/* One bad trace does not cost the results of the others. */
static bool compare_each(const char *const *paths, const ScGrid *grid, ScOldOutputs *outputs,
                         GError **error)
{
    g_autoptr(ScResults) results = sc_results_new();
    g_autoptr(GPtrArray) missing = g_ptr_array_new();

    for (; *paths != NULL; paths++) {
        g_autoptr(GError) cause = NULL;

        if (add_trace(results, *paths, grid, &cause))
            continue;
        if (strstr(cause->message, *paths) == NULL)
            g_prefix_error(&cause, "%s: ", *paths);
        sc_warn("%s", cause->message);
        g_ptr_array_add(missing, (void *)*paths);
    }
    return sc_outputs_show_traces(outputs, results, missing, error);
}

static bool write_jobs(const ScArgs *args, const ScGrid *grid, GError **error)
{
    for (const ScOption *option = sc_outputs_options; option->name != NULL; option++) {
        if (sc_args_has(args, option->name)) {
            g_set_error(error, SC_ERROR, SC_ERROR_INVALID,
                        "--jobs runs nothing yet, so give --%s to merge instead", option->name);
            return false;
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
    g_autoptr(ScOldOutputs) outputs = sc_old_outputs_open(args, (const char *const *)inputs, error);
    return outputs != NULL &&
           (each ? compare_each : compare_as_one)(sc_args_operands(args), grid, outputs, error);
}

static const ScOption options[] = {
    {.name = "each", .help = "run the traces one by one, and rank across them"},
    {.name = "jobs", .value = "DIR", .help = "with --each: write a command for each trace instead"},
    {0},
};

const ScCommand sc_command_compare = {
    .name = "compare",
    .summary = "run many policies at many capacities, and plot them",
    .operands = "TRACE...",
    .example = "compare access.log --policy lru,s3fifo,opt --plot hits.svg",
    .details = "Every combination of the listed values is run. A policy may have parameters: "
               "s3fifo:small=0.2.",
    .options = {sc_grid_options, sc_outputs_options, options, sc_cache_options, sc_tier_options,
                sc_warm_up_options, sc_sample_options, sc_trace_options},
    .run = run,
};
