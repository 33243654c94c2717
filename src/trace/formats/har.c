/* HTTP Archives (HAR 1.2), with the fields that browsers add to them. */
#include "src/trace/formats/har.h"

#include "cache/key.h"
#include "src/trace/text/json-tokens.h"

const char *sc_har_intern(const ScHar *har, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return g_string_chunk_insert_const(har->text, text);
}

const char *sc_har_key(const ScHar *har, ScSpan url)
{
    g_autofree char *key = g_malloc(url.length + 2);
    key[sc_key_normalize(url.bytes, url.length, key)] = '\0';
    return g_string_chunk_insert_const(har->text, key);
}

ScSpan sc_har_origin(const char *key)
{
    ScUrlParts parts;
    return (ScSpan){key, sc_key_split(key, strlen(key), &parts) ? parts.path : 0};
}

void sc_har_add_header(GString *lines, const char *name, ScSpan values)
{
    /* Repeating a very long name would be slow, and no header that matters has one. */
    if (strlen(name) > 128)
        return;
    do {
        g_string_append_c(g_string_append(lines, name), ':');
        if (values.length > 0)
            sc_string_add(lines, sc_span_take_line(&values, SC_LINES_OF_TEXT));
        g_string_append_c(lines, '\n');
    } while (values.length > 0);
}

/* WebKit dates a redirect by a clock that starts in 1970. It lists the redirect just before the
 * request that it led to, whose time will do. */
static void date_redirects(const ScHar *har)
{
    const int64_t year = 365 * G_TIME_SPAN_DAY;
    int64_t next = SC_NO_TIME;
    for (guint i = har->entries->len; i-- > 0;) {
        ScHarEntry *entry = sc_har_entry(har, i);
        ScRecord *record = &entry->record;
        if (sc_har_is_redirect(entry) && record->time < year && next >= year) {
            record->time = entry->started = entry->ended = next;
            if (record->http != NULL)
                record->http->asked = record->http->answered = next;
        }
        next = record->time;
    }
}

static int compare_times(const void *a, const void *b)
{
    int64_t first = ((const ScHarEntry *)a)->record.time;
    int64_t second = ((const ScHarEntry *)b)->record.time;
    return (first > second) - (first < second);
}

/* Firefox counts the headers into bodySize. Its old versions did not, which shows wherever
 * bodySize equals Content-Length. */
static bool sizes_include_headers(const ScHar *har)
{
    for (guint i = 0; i < har->entries->len; i++) {
        const ScHarEntry *entry = sc_har_entry(har, i);
        if (entry->headers_size > 0 && entry->body_size > 0 && entry->status == 200 &&
            entry->body_size == entry->content_length)
            return false;
    }
    return har->recorder == SC_RECORDER_FIREFOX;
}

static void warn_of_service_worker(const ScHar *har)
{
    bool installed = false;
    guint answered = 0;
    for (guint i = 0; i < har->entries->len; i++) {
        const ScHarEntry *entry = sc_har_entry(har, i);
        installed |= sc_har_request_header(entry, "service-worker") != NULL ||
                     sc_list_has(sc_har_request_header(entry, "sec-fetch-dest"), "serviceworker");
        answered += g_strcmp0(entry->record.http->intercepted, SC_HAR_BY_WORKER) == 0;
    }
    if (answered > 0)
        sc_file_warn(har->file,
                     "a service worker answered %u %s; its own cache cannot be predicted from "
                     "headers, so each counts as a miss that reaches no network",
                     answered, answered == 1 ? "request" : "requests");
    else if (installed)
        sc_file_warn(har->file, "the site installs a service worker, which may answer later "
                                "visits from a cache of its own; that cannot be predicted");
}

static void clear_entry(void *entry)
{
    sc_exchange_free(((ScHarEntry *)entry)->record.http);
}

static void har_clear(ScHar *har)
{
    g_array_unref(har->entries);
    g_hash_table_unref(har->pages);
    g_string_chunk_free(har->text);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ScHar, har_clear)

static bool read_all(ScTraceFile *file, GError **error)
{
    const bool http = file->options->http;
    g_auto(ScHar) har = {
        .file = file,
        .entries = g_array_new(false, false, sizeof(ScHarEntry)),
        .pages = g_hash_table_new_full(NULL, NULL, NULL, g_free),
        .text = g_string_chunk_new(1 << 16),
    };
    g_array_set_clear_func(har.entries, clear_entry);
    sc_file_declare(file, SC_HAS_SIZES | SC_HAS_TIMES | SC_HAS_HEADERS | SC_HAS_STATUSES, NULL);
    if (!sc_har_parse(&har, error))
        return false;

    date_redirects(&har);
    g_array_sort(har.entries, compare_times);
    har.sizes_include_headers = sizes_include_headers(&har);
    if (http) {
        sc_har_find_sites(&har);
        sc_har_join_queries(&har);
    }
    sc_har_undo_cache(&har);
    if (http) {
        sc_har_find_navigations(&har);
        sc_har_find_reuse(&har);
        sc_har_find_wipes(&har);
        sc_har_follow_cookies(&har);
        warn_of_service_worker(&har);
    }
    for (guint i = 0; i < har.entries->len; i++) {
        ScHarEntry *entry = sc_har_entry(&har, i);
        ScRecord *record = &entry->record;

        /* A browser's rules read the status from the exchange. */
        if ((!http || file->options->keep_plain) && entry->status >= 100 &&
            entry->status < SC_STATUS_LIMIT)
            record->status = (uint16_t)entry->status;
        sc_collection_add(file->collection, record);
        record->http = NULL;
    }
    return true;
}

static bool on_head_token(void *data, const ScToken *token, GError **error G_GNUC_UNUSED)
{
    static const char *const paths[] = {"log.entries", "log.pages", "log.creator", "log.version",
                                        NULL};
    ScMatch *match = data;

    if (g_strv_contains(paths, token->path))
        *match = SC_MATCH_YES;
    else if (token->depth == 0 && token->kind != SC_TOKEN_OBJECT)
        *match = SC_MATCH_NO;
    return *match == SC_MATCH_NEED_MORE;
}

static ScMatch recognize(const ScHead *head)
{
    ScMatch match = SC_MATCH_NEED_MORE;

    return sc_tokens_read_head(head->bytes, on_head_token, &match) ? match : SC_MATCH_NO;
}

const ScFormat sc_format_har = {
    .name = "har",
    .summary = "an HTTP Archive from a browser's network panel",
    .recognize_head = recognize,
    .read_all = read_all,
};
