#include "src/terminal/feed.h"

#include "filter/error.h"
#include "src/terminal/signals.h"
#include "src/trace/read-ahead.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FIRST_BATCHES = 4 };

struct ScFeed {
    ScReader *reader;
    ScReadAhead *ahead;
    ScScript *script;
    bool live;
    int wake[2]; /* a pipe, on which the reading thread sends a byte for each batch */

    /* For a browser, in place of the first two. */
    ScWatch *watch;
    ScReaderOptions options;
    GThread *watcher;
    GAsyncQueue *batches; /* of ScBatch */
    int ended;            /* atomic; either thread may set it */
};

static void wake_up(void *data)
{
    const ScFeed *feed = data;

    /* If the pipe is full, the loop is awake anyway. */
    while (write(feed->wake[1], "", 1) < 0 && errno == EINTR)
        continue;
}

/* Moves up to @batches into the script, waiting for them if need be. */
static void deliver(ScFeed *feed, uint32_t batches)
{
    for (; batches > 0 && sc_script_is_open(feed->script); batches--) {
        const ScReadBatch *next = sc_read_ahead_next(feed->ahead);

        if (next == NULL)
            sc_script_set_open(feed->script, false);
        else
            sc_script_append(feed->script, next->batch->records, next->batch->count);
    }
}

/* A trace with times is read whole before its first request is known, which then takes too long. */
static bool is_large(const char *const *paths)
{
    enum { MOST_BYTES = 16 << 20 };
    struct stat status;
    int64_t bytes = 0;

    for (; *paths != NULL; paths++)
        bytes += stat(*paths, &status) == 0 ? status.st_size : 0;
    return bytes > MOST_BYTES;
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

static ScFeed *new_feed(ScScript *script, bool live, GError **error)
{
    g_autoptr(ScFeed) feed = g_new(ScFeed, 1);

    *feed = (ScFeed){.script = script, .live = live, .wake = {-1, -1}};
    if (!sc_open_wake_pipe(feed->wake)) {
        g_set_error(error, SC_ERROR, SC_ERROR_IO, "cannot watch the trace: %s", g_strerror(errno));
        return NULL;
    }
    return g_steal_pointer(&feed);
}

ScFeed *sc_feed_open(const char *const *paths, const ScReaderOptions *options, ScScript *script,
                     GError **error)
{
    g_autoptr(ScFeed) feed = new_feed(script, has_pipe(paths), error);

    if (feed == NULL)
        return NULL;
    feed->reader = sc_reader_open(paths, options, error);
    if (feed->reader == NULL)
        return NULL;
    feed->ahead = sc_read_ahead_new(
        feed->reader, &(ScReadAheadOptions){.threaded = true, .on_read = wake_up, .data = feed});

    sc_script_set_open(script, true);
    deliver(feed, feed->live || is_large(paths) ? 0 : FIRST_BATCHES);
    if (sc_feed_error(feed) != NULL) {
        g_propagate_error(error, g_error_copy(sc_feed_error(feed)));
        return NULL;
    }
    return g_steal_pointer(&feed);
}

static void *watch_browser(void *data)
{
    ScFeed *feed = data;

    while (!g_atomic_int_get(&feed->ended) &&
           sc_watch_read(feed->watch, &feed->options, feed->batches)) {
        if (g_async_queue_length(feed->batches) > 0)
            wake_up(feed);
    }
    g_atomic_int_set(&feed->ended, true);
    wake_up(feed);
    return NULL;
}

ScFeed *sc_feed_watch(ScWatch *watch, const ScReaderOptions *options, ScScript *script,
                      GError **error)
{
    ScFeed *feed = new_feed(script, true, error);

    if (feed == NULL)
        return NULL;
    sc_script_set_open(script, true);
    feed->watch = watch;
    feed->options = *options;
    feed->batches = g_async_queue_new();
    feed->watcher = g_thread_new("browser", watch_browser, feed);
    return feed;
}

static void deliver_watched(ScFeed *feed)
{
    const bool ended = g_atomic_int_get(&feed->ended);

    for (ScBatch *batch; (batch = g_async_queue_try_pop(feed->batches)) != NULL;) {
        sc_script_append(feed->script, batch->records, batch->count);
        sc_batch_free(batch);
    }
    sc_script_set_open(feed->script, !ended);
}

void sc_feed_free(ScFeed *feed)
{
    if (feed->watch != NULL) {
        g_atomic_int_set(&feed->ended, true);
        g_thread_join(feed->watcher);
        deliver_watched(feed);
        g_async_queue_unref(feed->batches);
    }
    g_clear_pointer(&feed->ahead, sc_read_ahead_free);
    g_clear_pointer(&feed->reader, sc_reader_free);
    close(feed->wake[0]);
    close(feed->wake[1]);
    g_free(feed);
}

bool sc_feed_is_live(const ScFeed *feed)
{
    return feed->live;
}

int sc_feed_fd(const ScFeed *feed)
{
    return feed->wake[0];
}

bool sc_feed_pump(ScFeed *feed, ScScreen *screen)
{
    char bytes[64];
    const bool woken = read(feed->wake[0], bytes, sizeof bytes) > 0;

    /* Only the batches that are there now: the thread may refill them as fast as they go. */
    if (woken && feed->watch != NULL)
        deliver_watched(feed);
    else if (woken)
        deliver(feed, sc_read_ahead_ready(feed->ahead));
    if (sc_script_is_open(feed->script))
        return true;
    if (feed->watch != NULL)
        sc_screen_quit(screen);
    else
        sc_screen_end_trace(screen, sc_reader_info(feed->reader), sc_feed_error(feed));
    return false;
}

const GError *sc_feed_error(const ScFeed *feed)
{
    return sc_script_is_open(feed->script) ? NULL : sc_read_ahead_error(feed->ahead);
}
