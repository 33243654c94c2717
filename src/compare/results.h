/* The results of a comparison, a row for each run. One table in results.c names the columns for
 * CSV and JSON, and for reading them back. */
#pragma once

#include "cache/sampling.h"
#include "cache/simulation.h"
#include "src/report/records.h"
#include "src/util/units.h"

#include <yajl/yajl_tree.h>

/* Its strings are interned, so equal ones are the same pointer. */
typedef struct {
    const char *trace;
    const char *policy;
    const char *admit;
    const char *optimality; /* "optimal" or "heuristic" for a policy that looks ahead, else "" */
    uint64_t capacity;
    const char *capacity_unit; /* "entries" or "bytes" */
    double capacity_share;     /* 0 unless it was given with % */
    uint64_t then_capacity;    /* the last tier's, where that is swept; else 0 */
    const char *then_capacity_unit;

    uint64_t requests;
    uint64_t hits;
    uint64_t misses;
    uint64_t revalidated;
    uint64_t blocked;
    uint64_t uncacheable;
    uint64_t evictions;
    uint64_t bytes_requested;
    uint64_t bytes_hit;
    uint64_t network_requests;
    uint64_t network_bytes;
    double hit_ratio;
    double byte_hit_ratio;

    double ttl; /* seconds; 0 for none, or for the trace's own */
    uint64_t expired;
    uint64_t first_time_misses;
    uint64_t capacity_misses;
    uint64_t tier_hits[SC_MAX_TIERS - 1]; /* from the second on */
    uint64_t origin_requests;
    uint64_t origin_bytes;
    uint64_t observed_requests;
    uint64_t observed_hits;
    uint64_t observed_agreed;
    double sample;
    bool exact; /* there was no sample */

    const char *filter;
    const char *hash;
    uint64_t cells;
    uint64_t hashes;
    uint64_t negatives;
    uint64_t false_positives;
    uint64_t stale_positives;
    uint64_t collisions;
    double fp_rate;
    double predicted_fp_rate;
} ScResult;

#define SC_RESULT_COLUMN(field, kind, with)                                                        \
    {                                                                                              \
        .name = #field, .offset = offsetof(ScResult, field), .type = SC_##kind##_COLUMN,           \
        .group = (with)                                                                            \
    }

/* Columns that are written only when they have something to say. */
typedef enum {
    SC_WITH_BROWSER = 1 << 0,
    SC_WITH_FILTER = 1 << 1,
    SC_WITH_TRACE = 1 << 2,
    SC_WITH_TTL = 1 << 3,
    SC_WITH_OBSERVED = 1 << 4,
    SC_WITH_SAMPLE = 1 << 5,
    SC_WITH_UNCACHEABLE = 1 << 6,
    SC_WITH_TIERS = 1 << 7, /* a second tier; the next bits are for a third and a fourth */
    SC_WITH_THEN_CAPACITY = 1 << 10,
} ScColumnGroups;

/* Every trace has the same runs in the same order. */
typedef struct {
    GArray *rows;
    uint32_t traces;
    uint32_t groups; /* ScColumnGroups */
} ScResults;

/* The result of a finished @simulation, scaled up if it ran on a sample. Its @capacity is the
 * whole trace's, and was asked for as @share if that is not 0. */
ScResult sc_result_of(const ScSimulation *simulation, const char *trace, ScCapacity capacity,
                      double share, const ScSampling *sampling);

/* Whether two results differ at most in their filter, and in the capacity that is swept. */
bool sc_results_share_line(const ScResult *a, const ScResult *b);

/* The first tier's; and the one that is swept, which may be the last tier's. */
ScCapacity sc_result_capacity(const ScResult *result);
ScCapacity sc_result_swept_capacity(const ScResult *result);

/* "entries" or "bytes", interned. */
const char *sc_capacity_unit(ScCapacity capacity);

/* "lru", "opt (heuristic)", "lru, second-visit, ttl 10m". */
char *sc_result_label(const ScResult *result);

ScResults *sc_results_new(void);
void sc_results_free(ScResults *results);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScResults, sc_results_free)

/* The runs of each trace. */
uint32_t sc_results_runs(const ScResults *results);
const ScResult *sc_results_at(const ScResults *results, uint32_t trace, uint32_t run);

/* Adds the one trace of @more, as @name. False, and adds nothing, if it has other runs than those
 * so far. */
bool sc_results_join(ScResults *results, const ScResults *more, const char *name);

/* The results of one trace alone. */
ScResults *sc_results_pick(const ScResults *results, uint32_t trace);

/* For a report, which @results must outlive. */
ScRecords sc_results_records(const ScResults *results);

/* Reads the member "results" of @object back. NULL if anything is amiss. */
ScResults *sc_results_read(yajl_val object);

/* Member @key of @object; NULL when there is none of that @type. */
yajl_val sc_json_member(yajl_val object, const char *key, yajl_type type);
