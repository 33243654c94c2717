/* A folder of independent commands, one for each trace, and of their results:
 *
 *   jobs.txt            the commands, a line each, for any POSIX shell
 *   splaycache.json     the traces, and the name of each one's result
 *   results/NAME.json   what `compare --json` printed
 *
 * NAME is a digest of all that the result depends on. So a result that is there is one that need
 * not be run again, and one from other settings is never taken for it. */
#pragma once

#include "src/compare/grid.h"
#include "src/compare/results.h"

/* Writes the jobs for the traces and settings in @args, and says how to run them. */
bool sc_jobs_write(const char *folder, const ScArgs *args, const ScGrid *grid, GError **error);

typedef struct {
    ScResults *results;
    GPtrArray *missing; /* names of traces */
    GPtrArray *files;   /* what an output must not replace, NULL-terminated */
} ScHarvest;

/* Joins the results that there are, and names on standard error the traces that have none. */
ScHarvest *sc_jobs_merge(const char *folder, GError **error);
void sc_harvest_free(ScHarvest *harvest);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScHarvest, sc_harvest_free)
