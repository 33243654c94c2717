/* Where results go: text, CSV or JSON, and a picture and a page beside it. */
#pragma once

#include "src/compare/comparison.h"
#include "src/report/plot.h"
#include "src/util/output.h"

/* --csv, --json, --plot, --report, --output and --metric. */
extern const ScOption sc_view_options[];

/* SC_VIEW_NOTHING is for when the picture or the page takes standard output. */
typedef enum { SC_VIEW_TEXT, SC_VIEW_CSV, SC_VIEW_JSON, SC_VIEW_NOTHING } ScViewKind;

typedef struct {
    ScViewKind kind;
    ScOutput *output;
    ScPlot *plot;   /* or NULL */
    ScOutput *page; /* or NULL */
    const ScMetric *metric;
    const char *const *words;
} ScView;

/* Call it before the work, so that a mistake costs nothing. No output may replace one of the
 * NULL-terminated @inputs. */
ScView *sc_view_open(const ScArgs *args, const char *const *inputs, GError **error);
void sc_view_free(ScView *view);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScView, sc_view_free)

bool sc_view_sweep(ScView *view, const ScSweep *sweep, GError **error);

/* The results of several traces, and the names of the @missing ones. Having shown what there is,
 * it returns false with no error if any is missing. */
bool sc_view_traces(ScView *view, const ScResults *results, const GPtrArray *missing,
                    GError **error);
