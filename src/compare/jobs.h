/* A comparison as a folder of independent commands, one for each trace, and of their results:
 *
 *   jobs.txt            the commands, a line each, for any POSIX shell
 *   splaycache.json     the plan: the traces, and the name of each one's result
 *   results/NAME.json   what `compare --json` printed */
#pragma once

#include "src/compare/grid.h"
#include "src/compare/results.h"

#define SC_JOBS_COMMANDS "jobs.txt"
#define SC_JOBS_PLAN "splaycache.json"

/* Writes the jobs for the traces and settings in @args, and says how to run them. A result's name
 * is a digest of all that it depends on: so one that is there need not be run again, and one from
 * other settings is never taken for it. */
bool sc_jobs_write(const char *folder, const ScArgs *args, const ScGrid *grid, GError **error);

/* Reads the plan in @folder: the @traces, escaped, and the path of each one's result. False when it
 * cannot be read, or is no plan. The caller frees both either way. */
bool sc_jobs_read(const char *folder, GStrv *traces, GStrv *results);

/* Fails with G_FILE_ERROR, or returns NULL with no error when the file is damaged. */
ScResults *sc_jobs_read_result(const char *path, GError **error);
