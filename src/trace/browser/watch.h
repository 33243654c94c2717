/* A real browser as a source of requests: it is started, watched in all its tabs, frames and
 * workers, and gives what a HAR of the same visit would. */
#pragma once

#include "src/trace/reader.h"

#include <stdio.h>

typedef struct ScWatch ScWatch;

/* Fails unless each of the NULL-terminated @urls is one for http or https. */
bool sc_watch_check_urls(const char *const *urls, GError **error);

/* Returns when the browser has an empty tab. @program may be NULL, to look for one. */
ScWatch *sc_watch_start(const char *program, bool headless, GError **error);

/* Ends the browser, which leaves nothing behind. */
void sc_watch_free(ScWatch *watch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScWatch, sc_watch_free)

/* Sends the first tab to @url, and does not wait. */
void sc_watch_open(ScWatch *watch, const char *url);

/* The same, and then waits until the page has loaded and gone quiet, or with a warning for at most
 * @limit microseconds. Fails if the page itself does not come. */
bool sc_watch_visit(ScWatch *watch, const char *url, int64_t limit, GError **error);

/* Watches for a moment, and adds an ScBatch to @batches for any requests that have ended since the
 * last call. Returns false, having added the last of them, once the browser has been closed. */
bool sc_watch_read(ScWatch *watch, const ScReaderOptions *options, GAsyncQueue *batches);

/* Writes all the requests so far as a HAR without cookies, bodies or secrets. */
bool sc_watch_write(ScWatch *watch, FILE *file, GError **error);

/* A path by which readers can open a @file from tmpfile(). Such a file leaves nothing behind,
 * however the program ends. */
char *sc_path_of_temporary(FILE *file);
