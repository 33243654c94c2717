#include "src/trace/write/har.h"

#include "src/trace/formats/har.h"
#include "src/trace/text/json-tokens.h"
#include "src/util/secrets.h"

#include <yajl/yajl_gen.h>

#define REQUEST_HEADER SC_HAR_REQUEST ".headers[]"
#define RESPONSE_HEADER SC_HAR_RESPONSE ".headers[]"

typedef struct {
    yajl_gen json;
    ScSecrets *secrets;
    GHashTable *varied; /* the headers that some response's Vary names, in lower case */

    /* The length of the path of each object or list that is open, by its depth. */
    size_t path_lengths[SC_MAX_JSON_DEPTH + 1];

    GString *name, *value;    /* of the header that is being read */
    uint32_t listed, written; /* headers in the present list */
} Writer;

/* Appends to @out what is kept of @text. */
typedef void (*Keep)(Writer *writer, GString *out, ScSpan text);

static void keep_whole(Writer *writer G_GNUC_UNUSED, GString *out, ScSpan text)
{
    sc_string_add(out, text);
}

static void keep_mask(Writer *writer, GString *out, ScSpan text)
{
    sc_secrets_append_mask(writer->secrets, out, text);
}

static void keep_url(Writer *writer, GString *out, ScSpan url)
{
    g_autoptr(GString) masked = sc_secrets_mask_url(writer->secrets, url);

    sc_string_add(out, sc_string_span(masked));
}

/* Of a page's title or a request's URL. A "data:" URL is a whole file, so only http counts. */
static void keep_http_url(Writer *writer, GString *out, ScSpan text)
{
    if (sc_is_http_url(sc_span_trim(text)))
        keep_url(writer, out, sc_span_trim(text));
    else if (text.length > 0)
        g_string_append(out, "about:blank");
}

static void keep_cookie(Writer *writer, GString *out, ScSpan pair)
{
    keep_mask(writer, out, sc_span_take_until(&pair, '='));
    g_string_append_c(out, '=');
    keep_mask(writer, out, pair);
}

static void keep_cookies(Writer *writer, GString *out, ScSpan line)
{
    while (line.length > 0) {
        keep_cookie(writer, out, sc_span_take_until(&line, ';'));
        g_string_append(out, line.length > 0 ? "; " : "");
    }
}

static void keep_set_cookie(Writer *writer, GString *out, ScSpan line)
{
    keep_cookie(writer, out, sc_span_take_until(&line, ';'));
    while (line.length > 0) {
        const ScSpan attribute = sc_span_take_until(&line, ';');
        ScSpan rest = attribute;

        if (sc_span_is_among(sc_span_take_until(&rest, '='), "domain path max-age expires"))
            keep_whole(writer, g_string_append(out, "; "), attribute);
    }
}

/* For one of sc_har_paths, other than a header's. */
static Keep keep_for_path(const char *path)
{
    if (g_str_equal(path, SC_HAR_PAGE ".id") || g_str_equal(path, SC_HAR_ENTRY ".pageref"))
        return keep_url;
    if (g_str_equal(path, SC_HAR_PAGE ".title") || g_str_equal(path, SC_HAR_REQUEST ".url"))
        return keep_http_url;
    return keep_whole;
}

/* NULL for a header that is left out. */
static Keep keep_for_request(const Writer *writer, const char *name)
{
    const bool is_varied = g_hash_table_contains(writer->varied, name);

    if (sc_span_is_among(sc_span(name), "accept accept-encoding cache-control if-modified-since "
                                        "if-none-match if-range pragma range sec-fetch-dest "
                                        "sec-fetch-site service-worker"))
        return keep_whole;
    if (g_str_equal(name, "referer"))
        return keep_url;
    if (g_str_equal(name, "cookie") && is_varied)
        return keep_cookies;
    return is_varied || sc_span_is_among(sc_span(name), "authorization user-agent") ? keep_mask
                                                                                    : NULL;
}

static Keep keep_for_response(const char *name)
{
    if (sc_span_is_among(sc_span(name), "location content-location"))
        return keep_url;
    if (g_str_equal(name, "set-cookie"))
        return keep_set_cookie;
    if (g_strv_contains(sc_response_fields, name) ||
        sc_span_is_among(sc_span(name), "content-length non-authoritative-reason"))
        return keep_whole;
    return NULL;
}

static void write_string(const Writer *writer, ScSpan text)
{
    yajl_gen_string(writer->json, (const unsigned char *)text.bytes, text.length);
}

static void write_header(Writer *writer, const char *name, ScSpan value)
{
    yajl_gen_map_open(writer->json);
    write_string(writer, sc_span("name"));
    write_string(writer, sc_span(name));
    write_string(writer, sc_span("value"));
    write_string(writer, value);
    yajl_gen_map_close(writer->json);
    writer->written++;
}

/* Takes in a @token at or under the path @header. Returns true when the header is complete. */
static bool read_header(Writer *writer, const ScToken *token, const char *header)
{
    const char *member = token->path + strlen(header);

    if (*member == '\0' && token->kind == SC_TOKEN_OBJECT) {
        g_string_truncate(writer->name, 0);
        g_string_truncate(writer->value, 0);
    } else if (g_str_equal(member, ".name")) {
        keep_whole(writer, g_string_truncate(writer->name, 0), sc_span_trim(token->text));
        g_string_ascii_down(writer->name);
    } else if (g_str_equal(member, ".value")) {
        keep_whole(writer, g_string_truncate(writer->value, 0), token->text);
    }
    return *member == '\0' && token->kind == SC_TOKEN_OBJECT_END;
}

static void copy_header(Writer *writer, Keep keep)
{
    g_autoptr(GString) kept = g_string_new(NULL);
    ScSpan lines = {writer->value->str, writer->value->len};

    writer->listed++;
    if (keep == NULL)
        return;
    /* Some recorders join a repeated header's values with line breaks. */
    while (lines.length > 0) {
        keep(writer, kept, sc_span_take_until(&lines, '\n'));
        g_string_append(kept, lines.length > 0 ? "\n" : "");
    }
    write_header(writer, writer->name->str, sc_string_span(kept));
}

/* Whether @path is that of an object or a list with one of sc_har_paths somewhere in it. */
static bool is_kept_container(const char *path)
{
    const size_t length = strlen(path);

    for (const char *const *inner = sc_har_paths; *inner != NULL; inner++)
        if (g_str_has_prefix(*inner, path) && ((*inner)[length] == '.' || (*inner)[length] == '['))
            return true;
    return length == 0;
}

/* A token's path is that of what holds it, and then "[]" or a dot and its key. */
static void write_key(const Writer *writer, const ScToken *token)
{
    const char *step = token->depth > 0 ? token->path + writer->path_lengths[token->depth - 1] : "";

    if (token->depth > 0 && !g_str_equal(step, "[]"))
        write_string(writer, sc_span(step + (*step == '.')));
}

static void copy_container(Writer *writer, const ScToken *token)
{
    if (token->kind == SC_TOKEN_OBJECT || token->kind == SC_TOKEN_ARRAY) {
        write_key(writer, token);
        writer->path_lengths[token->depth] = strlen(token->path);
        writer->listed = writer->written = 0;
        (token->kind == SC_TOKEN_OBJECT ? yajl_gen_map_open : yajl_gen_array_open)(writer->json);
    } else if (token->kind == SC_TOKEN_OBJECT_END) {
        yajl_gen_map_close(writer->json);
    } else {
        /* An empty list would say that the recorder saw no headers, as on a hit in Firefox. */
        if (writer->listed > 0 && writer->written == 0)
            write_header(writer, "x-left-out", sc_span(""));
        writer->listed = 0;
        yajl_gen_array_close(writer->json);
    }
}

static void copy_value(Writer *writer, const ScToken *token, Keep keep)
{
    g_autoptr(GString) kept = g_string_new(NULL);

    write_key(writer, token);
    keep(writer, kept, token->text);
    if (token->kind == SC_TOKEN_STRING)
        write_string(writer, sc_string_span(kept));
    else /* A number, true or false, as it was written. */
        yajl_gen_number(writer->json, token->text.bytes, token->text.length);
}

static bool copy_token(void *data, const ScToken *token, GError **error G_GNUC_UNUSED)
{
    Writer *writer = data;

    if (g_str_has_prefix(token->path, REQUEST_HEADER)) {
        if (read_header(writer, token, REQUEST_HEADER))
            copy_header(writer, keep_for_request(writer, writer->name->str));
    } else if (g_str_has_prefix(token->path, RESPONSE_HEADER)) {
        if (read_header(writer, token, RESPONSE_HEADER))
            copy_header(writer, keep_for_response(writer->name->str));
    } else if (sc_token_has_text(token)) {
        if (g_strv_contains(sc_har_paths, token->path))
            copy_value(writer, token, keep_for_path(token->path));
    } else if (token->kind != SC_TOKEN_NULL && is_kept_container(token->path)) {
        copy_container(writer, token);
    }
    return true;
}

static bool note_varied(void *data, const ScToken *token, GError **error G_GNUC_UNUSED)
{
    Writer *writer = data;

    if (!g_str_has_prefix(token->path, RESPONSE_HEADER) ||
        !read_header(writer, token, RESPONSE_HEADER) || !g_str_equal(writer->name->str, "vary"))
        return true;

    const char *names = writer->value->str;

    for (ScSpan name; sc_list_next(&names, &name);)
        g_hash_table_add(writer->varied, g_ascii_strdown(name.bytes, (gssize)name.length));
    return true;
}

static void print(void *file, const char *text, size_t length)
{
    fwrite(text, 1, length, file);
}

bool sc_har_write(FILE *file, ScSpan har, GError **error)
{
    g_autoptr(ScSecrets) secrets = sc_secrets_new();
    g_autoptr(GHashTable) varied = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GString) name = g_string_new(NULL);
    g_autoptr(GString) value = g_string_new(NULL);
    Writer writer = {.json = yajl_gen_alloc(NULL),
                     .secrets = secrets,
                     .varied = varied,
                     .name = name,
                     .value = value};

    har = sc_span_drop_mark(har);
    while (har.length > 0 && g_ascii_isspace(har.bytes[har.length - 1]))
        har.length--;
    yajl_gen_config(writer.json, yajl_gen_print_callback, print, file);

    const bool written = sc_tokens_read_whole(har, note_varied, &writer, error) &&
                         sc_tokens_read_whole(har, copy_token, &writer, error);

    yajl_gen_free(writer.json);
    return written;
}
