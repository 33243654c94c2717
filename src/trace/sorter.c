#include "src/trace/sorter.h"

#include "src/trace/io/scratch.h"

enum { RUN_BYTES = 8 << 20, BLOCK_BYTES = 32 << 10 };

/* Sorted records, in memory or in the temporary file. There they are in blocks, each after its
 * length, and a record is an ScHeld followed by its URL and its client. */
typedef struct {
    guint number;          /* of two equal times, the one from the earlier run comes first */
    int64_t order;         /* of its next record */
    ScCollection *records; /* NULL if they are in the file */
    int64_t next, end;     /* the blocks that are yet to be read */
    char *block;
    ScSpan unread; /* of the block */
} Run;

struct ScSorter {
    bool spills;
    bool is_released;
    ScCollection *filling;
    GPtrArray *runs; /* a binary heap, with the next record in the first */
    guint runs_made;
    ScScratch scratch;
};

static void free_run(void *data)
{
    Run *run = data;

    sc_collection_free(run->records);
    g_free(run->block);
    g_free(run);
}

ScSorter *sc_sorter_new(bool spills)
{
    ScSorter *sorter = g_new(ScSorter, 1);

    *sorter = (ScSorter){.spills = spills,
                         .filling = sc_collection_new(),
                         .runs = g_ptr_array_new_with_free_func(free_run)};
    return sorter;
}

void sc_sorter_free(ScSorter *sorter)
{
    sc_collection_free(sorter->filling);
    g_ptr_array_unref(sorter->runs);
    sc_scratch_clear(&sorter->scratch);
    g_free(sorter);
}

static bool is_before(const Run *a, const Run *b)
{
    return a->order != b->order ? a->order < b->order : a->number < b->number;
}

/* Sorts what has been added, and puts it in the heap as a new run. */
static Run *end_run(ScSorter *sorter)
{
    Run *run = g_new(Run, 1);

    sc_collection_sort(sorter->filling);
    *run = (Run){.number = sorter->runs_made++,
                 .order = sc_collection_at(sorter->filling, 0)->order,
                 .records = sorter->filling};
    sorter->filling = sc_collection_new();
    sorter->filling->last_time = run->records->last_time;
    g_ptr_array_add(sorter->runs, run);

    void **heap = sorter->runs->pdata;
    for (guint at = sorter->runs->len - 1; at > 0 && is_before(run, heap[(at - 1) / 2]);
         at = (at - 1) / 2) {
        heap[at] = heap[(at - 1) / 2];
        heap[(at - 1) / 2] = run;
    }
    return run;
}

/* Moves the first run down the heap, to where it now belongs. */
static void sink_first(const GPtrArray *runs)
{
    void **heap = runs->pdata;

    for (guint at = 0, child; (child = 2 * at + 1) < runs->len; at = child) {
        Run *run = heap[at];

        if (child + 1 < runs->len && is_before(heap[child + 1], heap[child]))
            child++;
        if (is_before(run, heap[child]))
            return;
        heap[at] = heap[child];
        heap[child] = run;
    }
}

static bool spill(ScScratch *scratch, Run *run, GError **error)
{
    g_autoptr(GString) block = g_string_new(NULL);
    const guint count = run->records->held->len;

    run->next = scratch->length;
    for (guint i = 0; i < count;) {
        g_string_set_size(block, sizeof(size_t));
        for (; i < count && block->len < BLOCK_BYTES; i++) {
            const ScHeld *held = sc_collection_at(run->records, i);

            g_string_append_len(block, (const char *)held, sizeof *held);
            g_string_append_len(block, held->record.url, held->record.url_length);
            g_string_append_len(block, held->record.client, held->record.client_length);
        }

        const size_t length = block->len - sizeof length;
        memcpy(block->str, &length, sizeof length);
        if (!sc_scratch_append(scratch, sc_string_span(block), error))
            return false;
    }
    run->end = scratch->length;
    g_clear_pointer(&run->records, sc_collection_free);
    return true;
}

bool sc_sorter_add(ScSorter *sorter, const ScBatch *batch, GError **error)
{
    sorter->is_released = false;
    for (uint32_t i = 0; i < batch->count; i++)
        sc_collection_add(sorter->filling, &batch->records[i]);
    if (sorter->filling->bytes < RUN_BYTES)
        return true;

    Run *run = end_run(sorter);

    /* Exchanges cannot be written out. They come from a HAR, which was in memory whole anyway. */
    for (guint i = 0; i < run->records->held->len; i++) {
        if (sc_collection_at(run->records, i)->record.http != NULL)
            return true;
    }
    return !sorter->spills || spill(&sorter->scratch, run, error);
}

void sc_sorter_release(ScSorter *sorter)
{
    if (sorter->filling->held->len > 0)
        end_run(sorter);
    sorter->is_released = true;
}

static bool read_block(const ScScratch *scratch, Run *run, GError **error)
{
    size_t length;

    if (!sc_scratch_read(scratch, run->next, &length, sizeof length, error))
        return false;
    run->block = g_realloc(run->block, length);
    run->unread = (ScSpan){run->block, length};
    run->next += (int64_t)(sizeof length + length);
    return sc_scratch_read(scratch, run->next - (int64_t)length, run->block, length, error);
}

/* Each of the next two copies the run's next record, with its text, to @record and @text. */

static bool take_from_file(const ScScratch *scratch, Run *run, ScRecord *record, GStringChunk *text,
                           GError **error)
{
    ScHeld held;

    if (run->block == NULL && !read_block(scratch, run, error))
        return false;
    memcpy(&held, run->unread.bytes, sizeof held);
    held.record.url = run->unread.bytes + sizeof held;
    held.record.client = held.record.url + held.record.url_length;
    *record = sc_record_copy(&held.record, text);
    run->unread =
        sc_span_after(run->unread, sizeof held + record->url_length + record->client_length);
    if (run->unread.length == 0 && run->next < run->end && !read_block(scratch, run, error))
        return false;
    if (run->unread.length > 0)
        memcpy(&run->order, run->unread.bytes + offsetof(ScHeld, order), sizeof run->order);
    return true;
}

static void take_from_memory(Run *run, ScRecord *record, GStringChunk *text)
{
    ScCollection *records = run->records;

    *record = sc_record_copy(&sc_collection_at(records, records->delivered++)->record, text);
    if (records->delivered < records->held->len)
        run->order = sc_collection_at(records, records->delivered)->order;
    else
        g_clear_pointer(&run->records, sc_collection_free);
}

bool sc_sorter_take(ScSorter *sorter, ScBatch *batch, GError **error)
{
    const guint runs_to_keep = sorter->is_released ? 0 : sorter->spills ? G_MAXUINT : 1;

    while (sorter->runs->len > runs_to_keep && batch->count < SC_BATCH_ROOM) {
        ScRecord *record = &batch->records[batch->count++];
        Run *run = sorter->runs->pdata[0];

        if (run->records != NULL)
            take_from_memory(run, record, batch->copies);
        else if (!take_from_file(&sorter->scratch, run, record, batch->copies, error))
            return false;
        if (run->records == NULL && run->unread.length == 0)
            g_ptr_array_remove_index_fast(sorter->runs, 0);
        sink_first(sorter->runs);
    }
    return true;
}
