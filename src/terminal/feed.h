/* A trace being read on a thread of its own, so that neither a large file nor a quiet pipe holds
 * up the keys. */
#pragma once

#include "src/screen/screen.h"
#include "src/trace/browser/watch.h"

typedef struct ScFeed ScFeed;

/* Opens @script, and starts to read @paths into it. Unless the trace is live, it waits for the
 * first requests, so that a file that is no trace is refused before the screen is up. A short one
 * is then whole, and the script closed. */
ScFeed *sc_feed_open(const char *const *paths, const ScReaderOptions *options, ScScript *script,
                     GError **error);

/* The same for the requests of a browser. @watch is the feed's alone until that is freed. */
ScFeed *sc_feed_watch(ScWatch *watch, const ScReaderOptions *options, ScScript *script,
                      GError **error);

void sc_feed_free(ScFeed *feed);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScFeed, sc_feed_free)

/* Whether the trace comes, at least in part, from a pipe. */
bool sc_feed_is_live(const ScFeed *feed);

/* Readable when sc_feed_pump() has something to do. */
int sc_feed_fd(const ScFeed *feed);

/* Moves what has been read into the script. At the end it closes the script, tells @screen, and
 * returns false. A browser's end is also the screen's. */
bool sc_feed_pump(ScFeed *feed, ScScreen *screen);

/* Once the script of a trace is closed: what stopped the reading, or NULL. */
const GError *sc_feed_error(const ScFeed *feed);
