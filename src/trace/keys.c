#include "src/trace/keys.h"

#include "cache/key.h"
#include "filter/vector.h"

/* For the few keys that are not the record's own bytes. Returns them, to be freed. */
static char *rewrite(const ScTraceOptions *options, const ScRecord *record, ScSpan *key)
{
    const size_t partition_length = record->partition != NULL ? strlen(record->partition) : 0;
    char *text = g_malloc(record->url_length + partition_length + 3);
    size_t length = record->url_length;

    if (options->raw_urls)
        memcpy(text, record->url, length);
    else
        length = sc_key_normalize(record->url, length, text);
    if (options->ignored_query != NULL)
        length = sc_key_drop_parameters(text, length, options->ignored_query);
    if (record->partition != NULL) {
        text[length++] = ' ';
        memcpy(text + length, record->partition, partition_length + 1);
        length += partition_length;
    }
    key->bytes = text;
    key->length = length;
    return text;
}

void sc_keys_make(ScKeys *keys, const ScTraceOptions *options, const ScRecord *records,
                  size_t count)
{
    sc_keys_clear(keys);
    for (size_t i = 0; i < count; i++) {
        const ScSpan url = keys->keys[i] = (ScSpan){records[i].url, records[i].url_length};

        if (records[i].partition == NULL &&
            (options->raw_urls || sc_key_is_normal(url.bytes, url.length)) &&
            (options->ignored_query == NULL || !sc_span_has(url, '?')))
            continue;
        if (keys->rewritten == NULL)
            keys->rewritten = g_ptr_array_new_with_free_func(g_free);
        g_ptr_array_add(keys->rewritten, rewrite(options, &records[i], &keys->keys[i]));
    }
    if (options->sample > 0)
        sc_hash_many(keys->keys, count, 0, keys->hashes);
}

void sc_keys_clear(ScKeys *keys)
{
    g_clear_pointer(&keys->rewritten, g_ptr_array_unref);
}
