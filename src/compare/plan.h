/* A folder of independent commands, one for each trace, and of their results:
 *
 *   jobs.txt            the commands, a line each, for any POSIX shell
 *   splaycache.json     the plan: the traces, and the name of each one's result
 *   results/NAME.json   what `compare --json` printed */
#pragma once

#include "src/compare/results.h"

#define SC_JOBS_COMMANDS "jobs.txt"
#define SC_JOBS_PLAN "splaycache.json"
#define SC_JOBS_RESULTS "results"

/* Two lists of strings, in step. */
typedef struct {
    GPtrArray *traces;
    GPtrArray *names;
} ScPlan;

ScPlan *sc_plan_new(void);
void sc_plan_free(ScPlan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScPlan, sc_plan_free)

void sc_plan_add(ScPlan *plan, const char *trace, const char *name);
void sc_plan_print(const ScPlan *plan, FILE *file);

/* The traces come back escaped. NULL when the file cannot be read or is no plan. */
ScPlan *sc_plan_read(const char *path);

char *sc_plan_result_path(const ScPlan *plan, const char *folder, uint32_t job);

/* Fails with G_FILE_ERROR, or returns NULL with no error when the file is damaged. */
ScResults *sc_plan_read_result(const char *path, GError **error);
