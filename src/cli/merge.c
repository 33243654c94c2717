#include "src/compare/comparison.h"
#include "src/compare/lists.h"
#include "src/compare/plan.h"

/* What no output may replace, NULL-terminated. */
static GPtrArray *list_inputs(const char *folder, const ScPlan *plan)
{
    GPtrArray *inputs = g_ptr_array_new_with_free_func(g_free);

    g_ptr_array_add(inputs, g_build_filename(folder, SC_JOBS_PLAN, NULL));
    g_ptr_array_add(inputs, g_build_filename(folder, SC_JOBS_COMMANDS, NULL));
    for (uint32_t job = 0; job < plan->traces->len; job++) {
        g_ptr_array_add(inputs, sc_plan_result_path(plan, folder, job));
        g_ptr_array_add(inputs, g_strdup(plan->traces->pdata[job]));
    }
    g_ptr_array_add(inputs, NULL);
    return inputs;
}

/* Says why, when it cannot. */
static bool take_result(ScResults *results, const char *folder, const ScPlan *plan, uint32_t job,
                        const char *name)
{
    const char *trace = plan->traces->pdata[job];
    g_autofree char *path = sc_plan_result_path(plan, folder, job);
    g_autoptr(GError) cause = NULL;
    g_autoptr(ScResults) more = sc_plan_read_result(path, &cause);

    if (more != NULL && sc_results_join(results, more, name))
        return true;
    if (g_error_matches(cause, G_FILE_ERROR, G_FILE_ERROR_NOENT))
        sc_warn("%s: no result yet (job %u)", trace, job + 1);
    else if (cause != NULL)
        sc_warn("%s: %s", trace, cause->message);
    else
        sc_warn("%s: %s is damaged; delete it and run job %u again", trace, path, job + 1);
    return false;
}

static bool merge(const char *folder, const ScPlan *plan, const ScComparison *comparison,
                  GError **error)
{
    g_autofree char *commands = g_build_filename(folder, SC_JOBS_COMMANDS, NULL);
    g_autoptr(ScResults) results = sc_results_new();
    g_autoptr(GPtrArray) missing = g_ptr_array_new();
    g_autoptr(GPtrArray) traces = g_ptr_array_new();

    g_ptr_array_extend(traces, plan->traces, NULL, NULL);
    g_ptr_array_add(traces, NULL);

    g_auto(GStrv) names = sc_trace_names((const char *const *)traces->pdata);
    for (uint32_t job = 0; names[job] != NULL; job++) {
        if (!take_result(results, folder, plan, job, names[job]))
            g_ptr_array_add(missing, names[job]);
    }
    if (missing->len > 0)
        sc_warn("results are missing for %s of %s traces; run %s again, which skips those done",
                sc_format_count(missing->len).text, sc_format_count(plan->traces->len).text,
                commands);
    return sc_comparison_show_traces(comparison, results, missing, error);
}

static bool run(ScArgs *args, GError **error)
{
    const char *folder = sc_args_operands(args)[0];
    g_autofree char *path = g_build_filename(folder, SC_JOBS_PLAN, NULL);
    g_autoptr(ScPlan) plan = sc_plan_read(path);

    if (plan == NULL)
        return SC_FAIL(
            error, SC_ERROR_INPUT,
            "no list of jobs in %s; merge takes a folder that compare --each --jobs wrote", path);

    g_autoptr(GPtrArray) inputs = list_inputs(folder, plan);
    g_autoptr(ScComparison) comparison =
        sc_comparison_open(args, (const char *const *)inputs->pdata, error);
    return comparison != NULL && merge(folder, plan, comparison, error);
}

const ScCommand sc_command_merge = {
    .name = "merge",
    .summary = "join the results of compare's jobs, and rank the policies",
    .operands = "DIR",
    .example = "merge jobs --plot mean.svg",
    .details = "DIR was written by compare --each --jobs. Traces with no result are named, and "
               "the exit status is then 1.",
    .options = {sc_report_options, sc_plot_options, sc_metric_options},
    .run = run,
};
