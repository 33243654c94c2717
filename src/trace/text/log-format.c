#include "src/trace/text/log-format.h"

#include "src/trace/format.h"

/* The rank of $request_uri, the one URL that always has its query. */
enum { WHOLE_URL = 0 };

/* nginx's variables, and a few of our own for the dialects. Those that can fill the same field are
 * listed from the best down. */
static const struct {
    const char *names;
    ScValueKind kind;
    ScField field;
} variables[] = {
    {"request_uri uri document_uri", SC_VALUE_PATH, SC_FIELD_URL},
    {"request", SC_VALUE_TEXT, SC_FIELD_REQUEST},
    {"args query_string", SC_VALUE_TEXT, SC_FIELD_QUERY},
    {"request_method", SC_VALUE_CAPITALS, SC_FIELD_METHOD},
    {"host http_host server_name", SC_VALUE_HOST, SC_FIELD_HOST},
    {"proxy_upstream_name", SC_VALUE_TEXT, SC_FIELD_HOST}, /* the service, in nginx-ingress */
    {"site_name", SC_VALUE_TEXT, SC_FIELD_SITE},
    {"status", SC_VALUE_STATUS, SC_FIELD_STATUS},
    {"body_bytes_sent bytes_sent sent_http_content_length", SC_VALUE_NUMBER, SC_FIELD_SIZE},
    {"msec", SC_VALUE_NUMBER, SC_FIELD_TIME},
    {"time_iso8601 time_local", SC_VALUE_DATE, SC_FIELD_TIME},
    {"timestamp", SC_VALUE_WORD, SC_FIELD_TIME},
    {"remote_addr realip_remote_addr", SC_VALUE_CLIENTS, SC_FIELD_CLIENT},
    {"http_x_forwarded_for proxy_add_x_forwarded_for http_x_real_ip", SC_VALUE_ADDRESSES,
     SC_FIELD_CLIENT},
    {"envoy_forwarded_for", SC_VALUE_TEXT, SC_FIELD_CLIENT},
    {"cache_result", SC_VALUE_CAPITALS, SC_FIELD_OBSERVED},
    {"upstream_cache_status sent_http_x_cache sent_http_x_cache_status", SC_VALUE_TEXT,
     SC_FIELD_OBSERVED},
    {"request_time request_length remote_port server_port zone_id", SC_VALUE_NUMBER, SC_FIELD_NONE},
    {"squid_hierarchy", SC_VALUE_CAPITALS, SC_FIELD_NONE},
    {"scheme server_protocol", SC_VALUE_WORD, SC_FIELD_NONE},
    {"remote_user any_text", SC_VALUE_TEXT, SC_FIELD_NONE},
};

/* Apache's directives, by the variable that means the same. %t and the headers are handled apart.
 */
static const char *const directives[128] = {
    ['a'] = "remote_addr",  ['h'] = "remote_addr",     ['b'] = "body_bytes_sent",
    ['O'] = "bytes_sent",   ['B'] = "body_bytes_sent", ['I'] = "request_length",
    ['D'] = "request_time", ['T'] = "request_time",    ['H'] = "server_protocol",
    ['r'] = "request",      ['m'] = "request_method",  ['U'] = "uri",
    ['q'] = "args",         ['s'] = "status",          ['p'] = "server_port",
    ['V'] = "host",         ['v'] = "server_name",
};

typedef struct {
    ScLogFormat *format;
    const char *next; /* in the format string */
    bool one_word_each;
} Compiler;

static ScLogStep *step_at(const ScLogFormat *format, guint index)
{
    return &g_array_index(format->steps, ScLogStep, index);
}

static ScLogStep *last_step(const ScLogFormat *format)
{
    return step_at(format, format->steps->len - 1);
}

static void clear_step(void *data)
{
    ScLogStep *step = data;

    g_free(step->written);
    g_free(step->strftime);
    g_string_free(step->after, true);
}

static ScLogStep *add_step(ScLogFormat *format, ScValueKind kind, ScField field, ScSpan written)
{
    const ScLogStep step = {.kind = kind,
                            .field = field,
                            .written = g_strndup(written.bytes, written.length),
                            .after = g_string_new(NULL)};

    g_array_append_val(format->steps, step);
    return last_step(format);
}

static void add_literal(ScLogFormat *format, char byte)
{
    GString *after = last_step(format)->after;

    if (byte != ' ' || !g_str_has_suffix(after->str, " "))
        g_string_append_c(after, byte);
}

/* Lets the last step take in the variable @name too, where the two are one thing: a path and its
 * query, or a host and its port. */
static bool extend_last_step(ScLogFormat *format, ScSpan name, ScSpan written)
{
    ScLogStep *step = last_step(format);
    const bool is_query = step->field == SC_FIELD_URL && step->after->len == 0 &&
                          sc_span_is_among(name, "is_args args query_string");
    const bool is_port = step->field == SC_FIELD_HOST && strcmp(step->after->str, ":") == 0 &&
                         sc_span_is(name, "server_port");

    if (!is_query && !is_port)
        return false;

    g_autofree char *start = step->written;
    step->written =
        g_strdup_printf("%s%s%.*s", start, step->after->str, (int)written.length, written.bytes);
    step->rank = is_query ? WHOLE_URL : step->rank;
    g_string_truncate(step->after, 0);
    return true;
}

static void add_variable(Compiler *compiler, ScSpan name, ScSpan written)
{
    if (extend_last_step(compiler->format, name, written))
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++) {
        const int place = sc_span_find(name, variables[i].names);

        if (place >= 0) {
            add_step(compiler->format, variables[i].kind, variables[i].field, written)->rank =
                (int)i * 10 + place;
            return;
        }
    }

    const bool is_enclosed = *compiler->next == '"' || *compiler->next == ']';
    add_step(compiler->format,
             compiler->one_word_each && !is_enclosed ? SC_VALUE_WORD : SC_VALUE_TEXT, SC_FIELD_NONE,
             written);
}

static bool is_name_byte(char byte)
{
    return g_ascii_isalnum(byte) || byte == '_';
}

static bool is_variable(const char *text)
{
    return text[0] == '$' && (is_name_byte(text[1]) || text[1] == '{');
}

/* $name or ${name} */
static void take_variable(Compiler *compiler)
{
    const char *const start = compiler->next;
    const bool in_braces = start[1] == '{';
    ScSpan name = {start + 1 + in_braces, 0};

    while (is_name_byte(name.bytes[name.length]))
        name.length++;
    compiler->next = sc_span_end(name) + (in_braces && *sc_span_end(name) == '}');
    add_variable(compiler, name, sc_span_between(start, compiler->next));
}

/* %t, or %{argument}t */
static void add_apache_time(Compiler *compiler, ScSpan argument, ScSpan written)
{
    ScLogFormat *format = compiler->format;

    if (!sc_span_skip(&argument, "begin:"))
        sc_span_skip(&argument, "end:");
    if (argument.length == 0 || sc_span_is_among(argument, "begin end")) {
        add_literal(format, '[');
        add_variable(compiler, sc_span("time_local"), written);
        add_literal(format, ']');
    } else if (sc_span_is_among(argument, "sec msec usec") ||
               sc_span_equal(argument, sc_span("%s"))) {
        add_variable(compiler, sc_span("msec"), written);
    } else if (sc_span_is_among(argument, "msec_frac usec_frac")) {
        add_step(format, SC_VALUE_FRACTION, SC_FIELD_NONE, written);
    } else {
        add_step(format, SC_VALUE_STRFTIME, SC_FIELD_NONE, written)->strftime =
            g_strndup(argument.bytes, argument.length);
        format->has_time_parts = true;
    }
}

/* %h, %>s, %{Referer}i, %!200,304{Host}i */
static bool take_directive(Compiler *compiler, GError **error)
{
    static const char modifiers[] = "<>!,0123456789";
    const char *const start = compiler->next;
    const char *at = start + 1 + strspn(start + 1, modifiers);
    ScSpan argument = {at, 0};

    if (*at == '{' && strchr(at, '}') != NULL) {
        argument = sc_span_between(at + 1, strchr(at, '}'));
        at = sc_span_end(argument) + 1;
        at += strspn(at, modifiers);
    }
    at += at[0] == '^' && g_ascii_isalpha(at[1]) ? 2 : 0; /* %^ti and %^FB have two letters */
    if (!g_ascii_isalpha(*at)) {
        g_set_error(error, SC_ERROR, SC_ERROR_INVALID,
                    "no Apache directive at %s; write %%%% for a percent sign",
                    sc_span_quote(sc_span(start)).text);
        return false;
    }
    compiler->next = at + 1;

    const ScSpan written = sc_span_between(start, compiler->next);
    const int letter = g_ascii_isalpha(at[-1]) ? '?' : (unsigned char)*at;
    if (letter == 't') {
        add_apache_time(compiler, argument, written);
    } else if (letter == 'i' || letter == 'o') {
        g_autofree char *name = g_strdup_printf("%shttp_%.*s", letter == 'o' ? "sent_" : "",
                                                (int)argument.length, argument.bytes);

        add_variable(compiler, sc_span(g_strdelimit(name, "-", '_')), written);
    } else {
        const char *name = directives[letter];

        add_variable(compiler, sc_span(name != NULL ? name : ""), written);
    }
    return true;
}

static bool take_steps(Compiler *compiler, GError **error)
{
    const char *dollar = strchr(compiler->next, '$');
    const bool is_nginx = dollar != NULL && is_variable(dollar);

    while (*compiler->next != '\0') {
        const char *at = compiler->next;

        if (compiler->format->steps->len > SC_MOST_LOG_STEPS) {
            g_set_error(error, SC_ERROR, SC_ERROR_INVALID, "more fields than the limit of %d",
                        SC_MOST_LOG_STEPS);
            return false;
        }
        if (is_nginx && is_variable(at)) {
            take_variable(compiler);
        } else if (!is_nginx && at[0] == '%' && at[1] != '%') {
            if (!take_directive(compiler, error))
                return false;
        } else if ((!is_nginx && at[0] == '%') ||
                   (at[0] == '\\' && at[1] != '\0' && strchr("tn\"'\\", at[1]) != NULL)) {
            if (at[1] != 'n')
                add_literal(compiler->format, (char)(at[1] == 't' ? '\t' : at[1]));
            compiler->next += 2;
        } else {
            add_literal(compiler->format, *compiler->next++);
        }
    }
    return true;
}

/* The format string in a `log_format NAME 'a' 'b';` or `LogFormat "a" NAME` line, or else @text. */
static char *format_in_directive(const char *text)
{
    g_autofree char *line = g_strstrip(g_strdup(text));
    ScSpan rest = sc_span(line);
    const int server = sc_span_find(sc_span_next_word(&rest), "log_format LogFormat");
    g_auto(GStrv) words = NULL;
    int count = 0;

    if (server == 0 && g_str_has_suffix(line, ";"))
        line[strlen(line) - 1] = '\0';
    if (server < 0 || !g_shell_parse_argv(line, &count, &words, NULL) || count < 3 - server)
        return g_steal_pointer(&line);
    if (server == 1)
        return g_strdup(words[1]);
    return g_strjoinv("", words + 2 + g_str_has_prefix(words[2], "escape="));
}

/* Leaves each field to the best step that can fill it. Returns the URL's step, or NULL. */
static const ScLogStep *choose_steps(ScLogFormat *format)
{
    ScLogStep *best[SC_FIELD_NONE + 1] = {0};

    for (guint i = 0; i < format->steps->len; i++) {
        ScLogStep *step = step_at(format, i);

        if (best[step->field] == NULL || step->rank < best[step->field]->rank)
            best[step->field] = step;
    }
    /* The request line has the URL as the client sent it, before any rewriting. */
    if (best[SC_FIELD_REQUEST] != NULL)
        best[SC_FIELD_URL] = best[SC_FIELD_QUERY] = best[SC_FIELD_METHOD] = NULL;
    format->has_time_parts &= best[SC_FIELD_TIME] == NULL;
    format->lacks_the_query = best[SC_FIELD_URL] != NULL && best[SC_FIELD_URL]->rank != WHOLE_URL &&
                              best[SC_FIELD_QUERY] == NULL;
    for (guint i = 0; i < format->steps->len; i++)
        if (best[step_at(format, i)->field] != step_at(format, i))
            step_at(format, i)->field = SC_FIELD_NONE;
    return best[SC_FIELD_REQUEST] != NULL ? best[SC_FIELD_REQUEST] : best[SC_FIELD_URL];
}

/* Two values with nothing between them can be told apart only if the second is a path, or if one
 * is a part of the time. Two that are not used need not be told apart. */
static bool check_neighbours(ScLogFormat *format, GError **error)
{
    for (guint i = format->steps->len - 1; i > 1; i--) {
        ScLogStep *first = step_at(format, i - 1);
        ScLogStep *second = step_at(format, i);

        if (first->after->len > 0 || first->kind == SC_VALUE_STRFTIME ||
            second->kind == SC_VALUE_PATH)
            continue;
        if (first->field != SC_FIELD_NONE || second->field != SC_FIELD_NONE ||
            second->kind == SC_VALUE_STRFTIME) {
            g_set_error(error, SC_ERROR, SC_ERROR_INVALID,
                        "nothing stands between %s and %s, so they cannot be told apart; write "
                        "only the one that matters",
                        first->written, second->written);
            return false;
        }
        second->kind = SC_VALUE_TEXT;
        g_array_remove_index(format->steps, i - 1);
    }
    return true;
}

ScLogFormat *sc_log_format_new(const char *text, bool one_word_each, GError **error)
{
    g_autoptr(ScLogFormat) format = g_new0(ScLogFormat, 1);
    g_autofree char *string = format_in_directive(text);
    Compiler compiler = {.format = format, .next = string, .one_word_each = one_word_each};

    format->steps = g_array_new(false, false, sizeof(ScLogStep));
    g_array_set_clear_func(format->steps, clear_step);
    add_step(format, SC_VALUE_EMPTY, SC_FIELD_NONE, sc_span(""));
    if (!take_steps(&compiler, error))
        return NULL;
    if (choose_steps(format) == NULL) {
        g_set_error(error, SC_ERROR, SC_ERROR_INVALID,
                    "it names no request; give the server's format string, with nginx's $request, "
                    "$request_uri or $uri or Apache's %%r or %%U, in single quotes so that the "
                    "shell leaves it alone");
        return NULL;
    }
    return check_neighbours(format, error) ? g_steal_pointer(&format) : NULL;
}

void sc_log_format_free(ScLogFormat *format)
{
    if (format == NULL)
        return;
    g_array_unref(format->steps);
    g_free(format);
}

unsigned sc_log_format_describe(const ScLogFormat *format, bool with_names, char **description)
{
    g_autoptr(GStrvBuilder) parts = g_strv_builder_new();
    unsigned contents = 0;

    for (guint i = 0; i < format->steps->len; i++) {
        const ScLogStep *step = step_at(format, i);
        const bool begins_time =
            step->kind == SC_VALUE_STRFTIME && format->has_time_parts && !(contents & SC_HAS_TIMES);
        const ScField field = begins_time ? SC_FIELD_TIME : step->field;

        if (field == SC_FIELD_NONE)
            continue;

        g_autofree char *part =
            g_strconcat(sc_field_name(field), with_names ? " from " : NULL, step->written, NULL);
        g_strv_builder_add(parts, part);
        contents |= sc_field_contents(field);
    }

    g_auto(GStrv) list = g_strv_builder_end(parts);
    *description = g_strjoinv(", ", list);
    return contents;
}
