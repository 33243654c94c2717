#include "src/trace/browser/message.h"

#include "src/trace/formats/har.h"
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

static bool take_token(void *data, const ScToken *token, GError **error G_GNUC_UNUSED)
{
    if (!sc_token_has_text(token))
        return true;
    const char *headers = strstr(token->path, HEADERS ".");
    if (headers != NULL)
        sc_har_add_header(
            value_at(data, token->path, (size_t)(headers - token->path) + strlen(HEADERS)),
            headers + strlen(HEADERS "."), token->text);
    else if (strchr(token->path, '[') == NULL)
        sc_string_add(value_at(data, token->path, strlen(token->path)), token->text);
    return true;
}

ScMessage *sc_message_parse(ScSpan json)
{
    g_autoptr(ScMessage) message = g_new(ScMessage, 1);
    message->values = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_value);
    return sc_tokens_read_whole(json, take_token, message, NULL) ? g_steal_pointer(&message) : NULL;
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
