#include "src/trace/parse.h"

#include "src/trace/text/scan.h"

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
    if (file->format->read_all != NULL && file->collection == NULL) {
        file->collection = sc_collection_new();
        if (!file->format->read_all(file, error))
            return false;
        sc_collection_sort(file->collection);
        sc_file_consume(file, sc_span_end(file->window));
        file->at_end = true;
    }
    if (file->collection != NULL) {
        sc_collection_deliver(file->collection, file->batch);
        return true;
    }
    if (file->at_end && file->format->recognize_head == NULL)
        end_last_line(file);
    if (file->format->read_line != NULL)
        return read_lines(file, error);
    return file->format->read_window(file, file->state, error);
}

static bool misses_deadline(ScTraceFile *file)
{
    const int64_t milliseconds = (file->deadline - g_get_monotonic_time()) / 1000;

    return file->deadline != 0 && !sc_input_wait(file->input, (int)MAX(milliseconds, 0));
}

/* Parses until the batch has records, the file is all parsed, or the deadline has passed. */
static bool parse_some(ScTraceFile *file, GError **error)
{
    while (parse_window(file, error)) {
        sc_file_note_line(file, (ScSpan){0});
        if (file->batch->count > 0) {
            sc_file_trade_buffers(file);
            return true;
        }
        file->is_parsed = file->at_end;
        if (!file->is_parsed && file->window.length > SC_MAX_URL_LENGTH) {
            file->line++;
            return sc_file_refuse_long_line(file, error);
        }
        if (file->is_parsed || misses_deadline(file))
            return true;
        if (!sc_file_fill(file, error))
            break;
    }
    return false;
}

bool sc_file_read(ScTraceFile *file, ScBatch *batch, GError **error)
{
    file->batch = batch;
    for (;;) {
        if (file->operations != NULL)
            sc_operations_take(file->operations, batch, file->is_parsed);
        if (batch->count > 0 || file->is_parsed)
            break;
        if (!parse_some(file, error))
            return false;
        if (file->operations == NULL || (batch->count == 0 && !file->is_parsed))
            break;
        sc_operations_add(file->operations, batch);
        sc_batch_empty(batch);
    }
    file->records += batch->count;
    return file->records > 0 || !file->is_parsed || file->is_in_folder ||
           sc_file_refuse_no_requests(file, error);
}

ScTraceFile *sc_file_new(const char *path, ScInput *input, const ScReaderOptions *options,
                         ScFindings *findings, GError **error)
{
    static const char nothing[2];
    g_autoptr(ScTraceFile) file = g_new(ScTraceFile, 1);

    *file = (ScTraceFile){.path = path,
                          .options = options,
                          .findings = findings,
                          .input = input,
                          .earlier_warnings = findings->info.warnings->len,
                          .window = {nothing + 1, 0}};
    if (sc_input_decompress(&file->input, error))
        return g_steal_pointer(&file);
    g_prefix_error(error, "%s: ", sc_file_name(file));
    return NULL;
}

ScTraceFile *sc_file_open(const char *path, ScInput *input, const ScReaderOptions *options,
                          ScFindings *findings, GError **error)
{
    g_autoptr(ScTraceFile) file = sc_file_new(path, input, options, findings, error);
    g_autoptr(GArray) lines = g_array_new(false, false, sizeof(ScLine));
    ScSample sample = {.options = options};

    if (file == NULL || !sc_detect_format(file, lines, &sample, error))
        return NULL;

    const ScFormat *format = file->format;
    if (format == &sc_format_folder)
        return g_steal_pointer(&file);
    if (!format->has_columns && sc_columns_are_chosen(options))
        sc_file_warn(file, "the column options do not apply to the format %s", format->name);
    file->skips_times = options->skip_times && (options->keeps_order || format->is_sequence);
    file->state = g_malloc0(format->state_size);
    if (format->open != NULL &&
        !format->open(file, file->state, format->recognize_head ? NULL : &sample, error))
        return NULL;
    sc_file_note_format(file);
    return g_steal_pointer(&file);
}

void sc_file_free(ScTraceFile *file)
{
    if (file == NULL)
        return;
    if (file->state != NULL && file->format->close != NULL)
        file->format->close(file->state);
    sc_collection_free(file->collection);
    g_clear_pointer(&file->operations, sc_operations_free);
    sc_input_free(file->input);
    g_free(file->state);
    g_free(file->buffer.bytes);
    g_free(file->first_fault);
    g_free(file);
}
