#include "src/trace/stream.h"

#include "cache/http/exchange.h"
#include "filter/error.h"
#include "src/trace/read-ahead.h"
#include "src/util/progress.h"
#include "src/util/text.h"

struct ScStream {
    ScReader *reader;
    ScReadAhead *ahead;
    ScCatalog *catalog;
    ScTraceOptions options;
    ScProgress progress;
    uint64_t delivered;
    const ScReadBatch *lent; /* to the caller; or NULL */
    bool finished;           /* the caller has been told of the end */
};

ScStream *sc_stream_open(const char *const *paths, const ScTraceOptions *options,
                         ScCatalog *catalog, GError **error)
{
    ScReader *reader = sc_reader_open(paths, &options->reader, error);
    if (reader == NULL)
        return NULL;

    ScStream *stream = g_new0(ScStream, 1);
    stream->reader = reader;
    stream->catalog = catalog;
    stream->options = *options;

    const uint32_t threads = options->threads != 0 ? options->threads : g_get_num_processors();
    stream->ahead = sc_read_ahead_new(
        reader, &(ScReadAheadOptions){.catalog = catalog, .threaded = threads > 1});
    return stream;
}

static void free_exchanges(const ScStream *stream)
{
    const ScReadBatch *lent = stream->lent;

    for (size_t i = 0; stream->options.reader.http && lent != NULL && i < lent->batch->count; i++) {
        if (lent->requests[i].http != NULL)
            sc_exchange_free((ScExchange *)lent->requests[i].http);
    }
}

void sc_stream_free(ScStream *stream)
{
    free_exchanges(stream);
    sc_read_ahead_free(stream->ahead);
    sc_progress_finish(&stream->progress);
    sc_reader_free(stream->reader);
    g_free(stream);
}

static bool check_needs(const ScTraceOptions *options, bool has_sizes, bool has_clients,
                        GError **error)
{
    if (options->needs_sizes && !has_sizes) {
        g_set_error(error, SC_ERROR, SC_ERROR_INPUT,
                    "the capacity is in bytes, but the trace has no sizes; give --capacity in "
                    "entries (a bare number), or name a column with --size-column");
        return false;
    }
    if (options->needs_clients && !has_clients) {
        g_set_error(error, SC_ERROR, SC_ERROR_INPUT,
                    "the trace names no clients; leave out --per-client, or name a column with "
                    "--client-column");
        return false;
    }
    return true;
}

bool sc_trace_check_needs(const ScTraceOptions *options, const ScCatalog *catalog, GError **error)
{
    if (catalog->bytes_overflowed) {
        g_set_error(error, SC_ERROR, SC_ERROR_LIMIT,
                    "the trace's sizes add up to more than the limit of 64 bits");
        return false;
    }
    return check_needs(options, catalog->has_sizes, catalog->has_clients, error);
}

static bool finish(ScStream *stream, GError **error)
{
    sc_progress_finish(&stream->progress);

    const GPtrArray *warnings = sc_reader_info(stream->reader)->warnings;
    const bool say = !stream->finished && !stream->options.quiet && warnings != NULL;
    for (uint32_t i = 0; say && i < warnings->len; i++)
        sc_warn("%s", (const char *)warnings->pdata[i]);
    stream->finished = true;

    if (sc_read_ahead_error(stream->ahead) != NULL) {
        g_propagate_error(error, g_error_copy(sc_read_ahead_error(stream->ahead)));
        return false;
    }
    return sc_trace_check_needs(&stream->options, stream->catalog, error);
}

bool sc_stream_next(ScStream *stream, ScRequest **requests, size_t *count, GError **error)
{
    free_exchanges(stream);

    const ScReadBatch *slot = sc_read_ahead_next(stream->ahead);
    stream->lent = slot;
    *count = 0;
    if (slot == NULL)
        return finish(stream, error);
    if (!check_needs(&stream->options, slot->info.has_sizes, slot->info.has_clients, error))
        return false;

    if (stream->options.reader.http && !slot->info.has_headers) {
        g_set_error(error, SC_ERROR, SC_ERROR_INPUT,
                    "a browser's rules need response headers, and a %s trace has none; give a HAR",
                    slot->info.format);
        return false;
    }

    *requests = slot->requests;
    *count = slot->batch->count;
    stream->delivered += slot->batch->count;
    if (!stream->options.quiet)
        sc_progress_update(&stream->progress, slot->info.bytes_read, slot->info.bytes_total,
                           stream->delivered);
    return true;
}

const ScReaderInfo *sc_stream_info(const ScStream *stream)
{
    return sc_reader_info(stream->reader);
}
