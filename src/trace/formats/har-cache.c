/* A HAR shows requests after the browser's cache has handled them, and each recorder shows that
 * differently. The rules need the requests as they were before. */
#include "src/trace/formats/har.h"

/* About what gzip does to scripts, styles and pages. */
#define USUAL_COMPRESSION 3.5

/* Whether the browser stopped reading the body before its end. */
static bool is_cut_short(const ScHarEntry *entry)
{
    return (entry->status == 200 || entry->status == 206) && entry->transfer_size > 0 &&
           entry->transfer_size < entry->content_length &&
           entry->content_size < entry->content_length;
}

/* The bytes of the body as it was sent, so compressed; or SC_NO_SIZE. A HAR has four sizes for it,
 * and each recorder fills them in differently. content.size is the one after decompression. */
static int64_t sent_size(const ScHar *har, const ScHarEntry *entry)
{
    if (is_cut_short(entry))
        return entry->content_size > 0 ? MIN(entry->content_size, entry->transfer_size)
                                       : entry->transfer_size;
    if (har->sizes_include_headers && entry->headers_size > 0 &&
        entry->body_size >= entry->headers_size)
        return entry->body_size - entry->headers_size;
    /* Over HTTP/2, Playwright cannot count the header bytes apart from the body. */
    bool includes_headers = entry->headers_size == 0 && entry->body_size == entry->transfer_size;
    if (entry->content_length >= 0 && includes_headers)
        return entry->content_length;
    if (entry->body_size > 0)
        return entry->body_size;
    if (entry->content_length > 0)
        return entry->content_length;
    if (entry->content_size > 0 && entry->body_size < 0 && entry->transfer_size > 0 &&
        entry->status != 304)
        return MIN(entry->content_size, entry->transfer_size);
    if (entry->content_size > 0)
        return entry->content_size;
    return entry->body_size == 0 || entry->content_length == 0 ? 0 : SC_NO_SIZE;
}

/* How many times smaller the file's compressed responses are than their contents. */
static double find_compression(const ScHar *har)
{
    /* Small files compress badly, so the file's own figure counts only once it rests on enough. */
    enum { ENOUGH = 100000 };
    double sent = 0;
    double contents = 0;
    for (guint i = 0; i < har->entries->len; i++) {
        const ScHarEntry *entry = sc_har_entry(har, i);
        int64_t size = sent_size(har, entry);
        if (entry->is_encoded && entry->status == 200 && size > 0 && size < entry->content_size) {
            sent += (double)size;
            contents += (double)entry->content_size;
        }
    }
    return sent >= ENOUGH ? contents / sent : USUAL_COMPRESSION;
}

/* Sets the size of a body that the browser had before the recording began. */
static void size_unseen(ScHarEntry *entry, double compression)
{
    int64_t *size = &entry->record.size;
    if (entry->content_length > 0) {
        *size = entry->content_length;
    } else if (entry->content_size > 0) {
        /* A 304 has no Content-Encoding, but it does repeat Vary. */
        entry->size_estimated =
            entry->is_encoded || (!entry->has_type && entry->may_be_encoded && entry->is_text);
        *size = entry->size_estimated ? (int64_t)((double)entry->content_size / compression)
                                      : entry->content_size;
    }
}

/* Chromium adds Accept-Encoding on the way to the network, so a request that lacks it never got
 * there. That shows the hits which its recorders do not mark: cached redirects and errors. */
static bool is_unmarked_hit(const ScHarEntry *entry, const ScHarEntry *earlier)
{
    if (entry->record.http == NULL || earlier == NULL || !entry->tells_source)
        return false;
    const char *date = sc_har_response_header(entry, "date");
    return date != NULL && g_strcmp0(date, sc_har_response_header(earlier, "date")) == 0 &&
           sc_har_request_header(entry, "accept-encoding") == NULL &&
           sc_har_request_header(entry, "user-agent") != NULL && entry->status > 300;
}

static bool is_hit(const ScHar *har, const ScHarEntry *entry, const ScHarEntry *earlier)
{
    if (entry->status == 304)
        return false;
    /* Firefox has no marker, but counts no header bytes; for an image it lists no headers. */
    bool silent =
        har->recorder == SC_RECORDER_FIREFOX && (entry->headers_size == 0 || !entry->has_headers);
    return entry->from_cache || entry->transfer_size == 0 || silent ||
           is_unmarked_hit(entry, earlier);
}

static void remove_request_headers(ScExchange *exchange, const char *const *names)
{
    g_autoptr(ScHeaders) old = exchange->request;
    exchange->request = sc_headers_merge(NULL, old, names);
}

static void set_response(ScExchange *exchange, ScHeaders *response)
{
    sc_headers_unref(exchange->response);
    exchange->response = response;
}

/* A hit repeats an old response, so its dates are judged by when that response arrived. */
static void undo_hit(const ScHarEntry *entry, const ScExchange *earlier)
{
    ScExchange *exchange = entry->record.http;
    exchange->seen = SC_SEEN_HIT;
    exchange->request_abridged = true;
    exchange->warm = earlier == NULL;
    if (!entry->has_headers) {
        exchange->status = earlier != NULL ? earlier->status : exchange->status;
        exchange->response_unknown = earlier == NULL || earlier->response_unknown;
        set_response(exchange, earlier != NULL ? sc_headers_ref(earlier->response) : NULL);
    }
    if (earlier != NULL && g_strcmp0(sc_headers_get(exchange->response, "date"),
                                     sc_headers_get(earlier->response, "date")) == 0) {
        exchange->asked = earlier->asked;
        exchange->answered = earlier->answered;
    }
}

/* A 304 vouches for the validators that were offered, even if it does not repeat them. */
static ScHeaders *with_offered_validators(const ScHeaders *response, const ScExchange *exchange)
{
    ScValidators offered = sc_request_validators(exchange->request);
    g_autoptr(GString) lines = g_string_new(NULL);
    if (offered.etag.length > 0)
        g_string_append_printf(lines, "ETag:%.*s\n", (int)offered.etag.length, offered.etag.bytes);
    if (offered.modified.length > 0)
        g_string_append_printf(lines, "Last-Modified:%.*s", (int)offered.modified.length,
                               offered.modified.bytes);
    g_autoptr(ScHeaders) implied = sc_headers_parse(lines->str, lines->len, NULL);
    return sc_headers_merge(response, implied, NULL);
}

static void undo_revalidation(ScExchange *exchange, const ScExchange *earlier)
{
    exchange->seen = SC_SEEN_REVALIDATED;
    exchange->warm = earlier == NULL;
    exchange->status = earlier != NULL && earlier->status != 206 ? earlier->status : 200;
    if (earlier != NULL && !earlier->response_unknown) {
        /* The earlier response's cookies and orders were carried out once, and are not stored. */
        static const char *const once[] = {"set-cookie", "clear-site-data", NULL};
        g_autoptr(ScHeaders) stored = sc_headers_merge(NULL, earlier->response, once);
        set_response(exchange, sc_response_update(stored, exchange->response));
    }
    set_response(exchange, with_offered_validators(exchange->response, exchange));
}

/* Whether a 200 brought too few bytes to be the body, as when Playwright writes a 304 as a 200.
 * Over HTTP/2 it counts the header bytes as the body, so that is some tens of bytes and not 0. */
static bool is_bodiless_success(const ScHarEntry *entry, const ScHarEntry *earlier)
{
    if (entry->status != 200 ||
        (entry->record.http != NULL && !sc_exchange_is(entry->record.http, "GET")))
        return false;
    bool counts_headers = entry->headers_size == 0 && entry->body_size == entry->transfer_size;
    bool unfinished = entry->body_size < 0 && entry->transfer_size < 0;
    if (entry->body_size != 0 && !counts_headers && !unfinished)
        return false;
    if (entry->content_length > 0)
        return !unfinished && entry->body_size < entry->content_length;
    /* A 304 describes no body, so it seldom has a Content-Type. */
    if (entry->tells_source && !entry->has_type && (earlier == NULL || earlier->has_type))
        return true;
    if (!counts_headers)
        return !unfinished && entry->content_size > 0;
    return entry->body_size < entry->content_size &&
           (earlier != NULL ? entry->body_size < earlier->record.size / 2 : !entry->is_encoded);
}

/* Whether the request's validators, if it has any, were added by the cache and not by a script. */
static bool has_caches_validators(const ScHarEntry *entry, const ScHarEntry *earlier)
{
    if (entry->purpose == SC_FOR_DOCUMENT || entry->purpose == SC_FOR_PART)
        return true;
    /* The cache adds them on the way to the network. A list of headers that lacks even User-Agent
     * was made before that, so any validators in it are a script's. */
    if (entry->status != 304 && !is_bodiless_success(entry, earlier) &&
        sc_har_request_header(entry, "user-agent") == NULL)
        return false;
    /* Otherwise they are the cache's if they are the ones that it has stored. */
    ScValidators offered = sc_request_validators(entry->record.http->request);
    return earlier == NULL || earlier->record.http->response_unknown ||
           earlier->slot != entry->slot || sc_har_response_header(earlier, "vary") != NULL ||
           sc_validators_match(offered, sc_response_validators(earlier->record.http->response)) ||
           !sc_validators_any(offered);
}

/* Returns whether the body came from the browser's cache. */
static bool undo_exchange(const ScHar *har, ScHarEntry *entry, const ScHarEntry *earlier)
{
    static const char *const conditions[] = {"if-none-match", "if-modified-since", "if-range",
                                             NULL};
    ScExchange *exchange = entry->record.http;
    const ScExchange *before = earlier != NULL ? earlier->record.http : NULL;
    if (is_hit(har, entry, earlier)) {
        undo_hit(entry, before);
        return true;
    }
    if (!has_caches_validators(entry, earlier))
        return false;
    ScValidators offered = sc_request_validators(exchange->request);
    ScValidators current = sc_response_validators(exchange->response);
    entry->was_conditional = sc_validators_any(offered);
    bool unchanged = sc_validators_match(offered, current);
    bool changed = !unchanged && sc_validators_any(current);
    bool revalidated = entry->status == 304 ||
                       (entry->was_conditional && !changed && is_bodiless_success(entry, earlier));
    if (revalidated)
        undo_revalidation(exchange, before);
    else
        exchange->ignores_validators = unchanged;
    remove_request_headers(exchange, conditions);
    return revalidated;
}

/* @earlier is the last GET with the same key, or NULL. */
static void undo_entry(const ScHar *har, ScHarEntry *entry, const ScHarEntry *earlier,
                       double compression)
{
    ScRecord *record = &entry->record;
    ScExchange *exchange = record->http;
    bool is_get = exchange == NULL || sc_exchange_is(exchange, "GET");
    bool is_head = !is_get && sc_exchange_is(exchange, "HEAD");
    bool cached;
    if (exchange != NULL)
        cached = (is_get || is_head) && exchange->intercepted == NULL &&
                 undo_exchange(har, entry, earlier);
    else /* The request's headers were not read, so the response alone must tell. */
        cached = entry->status == 304 || is_hit(har, entry, NULL) ||
                 (earlier != NULL && !entry->has_type && is_bodiless_success(entry, earlier));

    record->size = sent_size(har, entry);
    if (earlier != NULL && earlier->record.size != SC_NO_SIZE && is_get && entry->status != 206 &&
        (cached || record->size == SC_NO_SIZE) && !is_cut_short(earlier))
        record->size = earlier->record.size;
    else if (exchange == NULL && entry->status == 304)
        record->size = SC_NO_SIZE;
    else if (cached)
        size_unseen(entry, compression);
    entry->has_type |= cached && earlier != NULL && earlier->has_type;
    if (exchange == NULL)
        return;
    if (is_head || ((!is_get || exchange->status == 304) && record->size < 0))
        record->size = 0;
    exchange->size = (uint64_t)MAX(record->size, 0);
    exchange->size_unknown = record->size < 0;
    exchange->cut_short = is_get && !cached && is_cut_short(entry);
}

/* Whether a later hit or 304 can be about this entry's response. */
static bool shows_response(const ScHarEntry *entry)
{
    const ScExchange *exchange = entry->record.http;
    return exchange == NULL || (sc_exchange_is(exchange, "GET") && exchange->intercepted == NULL &&
                                exchange->status != 304);
}

/* "Disable cache" puts both headers on every request but a few that the browser makes itself. */
static bool was_disabled(const ScHar *har)
{
    uint64_t marked = 0;
    for (guint i = 0; i < har->entries->len; i++) {
        const ScHarEntry *entry = sc_har_entry(har, i);
        marked += sc_list_has(sc_har_request_header(entry, "cache-control"), "no-cache") &&
                  sc_list_has(sc_har_request_header(entry, "pragma"), "no-cache");
    }
    return marked > 0 && marked * 10 >= (uint64_t)har->entries->len * 9;
}

static void undo_disabling(const ScHar *har)
{
    static const char *const added[] = {"cache-control", "pragma", NULL};
    for (guint i = 0; i < har->entries->len; i++) {
        ScExchange *exchange = sc_har_entry(har, i)->record.http;
        remove_request_headers(exchange, added);
        exchange->seen = SC_SEEN_NOTHING;
    }
    sc_file_warn(har->file,
                 "recorded with the cache disabled; predicting what it would do if enabled");
}

/* A full response shows a miss only in a file that would have shown a hit. */
static void note_misses(const ScHar *har)
{
    bool shows_cache = false;
    guint warm = 0;
    for (guint i = 0; i < har->entries->len; i++) {
        const ScHarEntry *entry = sc_har_entry(har, i);
        shows_cache |= entry->tells_source || entry->record.http->seen != SC_SEEN_NOTHING;
        warm += entry->record.http->warm;
    }
    for (guint i = 0; shows_cache && i < har->entries->len; i++) {
        ScExchange *exchange = sc_har_entry(har, i)->record.http;
        if (exchange->seen == SC_SEEN_NOTHING && exchange->intercepted == NULL &&
            exchange->status != 304)
            exchange->seen = SC_SEEN_MISS;
    }
    if (warm > 0)
        sc_file_warn(har->file,
                     "recorded with a warm cache; ours starts empty, so %u %s that the browser "
                     "already had %s",
                     warm, warm == 1 ? "response" : "responses",
                     warm == 1 ? "counts as a miss" : "count as misses");
}

void sc_har_undo_cache(const ScHar *har)
{
    /* The last response for each key, and for each cache entry where partitions make several. */
    g_autoptr(GHashTable) latest = g_hash_table_new(NULL, NULL);
    double compression = find_compression(har);
    guint estimated = 0;
    for (guint i = 0; i < har->entries->len; i++) {
        ScHarEntry *entry = sc_har_entry(har, i);
        const ScHarEntry *earlier = g_hash_table_lookup(latest, entry->slot);
        undo_entry(har, entry, earlier != NULL ? earlier : g_hash_table_lookup(latest, entry->key),
                   compression);
        estimated += entry->size_estimated;
        if (shows_response(entry))
            g_hash_table_insert(latest, (void *)entry->key, entry);
        if (shows_response(entry) && entry->slot != NULL)
            g_hash_table_insert(latest, (void *)entry->slot, entry);
    }
    if (estimated > 0)
        sc_file_warn(har->file,
                     "%u cached %s only an uncompressed size; taking the bytes sent to be %.1f "
                     "times fewer; record with an empty cache for exact figures",
                     estimated, estimated == 1 ? "response has" : "responses have", compression);
    if (!har->file->options->http)
        return;
    if (was_disabled(har))
        undo_disabling(har);
    else
        note_misses(har);
}
