#include "src/terminal/feed.h"

#include "cache/http/exchange.h"
#include "filter/error.h"

#include <errno.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BATCHES = 4 };

typedef struct {
    ScBatch *batch;
    bool last;
} Parcel;

struct ScFeed {
    ScReader *reader;
    ScScript *script;
    bool live;
    Parcel parcels[BATCHES];
    GAsyncQueue *empty; /* the feed itself, on this queue, asks the thread to end */
    GAsyncQueue *full;
    int fd;
    GThread *thread;
    GError *error; /* the thread's, until it has sent the last parcel */
};

static void *read_trace(void *data)
{
    ScFeed *feed = data;

    for (bool last = false; !last;) {
        void *next = g_async_queue_pop(feed->empty);
        Parcel *parcel = next;

        if (next == feed)
            break;
        last =
            !sc_reader_read(feed->reader, parcel->batch, &feed->error) || parcel->batch->count == 0;
        parcel->last = last;
        g_async_queue_push(feed->full, parcel);
        eventfd_write(feed->fd, 1);
    }
    return NULL;
}

static void deliver(ScFeed *feed, Parcel *parcel)
{
    if (parcel->last)
        sc_script_set_open(feed->script, false);
    else
        sc_script_append(feed->script, parcel->batch->records, parcel->batch->count);
    g_async_queue_push(feed->empty, parcel);
}

static bool has_pipe(const char *const *paths)
{
    for (; *paths != NULL; paths++) {
        struct stat status;
        const int result =
            strcmp(*paths, "-") == 0 ? fstat(STDIN_FILENO, &status) : stat(*paths, &status);

        if (result == 0 && !S_ISREG(status.st_mode))
            return true;
    }
    return false;
}

ScFeed *sc_feed_open(const char *const *paths, const ScReaderOptions *options, ScScript *script,
                     GError **error)
{
    g_autoptr(ScFeed) feed = g_new(ScFeed, 1);

    *feed = (ScFeed){.script = script,
                     .live = has_pipe(paths),
                     .empty = g_async_queue_new(),
                     .full = g_async_queue_new(),
                     .fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)};
    for (size_t i = 0; i < BATCHES; i++) {
        feed->parcels[i].batch = sc_batch_new();
        g_async_queue_push(feed->empty, &feed->parcels[i]);
    }
    if (feed->fd < 0) {
        g_set_error(error, SC_ERROR, SC_ERROR_IO, "cannot watch the trace: %s", g_strerror(errno));
        return NULL;
    }
    feed->reader = sc_reader_open(paths, options, error);
    if (feed->reader != NULL)
        feed->thread = g_thread_try_new("feed", read_trace, feed, error);
    if (feed->thread == NULL)
        return NULL;

    sc_script_set_open(script, true);
    for (int i = 0; i < BATCHES && !feed->live && sc_script_is_open(script); i++)
        deliver(feed, g_async_queue_pop(feed->full));
    if (sc_feed_error(feed) != NULL) {
        g_propagate_error(error, g_steal_pointer(&feed->error));
        return NULL;
    }
    return g_steal_pointer(&feed);
}

static void discard(const Parcel *parcel)
{
    for (uint32_t i = 0; !parcel->last && i < parcel->batch->count; i++)
        g_clear_pointer(&parcel->batch->records[i].http, sc_exchange_free);
}

void sc_feed_free(ScFeed *feed)
{
    if (feed->thread != NULL) {
        g_async_queue_push_front(feed->empty, feed);
        sc_reader_cancel(feed->reader);
        g_thread_join(feed->thread);
    }
    while (g_async_queue_length(feed->full) > 0)
        discard(g_async_queue_pop(feed->full));
    for (size_t i = 0; i < BATCHES; i++)
        sc_batch_free(feed->parcels[i].batch);
    g_clear_pointer(&feed->reader, sc_reader_free);
    g_async_queue_unref(feed->empty);
    g_async_queue_unref(feed->full);
    close(feed->fd);
    g_clear_error(&feed->error);
    g_free(feed);
}

bool sc_feed_is_live(const ScFeed *feed)
{
    return feed->live;
}

int sc_feed_fd(const ScFeed *feed)
{
    return feed->fd;
}

bool sc_feed_pump(ScFeed *feed)
{
    eventfd_t count = 0;

    if (eventfd_read(feed->fd, &count) != 0)
        return false;

    /* Only those that are there now: the thread may refill them as fast as they are emptied. */
    for (int ready = g_async_queue_length(feed->full); ready > 0; ready--)
        deliver(feed, g_async_queue_pop(feed->full));
    return true;
}

const GError *sc_feed_error(const ScFeed *feed)
{
    return sc_script_is_open(feed->script) ? NULL : feed->error;
}

const ScReaderInfo *sc_feed_info(const ScFeed *feed)
{
    return sc_reader_info(feed->reader);
}
