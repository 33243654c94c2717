#include "src/trace/table/row.h"

#include "src/trace/text/number.h"

#include <math.h>

enum { MOST_REPEATS = 1000000 };

/* In seconds. One that is longer, at three thousand years, is as good as none. */
#define LONGEST_TTL 1e11

void sc_row_reader_init(ScRowReader *reader, ScTraceFile *file)
{
    const ScReaderOptions *options = file->options;
    const ScDateOrder order = options->date_order == NULL ? SC_ORDER_UNKNOWN
                              : sc_span_is(sc_span(options->date_order), "dmy")
                                  ? SC_ORDER_DAY_FIRST
                                  : SC_ORDER_MONTH_FIRST;

    *reader = (ScRowReader){
        .file = file,
        .times = {.order = order},
        .dates = {.order = order, .counts_days = true},
        .key = g_string_new(NULL),
    };
}

void sc_row_reader_clear(void *state)
{
    ScRowReader *reader = state;

    if (reader->key != NULL)
        g_string_free(reader->key, true);
    g_free(reader->field_of);
}

void sc_row_use_columns(ScRowReader *reader, const ScColumns *columns, const ScSpan *names,
                        size_t width)
{
    g_autofree char *description = sc_columns_describe(columns, names);
    unsigned contents = 0;

    reader->field_of = memset(g_realloc(reader->field_of, width), SC_FIELD_NONE, width);
    reader->width = width;
    reader->least_width = 0;
    for (ScField field = 0; field < SC_FIELD_NONE; field++) {
        const int column = columns->of[field];

        reader->units[field] =
            column >= 0 && names != NULL ? sc_field_unit(field, names[column]) : NULL;
        if (column >= 0) {
            reader->field_of[column] = (uint8_t)field;
            reader->least_width = MAX(reader->least_width, (size_t)column + 1);
            contents |= sc_field_contents(field);
        }
    }
    sc_file_declare(reader->file, contents, description);
}

bool sc_is_known_method(ScSpan text)
{
    return sc_span_is_among(text, "get post head put delete options patch connect trace purge "
                                  "propfind proppatch mkcol copy move lock unlock report");
}

bool sc_is_cache_operation(ScSpan text)
{
    return sc_span_is_among(text, "get gets set add replace cas append prepend delete incr decr "
                                  "get_lease set_lease");
}

bool sc_is_cache_write(ScSpan text)
{
    return sc_span_is_among(text, "set add replace cas set_lease");
}

/* Any method, registered or not. */
static bool is_method(ScSpan text)
{
    for (size_t i = 0; i < text.length; i++)
        if (!g_ascii_isalpha(text.bytes[i]) && text.bytes[i] != '_' && text.bytes[i] != '-')
            return false;
    return text.length > 0 && g_ascii_isalpha(text.bytes[0]);
}

static bool is_get(ScSpan method)
{
    return method.length == 3 && (method.bytes[0] | ' ') == 'g' && (method.bytes[1] | ' ') == 'e' &&
           (method.bytes[2] | ' ') == 't';
}

/* The first " HTTP/" in @text, or NULL. */
static const char *find_protocol(ScSpan text)
{
    const char *space;

    while (text.length > 0 && (space = memchr(text.bytes, ' ', text.length)) != NULL) {
        text = sc_span_between(space + 1, sc_span_end(text));
        if (sc_span_starts(text, "HTTP/"))
            return space;
    }
    return NULL;
}

bool sc_request_line_split(ScSpan line, ScSpan *method, ScSpan *url)
{
    if (line.bytes == NULL)
        line = sc_span("");
    if (G_LIKELY(sc_span_starts(line, "GET /"))) {
        *method = (ScSpan){line.bytes, strlen("GET")};
        line = sc_span_after(line, strlen("GET "));
    } else {
        *method = sc_span_next_word(&line);
    }

    const char *protocol = find_protocol(line);
    *url = sc_span_trim(protocol != NULL ? sc_span_between(line.bytes, protocol) : line);
    return url->length > 0 && (is_get(*method) || sc_is_known_method(*method) ||
                               (protocol != NULL && is_method(*method)));
}

static void use_request_line(ScFields *row, ScSpan method, ScSpan url)
{
    const ScSpan other = row->of[SC_FIELD_URL];

    /* nginx's $uri is the request line's URL without its query. */
    if (sc_span_is_nothing(other) ||
        sc_span_equal(other, (ScSpan){url.bytes, MIN(url.length, other.length)}))
        row->of[SC_FIELD_URL] = url;
    if (row->of[SC_FIELD_METHOD].length == 0)
        row->of[SC_FIELD_METHOD] = method;
}

/* False when what the client sent was not HTTP at all, such as a TLS greeting. */
G_GNUC_NO_INLINE static bool read_request_field(ScRowReader *reader, ScFields *row)
{
    const ScSpan request = row->of[SC_FIELD_REQUEST];
    ScSpan method;
    ScSpan url;

    if (sc_request_line_split(request, &method, &url)) {
        reader->request_lines = true;
        use_request_line(row, method, url);
        return true;
    }
    if (!sc_span_is_nothing(row->of[SC_FIELD_URL]))
        return true;
    row->of[SC_FIELD_URL] = request;
    return !reader->request_lines && !sc_span_starts(request, "\\x") &&
           !(request.length > 0 && g_ascii_iscntrl(request.bytes[0]));
}

/* Tables made from logs often keep the whole request line under the name "url". */
G_GNUC_NO_INLINE static void read_request_in_url(ScFields *row)
{
    ScSpan method;
    ScSpan url;

    if (sc_request_line_split(row->of[SC_FIELD_URL], &method, &url) &&
        (sc_span_is_url(url) || find_protocol(row->of[SC_FIELD_URL]) != NULL)) {
        row->of[SC_FIELD_URL] = (ScSpan){0};
        use_request_line(row, method, url);
    }
}

/* Some logs name the site but not its host, or name it for only some requests. Most such logs are
 * of one site, so the first goes by its paths alone. Any other has its name in the host's place. */
static ScSpan host_of(ScFindings *findings, const ScFields *row)
{
    const ScSpan site = row->of[SC_FIELD_SITE];

    if (!sc_span_is_nothing(row->of[SC_FIELD_HOST]) || sc_span_is_nothing(site))
        return row->of[SC_FIELD_HOST];
    if (findings->first_site.bytes == NULL)
        findings->first_site = sc_span_copy(site, findings->texts);
    return sc_span_is(site, findings->first_site.bytes) ? (ScSpan){0} : site;
}

/* host + path + ?query, from whichever of them the URL field lacks. A CDN that logs ranges apart
 * keeps each as an object of its own. */
G_GNUC_NO_INLINE static ScSpan join_key(ScRowReader *reader, const ScFields *row)
{
    const ScSpan url = row->of[SC_FIELD_URL];
    const ScSpan query = row->of[SC_FIELD_QUERY];
    const ScSpan host = sc_span_drop_usual_port(host_of(reader->file->findings, row));
    const bool with_host = !sc_span_is_nothing(host) && url.bytes[0] == '/';
    const bool with_query = !sc_span_is_nothing(query) && !sc_span_has(url, '?');
    const ScSpan start = row->of[SC_FIELD_RANGE_START];
    const ScSpan end = row->of[SC_FIELD_RANGE_END];
    const bool with_range = start.length > 0 && sc_span_is_digits(start);
    GString *key = reader->key;

    if (!with_host && !with_query && !with_range)
        return url;
    g_string_truncate(key, 0);
    if (with_host)
        g_string_ascii_down(sc_string_add(key, host));
    sc_string_add(key, url);
    if (with_query && query.bytes[0] != '?')
        g_string_append_c(key, '?');
    if (with_query)
        sc_string_add(key, query);
    if (with_range)
        g_string_append_printf(key, " bytes=%.*s-%.*s", (int)start.length, start.bytes,
                               (int)end.length, end.length > 0 ? end.bytes : "");
    return sc_file_keep(reader->file, sc_string_span(key));
}

/* Of "404" or "404 Not Found". Text that is no status says nothing. */
static uint16_t parse_status(ScSpan text)
{
    ScSpan rest = text;
    uint64_t digits;
    double number;

    if (sc_span_is(text, "-"))
        return SC_UNANSWERED;
    sc_number_take_digits(&rest, &digits);
    if (text.length - rest.length == 3)
        number = (double)digits;
    else if (!sc_number_parse_real(text, &number))
        return SC_NO_STATUS;
    if (number == 0 || number == -1)
        return SC_UNANSWERED;
    return number >= 100 && number < SC_STATUS_LIMIT ? (uint16_t)number : SC_NO_STATUS;
}

/* What a cache says that it did. The first part that its word holds decides. Squid counts an
 * object that it checked with the origin and then served as a hit. */
static ScObserved parse_observed(ScSpan text)
{
    static const struct {
        const char *part;
        ScObserved observed;
    } parts[] = {{"refresh_unmodified", SC_OBSERVED_HIT},
                 {"refresh_fail_old", SC_OBSERVED_HIT},
                 {"tcp_refresh_hit", SC_OBSERVED_HIT},
                 {"partial_hit", SC_OBSERVED_MISS},
                 {"refresh", SC_OBSERVED_MISS},
                 {"revalidated", SC_OBSERVED_MISS},
                 {"hit", SC_OBSERVED_HIT},
                 {"miss", SC_OBSERVED_MISS},
                 {"expired", SC_OBSERVED_MISS},
                 {"pass", SC_OBSERVED_MISS},
                 {"dynamic", SC_OBSERVED_MISS},
                 {"stale", SC_OBSERVED_HIT},
                 {"updating", SC_OBSERVED_HIT},
                 {"nostore", SC_OBSERVED_MISS},
                 {"noconfig", SC_OBSERVED_MISS},
                 {"nocache", SC_OBSERVED_MISS}};
    char lower[48] = "";

    for (size_t i = 0; i < MIN(text.length, sizeof lower - 1); i++)
        lower[i] = g_ascii_tolower(text.bytes[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        if (strstr(lower, parts[i].part) != NULL)
            return parts[i].observed;
    return SC_OBSERVED_UNKNOWN;
}

static inline void apply_status(ScRowReader *reader, ScRecord *record, const ScFields *row)
{
    const ScSpan text = row->of[SC_FIELD_STATUS];

    if (text.length == 0)
        return;
    record->status = text.length == 3 && sc_span_starts(text, "200") ? 200 : parse_status(text);
    if (record->status == SC_NO_STATUS && !reader->warned_of_status) {
        reader->warned_of_status = true;
        sc_file_warn(reader->file,
                     "%s is no HTTP status, so such requests count as whole objects; "
                     "--status-column chooses another column",
                     sc_span_quote(text).text);
    }
    if (record->status == 304)
        record->size = SC_NO_SIZE;
    else if (record->status != 200 && record->status != SC_NO_STATUS &&
             sc_span_is(row->of[SC_FIELD_SIZE], "-"))
        record->size = 0;
}

G_GNUC_NO_INLINE static int64_t read_ttl(ScRowReader *reader, ScSpan text)
{
    const ScFieldUnit *unit = reader->units[SC_FIELD_TTL];
    double seconds = 0;

    if (sc_number_parse_real(text, &seconds))
        seconds *= unit != NULL ? unit->seconds : 1;
    else if (!sc_span_is_nothing(text) && !reader->warned_of_ttl) {
        reader->warned_of_ttl = true;
        sc_file_warn(reader->file, "the TTL %s is not a number of seconds; such requests have none",
                     sc_span_quote(text).text);
        return 0;
    }
    return seconds > 0 && seconds < LONGEST_TTL ? llround(seconds * G_USEC_PER_SEC) : 0;
}

G_GNUC_NO_INLINE static bool read_spelt_size(ScRowReader *reader, ScSpan text, int64_t *size)
{
    const ScFieldUnit *unit = reader->units[SC_FIELD_SIZE];
    char with_unit[80];

    if (unit != NULL && unit->of_size != NULL && text.length < sizeof with_unit - sizeof "KiB" &&
        sc_is_digit(text.bytes[0]) && sc_is_digit(text.bytes[text.length - 1])) {
        g_snprintf(with_unit, sizeof with_unit, "%.*s%s", (int)text.length, text.bytes,
                   unit->of_size);
        text = sc_span(with_unit);
    }
    return sc_number_parse_size(text, size);
}

/* Skipping such rows would leave out just the large objects. */
G_GNUC_NO_INLINE static bool refuse_size(ScTraceFile *file, ScSpan text, GError **error)
{
    if (sc_number_has_separators(text))
        return sc_file_fail(file, error, SC_ERROR_INPUT,
                            "the size %s has a separator, whose meaning differs between countries; "
                            "save the sizes as plain digits",
                            sc_span_quote(text).text);
    return sc_file_malformed_text(file, error, "not a size in bytes", text);
}

static inline bool read_size(ScRowReader *reader, ScSpan text, int64_t *size)
{
    uint64_t bytes;

    if (!sc_number_parse_digits(text, &bytes) ||
        G_UNLIKELY(reader->units[SC_FIELD_SIZE] != NULL &&
                   reader->units[SC_FIELD_SIZE]->of_size != NULL))
        return text.length == 0 || read_spelt_size(reader, text, size);
    *size = (int64_t)bytes;
    return true;
}

/* In Meta's key-value traces, a row stands for @count operations in a row. */
G_GNUC_NO_INLINE static bool read_operation(ScTraceFile *file, ScRecord *record, ScSpan count,
                                            bool is_write, GError **error)
{
    int64_t number;

    if (!sc_number_parse_size(count, &number) || number < 1 || number > MOST_REPEATS) {
        file->batch->count--;
        return sc_file_malformed_text(file, error, "not a count from 1 to a million", count);
    }
    if (file->operations == NULL)
        file->operations = sc_operations_new();
    record->repeats = (uint32_t)number - 1;
    record->operation = is_write            ? SC_OPERATION_WRITE
                        : record->size == 0 ? SC_OPERATION_MISSED
                                            : SC_OPERATION_REQUEST;
    return true;
}

bool sc_row_is_simple(const ScRowReader *reader, const ScColumns *columns)
{
    const ScTraceFile *file = reader->file;

    for (ScField field = 0; field < SC_FIELD_NONE; field++) {
        if (columns->of[field] >= 0 && field != SC_FIELD_URL && field != SC_FIELD_SIZE &&
            field != SC_FIELD_TIME && field != SC_FIELD_DATE)
            return false;
    }
    return !file->options->strict &&
           (file->skips_times ||
            (columns->of[SC_FIELD_DATE] < 0 && reader->units[SC_FIELD_TIME] == NULL)) &&
           (reader->units[SC_FIELD_SIZE] == NULL || reader->units[SC_FIELD_SIZE]->of_size == NULL);
}

bool sc_row_read(ScRowReader *reader, ScFields *row, GError **error)
{
    ScTraceFile *file = reader->file;
    const ScSpan *of = row->of;
    int64_t time = SC_NO_TIME;
    int64_t size = SC_NO_SIZE;
    bool is_write = false;

    if (of[SC_FIELD_REQUEST].bytes != NULL && !read_request_field(reader, row)) {
        sc_file_skip(file, SC_SKIP_NOT_GET);
        return true;
    }
    if (of[SC_FIELD_URL].length > 0 && g_ascii_isupper(of[SC_FIELD_URL].bytes[0]))
        read_request_in_url(row);
    if (of[SC_FIELD_METHOD].bytes != NULL && !is_get(of[SC_FIELD_METHOD]) &&
        !sc_span_is_among(of[SC_FIELD_METHOD], "gets get_lease")) {
        if (!is_method(of[SC_FIELD_METHOD]) && !sc_span_is(of[SC_FIELD_METHOD], "-"))
            return sc_file_malformed_text(file, error, "not a method", of[SC_FIELD_METHOD]);
        sc_file_skip(file, SC_SKIP_NOT_GET);
        is_write = of[SC_FIELD_COUNT].length > 0 && sc_is_cache_write(of[SC_FIELD_METHOD]);
        if (!is_write)
            return true;
    }
    if (G_UNLIKELY(of[SC_FIELD_SOURCE].length > 0) &&
        !sc_span_is_among(of[SC_FIELD_SOURCE], "eyeball false")) {
        sc_file_skip(file, SC_SKIP_NOT_A_CLIENT);
        return true;
    }
    if (of[SC_FIELD_URL].length == 0)
        return sc_file_malformed(file, error, "no URL");
    if (!read_size(reader, of[SC_FIELD_SIZE], &size))
        return refuse_size(file, of[SC_FIELD_SIZE], error);
    if ((!file->skips_times || file->options->strict) &&
        !sc_row_read_time(reader, row, &time, error))
        return false;

    const bool in_pieces = of[SC_FIELD_HOST].length > 0 || of[SC_FIELD_QUERY].length > 0 ||
                           of[SC_FIELD_SITE].length > 0 || of[SC_FIELD_RANGE_START].length > 0;
    const ScSpan url = in_pieces ? join_key(reader, row) : of[SC_FIELD_URL];
    const ScSpan client = of[SC_FIELD_CLIENT];
    ScRecord *record = sc_file_add(file);
    *record = (ScRecord){
        .url = url.bytes,
        .url_length = (uint32_t)url.length,
        .client = client.bytes,
        .client_length = sc_span_is_nothing(client) ? 0 : (uint32_t)client.length,
        .size = size,
        .time = time,
    };
    apply_status(reader, record, row);
    if (G_UNLIKELY(of[SC_FIELD_TTL].length > 0))
        record->ttl = read_ttl(reader, of[SC_FIELD_TTL]);
    if (G_UNLIKELY(of[SC_FIELD_OBSERVED].length > 0))
        record->observed = (uint8_t)parse_observed(of[SC_FIELD_OBSERVED]);
    return G_LIKELY(of[SC_FIELD_COUNT].length == 0) ||
           read_operation(file, record, of[SC_FIELD_COUNT], is_write, error);
}
