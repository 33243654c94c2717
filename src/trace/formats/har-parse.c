/* From the JSON of an HTTP Archive to its entries, as the recorder wrote them. Values are put aside
 * as they come, and are used when the header, entry or page that holds them ends. */
#include "src/trace/formats/har.h"

#include "src/trace/text/date.h"
#include "src/trace/text/json-tokens.h"

#define MAX_NUMBER 9e15
#define MAX_MILLISECONDS 1e10

const char *const sc_har_paths[] = {
    "log.version",
    "log.creator.name",
    SC_HAR_PAGE ".id",
    SC_HAR_PAGE ".title",
    SC_HAR_PAGE ".startedDateTime",
    SC_HAR_PAGE ".pageTimings.onLoad",
    SC_HAR_ENTRY ".pageref",
    SC_HAR_ENTRY ".startedDateTime",
    SC_HAR_ENTRY ".time",
    SC_HAR_ENTRY ".timings.wait",
    SC_HAR_ENTRY ".timings.receive",
    SC_HAR_ENTRY "._fetchType",
    SC_HAR_ENTRY "._frameref",
    SC_HAR_ENTRY "._fromCache",
    SC_HAR_ENTRY "._resourceType",
    SC_HAR_REQUEST ".method",
    SC_HAR_REQUEST ".url",
    SC_HAR_REQUEST ".headers[].name",
    SC_HAR_REQUEST ".headers[].value",
    SC_HAR_RESPONSE ".status",
    SC_HAR_RESPONSE ".httpVersion",
    SC_HAR_RESPONSE ".headers[].name",
    SC_HAR_RESPONSE ".headers[].value",
    SC_HAR_RESPONSE ".bodySize",
    SC_HAR_RESPONSE ".headersSize",
    SC_HAR_RESPONSE ".content.size",
    SC_HAR_RESPONSE ".content.mimeType",
    SC_HAR_RESPONSE "._fetchedViaServiceWorker",
    SC_HAR_RESPONSE "._fromCache",
    SC_HAR_RESPONSE "._transferSize",
    NULL,
};

typedef struct {
    ScHar *har;
    bool has_entries;
    ScDateParser dates;
    GHashTable *places; /* for each of those paths, its place in `values` */

    /* Since the last entry began. */
    ScSpan values[G_N_ELEMENTS(sc_har_paths)];
    GStringChunk *text;
    GString *request, *response; /* lines of "Name:value" */
    ScHarEntry entry;
    const char *intercepted;
    const char *fault;
} Parser;

/* The value at @path, which is then forgotten. It is absent if there has been none. */
static ScSpan take(const Parser *parser, const char *path)
{
    ScSpan *place = g_hash_table_lookup(parser->places, path);
    const ScSpan value = *place;

    *place = (ScSpan){0};
    return value;
}

static const char *take_string(const Parser *parser, const char *path)
{
    const char *string = take(parser, path).bytes;

    return string != NULL ? string : "";
}

/* NULL if there is none. */
static const char *take_label(const Parser *parser, const char *path)
{
    const char *label = take(parser, path).bytes;

    return label != NULL ? g_string_chunk_insert_const(parser->har->text, label) : NULL;
}

/* Some recorders put numbers in quotes. */
static bool parse_number(ScSpan text, double *number)
{
    return sc_number_parse_real(sc_span_trim(text), number) && *number <= MAX_NUMBER;
}

/* -1 if there is none. */
static int64_t take_count(Parser *parser, const char *path)
{
    const ScSpan text = take(parser, path);
    double number;

    if (parse_number(text, &number))
        return (int64_t)MAX(number, -1);
    if (!sc_span_is_nothing(text))
        parser->fault = "a size or status that is no number, or is too large";
    return -1;
}

static double take_milliseconds(const Parser *parser, const char *path)
{
    double number;

    return parse_number(take(parser, path), &number) ? CLAMP(number, 0, MAX_MILLISECONDS) : 0;
}

static bool take_flag(const Parser *parser, const char *path)
{
    const ScSpan text = take(parser, path);

    return text.length > 0 && !sc_span_is(text, "false");
}

static int64_t take_time(Parser *parser, const char *path)
{
    const ScSpan text = take(parser, path);
    int64_t time = SC_NO_TIME;

    if (text.length > 0 && sc_date_parse(&parser->dates, text, &time) < SC_DATE_NUMBER)
        parser->fault = "a startedDateTime that is no date";
    return time;
}

static void end_response_header(Parser *parser)
{
    const ScSpan name = sc_span(take_string(parser, SC_HAR_RESPONSE ".headers[].name"));
    const char *value = take_string(parser, SC_HAR_RESPONSE ".headers[].value");
    ScHarEntry *entry = &parser->entry;
    double number;

    entry->has_headers = true;
    if (sc_span_is(name, "content-length") && parse_number(sc_span(value), &number))
        entry->content_length = (int64_t)MAX(number, -1);
    else if (sc_span_is(name, "content-type"))
        entry->has_type = true;
    else if (sc_span_is(name, "content-encoding"))
        entry->is_encoded = !sc_list_has(value, "identity");
    else if (sc_span_is(name, "vary"))
        entry->may_be_encoded |= sc_list_has(value, "accept-encoding");
    else if (sc_span_is(name, "non-authoritative-reason"))
        parser->intercepted = "the browser's own redirect";
    if (parser->har->file->options->http)
        sc_har_add_header(parser->response, name.bytes, sc_span(value));
}

static void begin_entry(Parser *parser)
{
    memset(parser->values, 0, sizeof parser->values);
    g_string_chunk_clear(parser->text);
    g_string_truncate(parser->request, 0);
    g_string_truncate(parser->response, 0);
    parser->entry = (ScHarEntry){.record.size = SC_NO_SIZE, .content_length = -1};
    parser->intercepted = parser->fault = NULL;
}

/* What tells the size of the body, and where it came from. */
static void read_body(Parser *parser, ScHarEntry *entry)
{
    const ScSpan type = take(parser, SC_HAR_RESPONSE ".content.mimeType");
    const ScSpan source = take(parser, SC_HAR_ENTRY "._fetchType");

    entry->body_size = take_count(parser, SC_HAR_RESPONSE ".bodySize");
    entry->headers_size = take_count(parser, SC_HAR_RESPONSE ".headersSize");
    entry->content_size = take_count(parser, SC_HAR_RESPONSE ".content.size");
    entry->transfer_size = take_count(parser, SC_HAR_RESPONSE "._transferSize");
    entry->is_text = sc_span_contains(type, "text") || sc_span_contains(type, "script") ||
                     sc_span_contains(type, "json") || sc_span_contains(type, "xml");
    entry->from_cache = take_flag(parser, SC_HAR_ENTRY "._fromCache") ||
                        take_flag(parser, SC_HAR_RESPONSE "._fromCache") ||
                        sc_span_contains(source, "Cache");
    entry->tells_source = source.bytes != NULL || entry->transfer_size >= 0;
    if (take_flag(parser, SC_HAR_RESPONSE "._fetchedViaServiceWorker") ||
        sc_span_contains(source, "Service Worker"))
        parser->intercepted = SC_HAR_BY_WORKER;
}

static ScHarPurpose purpose_of(ScSpan type)
{
    if (type.bytes == NULL)
        return SC_FOR_UNKNOWN;
    if (sc_span_is(type, "document"))
        return SC_FOR_DOCUMENT;
    if (sc_span_is_among(type, "fetch xhr eventsource"))
        return SC_FOR_SCRIPT;
    return sc_span_is_among(type, "other ping preflight") ? SC_FOR_BROWSER : SC_FOR_PART;
}

/* What only a browser's rules need. @exchange has the method. */
static void add_exchange(const Parser *parser, ScHarEntry *entry, ScExchange exchange)
{
    const double total = take_milliseconds(parser, SC_HAR_ENTRY ".time");
    const double wait = take_milliseconds(parser, SC_HAR_ENTRY ".timings.wait");
    const double receive = take_milliseconds(parser, SC_HAR_ENTRY ".timings.receive");
    const double until_answer = MAX(total - receive, 0);
    const char *version = take_string(parser, SC_HAR_RESPONSE ".httpVersion");

    entry->ended = entry->started + (int64_t)(total * 1000);
    entry->page = take_label(parser, SC_HAR_ENTRY ".pageref");
    entry->frame = take_label(parser, SC_HAR_ENTRY "._frameref");
    entry->purpose = purpose_of(take(parser, SC_HAR_ENTRY "._resourceType"));
    entry->tells_source |= entry->frame != NULL;

    exchange.status = entry->status;
    exchange.intercepted = parser->intercepted;
    exchange.old_protocol = sc_span_is_among(sc_span(version), "HTTP/1.0 1.0 HTTP/0.9");
    exchange.request = sc_headers_parse(parser->request->str, parser->request->len, NULL);
    exchange.response =
        sc_headers_parse(parser->response->str, parser->response->len, sc_response_fields);
    exchange.answered = entry->started + (int64_t)(until_answer * 1000);
    exchange.asked = exchange.answered - (int64_t)(MIN(wait, until_answer) * 1000);
    entry->record.http = g_memdup2(&exchange, sizeof exchange);
}

static void keep_entry(Parser *parser, ScSpan url, const ScExchange *exchange)
{
    const ScHar *har = parser->har;
    ScHarEntry *entry = &parser->entry;

    entry->record.url = sc_span_copy(url, har->text).bytes;
    entry->record.url_length = (uint32_t)url.length;
    entry->key = sc_har_key(har, url);
    if (entry->record.time == SC_NO_TIME && har->entries->len > 0)
        entry->record.time = sc_har_entry(har, har->entries->len - 1)->record.time;
    entry->started = entry->record.time != SC_NO_TIME ? entry->record.time : 0;
    if (har->file->options->http)
        add_exchange(parser, entry, *exchange);
    g_array_append_val(har->entries, *entry);
}

static bool end_entry(Parser *parser, GError **error)
{
    ScTraceFile *file = parser->har->file;
    const ScSpan url = sc_span_trim(take(parser, SC_HAR_REQUEST ".url"));
    const ScSpan method = sc_span_trim(take(parser, SC_HAR_REQUEST ".method"));
    const int64_t status = take_count(parser, SC_HAR_RESPONSE ".status");
    ScExchange exchange = {.method = "GET"};

    if (method.length > 0)
        g_snprintf(exchange.method, sizeof exchange.method, "%.*s", (int)method.length,
                   method.bytes);
    parser->entry.status = (uint16_t)status;
    parser->entry.record.time = take_time(parser, SC_HAR_ENTRY ".startedDateTime");
    read_body(parser, &parser->entry);

    if (url.length == 0)
        return sc_file_malformed(file, error, "an entry with no request.url");
    if (!sc_is_http_url(url)) {
        sc_file_skip(file, SC_SKIP_NOT_HTTP);
    } else if ((!file->options->http || file->options->keep_plain) &&
               !sc_exchange_is(&exchange, "GET")) {
        sc_file_skip(file, SC_SKIP_NOT_GET);
    } else if (parser->fault != NULL || status >= SC_STATUS_LIMIT) {
        return sc_file_malformed(file, error, "an entry with %s",
                                 parser->fault != NULL ? parser->fault : "a status above 999");
    } else if (status <= 0) {
        sc_file_skip(file, SC_SKIP_NO_RESPONSE);
        if (file->options->http && sc_exchange_is(&exchange, "GET"))
            g_ptr_array_add(file->findings->info.unanswered,
                            g_strdup(sc_har_key(parser->har, url)));
    } else {
        keep_entry(parser, url, &exchange);
    }
    return true;
}

static void end_page(Parser *parser)
{
    const ScHar *har = parser->har;
    const int64_t start = take_time(parser, SC_HAR_PAGE ".startedDateTime");
    const double load = take_milliseconds(parser, SC_HAR_PAGE ".pageTimings.onLoad");
    const char *id = g_string_chunk_insert_const(har->text, take_string(parser, SC_HAR_PAGE ".id"));
    ScHarPage *page = g_new(ScHarPage, 1);

    page->title = take_label(parser, SC_HAR_PAGE ".title");
    page->loaded = start != SC_NO_TIME && load > 0 ? start + (int64_t)(load * 1000) : SC_NO_TIME;
    g_hash_table_insert(har->pages, (void *)id, page);
}

static void end_object(Parser *parser, const char *path)
{
    if (g_str_equal(path, SC_HAR_REQUEST ".headers[]")) {
        if (parser->har->file->options->http)
            sc_har_add_header(parser->request,
                              take_string(parser, SC_HAR_REQUEST ".headers[].name"),
                              take(parser, SC_HAR_REQUEST ".headers[].value"));
    } else if (g_str_equal(path, SC_HAR_RESPONSE ".headers[]")) {
        end_response_header(parser);
    } else if (g_str_equal(path, SC_HAR_PAGE)) {
        end_page(parser);
    } else if (g_str_equal(path, "log.creator")) {
        const ScSpan name = take(parser, "log.creator.name");

        parser->har->recorder = sc_span_is(name, "firefox")        ? SC_RECORDER_FIREFOX
                                : sc_span_contains(name, "WebKit") ? SC_RECORDER_WEBKIT
                                                                   : SC_RECORDER_OTHER;
    }
}

static bool on_token(void *data, const ScToken *token, GError **error)
{
    Parser *parser = data;

    if (g_str_equal(token->path, SC_HAR_ENTRY)) {
        if (token->kind == SC_TOKEN_OBJECT)
            begin_entry(parser);
        else if (token->kind == SC_TOKEN_OBJECT_END)
            return end_entry(parser, error);
        else if (token->kind != SC_TOKEN_ARRAY_END)
            return sc_file_malformed(parser->har->file, error, "an entry that is not an object");
    } else if (sc_token_has_text(token)) {
        ScSpan *place = g_hash_table_lookup(parser->places, token->path);

        if (place != NULL)
            *place = sc_span_copy(token->text, parser->text);
    } else if (token->kind == SC_TOKEN_OBJECT_END) {
        end_object(parser, token->path);
    } else if (token->kind == SC_TOKEN_ARRAY) {
        parser->has_entries |= g_str_equal(token->path, "log.entries");
    }
    return true;
}

static bool is_body(const char *path)
{
    return g_str_equal(path, SC_HAR_RESPONSE ".content.text") ||
           g_str_has_prefix(path, SC_HAR_REQUEST ".postData.") ||
           g_str_equal(path, SC_HAR_ENTRY "._webSocketMessages[].data");
}

bool sc_har_parse(ScHar *har, GError **error)
{
    g_autoptr(GHashTable) places = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GStringChunk) text = g_string_chunk_new(1 << 14);
    g_autoptr(GString) request = g_string_new(NULL);
    g_autoptr(GString) response = g_string_new(NULL);
    Parser parser = {
        .har = har, .places = places, .text = text, .request = request, .response = response};

    for (size_t i = 0; sc_har_paths[i] != NULL; i++)
        g_hash_table_insert(places, (void *)sc_har_paths[i], &parser.values[i]);
    if (!sc_tokens_read_file(har->file, on_token, is_body, &parser, error))
        return false;
    return parser.has_entries ||
           sc_file_fail(har->file, error, SC_ERROR_INPUT,
                        "no log.entries list, so this is not a HAR; export it again");
}
