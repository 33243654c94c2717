/* A file's window: the bytes that have been read but not yet parsed. */
#include "src/trace/file.h"

/* A block is small enough to stay in the processor's cache, with its records, until they are used.
 * The margin is room for one byte before the window and for a line end after it. */
enum { BLOCK = 256 << 10, MARGIN = 2 };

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

ScHead sc_file_head(const ScTraceFile *file)
{
    return (ScHead){.path = file->path,
                    .options = file->options,
                    .bytes = {file->window.bytes, MIN(file->window.length, SC_HEAD_BYTES)},
                    .complete = file->at_end || file->window.length >= SC_HEAD_BYTES};
}

void sc_file_trade_buffers(ScTraceFile *file)
{
    const ScBuffer used = file->buffer;

    move_window(file, &file->batch->buffer, 0);
    file->buffer = file->batch->buffer;
    file->batch->buffer = used;
}
