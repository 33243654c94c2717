/* The report of a comparison, for `compare` and `merge`. */
#pragma once

#include "src/compare/pivot.h"
#include "src/compare/sweep.h"
#include "src/report/outputs.h"

/* --metric. */
extern const ScOption sc_metric_options[];

typedef struct {
    ScOutputs *outputs;
    const ScMetric *metric; /* NULL for those that suit the results */
    bool has_page;
    bool is_csv;
} ScComparison;

/* Call it before the work, as sc_outputs_open(). */
ScComparison *sc_comparison_open(const ScArgs *args, const char *const *inputs, GError **error);
void sc_comparison_free(ScComparison *comparison);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScComparison, sc_comparison_free)

/* Whether the report of @grid is to open with the answer, and so needs SC_FOR_ANSWER. It does
 * where the user has not named the capacities, and on a page. */
bool sc_comparison_answers(const ScComparison *comparison, const ScGrid *grid);

/* The report borrows @sweep. It may run further caches. */
ScReport *sc_comparison_report(const ScComparison *comparison, const ScSweep *sweep, bool answers,
                               GError **error);

/* Writes the results of several traces, and the names of the @missing ones. Having shown what there
 * is, it returns false with no error if any is missing. */
bool sc_comparison_show_traces(const ScComparison *comparison, const ScResults *results,
                               const GPtrArray *missing, GError **error);

/* Parts of that report, from answer.c, accuracy.c and league-table.c. */

/* Runs more caches of the usual policy over the trace of the finished @sweep, whose workload is
 * SC_FOR_ANSWER. Adds their findings to @report, and the member "answer". */
bool sc_report_answer(ScReport *report, const ScSweep *sweep, GError **error);

/* False positives: a row for each of one trace's runs with a filter; NULL when there is none. */
ScTable *sc_accuracy_table(const ScResults *results);

/* The rate against whichever number has the longest list; NULL when no run had a filter. */
ScChart *sc_accuracy_chart(const ScSweep *sweep, const char *subtitle);

/* A row for each policy: its mean, how far it is behind the best, and how often it is the best. */
ScTable *sc_league_table(const ScPivot *pivot);

/* Writes the member "summary": the spread of the hit ratio for each policy and capacity. */
void sc_json_league_table(ScJson *json, const ScResults *results);
