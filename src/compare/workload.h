/* A trace that many caches run over. A short one is held whole, so that the caches can take turns
 * and only a few exist at once. A long one is read a part at a time where that can be done, so that
 * memory does not follow the requests. */
#pragma once

#include "src/compare/grid.h"
#include "src/report/report.h"
#include "src/trace/recording.h"

typedef enum {
    SC_FOR_SWEEP,  /* the grid's cells, once */
    SC_FOR_ANSWER, /* those and more, with the trace's times and its totals known ahead */
    SC_FOR_CURVE,  /* one pass, and perhaps more */
} ScWorkloadUse;

typedef struct {
    const char *const *paths; /* borrowed */
    char *name;               /* the paths without this machine's folders, joined by commas */
    ScTraceOptions options;
    ScCatalog *catalog;
    ScStream *stream;
    bool per_client;

    ScRecording *part;   /* the requests to run next */
    uint64_t part_bytes; /* about the most that it takes */
    uint64_t part_start; /* the requests in the parts before it */
    bool is_last_part;   /* from then on, the catalog and the stream's info may be read */

    /* Of the whole trace. These are known once it has been read to its end, which is at once if
     * the grid or the use needs that; until then they are 0. */
    ScTraceTotals totals;
    uint64_t
        everything[2]; /* the entries, and the bytes, that hold every URL of the busiest client */
    bool sizes_vary;
    uint64_t smallest; /* of the objects that are not empty; or 0 */
    uint64_t
        huge; /* a round size that few objects reach, though they are most of the bytes; or 0 */
} ScWorkload;

/* Opens @paths as one trace, with all that the cells of @grid need, and reads its first part. */
ScWorkload *sc_workload_open(const char *const *paths, const ScGrid *grid, ScWorkloadUse use,
                             GError **error);
void sc_workload_free(ScWorkload *workload);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScWorkload, sc_workload_free)

/* Replaces the part, which is not the last, with the next. */
bool sc_workload_advance(ScWorkload *workload, GError **error);

/* Adds all that is left to the part. */
bool sc_workload_hold_rest(ScWorkload *workload, GError **error);

/* Goes back to the first part. That fails on a pipe, unless it is still there. */
bool sc_workload_rewind(ScWorkload *workload, GError **error);

/* Calls @take, unless it is NULL, with every request from here to the end, a block at a time. */
typedef void (*ScTakeRequests)(const ScRequest *requests, size_t count, void *data);
bool sc_workload_play(ScWorkload *workload, ScTakeRequests take, void *data, GError **error);

/* "visits.csv: 88,166 requests, 11,650 distinct URLs". */
char *sc_workload_describe(const ScWorkload *workload);

/* Begins @report with that, and with the JSON's members about the trace. */
void sc_report_workload(ScReport *report, const ScWorkload *workload);

/* Warns if a sample scales any of the @capacities, of ScCapacity, down too far to trust. */
void sc_workload_warn_of_sample(const ScWorkload *workload, const GArray *capacities);
