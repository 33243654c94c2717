/* A comparison as one command for each trace, in the folder that plan.h describes. */
#pragma once

#include "src/compare/grid.h"

/* Writes the jobs for the traces and settings in @args, and says how to run them. A result's name
 * is a digest of all that it depends on: so one that is there need not be run again, and one from
 * other settings is never taken for it. */
bool sc_jobs_write(const char *folder, const ScArgs *args, const ScGrid *grid, GError **error);
