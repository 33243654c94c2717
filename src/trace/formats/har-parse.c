/* From the JSON of an HTTP Archive to its entries, as the recorder wrote them. */
#include "src/trace/formats/har.h"

#include "src/trace/text/date.h"
#include "src/trace/text/json-tokens.h"

#define ENTRY "log.entries[]"
#define MAX_NUMBER 9e15
#define MAX_MILLISECONDS 1e10

/* The entry being read. */
typedef struct {
    ScHarEntry entry;
    ScExchange exchange;
    int64_t status;
    double total, wait, receive; /* milliseconds */
    const char *fault;
} Draft;

typedef struct {
    ScTraceFile *file;
    bool http;
    ScHar *har;
    bool has_entries;
    ScDateParser dates;
    Draft draft;
    GString *url;
    GString *name, *value; /* of a header, or a page's id and title */
    int64_t page_start;
    double page_load; /* milliseconds */
    GString *request, *response;
} Parser;

typedef struct {
    const char *path; /* within an entry */
    void (*read)(Parser *parser, ScSpan text, void *field);
    size_t offset; /* in Draft */
    bool for_http;
} Field;

static void assign(GString *string, ScSpan text)
{
    g_string_append_len(g_string_truncate(string, 0), text.bytes, (gssize)text.length);
}

static bool mentions(ScSpan text, const char *word)
{
    return memmem(text.bytes, text.length, word, strlen(word)) != NULL;
}

/* Some recorders put numbers in quotes. */
static bool parse_number(ScSpan text, double *number)
{
    char copy[64];
    if (text.length == 0 || text.length >= sizeof copy)
        return false;
    memcpy(copy, text.bytes, text.length);
    copy[text.length] = '\0';
    char *end;
    *number = g_ascii_strtod(copy, &end);
    return *end == '\0' && *number <= MAX_NUMBER;
}

static void read_count(Parser *parser, ScSpan text, void *field)
{
    double number;
    if (parse_number(text, &number))
        *(int64_t *)field = (int64_t)MAX(number, -1);
    else if (!sc_span_is_nothing(text))
        parser->draft.fault = "a size or status that is no number, or is too large";
}

static void read_duration(Parser *parser G_GNUC_UNUSED, ScSpan text, void *field)
{
    double number;
    if (parse_number(text, &number))
        *(double *)field = CLAMP(number, 0, MAX_MILLISECONDS);
}

static void read_time(Parser *parser, ScSpan text, void *field)
{
    ScDateKind kind = sc_date_parse(&parser->dates, text, field);
    if (kind != SC_DATE_CALENDAR && kind != SC_DATE_NUMBER && text.length > 0)
        parser->draft.fault = "a startedDateTime that is no date";
}

static void read_url(Parser *parser, ScSpan text, void *field G_GNUC_UNUSED)
{
    assign(parser->url, sc_span_trim(text));
}

static void read_method(Parser *parser, ScSpan text, void *field G_GNUC_UNUSED)
{
    ScExchange *exchange = &parser->draft.exchange;
    text = sc_span_trim(text);
    if (text.length > 0)
        g_snprintf(exchange->method, sizeof exchange->method, "%.*s", (int)text.length, text.bytes);
}

static void read_label(Parser *parser, ScSpan text, void *field)
{
    g_autofree char *label = g_strndup(text.bytes, text.length);
    *(const char **)field = g_string_chunk_insert_const(parser->har->text, label);
}

static void read_version(Parser *parser G_GNUC_UNUSED, ScSpan text, void *field)
{
    *(bool *)field = sc_span_is_among(text, "HTTP/1.0 1.0 HTTP/0.9");
}

static void read_resource_type(Parser *parser G_GNUC_UNUSED, ScSpan text, void *field)
{
    *(ScHarPurpose *)field = sc_span_is(text, "document")                      ? SC_FOR_DOCUMENT
                             : sc_span_is_among(text, "fetch xhr eventsource") ? SC_FOR_SCRIPT
                             : sc_span_is_among(text, "other ping preflight")  ? SC_FOR_BROWSER
                                                                               : SC_FOR_PART;
}

static void read_mime_type(Parser *parser G_GNUC_UNUSED, ScSpan text, void *field)
{
    *(bool *)field = mentions(text, "text") || mentions(text, "script") || mentions(text, "json") ||
                     mentions(text, "xml");
}

static void read_from_cache(Parser *parser G_GNUC_UNUSED, ScSpan text, void *field)
{
    *(bool *)field = text.length > 0 && !sc_span_is(text, "false");
}

static void read_from_worker(Parser *parser, ScSpan text, void *field G_GNUC_UNUSED)
{
    if (sc_span_is(text, "true") || mentions(text, "Service Worker"))
        parser->draft.exchange.intercepted = SC_HAR_BY_WORKER;
}

static void read_fetch_type(Parser *parser, ScSpan text, void *field)
{
    parser->draft.entry.from_cache = mentions(text, "Cache");
    parser->draft.entry.tells_source = true;
    read_from_worker(parser, text, field);
}

static const Field fields[] = {
    {"startedDateTime", read_time, offsetof(Draft, entry.record.time), false},
    {"request.method", read_method, 0, false},
    {"request.url", read_url, 0, false},
    {"response.status", read_count, offsetof(Draft, status), false},
    {"response.bodySize", read_count, offsetof(Draft, entry.body_size), false},
    {"response.headersSize", read_count, offsetof(Draft, entry.headers_size), false},
    {"response.content.size", read_count, offsetof(Draft, entry.content_size), false},
    {"response._transferSize", read_count, offsetof(Draft, entry.transfer_size), false},
    {"response.content.mimeType", read_mime_type, offsetof(Draft, entry.is_text), false},
    {"_fromCache", read_from_cache, offsetof(Draft, entry.from_cache), false},
    {"response._fromCache", read_from_cache, offsetof(Draft, entry.from_cache), false},
    {"_fetchType", read_fetch_type, 0, false},
    {"response._fetchedViaServiceWorker", read_from_worker, 0, true},
    {"response.httpVersion", read_version, offsetof(Draft, exchange.old_protocol), true},
    {"time", read_duration, offsetof(Draft, total), true},
    {"timings.wait", read_duration, offsetof(Draft, wait), true},
    {"timings.receive", read_duration, offsetof(Draft, receive), true},
    {"pageref", read_label, offsetof(Draft, entry.page), true},
    {"_frameref", read_label, offsetof(Draft, entry.frame), true},
    {"_resourceType", read_resource_type, offsetof(Draft, entry.purpose), true},
};

static bool is_scalar(const ScToken *token)
{
    return token->kind == SC_TOKEN_STRING || token->kind == SC_TOKEN_NUMBER ||
           token->kind == SC_TOKEN_BOOLEAN;
}

/* Collects two members of an object into parser->name and parser->value. @path is the token's,
 * within that object. Returns true when the object ends. */
static bool read_pair(Parser *parser, const ScToken *token, const char *path, const char *name,
                      const char *value)
{
    if (*path == '\0' && token->kind == SC_TOKEN_OBJECT) {
        g_string_truncate(parser->name, 0);
        g_string_truncate(parser->value, 0);
    } else if (is_scalar(token) && strcmp(path, name) == 0) {
        assign(parser->name, token->text);
    } else if (is_scalar(token) && strcmp(path, value) == 0) {
        assign(parser->value, token->text);
    }
    return *path == '\0' && token->kind == SC_TOKEN_OBJECT_END;
}

/* Some recorders join a repeated header's values with line breaks, so the name is written again
 * before each. A very long name would make that slow, and no header that matters has one. */
static void keep_header(const Parser *parser, GString *lines)
{
    if (!parser->http || parser->name->len > 128)
        return;
    for (const char *rest = parser->value->str;;) {
        ScSpan line = sc_first_line(rest);
        g_string_append_c(g_string_append(lines, parser->name->str), ':');
        g_string_append_c(g_string_append_len(lines, line.bytes, (gssize)line.length), '\n');
        if (rest[line.length] == '\0')
            return;
        rest += line.length + 1;
    }
}

static void read_response_header(Parser *parser)
{
    Draft *draft = &parser->draft;
    ScSpan name = sc_span(parser->name->str);
    double number;
    draft->entry.has_headers = true;
    if (sc_span_is(name, "content-length") && parse_number(sc_span(parser->value->str), &number))
        draft->entry.content_length = (int64_t)MAX(number, -1);
    else if (sc_span_is(name, "content-type"))
        draft->entry.has_type = true;
    else if (sc_span_is(name, "content-encoding"))
        draft->entry.is_encoded = !sc_list_has(parser->value->str, "identity");
    else if (sc_span_is(name, "vary"))
        draft->entry.may_be_encoded |= sc_list_has(parser->value->str, "accept-encoding");
    else if (sc_span_is(name, "non-authoritative-reason"))
        draft->exchange.intercepted = "the browser's own redirect";
    keep_header(parser, parser->response);
}

static void begin_entry(Parser *parser)
{
    parser->draft = (Draft){
        .entry = {.record = {.size = SC_NO_SIZE, .time = SC_NO_TIME},
                  .body_size = -1,
                  .headers_size = -1,
                  .content_size = -1,
                  .transfer_size = -1,
                  .content_length = -1},
        .exchange = {.method = "GET"},
    };
    g_string_truncate(parser->url, 0);
    g_string_truncate(parser->request, 0);
    g_string_truncate(parser->response, 0);
}

static ScExchange *make_exchange(const Parser *parser)
{
    const Draft *draft = &parser->draft;
    ScExchange *exchange = g_memdup2(&draft->exchange, sizeof *exchange);
    exchange->status = draft->entry.status;
    exchange->request = sc_headers_parse(parser->request->str, parser->request->len, NULL);
    exchange->response =
        sc_headers_parse(parser->response->str, parser->response->len, sc_response_fields);
    double until_answer = MAX(draft->total - draft->receive, 0);
    exchange->answered = draft->entry.started + (int64_t)(until_answer * 1000);
    exchange->asked = exchange->answered - (int64_t)(MIN(draft->wait, until_answer) * 1000);
    return exchange;
}

static void keep_entry(Parser *parser)
{
    ScHarEntry *entry = &parser->draft.entry;
    GArray *entries = parser->har->entries;
    entry->status = (uint16_t)parser->draft.status;
    entry->tells_source |= entry->transfer_size >= 0 || entry->frame != NULL;
    entry->record.url =
        g_string_chunk_insert_len(parser->har->text, parser->url->str, (gssize)parser->url->len);
    entry->record.url_length = (uint32_t)parser->url->len;
    if (entry->record.time == SC_NO_TIME && entries->len > 0)
        entry->record.time = g_array_index(entries, ScHarEntry, entries->len - 1).record.time;
    entry->key = sc_har_key(parser->har, (ScSpan){parser->url->str, parser->url->len});
    entry->started = entry->record.time != SC_NO_TIME ? entry->record.time : 0;
    entry->ended = entry->started + (int64_t)(parser->draft.total * 1000);
    if (parser->http)
        entry->record.http = make_exchange(parser);
    g_array_append_val(entries, *entry);
}

static void skip_unanswered(const Parser *parser)
{
    sc_file_skip(parser->file, SC_SKIP_NO_RESPONSE);
    if (parser->http && sc_exchange_is(&parser->draft.exchange, "GET"))
        sc_file_note_unanswered(parser->file, sc_har_key(parser->har, sc_span(parser->url->str)));
}

static bool end_entry(Parser *parser, GError **error)
{
    const Draft *draft = &parser->draft;
    if (parser->url->len == 0)
        return sc_file_malformed(parser->file, error, "an entry with no request.url");
    if (!sc_is_http_url((ScSpan){parser->url->str, parser->url->len}))
        sc_file_skip(parser->file, SC_SKIP_NOT_HTTP);
    else if ((!parser->http || sc_file_options(parser->file)->keep_plain) &&
             !sc_exchange_is(&draft->exchange, "GET"))
        sc_file_skip(parser->file, SC_SKIP_NOT_GET);
    else if (draft->fault != NULL || draft->status > 999)
        return sc_file_malformed(parser->file, error, "an entry with %s",
                                 draft->fault != NULL ? draft->fault : "a status above 999");
    else if (draft->status <= 0)
        skip_unanswered(parser);
    else
        keep_entry(parser);
    return true;
}

/* What follows @prefix in @path, or NULL. */
static const char *within(const char *path, const char *prefix)
{
    size_t length = strlen(prefix);
    return strncmp(path, prefix, length) == 0 ? path + length : NULL;
}

static void read_member(Parser *parser, const ScToken *token, const char *path)
{
    const char *in_request = within(path, "request.headers[]");
    const char *in_response = within(path, "response.headers[]");
    if (in_request != NULL) {
        if (parser->http && read_pair(parser, token, in_request, ".name", ".value"))
            keep_header(parser, parser->request);
    } else if (in_response != NULL) {
        if (read_pair(parser, token, in_response, ".name", ".value"))
            read_response_header(parser);
    } else if (is_scalar(token)) {
        for (const Field *field = fields; field < fields + G_N_ELEMENTS(fields); field++)
            if ((parser->http || !field->for_http) && strcmp(path, field->path) == 0)
                field->read(parser, token->text, (char *)&parser->draft + field->offset);
    }
}

static void read_page(Parser *parser, const ScToken *token, const char *path)
{
    if (*path == '\0' && token->kind == SC_TOKEN_OBJECT) {
        parser->page_start = SC_NO_TIME;
        parser->page_load = 0;
    } else if (is_scalar(token) && strcmp(path, ".startedDateTime") == 0) {
        sc_date_parse(&parser->dates, token->text, &parser->page_start);
    } else if (is_scalar(token) && strcmp(path, ".pageTimings.onLoad") == 0) {
        read_duration(parser, token->text, &parser->page_load);
    }
    if (!read_pair(parser, token, path, ".id", ".title"))
        return;
    ScHarPage *page = g_new(ScHarPage, 1);
    page->title = sc_har_intern(parser->har, "%s", parser->value->str);
    page->loaded = parser->page_start != SC_NO_TIME && parser->page_load > 0
                       ? parser->page_start + (int64_t)(parser->page_load * 1000)
                       : SC_NO_TIME;
    g_hash_table_insert(parser->har->pages,
                        (void *)sc_har_intern(parser->har, "%s", parser->name->str), page);
}

static void read_outside(Parser *parser, const ScToken *token)
{
    const char *in_page = within(token->path, "log.pages[]");
    if (in_page != NULL && parser->http)
        read_page(parser, token, in_page);
    else if (token->kind == SC_TOKEN_STRING && strcmp(token->path, "log.creator.name") == 0)
        parser->har->recorder = sc_span_is(token->text, "firefox") ? SC_RECORDER_FIREFOX
                                : mentions(token->text, "WebKit")  ? SC_RECORDER_WEBKIT
                                                                   : SC_RECORDER_OTHER;
    else if (token->kind == SC_TOKEN_ARRAY && strcmp(token->path, "log.entries") == 0)
        parser->has_entries = true;
}

static bool on_token(void *data, const ScToken *token, GError **error)
{
    Parser *parser = data;
    const char *path = within(token->path, ENTRY);
    if (path == NULL)
        read_outside(parser, token);
    else if (*path == '.')
        read_member(parser, token, path + 1);
    else if (*path == '\0' && token->kind == SC_TOKEN_OBJECT)
        begin_entry(parser);
    else if (*path == '\0' && token->kind == SC_TOKEN_OBJECT_END)
        return end_entry(parser, error);
    else if (*path == '\0' && token->kind != SC_TOKEN_ARRAY_END)
        return sc_file_malformed(parser->file, error, "an entry that is not an object");
    return true;
}

static bool is_body(const char *path)
{
    return strcmp(path, ENTRY ".response.content.text") == 0 ||
           within(path, ENTRY ".request.postData.") != NULL ||
           strcmp(path, ENTRY "._webSocketMessages[].data") == 0;
}

bool sc_har_parse(ScHar *har, GError **error)
{
    static const ScTokenHandler handler = {.on_token = on_token, .is_body = is_body};
    g_autoptr(GString) url = g_string_new(NULL);
    g_autoptr(GString) name = g_string_new(NULL);
    g_autoptr(GString) value = g_string_new(NULL);
    g_autoptr(GString) request = g_string_new(NULL);
    g_autoptr(GString) response = g_string_new(NULL);
    Parser parser = {
        .file = har->file,
        .http = sc_file_options(har->file)->http,
        .har = har,
        .url = url,
        .name = name,
        .value = value,
        .request = request,
        .response = response,
    };
    if (!sc_tokens_read_file(har->file, &handler, &parser, error))
        return false;
    return parser.has_entries ||
           sc_file_fail(har->file, error, SC_ERROR_INPUT,
                        "no log.entries list, so this is not a HAR; export it again");
}
