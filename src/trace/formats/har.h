/* An HTTP Archive, shared by the files that read it. har.c runs their steps in the order below. */
#pragma once

#include "cache/http/exchange.h"
#include "src/trace/file.h"

/* For ScExchange.intercepted. */
#define SC_HAR_BY_WORKER "a service worker"

#define SC_HAR_PAGE "log.pages[]"
#define SC_HAR_ENTRY "log.entries[]"
#define SC_HAR_REQUEST SC_HAR_ENTRY ".request"
#define SC_HAR_RESPONSE SC_HAR_ENTRY ".response"

/* The paths of all the values that are read, and then NULL. A HAR that is made to be passed on
 * keeps these, so write/har.c must mask any that can be private. */
extern const char *const sc_har_paths[];

/* What a request is for, by the recorder's word or by Sec-Fetch-Dest. */
typedef enum {
    SC_FOR_UNKNOWN,
    SC_FOR_DOCUMENT, /* a page or a frame */
    SC_FOR_PART,     /* a script, an image or the like, for which the load event waits */
    SC_FOR_SCRIPT,   /* fetch() and XMLHttpRequest */
    SC_FOR_BROWSER,  /* a request of the browser's own, such as for an icon */
} ScHarPurpose;

typedef struct ScHarEntry ScHarEntry;

/* Sizes are negative where the file gives none. Strings belong to the ScHar, and equal ones are
 * the same pointer. */
struct ScHarEntry {
    ScRecord record;
    const char *key; /* the same for all URLs that may stand for one response */
    uint16_t status;
    int64_t body_size;
    int64_t headers_size;
    int64_t content_size;
    int64_t transfer_size;
    int64_t content_length;
    bool from_cache;     /* the recorder says so in as many words */
    bool tells_source;   /* it would have said so */
    bool has_headers;    /* the response lists some */
    bool has_type;       /* one of them is Content-Type */
    bool is_encoded;     /* one of them is Content-Encoding */
    bool may_be_encoded; /* one of them is Vary: Accept-Encoding */
    bool is_text;
    bool size_estimated;

    /* Only with ScReaderOptions.http, and NULL where missing. */
    ScHarPurpose purpose;
    bool is_icon;
    int64_t started; /* the record's time, or 0 if it has none */
    int64_t ended;
    const char *page;
    const char *frame;
    const char *site;         /* the top-level one */
    const char *slot;         /* the same for all requests that share a cache entry */
    const ScHarEntry *opener; /* the first request of the page load that this one is part of */
    const ScHarEntry *stay;   /* the first opener since its tab came to this site, or was started */
    const ScHarEntry *referring_page; /* the page that its Referer names, if of its own origin */
    bool is_foreign_frame;            /* it loads a frame from another site */
    bool loads_page;                  /* true of the opener, and of the redirects that follow it */
    bool was_conditional;             /* the browser's cache added validators to it */
};

typedef struct {
    const char *title;
    int64_t loaded; /* the time of its load event, or SC_NO_TIME */
} ScHarPage;

typedef enum { SC_RECORDER_OTHER, SC_RECORDER_FIREFOX, SC_RECORDER_WEBKIT } ScHarRecorder;

typedef struct {
    ScTraceFile *file;
    GArray *entries;   /* of ScHarEntry */
    GHashTable *pages; /* of ScHarPage, by id */
    GStringChunk *text;
    ScHarRecorder recorder;
    bool sizes_include_headers; /* in body_size */
} ScHar;

static inline ScHarEntry *sc_har_entry(const ScHar *har, guint index)
{
    return &g_array_index(har->entries, ScHarEntry, index);
}

static inline const char *sc_har_request_header(const ScHarEntry *entry, const char *name)
{
    return sc_headers_get(entry->record.http->request, name);
}

static inline const char *sc_har_response_header(const ScHarEntry *entry, const char *name)
{
    return sc_headers_get(entry->record.http->response, name);
}

static inline bool sc_har_is_redirect(const ScHarEntry *entry)
{
    return entry->status > 300 && entry->status <= 308 && entry->status != 304;
}

/* The file's one copy of a text. */
const char *sc_har_intern(const ScHar *har, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The same for the key of @url, as sc_key_normalize() makes it. */
const char *sc_har_key(const ScHar *har, ScSpan url);

/* Adds to @lines a "Name:value" for each of the @values of a header, which browsers join with line
 * breaks. */
void sc_har_add_header(GString *lines, const char *name, ScSpan values);

/* The scheme, host and port of @key. */
ScSpan sc_har_origin(const char *key);

/* har-parse.c: fills in the entries, in the file's order, and the pages. */
bool sc_har_parse(ScHar *har, GError **error);

/* har-site.c: finds the page and frame that each request belongs to, and so its partition. */
void sc_har_find_sites(const ScHar *har);

/* har-search.c: gives one key to URLs that No-Vary-Search makes the same. Sets each slot. */
void sc_har_join_queries(const ScHar *har);

/* har-cache.c: sets each record's size. Makes each exchange what it would have been with no cache
 * in the way, and notes in it what the cache did. */
void sc_har_undo_cache(const ScHar *har);

/* har-navigation.c: marks the requests of a reload, of Back and Forward, and of a refresh. */
void sc_har_find_navigations(const ScHar *har);

/* har-memory.c: marks the requests that the browser can answer from memory. */
void sc_har_find_reuse(const ScHar *har);

/* har-wipes.c: marks the entries that the response for another URL will remove. */
void sc_har_find_wipes(const ScHar *har);

/* har-cookies.c: works out the cookies that a returning visitor would send. */
void sc_har_follow_cookies(const ScHar *har);
