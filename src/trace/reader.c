#include "src/trace/reader.h"

#include "src/trace/file.h"
#include "src/trace/io/source.h"

enum { COPIES_BLOCK = 64 << 10 };

struct ScReader {
    char **paths;
    size_t next_path;
    ScReaderOptions options;
    GCancellable *cancellable;
    ScFindings findings;
    ScTraceFile *file;
};

ScBatch *sc_batch_new(void)
{
    ScBatchMemory *memory = g_new0(ScBatchMemory, 1);

    memory->batch.records = g_new(ScRecord, SC_BATCH_ROOM);
    memory->copies = g_string_chunk_new(COPIES_BLOCK);
    return &memory->batch;
}

void sc_batch_free(ScBatch *batch)
{
    ScBatchMemory *memory = (ScBatchMemory *)batch;

    if (batch == NULL)
        return;
    g_free(batch->records);
    g_free(memory->buffer.bytes);
    g_string_chunk_free(memory->copies);
    g_free(memory);
}

static void name_trace(ScReader *reader)
{
    const guint count = g_strv_length(reader->paths);
    g_autoptr(GString) name = g_string_new(count > 0 ? sc_source_name(reader->paths[0]) : "");

    if (count > 1)
        g_string_append_printf(name, " and %u more", count - 1);
    reader->findings.info.name = g_string_chunk_insert(reader->findings.texts, name->str);
}

ScReader *sc_reader_open(const char *const *paths, const ScReaderOptions *options, GError **error)
{
    g_autoptr(ScReader) reader = g_new0(ScReader, 1);
    bool sizes_known = true;
    uint64_t total = 0;

    reader->paths = g_strdupv((char **)paths);
    reader->options = *options;
    reader->cancellable = g_cancellable_new();
    sc_findings_init(&reader->findings);
    for (; *paths != NULL; paths++) {
        uint64_t size = 0;

        if (!sc_source_check(*paths, &size, error)) {
            g_prefix_error(error, "%s: ", sc_source_name(*paths));
            return NULL;
        }
        sizes_known &= size > 0;
        total += size;
    }
    name_trace(reader);
    reader->findings.info.bytes_total = sizes_known ? total : 0;
    return g_steal_pointer(&reader);
}

void sc_reader_free(ScReader *reader)
{
    if (reader == NULL)
        return;
    sc_file_free(reader->file);
    sc_findings_clear(&reader->findings);
    g_object_unref(reader->cancellable);
    g_strfreev(reader->paths);
    g_free(reader);
}

static bool open_next_file(ScReader *reader, GError **error)
{
    ScReaderInfo *info = &reader->findings.info;
    const char *path = reader->paths[reader->next_path++];
    ScInput *input = sc_source_open(path, reader->cancellable, &info->bytes_read, error);

    if (input == NULL) {
        g_prefix_error(error, "%s: ", sc_source_name(path));
        return false;
    }
    reader->file = sc_file_open(path, input, &reader->options, &reader->findings, error);
    return reader->file != NULL;
}

static bool read_batch(ScReader *reader, ScBatchMemory *memory, GError **error)
{
    while (memory->batch.count == 0 && !g_cancellable_is_cancelled(reader->cancellable)) {
        if (reader->file == NULL && reader->paths[reader->next_path] == NULL)
            return true;
        if (reader->file == NULL && !open_next_file(reader, error))
            return false;
        if (!sc_file_read(reader->file, memory, error))
            return false;
        if (memory->batch.count == 0)
            g_clear_pointer(&reader->file, sc_file_free);
    }
    return true;
}

bool sc_reader_read(ScReader *reader, ScBatch *batch, GError **error)
{
    ScBatchMemory *memory = (ScBatchMemory *)batch;
    g_autoptr(GError) cause = NULL;

    batch->count = 0;
    g_string_chunk_clear(memory->copies);
    if (read_batch(reader, memory, &cause))
        return true;
    batch->count = 0;
    if (g_cancellable_is_cancelled(reader->cancellable))
        return true;
    g_propagate_error(error, g_steal_pointer(&cause));
    return false;
}

void sc_reader_cancel(ScReader *reader)
{
    g_cancellable_cancel(reader->cancellable);
}

const ScReaderInfo *sc_reader_info(const ScReader *reader)
{
    return &reader->findings.info;
}
