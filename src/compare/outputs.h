/* Where results go: text, CSV or JSON, and a picture and a page beside it. */
#pragma once

#include "src/compare/comparison.h"
#include "src/figure/plot.h"
#include "src/util/output.h"

/* --csv, --json, --plot, --report, --output and --metric. */
extern const ScOption sc_outputs_options[];

/* SC_AS_NOTHING is for when the picture or the page takes standard output. */
typedef enum { SC_AS_TEXT, SC_AS_CSV, SC_AS_JSON, SC_AS_NOTHING } ScResultForm;

typedef struct {
    ScResultForm kind;
    ScOutput *output;
    ScPlot *plot;   /* or NULL */
    ScOutput *page; /* or NULL */
    const ScMetric *metric;
    const char *const *words;
} ScOldOutputs;

/* Call it before the work, so that a mistake costs nothing. No output may replace one of the
 * NULL-terminated @inputs. */
ScOldOutputs *sc_old_outputs_open(const ScArgs *args, const char *const *inputs, GError **error);
void sc_old_outputs_free(ScOldOutputs *outputs);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScOldOutputs, sc_old_outputs_free)

bool sc_outputs_show_sweep(ScOldOutputs *outputs, const ScSweep *sweep, GError **error);

/* The results of several traces, and the names of the @missing ones. Having shown what there is,
 * it returns false with no error if any is missing. */
bool sc_outputs_show_traces(ScOldOutputs *outputs, const ScResults *results,
                            const GPtrArray *missing, GError **error);
