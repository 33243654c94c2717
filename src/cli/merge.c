#include "src/compare/jobs.h"
#include "src/compare/view.h"

static bool run(ScArgs *args, GError **error)
{
    g_autoptr(ScHarvest) harvest = sc_jobs_merge(sc_args_operands(args)[0], error);
    if (harvest == NULL)
        return false;

    g_autoptr(ScView) view = sc_view_open(args, (const char *const *)harvest->files->pdata, error);
    return view != NULL && sc_view_traces(view, harvest->results, harvest->missing, error);
}

const ScCommand sc_command_merge = {
    .name = "merge",
    .summary = "join the results of compare's jobs, and rank the policies",
    .operands = "DIR",
    .example = "merge jobs --plot mean.svg",
    .details = "DIR was written by compare --each --jobs. Traces with no result are named, and "
               "the exit status is then 1.",
    .options = {sc_view_options},
    .run = run,
};
