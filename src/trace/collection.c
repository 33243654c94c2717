#include "src/trace/collection.h"

#include "cache/http/exchange.h"

enum { TEXT_BLOCK = 64 << 10 };

ScBatch *sc_batch_new(void)
{
    ScBatch *batch = g_new0(ScBatch, 1);

    batch->records = g_new(ScRecord, SC_BATCH_ROOM);
    batch->copies = g_string_chunk_new(TEXT_BLOCK);
    return batch;
}

void sc_batch_free(ScBatch *batch)
{
    if (batch == NULL)
        return;
    g_free(batch->records);
    g_free(batch->buffer.bytes);
    g_string_chunk_free(batch->copies);
    g_free(batch);
}

void sc_batch_empty(ScBatch *batch)
{
    batch->count = 0;
    g_string_chunk_clear(batch->copies);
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

ScCollection *sc_collection_new(void)
{
    ScCollection *collection = g_new(ScCollection, 1);

    *collection = (ScCollection){.held = g_array_new(false, false, sizeof(ScHeld)),
                                 .text = g_string_chunk_new(TEXT_BLOCK),
                                 .last_time = SC_NO_TIME,
                                 .is_sorted = true};
    return collection;
}

void sc_collection_free(ScCollection *collection)
{
    if (collection == NULL)
        return;
    for (guint i = collection->delivered; i < collection->held->len; i++)
        g_clear_pointer(&sc_collection_at(collection, i)->record.http, sc_exchange_free);
    g_array_unref(collection->held);
    g_string_chunk_free(collection->text);
    g_free(collection);
}

void sc_collection_add(ScCollection *collection, const ScRecord *record)
{
    const ScHeld held = {sc_record_copy(record, collection->text),
                         record->time != SC_NO_TIME ? record->time : collection->last_time};

    collection->is_sorted &= collection->held->len == 0 || held.order >= collection->last_time;
    collection->last_time = held.order;
    collection->bytes += sizeof held + record->url_length + record->client_length;
    g_array_append_val(collection->held, held);
}

static int by_time(const void *a, const void *b)
{
    const int64_t first = ((const ScHeld *)a)->order;
    const int64_t second = ((const ScHeld *)b)->order;

    return (first > second) - (first < second);
}

void sc_collection_sort(ScCollection *collection)
{
    /* GLib's sort is stable. */
    if (!collection->is_sorted)
        g_array_sort(collection->held, by_time);
}

void sc_collection_deliver(ScCollection *collection, ScBatch *batch)
{
    while (collection->delivered < collection->held->len && batch->count < SC_BATCH_ROOM) {
        ScRecord *record = &sc_collection_at(collection, collection->delivered)->record;

        batch->records[batch->count] = sc_record_copy(record, batch->copies);
        batch->records[batch->count++].repeats = 0;
        if (record->repeats > 0)
            record->repeats--;
        else
            collection->delivered++;
    }
}
