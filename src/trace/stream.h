/* Records in, requests out: keys, ids and sizes, worked out ahead on a second thread. */
#pragma once

#include "src/trace/reader.h"

/* What a trace's requests point into, and what they add up to. */
typedef struct {
    ScUrls *urls; /* each with its visits and its last known size */
    ScUrls *clients;
    bool raw_urls;
    bool skip_clients; /* nobody will ask who made a request: call everyone client 0 */
    uint64_t requests;
    uint64_t bytes;
    bool bytes_overflowed;
    bool has_sizes; /* some request came with one */
    bool has_times;
    bool has_clients;
    bool partitioned;
    int64_t earliest;
    int64_t latest;
    int64_t clock; /* the last request's time */
} ScCatalog;

ScCatalog *sc_catalog_new(bool raw_urls);
void sc_catalog_free(ScCatalog *catalog);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScCatalog, sc_catalog_free)

/* Makes requests of @count records, such as one from the address bar or a batch from a reader.
 * The requests take over the records' exchanges. */
void sc_catalog_add(ScCatalog *catalog, const ScRecord *records, size_t count, ScRequest *requests);

/* The record of @url as it would be keyed, without counting a visit. */
const ScUrl *sc_catalog_key(ScCatalog *catalog, const char *url, size_t length);

/* Distinct URLs: fewer than the keys when partitions hold the same URL. */
uint32_t sc_catalog_distinct_urls(const ScCatalog *catalog);

typedef struct {
    ScReaderOptions reader;
    bool raw_urls;
    bool needs_sizes;   /* a trace with none is an error */
    bool needs_clients; /* likewise */
    uint32_t threads;   /* 1 reads on the caller's thread; 0 chooses */
    bool quiet;         /* no progress bar, and no warnings at the end */
} ScTraceOptions;

typedef struct ScStream ScStream;

/* @catalog must outlive the stream, and is not to be read until the stream has ended. */
ScStream *sc_stream_open(const char *const *paths, const ScTraceOptions *options,
                         ScCatalog *catalog, GError **error);
void sc_stream_free(ScStream *stream);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScStream, sc_stream_free)

/* The next requests, which last until the next call; @count is 0 at the end. Their exchanges are
 * freed then too, except those that the caller has set to NULL. */
bool sc_stream_next(ScStream *stream, ScRequest **requests, size_t *count, GError **error);

/* Only after the end. */
const ScReaderInfo *sc_stream_info(const ScStream *stream);

/* Fails, naming the setting, when @catalog lacks what @options needs; or when its bytes are past
 * 64 bits. A stream does this at its end. */
bool sc_trace_check_needs(const ScTraceOptions *options, const ScCatalog *catalog, GError **error);
