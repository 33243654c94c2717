/* gzip, by zlib: libarchive 3.6 checks no CRC, and holds back a slow pipe's first line. */
#include "src/trace/io/input.h"

#include <zlib.h>

enum { GZIP_ONLY = 16 + MAX_WBITS, PACKED_ROOM = 64 << 10 };

typedef struct {
    ScInput input;
    const char *name;
    z_stream stream;
    bool between_members;
    bool filled_buffer; /* so zlib may hold more output, with no more input */
    char packed[PACKED_ROOM];
} Gzip;

/* Tape blocks and some servers pad a file with zeroes, which gzip itself passes over. */
static void skip_padding(z_stream *stream)
{
    while (stream->avail_in > 0 && *stream->next_in == 0) {
        stream->next_in++;
        stream->avail_in--;
    }
}

static bool inflate_some(Gzip *gzip, GError **error)
{
    if (gzip->between_members) {
        skip_padding(&gzip->stream);
        gzip->filled_buffer = false;
        if (gzip->stream.avail_in == 0)
            return true;
        inflateReset(&gzip->stream);
    }

    const int result = inflate(&gzip->stream, Z_NO_FLUSH);
    gzip->between_members = result == Z_STREAM_END;
    gzip->filled_buffer = gzip->stream.avail_out == 0;
    if (result == Z_OK || result == Z_STREAM_END || result == Z_BUF_ERROR)
        return true;
    sc_input_damaged(error, gzip->name, gzip->stream.msg ? gzip->stream.msg : zError(result));
    return false;
}

static gssize read_gzip(ScInput *input, char *buffer, size_t room, GError **error)
{
    Gzip *gzip = (Gzip *)input;
    const uInt wanted = (uInt)MIN(room, G_MAXINT);

    gzip->stream.next_out = (Bytef *)buffer;
    gzip->stream.avail_out = wanted;
    while (gzip->stream.avail_out == wanted) {
        if (gzip->stream.avail_in == 0 && !gzip->filled_buffer) {
            const gssize count = sc_input_read(input->below, gzip->packed, PACKED_ROOM, error);

            if (count == 0 && !gzip->between_members)
                return sc_input_damaged(error, gzip->name, "it ends too soon");
            if (count <= 0)
                return count;
            gzip->stream.next_in = (Bytef *)gzip->packed;
            gzip->stream.avail_in = (uInt)count;
        }
        if (!inflate_some(gzip, error))
            return -1;
    }
    return wanted - gzip->stream.avail_out;
}

static bool wait_for_gzip(ScInput *input, int milliseconds)
{
    const Gzip *gzip = (Gzip *)input;

    return gzip->stream.avail_in > 0 || gzip->filled_buffer ||
           sc_input_wait(input->below, milliseconds);
}

static void close_gzip(ScInput *input)
{
    inflateEnd(&((Gzip *)input)->stream);
}

ScInput *sc_gzip_input_new(ScInput *below, const char *name)
{
    Gzip *gzip = g_new0(Gzip, 1);

    gzip->input =
        (ScInput){.read = read_gzip, .close = close_gzip, .wait = wait_for_gzip, .below = below};
    gzip->name = name;
    if (inflateInit2(&gzip->stream, GZIP_ONLY) != Z_OK)
        g_error("failed to allocate room to unpack gzip");
    return &gzip->input;
}
