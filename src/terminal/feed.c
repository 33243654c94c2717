#include "src/terminal/feed.h"

#include "filter/error.h"
#include "src/terminal/signals.h"
#include "src/trace/read-ahead.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FIRST_BATCHES = 4 };

struct ScFeed {
    ScReader *reader;
    ScReadAhead *ahead;
    ScScript *script;
    bool live;
    int wake[2]; /* a pipe, on which the reading thread sends a byte for each batch */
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

ScFeed *sc_feed_open(const char *const *paths, const ScReaderOptions *options, ScScript *script,
                     GError **error)
{
    g_autoptr(ScFeed) feed = g_new(ScFeed, 1);

    *feed = (ScFeed){.script = script, .live = has_pipe(paths), .wake = {-1, -1}};
    if (!sc_open_wake_pipe(feed->wake)) {
        g_set_error(error, SC_ERROR, SC_ERROR_IO, "cannot watch the trace: %s", g_strerror(errno));
        return NULL;
    }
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

void sc_feed_free(ScFeed *feed)
{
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

bool sc_feed_pump(ScFeed *feed)
{
    char bytes[64];

    /* Only the batches that are there now: the thread may refill them as fast as they go. */
    if (read(feed->wake[0], bytes, sizeof bytes) > 0)
        deliver(feed, sc_read_ahead_ready(feed->ahead));
    return sc_script_is_open(feed->script);
}

const GError *sc_feed_error(const ScFeed *feed)
{
    return sc_script_is_open(feed->script) ? NULL : sc_read_ahead_error(feed->ahead);
}

const ScReaderInfo *sc_feed_info(const ScFeed *feed)
{
    return sc_reader_info(feed->reader);
}
