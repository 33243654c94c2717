/* Files in, requests out: a reader and a catalog, working ahead on a second thread. */
#pragma once

#include "src/trace/catalog.h"
#include "src/trace/io/source.h"

typedef struct ScStream ScStream;

/* @catalog must outlive the stream, and is not to be read until the stream has ended. */
ScStream *sc_stream_open(const char *const *paths, const ScTraceOptions *options,
                         ScCatalog *catalog, GError **error);
void sc_stream_free(ScStream *stream);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScStream, sc_stream_free)

/* The next requests, which last until the next call; @count is 0 at the end. Their exchanges are
 * freed then too, except those that the caller has set to NULL. */
bool sc_stream_next(ScStream *stream, ScRequest **requests, size_t *count, GError **error);

/* Whether the next requests have been read already, so that taking them will not wait. */
bool sc_stream_is_ahead(const ScStream *stream);

/* Only after the end. */
const ScReaderInfo *sc_stream_info(const ScStream *stream);

/* Fails, naming the setting, when @catalog lacks what @options needs; or when its bytes are past
 * 64 bits. A stream does this at its end. */
bool sc_trace_check_needs(const ScTraceOptions *options, const ScCatalog *catalog, GError **error);

typedef struct {
    uint64_t requests; /* those of any warm-up too */
    uint64_t distinct_urls;
} ScTraceTotals;

/* Reads @paths once just to count. On a pipe it fails, saying that @setting needs two readings. */
bool sc_trace_count(const char *const *paths, const ScTraceOptions *options, const char *setting,
                    ScTraceTotals *totals, GError **error);
