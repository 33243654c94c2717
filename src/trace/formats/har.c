/* HTTP Archives (HAR 1.2), with the fields that browsers add to them. */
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
    ScHar har;
    bool has_entries;
    ScDateParser dates;
    Draft draft;
    GString *url;
    GString *name, *value; /* of a header, or a page's id and title */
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
    *(const char **)field = g_string_chunk_insert_const(parser->har.text, label);
}

static void read_version(Parser *parser G_GNUC_UNUSED, ScSpan text, void *field)
{
    *(bool *)field = sc_span_is_among(text, "HTTP/1.0 1.0 HTTP/0.9");
}

static void read_resource_type(Parser *parser G_GNUC_UNUSED, ScSpan text, void *field)
{
    *(ScHarLoad *)field = sc_span_is(text, "document") ? SC_LOADS_DOCUMENT : SC_LOADS_OTHER;
}

static void read_from_cache(Parser *parser G_GNUC_UNUSED, ScSpan text, void *field)
{
    *(bool *)field = text.length > 0 && !sc_span_is(text, "false");
}

static void read_from_worker(Parser *parser, ScSpan text, void *field G_GNUC_UNUSED)
{
    if (sc_span_is(text, "true") || mentions(text, "Service Worker"))
        parser->draft.exchange.intercepted = "a service worker";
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
    {"_resourceType", read_resource_type, offsetof(Draft, entry.load), true},
};

static bool is_scalar(const ScToken *token)
{
    return token->kind == SC_TOKEN_STRING || token->kind == SC_TOKEN_NUMBER ||
           token->kind == SC_TOKEN_BOOLEAN;
}

/* For an object of which two members matter, and @path is within it. True at its end. */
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

/* Some recorders join a repeated header's values with line breaks. No header that matters has a
 * long name, which would otherwise be copied for each. */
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
    int64_t start = draft->entry.record.time != SC_NO_TIME ? draft->entry.record.time : 0;
    exchange->answered = start + (int64_t)(until_answer * 1000);
    exchange->asked = exchange->answered - (int64_t)(MIN(draft->wait, until_answer) * 1000);
    return exchange;
}

static void keep_entry(Parser *parser)
{
    ScHarEntry *entry = &parser->draft.entry;
    GArray *entries = parser->har.entries;
    entry->status = (uint16_t)parser->draft.status;
    entry->tells_source |= entry->transfer_size >= 0;
    entry->record.url =
        g_string_chunk_insert_len(parser->har.text, parser->url->str, (gssize)parser->url->len);
    entry->record.url_length = (uint32_t)parser->url->len;
    if (entry->record.time == SC_NO_TIME && entries->len > 0)
        entry->record.time = g_array_index(entries, ScHarEntry, entries->len - 1).record.time;
    if (parser->http)
        entry->record.http = make_exchange(parser);
    g_array_append_val(entries, *entry);
}

static bool end_entry(Parser *parser, GError **error)
{
    const Draft *draft = &parser->draft;
    if (parser->url->len == 0)
        return sc_file_malformed(parser->file, error, "an entry with no request.url");
    if (!sc_is_http_url((ScSpan){parser->url->str, parser->url->len}))
        sc_file_skip(parser->file, SC_SKIP_NOT_HTTP);
    else if (!parser->http && !sc_exchange_is(&draft->exchange, "GET"))
        sc_file_skip(parser->file, SC_SKIP_NOT_GET);
    else if (draft->fault != NULL || draft->status > 999)
        return sc_file_malformed(parser->file, error, "an entry with %s",
                                 draft->fault != NULL ? draft->fault : "a status above 999");
    else if (draft->status <= 0)
        sc_file_skip(parser->file, SC_SKIP_NO_RESPONSE);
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

static void read_outside(Parser *parser, const ScToken *token)
{
    const char *in_page = within(token->path, "log.pages[]");
    if (in_page != NULL && parser->http && read_pair(parser, token, in_page, ".id", ".title"))
        g_hash_table_insert(parser->har.titles, g_strdup(parser->name->str),
                            g_strdup(parser->value->str));
    else if (token->kind == SC_TOKEN_STRING && strcmp(token->path, "log.creator.name") == 0)
        parser->har.by_firefox = sc_span_is(token->text, "firefox");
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

static int compare_times(const void *a, const void *b)
{
    int64_t first = ((const ScHarEntry *)a)->record.time;
    int64_t second = ((const ScHarEntry *)b)->record.time;
    return (first > second) - (first < second);
}

static void clear_entry(void *entry)
{
    sc_exchange_free(((ScHarEntry *)entry)->record.http);
}

static void parser_clear(Parser *parser)
{
    GString *strings[] = {parser->url, parser->name, parser->value, parser->request,
                          parser->response};
    for (size_t i = 0; i < G_N_ELEMENTS(strings); i++)
        g_string_free(strings[i], true);
    g_array_unref(parser->har.entries);
    g_hash_table_unref(parser->har.titles);
    g_string_chunk_free(parser->har.text);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Parser, parser_clear)

static bool read_all(ScTraceFile *file, GError **error)
{
    static const ScTokenHandler handler = {.on_token = on_token, .is_body = is_body};
    g_auto(Parser) parser = {
        .file = file,
        .http = sc_file_options(file)->http,
        .har = {.entries = g_array_new(false, false, sizeof(ScHarEntry)),
                .titles = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                .text = g_string_chunk_new(1 << 16)},
        .url = g_string_new(NULL),
        .name = g_string_new(NULL),
        .value = g_string_new(NULL),
        .request = g_string_new(NULL),
        .response = g_string_new(NULL),
    };
    GArray *entries = parser.har.entries;
    g_array_set_clear_func(entries, clear_entry);
    sc_file_declare(file, SC_HAS_SIZES | SC_HAS_TIMES | SC_HAS_HEADERS, NULL);
    if (!sc_tokens_read_file(file, &handler, &parser, error))
        return false;
    if (!parser.has_entries)
        return sc_file_fail(file, error, SC_ERROR_INPUT,
                            "no log.entries list, so this is not a HAR; export it again");

    g_array_sort(entries, compare_times);
    sc_har_undo_cache(&parser.har, file);
    if (parser.http)
        sc_har_find_sites(&parser.har, sc_file_options(file)->partition);
    for (guint i = 0; i < entries->len; i++) {
        ScRecord *record = &g_array_index(entries, ScHarEntry, i).record;
        sc_file_collect(file, record);
        record->http = NULL;
    }
    return true;
}

static ScMatch recognize(const ScHead *head)
{
    static const char *const paths[] = {"log.entries", "log.pages", "log.creator", "log.version",
                                        NULL};
    return sc_tokens_find(head, paths);
}

const ScFormat sc_format_har = {
    .name = "har",
    .summary = "an HTTP Archive from a browser's network panel",
    .recognize_head = recognize,
    .read_all = read_all,
};
