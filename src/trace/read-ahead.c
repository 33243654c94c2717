#include "src/trace/read-ahead.h"

#include "cache/http/exchange.h"
#include "src/trace/keys.h"

/* Batches go round a ring, in order, through three stages: read, resolved (by the catalog) and
 * consumed. The reading thread reads and the caller consumes. Making the keys and resolving fall to
 * whichever of the two would otherwise wait, so the work splits evenly whether the cache is slow or
 * fast. With no thread, one batch is used again and again. */
enum { RING = 4 };

struct ScReadAhead {
    ScReader *reader;
    ScReadAheadOptions options;
    GThread *thread;
    ScReadBatch ring[RING];
    ScKeys keys[RING];
    bool is_keyed[RING];
    uint32_t in_use;      /* of the ring */
    ScTraceOptions trace; /* the catalog's, away from the memory that the other thread writes */
    bool lent;            /* the caller has batch number `consumed` */

    GMutex lock; /* for all below */
    GCond changed;
    uint64_t read;
    uint64_t resolved;
    uint64_t consumed;
    bool resolving;
    bool ended;
    GError *error;
};

static void make_keys(ScReadAhead *ahead, ScReadBatch *slot)
{
    ScKeys *keys = &ahead->keys[slot - ahead->ring];

    if (slot->requests == NULL) {
        slot->requests = g_new(ScRequest, SC_BATCH_ROOM);
        keys->keys = g_new(ScSpan, SC_BATCH_ROOM);
        keys->hashes = g_new(ScHash, ahead->trace.sample > 0 ? SC_BATCH_ROOM : 0);
    }
    sc_keys_make(keys, &ahead->trace, slot->batch->records, slot->batch->count);
}

/* The next two are called with the lock held, and release it while they work. */

static bool try_read(ScReadAhead *ahead)
{
    if (ahead->ended || ahead->read - ahead->consumed == ahead->in_use)
        return false;

    ScReadBatch *slot = &ahead->ring[ahead->read % ahead->in_use];
    const bool has_time = ahead->read - ahead->consumed > ahead->in_use / 2;
    GError *error = NULL;

    ahead->is_keyed[slot - ahead->ring] = has_time;
    g_mutex_unlock(&ahead->lock);
    if (slot->batch == NULL)
        slot->batch = sc_batch_new();
    const bool more = sc_reader_read(ahead->reader, slot->batch, &error) && slot->batch->count > 0;
    slot->info = *sc_reader_info(ahead->reader);
    if (more && has_time && ahead->options.catalog != NULL)
        make_keys(ahead, slot);
    g_mutex_lock(&ahead->lock);

    ahead->error = error;
    ahead->ended |= !more;
    ahead->read += more;
    if (ahead->options.catalog == NULL)
        ahead->resolved = ahead->read;
    g_cond_signal(&ahead->changed);
    if (ahead->options.on_read != NULL)
        ahead->options.on_read(ahead->options.data);
    return true;
}

static bool try_resolve(ScReadAhead *ahead)
{
    if (ahead->resolving || ahead->resolved == ahead->read)
        return false;

    ScReadBatch *slot = &ahead->ring[ahead->resolved % ahead->in_use];

    ahead->resolving = true;
    g_mutex_unlock(&ahead->lock);
    if (!ahead->is_keyed[slot - ahead->ring])
        make_keys(ahead, slot);
    ahead->options.catalog->has_ttls |= slot->info.has_ttls;
    slot->request_count =
        sc_catalog_add_keyed(ahead->options.catalog, slot->batch->records,
                             &ahead->keys[slot - ahead->ring], slot->batch->count, slot->requests);
    g_mutex_lock(&ahead->lock);

    ahead->resolving = false;
    ahead->resolved++;
    g_cond_signal(&ahead->changed);
    return true;
}

static void *run_thread(void *data)
{
    ScReadAhead *ahead = data;

    g_mutex_lock(&ahead->lock);
    while (!ahead->ended) {
        if (!try_read(ahead) && !try_resolve(ahead))
            g_cond_wait(&ahead->changed, &ahead->lock);
    }
    g_mutex_unlock(&ahead->lock);
    return NULL;
}

ScReadAhead *sc_read_ahead_new(ScReader *reader, const ScReadAheadOptions *options)
{
    ScReadAhead *ahead = g_new0(ScReadAhead, 1);

    ahead->reader = reader;
    ahead->options = *options;
    ahead->in_use = options->threaded ? RING : 1;
    if (options->catalog != NULL)
        ahead->trace = options->catalog->options;
    g_mutex_init(&ahead->lock);
    g_cond_init(&ahead->changed);
    if (options->threaded)
        ahead->thread = g_thread_try_new("reader", run_thread, ahead, NULL);
    return ahead;
}

static void stop(ScReadAhead *ahead)
{
    if (ahead->thread == NULL)
        return;
    g_mutex_lock(&ahead->lock);
    ahead->ended = true;
    g_cond_signal(&ahead->changed);
    g_mutex_unlock(&ahead->lock);
    sc_reader_cancel(ahead->reader);
    g_thread_join(g_steal_pointer(&ahead->thread));
}

void sc_read_ahead_free(ScReadAhead *ahead)
{
    stop(ahead);
    for (uint64_t unused = ahead->consumed + ahead->lent; unused < ahead->read; unused++) {
        const ScReadBatch *slot = &ahead->ring[unused % ahead->in_use];
        const bool resolved = unused < ahead->resolved && ahead->options.catalog != NULL;

        for (size_t i = 0; i < (resolved ? slot->request_count : slot->batch->count); i++) {
            const ScExchange *http =
                resolved ? slot->requests[i].http : slot->batch->records[i].http;

            if (http != NULL)
                sc_exchange_free((ScExchange *)http);
        }
    }
    for (size_t i = 0; i < RING; i++) {
        g_clear_pointer(&ahead->ring[i].batch, sc_batch_free);
        g_free(ahead->ring[i].requests);
        sc_keys_clear(&ahead->keys[i]);
        g_free(ahead->keys[i].keys);
        g_free(ahead->keys[i].hashes);
    }
    g_clear_error(&ahead->error);
    g_cond_clear(&ahead->changed);
    g_mutex_clear(&ahead->lock);
    g_free(ahead);
}

static ScReadBatch *take(ScReadAhead *ahead)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&ahead->lock);

    ahead->consumed += ahead->lent;
    g_cond_signal(&ahead->changed);
    while (ahead->consumed == ahead->resolved) {
        if (ahead->ended && ahead->resolved == ahead->read)
            return NULL;
        if (!try_resolve(ahead) && !(ahead->thread == NULL && try_read(ahead)))
            g_cond_wait(&ahead->changed, &ahead->lock);
    }
    return &ahead->ring[ahead->consumed % ahead->in_use];
}

ScReadBatch *sc_read_ahead_next(ScReadAhead *ahead)
{
    ScReadBatch *next = take(ahead);

    ahead->lent = next != NULL;
    if (next == NULL)
        stop(ahead);
    return next;
}

uint32_t sc_read_ahead_ready(ScReadAhead *ahead)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&ahead->lock);

    return (uint32_t)(ahead->read - ahead->consumed - ahead->lent) +
           (ahead->ended || ahead->thread == NULL);
}

const GError *sc_read_ahead_error(const ScReadAhead *ahead)
{
    return ahead->error;
}
