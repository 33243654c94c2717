/* An entry of an HTTP Archive, shared by the files that read it: har.c parses, har_cache.c takes
 * the recording browser's cache out of the picture, and har_site.c finds the top-level site. */
#pragma once

#include "cache/http/exchange.h"
#include "src/trace/format.h"

typedef enum { SC_LOADS_UNKNOWN, SC_LOADS_DOCUMENT, SC_LOADS_OTHER } ScHarLoad;

/* Sizes are negative where the file gives none. Strings belong to the ScHar. */
typedef struct {
    ScRecord record;
    uint16_t status;
    int64_t body_size;
    int64_t headers_size;
    int64_t content_size;
    int64_t transfer_size;
    int64_t content_length;
    bool from_cache;   /* the recorder says so in as many words */
    bool tells_source; /* it would have said so */
    bool has_headers;  /* the response lists some */

    /* Only with ScReaderOptions.http, and NULL where missing. */
    ScHarLoad load;
    const char *page;
    const char *frame;
} ScHarEntry;

typedef struct {
    GArray *entries;    /* of ScHarEntry, in order of time */
    GHashTable *titles; /* by page */
    GStringChunk *text;
    bool by_firefox;
} ScHar;

/* Sets each record's size. Makes each exchange what it would have been with no cache in the way,
 * and notes in it what the cache did. */
void sc_har_undo_cache(ScHar *har, ScTraceFile *file);

/* Marks the exchanges that load a page or a frame and, if @partition, sets each record's. */
void sc_har_find_sites(ScHar *har, bool partition);
