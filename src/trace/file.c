#include "src/trace/file.h"

#include "src/trace/collection.h"
#include "src/trace/detect.h"
#include "src/trace/io/source.h"
#include "src/trace/order.h"
#include "src/trace/text/scan.h"

/* A block is small enough to stay in the processor's cache, with its records, until they are used.
 * The margin is room for one byte before the window and for a line end after it. */
enum { BLOCK = 256 << 10, MARGIN = 2 };

const char *sc_file_name(const ScTraceFile *file)
{
    return sc_source_name(file->path);
}

const ScReaderOptions *sc_file_options(const ScTraceFile *file)
{
    return file->options;
}

/* Puts the window at the start of @buffer, which may be the one that holds it, with at least
 * @spare bytes after it. */
static void move_window(ScTraceFile *file, ScBuffer *buffer, size_t spare)
{
    const size_t needed = file->window.length + spare + MARGIN;
    char *outgrown = NULL;

    if (buffer->room < needed) {
        outgrown = buffer->bytes;
        buffer->room = MAX(needed + needed / 2, BLOCK);
        buffer->bytes = g_malloc(buffer->room);
    }
    if (file->window.bytes != buffer->bytes + 1)
        memmove(buffer->bytes, file->window.bytes - 1, file->window.length + 1);
    file->window.bytes = buffer->bytes + 1;
    g_free(outgrown);
}

static bool fill(ScTraceFile *file, size_t spare, GError **error)
{
    move_window(file, &file->buffer, spare);

    const size_t room = file->buffer.room - file->window.length - MARGIN;
    const gssize count = sc_input_read(file->input, file->buffer.bytes + 1 + file->window.length,
                                       MIN(room, MAX(spare, BLOCK)), error);
    if (count < 0) {
        g_prefix_error(error, "%s: ", sc_file_name(file));
        return false;
    }
    file->window.length += (size_t)count;
    file->at_end = count == 0;
    return true;
}

bool sc_file_fill(ScTraceFile *file, GError **error)
{
    return fill(file, BLOCK / 2, error);
}

bool sc_file_fill_to(ScTraceFile *file, size_t wanted, GError **error)
{
    while (file->window.length < wanted && !file->at_end)
        if (!fill(file, wanted - file->window.length, error))
            return false;
    return true;
}

bool sc_file_read_bytes(ScTraceFile *file, size_t wanted, ScSpan *bytes, GError **error)
{
    if (!sc_file_fill_to(file, MAX(wanted, 1), error))
        return false;
    *bytes = file->window;
    sc_file_consume(file, sc_span_end(file->window));
    return true;
}

ScSpan sc_file_keep(ScTraceFile *file, ScSpan text)
{
    return (ScSpan){g_string_chunk_insert_len(file->batch->copies, text.bytes, (gssize)text.length),
                    text.length};
}

static bool read_lines(ScTraceFile *file, GError **error)
{
    ScDelimiters marks;
    ScScanner scanner = sc_scanner_start(&marks, file->window, '\n', '\n');
    const char *start = file->window.bytes;
    const char *end;

    for (; !sc_file_is_batch_full(file) && (end = sc_scanner_next(&scanner)); start = end + 1) {
        if (sc_completes_line_end(end))
            continue;
        file->line++;
        if (end - start > SC_MAX_URL_LENGTH)
            return sc_file_refuse_long_line(file, error);

        /* Files that were joined with cat have byte order marks in the middle. */
        const ScSpan line = sc_span_drop_mark(sc_span_between(start, end));
        if (sc_span_trim(line).length > 0 &&
            !file->format->read_line(file, file->state, line, error))
            return false;
        sc_file_note_line(file, line);
        if (G_UNLIKELY(file->line_is_unfinished)) {
            file->line--;
            break;
        }
    }
    sc_file_consume(file, start);
    return true;
}

static void end_last_line(ScTraceFile *file)
{
    const size_t end = (size_t)(sc_span_end(file->window) - file->buffer.bytes);

    if (file->window.length > 0 && !sc_is_line_end(file->buffer.bytes[end - 1])) {
        file->buffer.bytes[end] = '\n';
        file->window.length++;
    }
}

static bool parse_window(ScTraceFile *file, GError **error)
{
    if (file->collection != NULL) {
        sc_collection_deliver(file->collection, file);
        return true;
    }
    if (file->at_end && file->format->recognize_sample != NULL)
        end_last_line(file);
    if (file->format->read_line != NULL)
        return read_lines(file, error);
    return file->format->read_window(file, file->state, error);
}

static void trade_buffers(ScTraceFile *file)
{
    const ScBuffer used = file->buffer;

    move_window(file, &file->batch->buffer, 0);
    file->buffer = file->batch->buffer;
    file->batch->buffer = used;
}

bool sc_file_read(ScTraceFile *file, ScBatchMemory *batch, GError **error)
{
    file->batch = batch;
    while (!sc_order_deliver(file)) {
        if (!parse_window(file, error))
            return false;

        const bool has_parsed = batch->batch.count > 0;
        file->records += batch->batch.count;
        sc_file_note_line(file, (ScSpan){0});
        if (file->order.is_open && sc_order_hold(file))
            continue;
        if (has_parsed) {
            trade_buffers(file);
            return true;
        }
        if (file->at_end)
            return file->records > 0 || file->is_in_folder ||
                   sc_file_refuse_no_requests(file, error);
        if (file->window.length > SC_MAX_URL_LENGTH) {
            file->line++;
            return sc_file_refuse_long_line(file, error);
        }
        if (!sc_file_fill(file, error))
            return false;
    }
    return true;
}

static bool collect_all(ScTraceFile *file, GError **error)
{
    file->collection = sc_collection_new();
    if (!file->format->read_all(file, error))
        return false;
    sc_collection_sort(file->collection);
    sc_file_consume(file, sc_span_end(file->window));
    file->at_end = true;
    return true;
}

ScTraceFile *sc_file_open(const char *path, ScInput *input, const ScReaderOptions *options,
                          ScFindings *findings, GError **error)
{
    static const char nothing[2];
    g_autoptr(ScTraceFile) file = g_new(ScTraceFile, 1);
    g_autoptr(GArray) lines = g_array_new(false, false, sizeof(ScLine));
    ScSample sample = {.options = options};

    *file = (ScTraceFile){.path = path,
                          .options = options,
                          .findings = findings,
                          .input = input,
                          .skips_times = options->skip_times,
                          .earlier_warnings = findings->info.warnings->len,
                          .window = {nothing + 1, 0}};
    if (!sc_input_decompress(&file->input, error)) {
        g_prefix_error(error, "%s: ", sc_file_name(file));
        return NULL;
    }
    file->format = sc_detect_format(file, lines, &sample, error);
    if (file->format == NULL)
        return NULL;

    const ScFormat *format = file->format;
    file->state = g_malloc0(format->state_size);
    if (format->open != NULL &&
        !format->open(file, file->state, format->recognize_sample ? &sample : NULL, error))
        return NULL;
    if (format->read_all != NULL && !collect_all(file, error))
        return NULL;
    if (format != &sc_format_folder)
        sc_file_note_format(file);
    file->order.is_open = format->recognize_sample != NULL || format == &sc_format_json;
    return g_steal_pointer(&file);
}

void sc_file_free(ScTraceFile *file)
{
    if (file == NULL)
        return;
    if (file->format != NULL && file->format->close != NULL)
        file->format->close(file->state);
    sc_collection_free(file->collection);
    sc_collection_free(file->order.held);
    sc_input_free(file->input);
    g_free(file->state);
    g_free(file->buffer.bytes);
    g_free(file->first_fault);
    g_free(file);
}
