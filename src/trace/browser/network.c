/* The page's process tells of each request as the page sees it, where a 304 is a 200. The network
 * process adds "extra info" with what was really sent and received. The two come in any order. */
#include "src/trace/browser/network.h"

#include "cache/http/headers.h"
#include "src/trace/format.h"
#include "src/util/json.h"

/* How long the list waits for late extra info, for the end of a body, and for a response. */
#define WAIT_FOR_EXTRA (100 * G_TIME_SPAN_MILLISECOND)
#define WAIT_FOR_BODY G_TIME_SPAN_SECOND
#define WAIT_FOR_RESPONSE (2 * G_TIME_SPAN_SECOND)

#define LARGEST_NUMBER 1e11 /* of bytes, or of seconds since 1970 */

typedef struct Chain Chain;

/* Texts belong to the log. Times are the browser's, in seconds. */
typedef struct {
    const Chain *chain;
    const char *url, *method, *type, *tab, *frame, *request_headers;
    const char *protocol, *mime_type, *response_headers;
    uint16_t status; /* 0 until there is a response */
    bool from_cache, from_worker, finished, failed;
    bool has_extra;
    guint extra; /* its place among the chain's extra info */
    double wall_time, started, answered, ended;
    uint64_t header_bytes, sent_bytes, content_bytes; /* sent_bytes include the headers */
    int64_t news_at; /* our time of its start, its response or its end, whichever was last */
} Request;

typedef struct {
    const char *headers;
    uint16_t status;
} Extra;

/* A request and its redirects have one ID. */
struct Chain {
    Request *last; /* or NULL */
    guint with_extra;
    GArray *sent, *received; /* of Extra */
};

struct ScNetworkLog {
    GStringChunk *text;
    GHashTable *chains; /* by ID */
    GPtrArray *listed;  /* of Request */
    GQueue waiting;     /* the others, in the order in which they began */
    int64_t busy_at;
};

static void free_chain(void *data)
{
    Chain *chain = data;
    g_array_unref(chain->sent);
    g_array_unref(chain->received);
    g_free(chain);
}

ScNetworkLog *sc_network_log_new(void)
{
    ScNetworkLog *log = g_new0(ScNetworkLog, 1);
    log->text = g_string_chunk_new(1 << 16);
    log->chains = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_chain);
    log->listed = g_ptr_array_new_with_free_func(g_free);
    return log;
}

void sc_network_log_free(ScNetworkLog *log)
{
    g_queue_clear_full(&log->waiting, g_free);
    g_ptr_array_unref(log->listed);
    g_hash_table_unref(log->chains);
    g_string_chunk_free(log->text);
    g_free(log);
}

/* One event being taken in. */
typedef struct {
    ScNetworkLog *log;
    const ScMessage *message;
    Chain *chain;
    const char *tab;
    int64_t now;
} Event;

static const char *text_of(const Event *event, const char *prefix, const char *name)
{
    return g_string_chunk_insert_const(event->log->text,
                                       sc_message_in(event->message, prefix, name));
}

static double number_of(const Event *event, const char *prefix, const char *name)
{
    const double number = g_ascii_strtod(sc_message_in(event->message, prefix, name), NULL);
    return number >= 0 && number <= LARGEST_NUMBER ? number : 0;
}

static uint16_t status_of(const Event *event, const char *prefix, const char *name)
{
    const double status = number_of(event, prefix, name);
    return status < 1000 ? (uint16_t)status : 0;
}

static bool flag_of(const Event *event, const char *prefix, const char *name)
{
    return strcmp(sc_message_in(event->message, prefix, name), "true") == 0;
}

static void take_response(const Event *event, const char *prefix, const char *extra_flag)
{
    Request *request = event->chain->last;
    request->status = status_of(event, prefix, "status");
    request->protocol = text_of(event, prefix, "protocol");
    request->mime_type = text_of(event, prefix, "mimeType");
    request->response_headers = text_of(event, prefix, "headers");
    request->from_worker = flag_of(event, prefix, "fromServiceWorker");
    request->from_cache |=
        flag_of(event, prefix, "fromDiskCache") || flag_of(event, prefix, "fromPrefetchCache");
    request->sent_bytes = request->header_bytes =
        (uint64_t)number_of(event, prefix, "encodedDataLength");
    request->ended = request->answered = number_of(event, "params.", "timestamp");
    request->news_at = event->now;
    request->has_extra = flag_of(event, "params.", extra_flag);
    if (request->has_extra)
        request->extra = event->chain->with_extra++;
}

static void on_request(const Event *event)
{
    Chain *chain = event->chain;
    if (chain->last != NULL && status_of(event, "params.redirectResponse.", "status") != 0) {
        take_response(event, "params.redirectResponse.", "redirectHasExtraInfo");
        chain->last->finished = true;
    } else if (chain->last != NULL && chain->last->status == 0 && !chain->last->failed) {
        return; /* both a page and its worker tell of the worker's script */
    }
    chain->last = NULL;
    if (!sc_is_http_url(sc_span(sc_message_text(event->message, "params.request.url"))))
        return;
    chain->last = g_new(Request, 1);
    *chain->last = (Request){
        .chain = chain,
        .url = text_of(event, "params.request.", "url"),
        .method = text_of(event, "params.request.", "method"),
        .request_headers = text_of(event, "params.request.", "headers"),
        .type = text_of(event, "params.", "type"),
        .frame = text_of(event, "params.", "frameId"),
        .tab = g_string_chunk_insert_const(event->log->text, event->tab),
        .protocol = "",
        .mime_type = "",
        .response_headers = "",
        .wall_time = number_of(event, "params.", "wallTime"),
        .started = number_of(event, "params.", "timestamp"),
        .news_at = event->now,
    };
    g_queue_push_tail(&event->log->waiting, chain->last);
}

static void on_extra_request(const Event *event)
{
    g_array_append_vals(event->chain->sent, &(Extra){text_of(event, "params.", "headers"), 0}, 1);
}

static void on_extra_response(const Event *event)
{
    const Extra extra = {text_of(event, "params.", "headers"),
                         status_of(event, "params.", "statusCode")};
    g_array_append_val(event->chain->received, extra);
}

static void on_memory_hit(const Event *event)
{
    event->chain->last->from_cache = true;
}

static void on_response(const Event *event)
{
    take_response(event, "params.response.", "hasExtraInfo");
}

static void on_data(const Event *event)
{
    event->chain->last->content_bytes += (uint64_t)number_of(event, "params.", "dataLength");
    event->chain->last->sent_bytes += (uint64_t)number_of(event, "params.", "encodedDataLength");
}

static void on_end(const Event *event)
{
    Request *request = event->chain->last;
    request->finished = sc_message_is(event->message, "method", "Network.loadingFinished");
    request->failed = !request->finished;
    request->ended = number_of(event, "params.", "timestamp");
    request->news_at = event->now;
    if (request->finished)
        request->sent_bytes = (uint64_t)number_of(event, "params.", "encodedDataLength");
}

static const struct {
    const char *method;
    void (*take)(const Event *event);
    bool needs_request;
} handlers[] = {
    {"Network.requestWillBeSent", on_request, false},
    {"Network.requestWillBeSentExtraInfo", on_extra_request, false},
    {"Network.responseReceivedExtraInfo", on_extra_response, false},
    {"Network.requestServedFromCache", on_memory_hit, true},
    {"Network.responseReceived", on_response, true},
    {"Network.dataReceived", on_data, true},
    {"Network.loadingFinished", on_end, true},
    {"Network.loadingFailed", on_end, true},
};

static Chain *chain_of(ScNetworkLog *log, const char *id)
{
    Chain *chain = g_hash_table_lookup(log->chains, id);
    if (chain == NULL) {
        chain = g_new0(Chain, 1);
        chain->sent = g_array_new(false, false, sizeof(Extra));
        chain->received = g_array_new(false, false, sizeof(Extra));
        g_hash_table_insert(log->chains, g_strdup(id), chain);
    }
    return chain;
}

void sc_network_log_take(ScNetworkLog *log, const ScMessage *message, const char *tab, int64_t now)
{
    for (size_t i = 0; i < G_N_ELEMENTS(handlers); i++) {
        if (!sc_message_is(message, "method", handlers[i].method))
            continue;
        Chain *chain = chain_of(log, sc_message_text(message, "params.requestId"));
        if (chain->last != NULL || !handlers[i].needs_request)
            handlers[i].take(&(Event){log, message, chain, tab, now});
        /* A stream of events never ends, and is no sign that the page is still loading. */
        if (chain->last != NULL && strcmp(chain->last->type, "EventSource") != 0)
            log->busy_at = now;
    }
}

int64_t sc_network_log_busy_at(const ScNetworkLog *log, int64_t now)
{
    for (const GList *link = log->waiting.head; link != NULL; link = link->next) {
        const Request *request = link->data;
        if (request->status == 0 && !request->failed && !request->finished)
            return now;
    }
    return log->busy_at;
}

/* A reader sorts by time, so one that is listed late is also dated late. */
static void list(ScNetworkLog *log, GList *link)
{
    Request *request = link->data;
    if (log->listed->len > 0)
        request->wall_time =
            MAX(request->wall_time,
                ((const Request *)log->listed->pdata[log->listed->len - 1])->wall_time);
    g_ptr_array_add(log->listed, request);
    g_queue_delete_link(&log->waiting, link);
}

uint32_t sc_network_log_settle(ScNetworkLog *log, bool all, int64_t now)
{
    const guint before = log->listed->len;
    for (GList *link = log->waiting.head, *next; link != NULL; link = next) {
        const Request *request = link->data;
        const bool has_ended = request->finished || request->failed;
        const int64_t age = now - request->news_at;
        next = link->next;
        if (all || (has_ended && age > WAIT_FOR_EXTRA) ||
            (request->status != 0 && age > WAIT_FOR_BODY))
            list(log, link);
        else if (age <= WAIT_FOR_RESPONSE)
            break;
    }
    return log->listed->len - before;
}

static const Extra *extra_of(const Request *request, const GArray *extras)
{
    return request->has_extra && request->extra < extras->len
               ? &g_array_index(extras, Extra, request->extra)
               : NULL;
}

static void write_headers(ScJson *json, const char *text)
{
    sc_json_begin_array(json, "headers");
    for (ScSpan lines = sc_span(text); lines.length > 0;) {
        const ScSpan line = sc_span_take_line(&lines, SC_LINES_OF_TEXT);
        g_autofree char *copy = g_strndup(line.bytes, line.length);
        g_auto(GStrv) parts = g_strsplit(copy, ":", 2);
        /* HTTP/2's own fields, such as ":path", have an empty name here. */
        if (g_strv_length(parts) != 2 || *parts[0] == '\0')
            continue;
        sc_json_begin_object(json, NULL);
        sc_json_string(json, "name", parts[0]);
        sc_json_string(json, "value", parts[1]);
        sc_json_end_object(json);
    }
    sc_json_end_array(json);
}

/* The sizes are given as DevTools exports them: -1 leaves the body's to Content-Length. */
static void write_response(ScJson *json, const Request *request)
{
    const Extra *extra = extra_of(request, request->chain->received);
    const bool is_304 = extra != NULL && extra->status == 304 && !request->from_cache;
    const bool is_raw = extra != NULL && extra->status == request->status && !request->from_cache;
    const char *lines = is_raw ? extra->headers : request->response_headers;
    g_autoptr(ScHeaders) headers = sc_headers_parse(lines, strlen(lines), NULL);
    const uint64_t body = request->sent_bytes - MIN(request->header_bytes, request->sent_bytes);
    const bool is_counted = sc_headers_get(headers, "content-length") == NULL &&
                            request->finished && (body > 0 || request->content_bytes == 0);

    sc_json_begin_object(json, "response");
    sc_json_count(json, "status", is_304 ? 304 : request->status);
    sc_json_string(json, "httpVersion", request->protocol);
    write_headers(json, lines);
    sc_json_begin_object(json, "content");
    sc_json_count(json, "size", request->content_bytes);
    sc_json_string(json, "mimeType", request->mime_type);
    sc_json_end_object(json);
    sc_json_integer(json, "bodySize",
                    is_304 || request->from_cache ? 0
                    : is_counted                  ? (int64_t)body
                                                  : -1);
    /* No bytes at all would mean a hit. */
    if (request->from_cache || request->from_worker || request->sent_bytes > 0)
        sc_json_count(json, "_transferSize", request->from_cache ? 0 : request->sent_bytes);
    sc_json_bool(json, "_fetchedViaServiceWorker", request->from_worker);
    sc_json_end_object(json);
}

static void write_times(ScJson *json, const Request *request)
{
    g_autoptr(GDateTime) epoch = g_date_time_new_from_unix_utc(0);
    g_autoptr(GDateTime) start = g_date_time_add_seconds(epoch, request->wall_time);
    g_autofree char *date = g_date_time_format_iso8601(start);
    const double wait = MAX(request->answered - request->started, 0) * 1000;
    const double receive = MAX(request->ended - MAX(request->answered, request->started), 0) * 1000;

    sc_json_string(json, "startedDateTime", date);
    sc_json_count(json, "time", (uint64_t)wait + (uint64_t)receive);
    sc_json_begin_object(json, "timings");
    sc_json_count(json, "wait", (uint64_t)wait);
    sc_json_count(json, "receive", (uint64_t)receive);
    sc_json_end_object(json);
}

static void write_entry(ScJson *json, const Request *request)
{
    const Extra *extra = extra_of(request, request->chain->sent);
    g_autofree char *type = g_ascii_strdown(request->type, -1);

    sc_json_begin_object(json, NULL);
    if (*request->tab != '\0')
        sc_json_string(json, "pageref", request->tab);
    if (*request->frame != '\0')
        sc_json_string(json, "_frameref", request->frame);
    sc_json_string(json, "_resourceType", type);
    sc_json_bool(json, "_fromCache", request->from_cache && !request->from_worker);
    write_times(json, request);
    sc_json_begin_object(json, "request");
    sc_json_string(json, "method", request->method);
    sc_json_string(json, "url", request->url);
    write_headers(json, extra != NULL && *extra->headers != '\0' ? extra->headers
                                                                 : request->request_headers);
    sc_json_end_object(json);
    write_response(json, request);
    sc_json_end_object(json);
}

void sc_network_log_write(const ScNetworkLog *log, FILE *file)
{
    g_autoptr(ScJson) json = sc_json_new(file);
    sc_json_begin_object(json, NULL);
    sc_json_begin_object(json, "log");
    sc_json_string(json, "version", "1.2");
    sc_json_begin_object(json, "creator");
    sc_json_string(json, "name", "splaycache");
    sc_json_end_object(json);
    sc_json_begin_array(json, "entries");
    for (guint i = 0; i < log->listed->len; i++)
        write_entry(json, log->listed->pdata[i]);
    sc_json_end_array(json);
    sc_json_end_object(json);
    sc_json_end_object(json);
}
