#include "src/trace/stream.h"

#include "cache/http/exchange.h"
#include "filter/error.h"
#include "src/util/progress.h"
#include "src/util/text.h"

/* Batches go round a ring, in order, through three stages: read, resolved (by the catalog) and
 * consumed. The reading thread reads and the caller consumes. Resolving falls to whichever of the
 * two would otherwise wait, so the work splits evenly whether the cache is slow or fast. */
enum { RING = 8 };

typedef struct {
    ScBatch *batch;
    ScRequest *requests;
    size_t room;
    size_t count; /* of requests */
    ScReaderInfo info;
} Slot;

struct ScStream {
    ScReader *reader;
    ScCatalog *catalog;
    ScTraceOptions options;
    ScProgress progress;
    uint64_t delivered;
    GThread *thread;
    Slot ring[RING];
    bool lent;     /* the caller has batch number `consumed` */
    bool finished; /* the caller has been told of the end */

    GMutex lock; /* for all below */
    GCond changed;
    uint64_t read;
    uint64_t resolved;
    uint64_t consumed;
    bool resolving;
    bool ended;
    GError *error;
};

/* The next three are called with the lock held, and release it while they work. */

static bool try_read(ScStream *stream)
{
    if (stream->ended || stream->read - stream->consumed == RING)
        return false;

    Slot *slot = &stream->ring[stream->read % RING];
    GError *error = NULL;

    g_mutex_unlock(&stream->lock);
    if (slot->batch == NULL)
        slot->batch = sc_batch_new();
    const bool more = sc_reader_read(stream->reader, slot->batch, &error) && slot->batch->count > 0;
    slot->info = *sc_reader_info(stream->reader);
    g_mutex_lock(&stream->lock);

    stream->error = error;
    stream->ended |= !more;
    stream->read += more;
    g_cond_signal(&stream->changed);
    return true;
}

static bool try_resolve(ScStream *stream)
{
    if (stream->resolving || stream->resolved == stream->read)
        return false;

    Slot *slot = &stream->ring[stream->resolved % RING];

    stream->resolving = true;
    g_mutex_unlock(&stream->lock);
    slot->count = slot->batch->count;
    if (slot->count > slot->room) {
        slot->room = slot->count;
        slot->requests = g_renew(ScRequest, slot->requests, slot->room);
    }
    sc_catalog_add(stream->catalog, slot->batch->records, slot->count, slot->requests);
    g_mutex_lock(&stream->lock);

    stream->resolving = false;
    stream->resolved++;
    g_cond_signal(&stream->changed);
    return true;
}

static void *read_ahead(void *data)
{
    ScStream *stream = data;

    g_mutex_lock(&stream->lock);
    while (!stream->ended) {
        if (!try_read(stream) && !try_resolve(stream))
            g_cond_wait(&stream->changed, &stream->lock);
    }
    g_mutex_unlock(&stream->lock);
    return NULL;
}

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
    g_mutex_init(&stream->lock);
    g_cond_init(&stream->changed);

    /* If no thread can be had, the caller's does all three stages. */
    if ((options->threads != 0 ? options->threads : g_get_num_processors()) > 1)
        stream->thread = g_thread_try_new("reader", read_ahead, stream, NULL);
    return stream;
}

static void free_exchanges(const ScStream *stream, Slot *slot)
{
    for (size_t i = 0; stream->options.reader.http && i < slot->count; i++) {
        if (slot->requests[i].http != NULL)
            sc_exchange_free((ScExchange *)slot->requests[i].http);
    }
    slot->count = 0;
}

static void stop_reading(ScStream *stream)
{
    if (stream->thread != NULL) {
        g_mutex_lock(&stream->lock);
        stream->ended = true;
        g_cond_signal(&stream->changed);
        g_mutex_unlock(&stream->lock);
        sc_reader_cancel(stream->reader);
        g_thread_join(g_steal_pointer(&stream->thread));
    }
    sc_progress_finish(&stream->progress);
}

void sc_stream_free(ScStream *stream)
{
    stop_reading(stream);

    /* So that every exchange is in a request, to be freed below. */
    g_mutex_lock(&stream->lock);
    while (stream->options.reader.http && try_resolve(stream))
        continue;
    g_mutex_unlock(&stream->lock);

    for (size_t i = 0; i < RING; i++) {
        free_exchanges(stream, &stream->ring[i]);
        g_clear_pointer(&stream->ring[i].batch, sc_batch_free);
        g_free(stream->ring[i].requests);
    }
    sc_reader_free(stream->reader);
    g_clear_error(&stream->error);
    g_cond_clear(&stream->changed);
    g_mutex_clear(&stream->lock);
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
    stop_reading(stream);

    const GPtrArray *warnings = sc_reader_info(stream->reader)->warnings;
    const bool say = !stream->finished && !stream->options.quiet && warnings != NULL;
    for (uint32_t i = 0; say && i < warnings->len; i++)
        sc_warn("%s", (const char *)warnings->pdata[i]);
    stream->finished = true;

    if (stream->error != NULL) {
        g_propagate_error(error, g_error_copy(stream->error));
        return false;
    }
    return sc_trace_check_needs(&stream->options, stream->catalog, error);
}

/* The next resolved batch, or NULL at the end. */
static Slot *take(ScStream *stream)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&stream->lock);

    stream->consumed += stream->lent;
    g_cond_signal(&stream->changed);
    while (stream->consumed == stream->resolved) {
        if (stream->ended && stream->resolved == stream->read)
            return NULL;
        if (!try_resolve(stream) && !(stream->thread == NULL && try_read(stream)))
            g_cond_wait(&stream->changed, &stream->lock);
    }
    return &stream->ring[stream->consumed % RING];
}

bool sc_stream_next(ScStream *stream, ScRequest **requests, size_t *count, GError **error)
{
    if (stream->lent)
        free_exchanges(stream, &stream->ring[stream->consumed % RING]);

    const Slot *slot = take(stream);
    stream->lent = slot != NULL;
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
    *count = slot->count;
    stream->delivered += slot->count;
    if (!stream->options.quiet)
        sc_progress_update(&stream->progress, slot->info.bytes_read, slot->info.bytes_total,
                           stream->delivered);
    return true;
}

const ScReaderInfo *sc_stream_info(const ScStream *stream)
{
    return sc_reader_info(stream->reader);
}
