#include "src/trace/browser/message.h"

#include "src/trace/text/json-tokens.h"

#define HEADERS ".headers"

struct ScMessage {
    GHashTable *values; /* of GString, by path */
};

static void free_value(void *value)
{
    g_string_free(value, true);
}

static GString *value_at(ScMessage *message, const char *path, size_t length)
{
    g_autofree char *key = g_strndup(path, length);
    GString *value = g_hash_table_lookup(message->values, key);
    if (value == NULL) {
        value = g_string_new(NULL);
        g_hash_table_insert(message->values, g_steal_pointer(&key), value);
    }
    return value;
}

/* The browser joins the values of a repeated header with line breaks. */
static void add_header(GString *lines, const char *name, ScSpan values)
{
    do {
        const ScSpan value =
            values.length > 0 ? sc_span_take_line(&values, SC_LINES_OF_TEXT) : sc_span("");
        g_string_append_printf(lines, "%.128s:%.*s\n", name, (int)value.length, value.bytes);
    } while (values.length > 0);
}

static bool take_token(void *data, const ScToken *token, GError **error G_GNUC_UNUSED)
{
    if (token->kind != SC_TOKEN_STRING && token->kind != SC_TOKEN_NUMBER &&
        token->kind != SC_TOKEN_BOOLEAN)
        return true;
    const char *headers = strstr(token->path, HEADERS ".");
    if (headers != NULL)
        add_header(value_at(data, token->path, (size_t)(headers - token->path) + strlen(HEADERS)),
                   headers + strlen(HEADERS "."), token->text);
    else if (strchr(token->path, '[') == NULL)
        g_string_append_len(value_at(data, token->path, strlen(token->path)), token->text.bytes,
                            (gssize)token->text.length);
    return true;
}

static bool may_be_long(const char *path G_GNUC_UNUSED)
{
    return true;
}

ScMessage *sc_message_parse(ScSpan json)
{
    static const ScTokenHandler handler = {.on_token = take_token, .is_body = may_be_long};
    g_autoptr(ScMessage) message = g_new(ScMessage, 1);
    message->values = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_value);
    g_autoptr(ScTokens) tokens = sc_tokens_new(&handler, message);
    g_autoptr(GError) error = NULL;
    return sc_tokens_read_text(tokens, json, &error) ? g_steal_pointer(&message) : NULL;
}

void sc_message_free(ScMessage *message)
{
    g_hash_table_unref(message->values);
    g_free(message);
}

const char *sc_message_in(const ScMessage *message, const char *prefix, const char *name)
{
    g_autofree char *path = g_strconcat(prefix, name, NULL);
    const GString *value = g_hash_table_lookup(message->values, path);
    return value != NULL ? value->str : "";
}
