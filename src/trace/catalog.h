/* Records in, requests out: keys, ids, sizes and times, the warm-up and the sample. */
#pragma once

#include "cache/sampling.h"
#include "src/trace/reader.h"

/* The start of a trace that is simulated but left out of the figures. At most one is not 0. */
typedef struct {
    uint64_t requests;
    int64_t time; /* microseconds from the first request */
    double share; /* has no effect until it is turned into requests: see sc_settings_count() */
} ScWarmUp;

/* The statuses that stand for the object. Zeroed, they are 200, 203 and 304. */
typedef struct {
    bool is_given;
    uint8_t bits[SC_STATUS_LIMIT / 8];
} ScStatusSet;

static inline void sc_status_set_add(ScStatusSet *set, uint32_t status)
{
    set->is_given = true;
    set->bits[status / 8] |= (uint8_t)(1U << status % 8);
}

typedef struct {
    ScReaderOptions reader;
    ScStatusSet cached_statuses;
    bool raw_urls;
    const char *ignored_query; /* as sc_key_drop_parameters() takes it, or NULL; borrowed */
    ScWarmUp warm_up;
    double sample;         /* the share of the keys to keep; 0 keeps all */
    bool skip_clients;     /* nobody will ask who made a request: call everyone client 0 */
    bool needs_sizes;      /* a trace with none is an error */
    bool needs_clients;    /* likewise */
    bool needs_times;      /* likewise */
    uint32_t threads;      /* 1 reads on the caller's thread; 0 chooses */
    bool found_no_headers; /* a browser was to be chosen for a HAR, and none was */
    bool quiet;            /* no progress bar, and no warnings at the end */
} ScTraceOptions;

/* Whether both make the same requests of any trace. */
bool sc_trace_options_agree(const ScTraceOptions *a, const ScTraceOptions *b);

/* What a trace's requests point into, and what they add up to. */
typedef struct {
    ScTraceOptions options;
    ScUrls *urls; /* each with its visits after the warm-up, and its last known size */
    ScUrls *clients;
    ScPilots *pilots; /* with a sample */
    uint64_t records; /* all that were added */
    uint64_t warm_up; /* the first so many of them */

    /* After the warm-up: in the sample, and out of it. */
    uint64_t requests;
    uint64_t bytes;
    uint64_t bytes_left_out; /* as far as the records give sizes */
    uint64_t bytes_recalled; /* the part of `bytes` that no record gave */

    bool bytes_overflowed;
    bool has_sizes; /* some request came with one */
    bool has_times;
    bool has_clients;
    bool has_ttls;
    bool partitioned;
    int64_t first_time;
    int64_t earliest;
    int64_t latest;
    int64_t clock; /* the last request's time */
} ScCatalog;

/* Copies @options. */
ScCatalog *sc_catalog_new(const ScTraceOptions *options);
void sc_catalog_free(ScCatalog *catalog);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScCatalog, sc_catalog_free)

/* Makes requests of @count records, such as one from the address bar or a batch from a reader, and
 * returns how many: all, unless there is a sample. The requests take over the records' exchanges.
 */
size_t sc_catalog_add(ScCatalog *catalog, const ScRecord *records, size_t count,
                      ScRequest *requests);

/* The same for records whose @keys have been made (keys.h). It may change their hashes. */
typedef struct ScKeys ScKeys;
size_t sc_catalog_add_keyed(ScCatalog *catalog, const ScRecord *records, const ScKeys *keys,
                            size_t count, ScRequest *requests);

/* The record of @url as it would be keyed, without counting a visit. */
const ScUrl *sc_catalog_key(ScCatalog *catalog, const char *url, size_t length);

/* Distinct URLs: in the whole trace, and among the requests after the warm-up. They are fewer than
 * the keys when partitions hold the same URL, and estimates when there is a sample. */
uint64_t sc_catalog_distinct_urls(const ScCatalog *catalog);
uint64_t sc_catalog_counted_urls(const ScCatalog *catalog);

/* The sample, if any, and the requests and bytes that the figures are about. */
ScSampling sc_catalog_sampling(const ScCatalog *catalog);
