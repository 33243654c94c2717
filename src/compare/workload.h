/* A trace that many caches run over. It is read a part at a time where that can be done, so that
 * memory does not follow the requests, and is otherwise held whole. */
#pragma once

#include "src/compare/grid.h"
#include "src/trace/recording.h"
#include "src/util/json.h"

typedef struct {
    const char *const *paths; /* borrowed */
    char *name;               /* the paths, joined by commas */
    ScCatalog *catalog;
    ScStream *stream;
    bool per_client;

    ScRecording *part;   /* the requests to run next */
    uint64_t part_start; /* the requests in the parts before it */
    bool is_last_part;   /* from then on, the catalog and the stream's info may be read */

    /* Of the whole trace. They are known ahead if it is all in one part, or if the grid or a report
     * needs them; otherwise they are 0. */
    ScTraceTotals totals;
} ScWorkload;

/* Opens @paths as one trace, with all that the cells of @grid need, and reads its first part.
 * @for_report reads times and clients even if no cell needs them. */
ScWorkload *sc_workload_open(const char *const *paths, const ScGrid *grid, bool for_report,
                             GError **error);
void sc_workload_free(ScWorkload *workload);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScWorkload, sc_workload_free)

/* Replaces the part, which is not the last, with the next. */
bool sc_workload_advance(ScWorkload *workload, GError **error);

/* For a grid with no capacities: the one that holds every URL of the trace, or of its busiest
 * client. */
ScCapacity sc_workload_everything(const ScWorkload *workload, bool in_bytes);

/* "visits.csv: 88,166 requests, 11,650 distinct URLs". */
char *sc_workload_describe(const ScWorkload *workload);

/* Writes what is known of the trace as members of an open object. */
void sc_json_workload(ScJson *json, const ScWorkload *workload);

/* Warns if a sample scales any of the @count @capacities down too far to trust. */
void sc_workload_warn_of_sample(const ScWorkload *workload, const ScCapacity *capacities,
                                size_t count);
