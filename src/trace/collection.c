#include "src/trace/collection.h"

#include "cache/http/exchange.h"

enum { TEXT_BLOCK = 64 << 10 };

typedef struct {
    ScRecord record;
    int64_t order;
} Entry;

struct ScCollection {
    GArray *entries;
    GStringChunk *text;
    int64_t last_time;
    guint delivered;
};

ScCollection *sc_collection_new(void)
{
    ScCollection *collection = g_new0(ScCollection, 1);

    collection->entries = g_array_new(false, false, sizeof(Entry));
    collection->text = g_string_chunk_new(TEXT_BLOCK);
    collection->last_time = SC_NO_TIME;
    return collection;
}

void sc_collection_free(ScCollection *collection)
{
    if (collection == NULL)
        return;
    for (guint i = collection->delivered; i < collection->entries->len; i++)
        g_clear_pointer(&g_array_index(collection->entries, Entry, i).record.http,
                        sc_exchange_free);
    g_array_unref(collection->entries);
    g_string_chunk_free(collection->text);
    g_free(collection);
}

ScRecord sc_record_copy(const ScRecord *record, GStringChunk *text)
{
    ScRecord copy = *record;

    copy.url = g_string_chunk_insert_len(text, record->url, record->url_length);
    if (record->client_length > 0)
        copy.client = g_string_chunk_insert_len(text, record->client, record->client_length);
    if (record->partition != NULL)
        copy.partition = g_string_chunk_insert_const(text, record->partition);
    return copy;
}

void sc_collection_add(ScCollection *collection, const ScRecord *record)
{
    if (record->time != SC_NO_TIME)
        collection->last_time = record->time;

    const Entry entry = {sc_record_copy(record, collection->text), collection->last_time};
    g_array_append_val(collection->entries, entry);
}

void sc_file_collect(ScTraceFile *file, const ScRecord *record)
{
    sc_collection_add(file->collection, record);
}

void sc_collection_reverse(ScCollection *collection)
{
    Entry *entries = (Entry *)collection->entries->data;

    for (guint low = 0, high = collection->entries->len; low + 1 < high; low++, high--) {
        const Entry entry = entries[low];

        entries[low] = entries[high - 1];
        entries[high - 1] = entry;
    }
}

static int by_time(const void *a, const void *b)
{
    const int64_t first = ((const Entry *)a)->order;
    const int64_t second = ((const Entry *)b)->order;

    return (first > second) - (first < second);
}

void sc_collection_sort(ScCollection *collection)
{
    /* GLib's sort is stable. */
    g_array_sort(collection->entries, by_time);
}

void sc_collection_deliver(ScCollection *collection, ScTraceFile *file)
{
    while (collection->delivered < collection->entries->len && !sc_file_is_batch_full(file)) {
        const Entry *entry = &g_array_index(collection->entries, Entry, collection->delivered++);

        *sc_file_add(file) = sc_record_copy(&entry->record, file->batch->copies);
    }
}
