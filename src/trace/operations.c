#include "src/trace/operations.h"

/* A miss waits for its write during this many reads. They are held in groups of that size. */
enum { PATIENCE = 16384 };

typedef struct {
    int64_t size; /* of its last write; 0 if there was none */
    int64_t ttl;
    uint64_t miss; /* the number, from 1, of the read that waits for a write; or 0 */
} Key;

struct ScOperations {
    ScUrls *names;
    GArray *keys;      /* by the id of their names */
    GPtrArray *groups; /* of ScCollection, oldest first */
    uint64_t reads;
    uint64_t reads_gone; /* in the groups before those */
};

ScOperations *sc_operations_new(void)
{
    ScOperations *operations = g_new0(ScOperations, 1);

    operations->names = sc_urls_new();
    operations->keys = g_array_new(false, true, sizeof(Key));
    operations->groups = g_ptr_array_new_with_free_func((GDestroyNotify)sc_collection_free);
    return operations;
}

void sc_operations_free(ScOperations *operations)
{
    sc_urls_free(operations->names);
    g_array_unref(operations->keys);
    g_ptr_array_unref(operations->groups);
    g_free(operations);
}

static void add_record(ScOperations *operations, ScRecord record)
{
    const uint32_t id = sc_urls_intern(operations->names, record.url, record.url_length)->id;
    GPtrArray *groups = operations->groups;

    if (id == operations->keys->len)
        g_array_set_size(operations->keys, id + 1);

    Key *key = &g_array_index(operations->keys, Key, id);
    const bool miss_waits = key->miss != 0 && operations->reads - key->miss < PATIENCE;

    if (record.operation == SC_OPERATION_WRITE) {
        if (miss_waits) {
            const uint64_t at = key->miss - 1 - operations->reads_gone;
            ScRecord *miss = &sc_collection_at(groups->pdata[at / PATIENCE], at % PATIENCE)->record;

            miss->size = record.size;
            miss->ttl = record.ttl;
        }
        *key = (Key){.size = record.size, .ttl = record.ttl};
        return;
    }
    if (record.ttl == 0)
        record.ttl = key->ttl;
    if (record.operation == SC_OPERATION_MISSED && miss_waits) {
        record.size = SC_NO_SIZE; /* the same as that of the miss before it */
    } else if (record.operation == SC_OPERATION_MISSED) {
        record.size = MAX(record.size, key->size);
        key->miss = operations->reads + 1;
    }
    if (operations->reads++ % PATIENCE == 0)
        g_ptr_array_add(groups, sc_collection_new());
    record.operation = SC_OPERATION_REQUEST;
    sc_collection_add(groups->pdata[groups->len - 1], &record);
}

void sc_operations_add(ScOperations *operations, const ScBatch *batch)
{
    for (uint32_t i = 0; i < batch->count; i++)
        add_record(operations, batch->records[i]);
}

void sc_operations_take(ScOperations *operations, ScBatch *batch, bool at_end)
{
    if (operations->groups->len <= (at_end ? 0 : 2))
        return;

    ScCollection *oldest = operations->groups->pdata[0];
    sc_collection_deliver(oldest, batch);
    if (oldest->delivered == oldest->held->len) {
        g_ptr_array_remove_index(operations->groups, 0);
        operations->reads_gone += PATIENCE;
    }
}
