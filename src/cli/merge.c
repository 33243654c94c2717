#include "src/compare/comparison.h"
#include "src/compare/jobs.h"
#include "src/compare/lists.h"

/* Takes in the result at @path, of job @number, as @name. Says why, when it cannot. */
static bool take_result(ScResults *results, const char *trace, const char *path, uint32_t number,
                        const char *name)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(ScResults) more = sc_jobs_read_result(path, &cause);

    if (more != NULL && sc_results_join(results, more, name))
        return true;
    if (g_error_matches(cause, G_FILE_ERROR, G_FILE_ERROR_NOENT))
        sc_warn("%s: no result yet (job %u)", trace, number);
    else if (cause != NULL)
        sc_warn("%s: %s", trace, cause->message);
    else
        sc_warn("%s: %s is damaged; delete it and run job %u again", trace, path, number);
    return false;
}

static bool merge(GStrv traces, GStrv paths, const char *commands, const ScComparison *comparison,
                  GError **error)
{
    g_autoptr(ScResults) results = sc_results_new();
    g_autoptr(GPtrArray) missing = g_ptr_array_new();
    g_auto(GStrv) names = sc_trace_names((const char *const *)traces);

    for (uint32_t job = 0; names[job] != NULL; job++) {
        if (!take_result(results, traces[job], paths[job], job + 1, names[job]))
            g_ptr_array_add(missing, names[job]);
    }
    if (missing->len > 0)
        sc_warn("results are missing for %s of %s traces; run %s again, which skips those done",
                sc_format_count(missing->len).text, sc_format_count(g_strv_length(traces)).text,
                commands);
    return sc_comparison_show_traces(comparison, results, missing, error);
}

static bool run(ScArgs *args, GError **error)
{
    const char *folder = sc_args_operands(args)[0];
    g_autofree char *plan = g_build_filename(folder, SC_JOBS_PLAN, NULL);
    g_autofree char *commands = g_build_filename(folder, SC_JOBS_COMMANDS, NULL);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_auto(GStrv) traces = NULL;
    g_auto(GStrv) results = NULL;

    if (!sc_jobs_read(folder, &traces, &results))
        return SC_FAIL(
            error, SC_ERROR_INPUT,
            "no list of jobs in %s; merge takes a folder that compare --each --jobs wrote", plan);
    g_strv_builder_add_many(builder, plan, commands, NULL);
    g_strv_builder_addv(builder, (const char **)results);
    g_strv_builder_addv(builder, (const char **)traces);

    g_auto(GStrv) inputs = g_strv_builder_end(builder);
    g_autoptr(ScComparison) comparison =
        sc_comparison_open(args, (const char *const *)inputs, error);
    return comparison != NULL && merge(traces, results, commands, comparison, error);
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
