#include "src/trace/text/json-tokens.h"

#include "src/trace/file.h"
#include "src/util/units.h"

#include <inttypes.h>
#include <yajl/yajl_parse.h>

/* The slack is for the quotes and blanks around a string that yajl is still buffering. */
enum { CHUNK = 1 << 20, SLACK = 4096 };

struct ScTokens {
    ScTokenHandler handler;
    ScIsBody is_body; /* or NULL */
    void *data;
    yajl_handle parser;
    GError *error;
    bool handler_failed;

    GString *path; /* of the value to come */
    uint32_t depth;
    size_t path_length[SC_MAX_JSON_DEPTH]; /* of each open object or array */
    uint64_t values;                       /* outermost ones that have ended */

    ScTraceFile *file; /* if its line number is to follow the tokens */
    ScSpan chunk;
    size_t counted;     /* bytes of the chunk whose lines are counted */
    uint64_t offset;    /* of the chunk */
    uint64_t token_end; /* offset of the end of the last token */
};

static void advance_to(ScTokens *tokens, size_t position)
{
    ScSpan rest = {tokens->chunk.bytes + tokens->counted,
                   MAX(MIN(position, tokens->chunk.length), tokens->counted) - tokens->counted};
    const char *newline;

    tokens->counted += rest.length;
    while (rest.length > 0 && (newline = memchr(rest.bytes, '\n', rest.length)) != NULL) {
        tokens->file->line++;
        rest = sc_span_between(newline + 1, sc_span_end(rest));
    }
}

static void note_token(ScTokens *tokens)
{
    if (tokens->file == NULL)
        return;

    const size_t position = yajl_get_bytes_consumed(tokens->parser);
    advance_to(tokens, position);
    tokens->token_end = tokens->offset + position;
}

static bool check_length(ScTokens *tokens, uint64_t length)
{
    if (length <= SC_MAX_URL_LENGTH)
        return true;

    const bool is_body = tokens->is_body != NULL && tokens->is_body(tokens->path->str);
    if (is_body && length <= SC_MAX_BODY_LENGTH)
        return true;
    g_set_error(&tokens->error, SC_ERROR, SC_ERROR_LIMIT, "%s is longer than the limit of %s; %s",
                sc_span_quote(sc_span(tokens->path->str)).text,
                sc_format_bytes(is_body ? SC_MAX_BODY_LENGTH : SC_MAX_URL_LENGTH).text,
                is_body ? "export the file without bodies" : "shorten or remove it");
    return false;
}

static int emit(ScTokens *tokens, ScTokenKind kind, ScSpan text)
{
    const ScToken token = {kind, tokens->depth, tokens->path->str, text};

    note_token(tokens);
    if (!check_length(tokens, text.length))
        return false;
    tokens->handler_failed = !tokens->handler(tokens->data, &token, &tokens->error);
    return !tokens->handler_failed;
}

static int begin(ScTokens *tokens, ScTokenKind kind)
{
    if (tokens->depth == SC_MAX_JSON_DEPTH) {
        g_set_error(&tokens->error, SC_ERROR, SC_ERROR_LIMIT,
                    "JSON nested deeper than the limit of %d levels; remove that value",
                    SC_MAX_JSON_DEPTH);
        return false;
    }
    if (!emit(tokens, kind, sc_span("")))
        return false;
    tokens->path_length[tokens->depth++] = tokens->path->len;
    if (kind == SC_TOKEN_ARRAY)
        g_string_append(tokens->path, "[]");
    return true;
}

static int end(ScTokens *tokens, ScTokenKind kind)
{
    g_string_truncate(tokens->path, tokens->path_length[--tokens->depth]);
    tokens->values += tokens->depth == 0;
    return emit(tokens, kind, sc_span(""));
}

static int on_key(void *data, const unsigned char *key, size_t length)
{
    ScTokens *tokens = data;

    note_token(tokens);
    g_string_truncate(tokens->path, tokens->path_length[tokens->depth - 1]);
    if (tokens->depth > 1)
        g_string_append_c(tokens->path, '.');
    g_string_append_len(tokens->path, (const char *)key, (gssize)length);
    return check_length(tokens, length);
}

static int on_null(void *tokens)
{
    return emit(tokens, SC_TOKEN_NULL, sc_span(""));
}

static int on_boolean(void *tokens, int value)
{
    return emit(tokens, SC_TOKEN_BOOLEAN, sc_span(value ? "true" : "false"));
}

static int on_number(void *tokens, const char *text, size_t length)
{
    return emit(tokens, SC_TOKEN_NUMBER, (ScSpan){text, length});
}

static int on_string(void *tokens, const unsigned char *text, size_t length)
{
    return emit(tokens, SC_TOKEN_STRING, (ScSpan){(const char *)text, length});
}

static int on_object(void *tokens)
{
    return begin(tokens, SC_TOKEN_OBJECT);
}

static int on_object_end(void *tokens)
{
    return end(tokens, SC_TOKEN_OBJECT_END);
}

static int on_array(void *tokens)
{
    return begin(tokens, SC_TOKEN_ARRAY);
}

static int on_array_end(void *tokens)
{
    return end(tokens, SC_TOKEN_ARRAY_END);
}

/* yajl never checks for NULL; GLib's allocator never returns it. */
static void *allocate(void *unused G_GNUC_UNUSED, size_t size)
{
    return g_malloc(size);
}

static void *reallocate(void *unused G_GNUC_UNUSED, void *memory, size_t size)
{
    return g_realloc(memory, size);
}

static void release(void *unused G_GNUC_UNUSED, void *memory)
{
    g_free(memory);
}

static void restart(ScTokens *tokens)
{
    static const yajl_callbacks callbacks = {
        .yajl_null = on_null,
        .yajl_boolean = on_boolean,
        .yajl_number = on_number,
        .yajl_string = on_string,
        .yajl_start_map = on_object,
        .yajl_map_key = on_key,
        .yajl_end_map = on_object_end,
        .yajl_start_array = on_array,
        .yajl_end_array = on_array_end,
    };
    yajl_alloc_funcs memory = {.malloc = allocate, .realloc = reallocate, .free = release};

    g_clear_pointer(&tokens->parser, yajl_free);
    tokens->parser = yajl_alloc(&callbacks, &memory, tokens);
    /* URLs are bytes, which need not be UTF-8. */
    yajl_config(tokens->parser, yajl_dont_validate_strings, 1);
    yajl_config(tokens->parser, yajl_allow_multiple_values, 1);
    g_string_truncate(tokens->path, 0);
    tokens->depth = 0;
}

ScTokens *sc_tokens_new(ScTokenHandler handler, void *data)
{
    ScTokens *tokens = g_new0(ScTokens, 1);

    tokens->handler = handler;
    tokens->data = data;
    tokens->path = g_string_new(NULL);
    restart(tokens);
    return tokens;
}

void sc_tokens_free(ScTokens *tokens)
{
    if (tokens == NULL)
        return;
    yajl_free(tokens->parser);
    g_string_free(tokens->path, true);
    g_clear_error(&tokens->error);
    g_free(tokens);
}

/* On failure, tokens->error is set. */
static bool feed(ScTokens *tokens, ScSpan chunk)
{
    tokens->offset += tokens->chunk.length;
    tokens->chunk = chunk;
    tokens->counted = 0;

    const yajl_status status =
        yajl_parse(tokens->parser, (const unsigned char *)chunk.bytes, chunk.length);
    const size_t position =
        status == yajl_status_ok ? chunk.length : yajl_get_bytes_consumed(tokens->parser);
    if (tokens->file != NULL)
        advance_to(tokens, position);
    if (status == yajl_status_error) {
        g_autofree char *report = (char *)yajl_get_error(tokens->parser, 0, NULL, 0);
        const char *colon = strstr(report, ": ");

        g_strchomp(report);
        if (g_str_has_suffix(report, "."))
            report[strlen(report) - 1] = '\0';
        g_set_error(&tokens->error, SC_ERROR, SC_ERROR_INPUT, "not JSON at byte %" PRIu64 ": %s",
                    tokens->offset + position, colon != NULL ? colon + 2 : report);
    }
    return status == yajl_status_ok;
}

bool sc_tokens_read_text(ScTokens *tokens, ScSpan text, GError **error)
{
    tokens->values = tokens->offset = tokens->chunk.length = 0;
    if (feed(tokens, text) &&
        (tokens->depth > 0 || tokens->values != 1 || !strchr("}]", text.bytes[text.length - 1])))
        g_set_error(&tokens->error, SC_ERROR, SC_ERROR_INPUT, "not one whole JSON object");
    if (tokens->error == NULL)
        return true;
    g_propagate_error(error, g_steal_pointer(&tokens->error));
    restart(tokens);
    return false;
}

static bool is_any_path(const char *path G_GNUC_UNUSED)
{
    return true;
}

bool sc_tokens_read_whole(ScSpan text, ScTokenHandler handler, void *data, GError **error)
{
    g_autoptr(ScTokens) tokens = sc_tokens_new(handler, data);

    tokens->is_body = is_any_path;
    return sc_tokens_read_text(tokens, text, error);
}

/* An error from the handler has its place already. */
static bool fail_in_file(ScTokens *tokens, GError **error)
{
    const GError *cause = tokens->error;

    if (!tokens->handler_failed)
        return sc_file_fail(tokens->file, error, (ScError)cause->code, "%s%s", cause->message,
                            cause->code == SC_ERROR_INPUT ? "; mend the file or export it again"
                                                          : "");
    g_propagate_error(error, g_steal_pointer(&tokens->error));
    return false;
}

ScTokens *sc_tokens_new_for_file(ScTraceFile *file, ScTokenHandler handler, void *data)
{
    ScTokens *tokens = sc_tokens_new(handler, data);

    tokens->file = file;
    file->line = 1;
    return tokens;
}

/* The bytes that yajl holds of a token that has not ended. */
static uint64_t pending_bytes(const ScTokens *tokens)
{
    return tokens->offset + tokens->chunk.length - tokens->token_end;
}

bool sc_tokens_feed(ScTokens *tokens, ScSpan chunk, GError **error)
{
    return (feed(tokens, chunk) && (pending_bytes(tokens) <= SLACK ||
                                    check_length(tokens, pending_bytes(tokens) - SLACK))) ||
           fail_in_file(tokens, error);
}

bool sc_tokens_finish(ScTokens *tokens, GError **error)
{
    if (tokens->values == 0 || tokens->depth > 0 ||
        yajl_complete_parse(tokens->parser) != yajl_status_ok)
        return sc_file_fail(tokens->file, error, SC_ERROR_INPUT,
                            "the JSON is truncated: it ends too soon, at byte %" PRIu64
                            "; export the file again",
                            tokens->offset + tokens->chunk.length);
    tokens->file->line = 0;
    return true;
}

bool sc_tokens_read_file(ScTraceFile *file, ScTokenHandler handler, ScIsBody is_body, void *data,
                         GError **error)
{
    g_autoptr(ScTokens) tokens = sc_tokens_new_for_file(file, handler, data);
    ScSpan chunk;

    tokens->is_body = is_body;
    do {
        /* yajl reads an unfinished string from its start with each chunk, so chunks must grow with
         * it for the time to stay linear. */
        if (!sc_file_read_bytes(file, MAX(CHUNK, pending_bytes(tokens) / 2), &chunk, error) ||
            !sc_tokens_feed(tokens, chunk, error))
            return false;
    } while (chunk.length > 0);
    return sc_tokens_finish(tokens, error);
}

bool sc_tokens_read_head(ScSpan head, ScTokenHandler handler, void *data)
{
    g_autoptr(ScTokens) tokens = sc_tokens_new(handler, data);

    feed(tokens, head);
    return tokens->error == NULL;
}
