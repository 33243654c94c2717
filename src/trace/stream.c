#include "src/trace/stream.h"

#include "cache/http/exchange.h"
#include "filter/error.h"
#include "src/trace/read-ahead.h"
#include "src/util/progress.h"
#include "src/util/text.h"
#include "src/util/units.h"

struct ScStream {
    ScReader *reader;
    ScReadAhead *ahead;
    ScCatalog *catalog;
    ScTraceOptions options;
    ScProgress progress;
    bool is_threaded;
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
    stream->is_threaded = threads > 1;
    stream->ahead = sc_read_ahead_new(
        reader, &(ScReadAheadOptions){.catalog = catalog, .threaded = stream->is_threaded});
    return stream;
}

static void free_exchanges(const ScStream *stream)
{
    const ScReadBatch *lent = stream->lent;

    for (size_t i = 0; stream->options.reader.http && lent != NULL && i < lent->request_count;
         i++) {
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
                        bool has_times, GError **error)
{
    if (options->needs_times && !has_times) {
        g_set_error(error, SC_ERROR, SC_ERROR_INPUT,
                    "%s, but the trace has no times; name a column with --time-column, or %s",
                    options->warm_up.time > 0 ? "--warm-up is a time"
                                              : "a TTL or --inactive was given",
                    options->warm_up.time > 0 ? "give a number of requests" : "leave it out");
        return false;
    }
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
    return check_needs(options, catalog->has_sizes, catalog->has_clients, catalog->has_times,
                       error);
}

/* Fails when the warm-up or the sample has left no request to count. */
static bool check_some_left(const ScCatalog *catalog, GError **error)
{
    if (catalog->requests > 0)
        return true;
    if (catalog->warm_up == catalog->records)
        g_set_error(error, SC_ERROR, SC_ERROR_INPUT,
                    "the warm-up takes all %s of the trace's requests; give a shorter --warm-up",
                    sc_format_count(catalog->records).text);
    else
        g_set_error(error, SC_ERROR, SC_ERROR_INPUT,
                    "none of the trace's URLs is in the sample; give a larger --sample, or none");
    return false;
}

static bool finish(ScStream *stream, GError **error)
{
    sc_progress_finish(&stream->progress);

    const ScReaderInfo *info = sc_reader_info(stream->reader);
    const GError *cause = sc_read_ahead_error(stream->ahead);

    /* A run that starts over, which is no error of ours, will find the same again. */
    const bool says =
        !stream->finished && !stream->options.quiet && (cause == NULL || cause->domain == SC_ERROR);
    for (uint32_t i = 0; says && i < info->warnings->len; i++)
        sc_warn("%s", (const char *)info->warnings->pdata[i]);
    if (says && stream->catalog->has_ttls && !info->has_times)
        sc_warn("the trace has TTLs but no times, so nothing expires; name a column with "
                "--time-column");
    if (says && stream->options.found_no_headers && info->has_headers)
        sc_warn("only some of these files have headers, so no browser's rules apply; give the HAR "
                "files alone");
    if (says && stream->options.cached_statuses.is_given && !info->has_statuses)
        sc_warn("--cache-status has no effect here: the trace has no statuses");
    stream->finished = true;

    if (cause != NULL) {
        g_propagate_error(error, g_error_copy(cause));
        return false;
    }
    return sc_trace_check_needs(&stream->options, stream->catalog, error) &&
           check_some_left(stream->catalog, error);
}

/* The next batch, of which a sample may have left nothing. */
static bool next_batch(ScStream *stream, ScRequest **requests, size_t *count, GError **error)
{
    free_exchanges(stream);

    const ScReadBatch *slot = sc_read_ahead_next(stream->ahead);
    stream->lent = slot;
    *count = 0;
    if (slot == NULL)
        return finish(stream, error);
    if (!check_needs(&stream->options, slot->info.has_sizes, slot->info.has_clients,
                     slot->info.has_times, error))
        return false;

    *requests = slot->requests;
    *count = slot->request_count;
    stream->delivered += slot->batch->count;
    if (!stream->options.quiet)
        sc_progress_update(&stream->progress, slot->info.bytes_read, slot->info.bytes_total,
                           stream->delivered);
    return true;
}

bool sc_stream_next(ScStream *stream, ScRequest **requests, size_t *count, GError **error)
{
    do {
        if (!next_batch(stream, requests, count, error))
            return false;
    } while (*count == 0 && !stream->finished);
    return true;
}

bool sc_stream_is_ahead(const ScStream *stream)
{
    return stream->is_threaded && sc_read_ahead_ready(stream->ahead) > 0;
}

const ScReaderInfo *sc_stream_info(const ScStream *stream)
{
    return sc_reader_info(stream->reader);
}

bool sc_trace_count(const char *const *paths, const ScTraceOptions *options, const char *setting,
                    ScTraceTotals *totals, GError **error)
{
    if (!sc_trace_can_reread(paths)) {
        g_set_error(error, SC_ERROR, SC_ERROR_INVALID,
                    "%s with %% reads the trace twice, which a pipe does not allow; give an "
                    "amount, or save the trace to a file",
                    setting);
        return false;
    }

    ScTraceOptions counting = *options;
    counting.quiet = counting.skip_clients = counting.reader.skip_times = true;
    counting.reader.keeps_order = true;
    counting.needs_clients = counting.needs_times = false;
    counting.warm_up = (ScWarmUp){0};

    g_autoptr(ScCatalog) catalog = sc_catalog_new(&counting);
    g_autoptr(ScStream) stream = sc_stream_open(paths, &counting, catalog, error);
    ScRequest *requests;
    for (size_t count = 1; count > 0;) {
        if (stream == NULL || !sc_stream_next(stream, &requests, &count, error))
            return false;
    }
    *totals = (ScTraceTotals){catalog->records, sc_catalog_distinct_urls(catalog)};
    return true;
}
