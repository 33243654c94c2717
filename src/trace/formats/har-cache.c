/* A HAR shows requests after the browser's cache has had its way with them, and each recorder
 * shows that differently. The rules need them as they were before. */
#include "cache/key.h"
#include "src/trace/formats/har.h"

static bool is_hit(const ScHar *har, const ScHarEntry *entry)
{
    if (entry->status == 304)
        return false;
    /* Firefox has no marker, but counts no header bytes; for an image it lists no headers. */
    bool silent = har->by_firefox && (entry->headers_size == 0 || !entry->has_headers);
    return entry->from_cache || entry->transfer_size == 0 || silent;
}

/* The body as it is sent and stored, so compressed. content.size is after decompression. */
static int64_t size_of(const ScHarEntry *entry)
{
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

static const char *request_header(const ScHarEntry *entry, const char *name)
{
    return sc_headers_get(entry->record.http->request, name);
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

/* A hit repeats an old response, whose dates go by the clock of that time. */
static void undo_hit(const ScHarEntry *entry, const ScExchange *earlier)
{
    ScExchange *exchange = entry->record.http;
    exchange->seen = SC_SEEN_HIT;
    exchange->request_abridged = true;
    exchange->warm = earlier == NULL;
    if (!entry->has_headers) {
        exchange->response_unknown = earlier == NULL || earlier->response_unknown;
        set_response(exchange, earlier != NULL ? sc_headers_ref(earlier->response) : NULL);
    }
    if (earlier != NULL && g_strcmp0(sc_headers_get(exchange->response, "date"),
                                     sc_headers_get(earlier->response, "date")) == 0) {
        exchange->asked = earlier->asked;
        exchange->answered = earlier->answered;
    }
}

/* All that a first-seen 304 tells of the response behind it: the validators that were offered. */
static ScHeaders *infer_response(const ScExchange *exchange)
{
    ScValidators offered = sc_request_validators(exchange->request);
    g_autoptr(GString) lines = g_string_new(NULL);
    if (offered.etag.length > 0)
        g_string_append_printf(lines, "ETag:%.*s\n", (int)offered.etag.length, offered.etag.bytes);
    if (offered.modified.length > 0)
        g_string_append_printf(lines, "Last-Modified:%.*s", (int)offered.modified.length,
                               offered.modified.bytes);
    g_autoptr(ScHeaders) implied = sc_headers_parse(lines->str, lines->len, NULL);
    return sc_headers_merge(implied, exchange->response, NULL);
}

static void undo_revalidation(ScExchange *exchange, const ScExchange *earlier)
{
    exchange->seen = SC_SEEN_REVALIDATED;
    exchange->warm = earlier == NULL;
    exchange->status = earlier != NULL && earlier->status != 206 ? earlier->status : 200;
    if (earlier != NULL && !earlier->response_unknown)
        set_response(exchange, sc_response_update(earlier->response, exchange->response));
    else
        set_response(exchange, infer_response(exchange));
}

/* Playwright shows some 304s so: no bytes came, for a body that has some. */
static bool is_empty_success(const ScHarEntry *entry)
{
    return entry->status == 200 && entry->body_size == 0 && size_of(entry) > 0 &&
           sc_exchange_is(entry->record.http, "GET");
}

/* A cache offers the validators that it has stored, and no others. It adds them on the way to the
 * wire, so a list that lacks even User-Agent is from before then. */
static bool is_caches_condition(const ScHarEntry *entry, const ScExchange *earlier)
{
    ScValidators offered = sc_request_validators(entry->record.http->request);
    if (entry->status != 304 && !is_empty_success(entry) &&
        request_header(entry, "user-agent") == NULL)
        return false;
    return earlier == NULL || earlier->response_unknown ||
           sc_headers_get(earlier->response, "vary") != NULL ||
           sc_validators_match(offered, sc_response_validators(earlier->response)) ||
           !sc_validators_any(offered);
}

/* Returns whether the body came from the browser's cache. */
static bool undo_exchange(const ScHar *har, const ScHarEntry *entry, const ScExchange *earlier)
{
    static const char *const conditions[] = {"if-none-match", "if-modified-since", "if-range",
                                             NULL};
    ScExchange *exchange = entry->record.http;
    if (is_hit(har, entry)) {
        undo_hit(entry, earlier);
        return true;
    }
    if (!is_caches_condition(entry, earlier))
        return false;
    bool unchanged = sc_validators_match(sc_request_validators(exchange->request),
                                         sc_response_validators(exchange->response));
    bool revalidated = entry->status == 304 || (unchanged && is_empty_success(entry));
    if (revalidated)
        undo_revalidation(exchange, earlier);
    else
        exchange->ignores_validators = unchanged;
    remove_request_headers(exchange, conditions);
    return revalidated;
}

/* @latest has the last GET of each key. */
static void undo_entry(const ScHar *har, ScHarEntry *entry, GHashTable *latest)
{
    ScRecord *record = &entry->record;
    ScExchange *exchange = record->http;
    g_autofree char *key = g_malloc(record->url_length + 2);
    key[sc_key_normalize(record->url, record->url_length, key)] = '\0';
    const ScRecord *earlier = g_hash_table_lookup(latest, key);

    bool is_get = exchange == NULL || sc_exchange_is(exchange, "GET");
    bool is_head = !is_get && sc_exchange_is(exchange, "HEAD");
    bool cached = entry->status == 304 || is_hit(har, entry);
    if (exchange != NULL)
        cached = (is_get || is_head) && exchange->intercepted == NULL &&
                 undo_exchange(har, entry, earlier != NULL ? earlier->http : NULL);

    record->size = size_of(entry);
    if (earlier != NULL && earlier->size != SC_NO_SIZE && is_get && entry->status != 206 &&
        (cached || record->size == SC_NO_SIZE))
        record->size = earlier->size;
    else if (exchange == NULL && entry->status == 304)
        record->size = SC_NO_SIZE;
    if (is_head || (exchange != NULL && (!is_get || exchange->status == 304) && record->size < 0))
        record->size = 0;
    if (exchange != NULL)
        exchange->size = (uint64_t)MAX(record->size, 0);
    if (is_get && (exchange == NULL || (exchange->intercepted == NULL && exchange->status != 304)))
        g_hash_table_insert(latest, g_steal_pointer(&key), record);
}

/* "Disable cache" puts both headers on every request but a few that the browser makes itself. */
static bool was_disabled(const ScHar *har)
{
    uint64_t marked = 0;
    for (guint i = 0; i < har->entries->len; i++) {
        const ScHarEntry *entry = &g_array_index(har->entries, ScHarEntry, i);
        marked += sc_list_has(request_header(entry, "cache-control"), "no-cache") &&
                  sc_list_has(request_header(entry, "pragma"), "no-cache");
    }
    return marked > 0 && marked * 10 >= (uint64_t)har->entries->len * 9;
}

static void undo_disabling(const ScHar *har, ScTraceFile *file)
{
    static const char *const added[] = {"cache-control", "pragma", NULL};
    for (guint i = 0; i < har->entries->len; i++) {
        ScExchange *exchange = g_array_index(har->entries, ScHarEntry, i).record.http;
        remove_request_headers(exchange, added);
        exchange->seen = SC_SEEN_NOTHING;
    }
    sc_file_warn(file, "recorded with the cache disabled; predicting what it would do if enabled");
}

/* A full response shows a miss only in a file that would have shown a hit. */
static void note_misses(const ScHar *har, ScTraceFile *file)
{
    bool shows_cache = false;
    guint warm = 0;
    for (guint i = 0; i < har->entries->len; i++) {
        const ScHarEntry *entry = &g_array_index(har->entries, ScHarEntry, i);
        shows_cache |= entry->tells_source || entry->record.http->seen != SC_SEEN_NOTHING;
        warm += entry->record.http->warm;
    }
    for (guint i = 0; shows_cache && i < har->entries->len; i++) {
        ScExchange *exchange = g_array_index(har->entries, ScHarEntry, i).record.http;
        if (exchange->seen == SC_SEEN_NOTHING && exchange->intercepted == NULL &&
            exchange->status != 304)
            exchange->seen = SC_SEEN_MISS;
    }
    if (warm > 0)
        sc_file_warn(file,
                     "recorded with a warm cache; ours starts empty, so %u %s that the browser "
                     "already had %s",
                     warm, warm == 1 ? "response" : "responses",
                     warm == 1 ? "counts as a miss" : "count as misses");
}

void sc_har_undo_cache(ScHar *har, ScTraceFile *file)
{
    g_autoptr(GHashTable) latest = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < har->entries->len; i++)
        undo_entry(har, &g_array_index(har->entries, ScHarEntry, i), latest);
    if (!sc_file_options(file)->http)
        return;
    if (was_disabled(har))
        undo_disabling(har, file);
    else
        note_misses(har, file);
}
