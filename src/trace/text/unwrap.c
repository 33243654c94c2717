/* The stage that takes a wrapper off: a stream of bytes on top of another. */
#include "src/trace/text/wrappers.h"

#include "src/trace/text/scan.h"
#include "src/util/units.h"

enum { BLOCK = 64 << 10 };

/* Escaping can make a wrapped line several times as long as the line inside it. */
#define LONGEST_WRAPPED_LINE (4 * SC_MAX_URL_LENGTH)

typedef struct {
    ScInput input;
    ScUnwrapper *unwrapper;
    GString *wrapped;   /* read from below, and not yet unwrapped */
    size_t searched;    /* bytes of that which are known to hold no line end */
    GString *pieces[2]; /* the unfinished lines of standard output and standard error */
    GString *unwrapped;
    size_t delivered; /* bytes of that */
    bool after_cr;    /* the last line ended in one, so an LF may complete its end */
    bool below_ended;
} Unwrapping;

/* A partial line leaves an empty one, which keeps the numbering. */
static void unwrap_line(Unwrapping *self, ScSpan line)
{
    ScPeeledLine piece;

    sc_unwrapper_peel(self->unwrapper, sc_span_drop_mark(line), &piece);

    GString *pieces = self->pieces[piece.is_stderr];
    g_string_append_len(pieces, piece.text.bytes, (gssize)piece.text.length);
    if (!piece.is_partial || pieces->len > SC_MAX_URL_LENGTH) {
        g_string_append_len(self->unwrapped, pieces->str, (gssize)pieces->len);
        g_string_truncate(pieces, 0);
    }
    g_string_append_c(self->unwrapped, '\n');
}

static void unwrap_whole_lines(Unwrapping *self)
{
    const char *const end = self->wrapped->str + self->wrapped->len;
    const char *start = self->wrapped->str;
    ScDelimiters marks;
    ScScanner scanner =
        sc_scanner_start(&marks, sc_span_between(start + self->searched, end), '\n', '\n');

    for (const char *at; (at = sc_scanner_next(&scanner)) != NULL; start = at + 1) {
        if (!(self->after_cr && at == start && *at == '\n'))
            unwrap_line(self, sc_span_between(start, at));
        self->after_cr = *at == '\r';
    }
    g_string_erase(self->wrapped, 0, start - self->wrapped->str);
    self->searched = self->wrapped->len;
}

static void finish(Unwrapping *self)
{
    self->below_ended = true;
    unwrap_line(self, (ScSpan){self->wrapped->str, self->wrapped->len});
    for (size_t i = 0; i < G_N_ELEMENTS(self->pieces); i++)
        g_string_append_c(g_string_append_len(self->unwrapped, self->pieces[i]->str,
                                              (gssize)self->pieces[i]->len),
                          '\n');
}

static bool read_below(Unwrapping *self, GError **error)
{
    const size_t length = self->wrapped->len;

    if (length > LONGEST_WRAPPED_LINE) {
        g_set_error(error, SC_ERROR, SC_ERROR_LIMIT,
                    "a line is longer than the limit of %s; shorten or remove it",
                    sc_format_bytes(SC_MAX_URL_LENGTH).text);
        return false;
    }
    g_string_set_size(self->wrapped, length + BLOCK);

    const gssize count =
        sc_input_read(self->input.below, self->wrapped->str + length, BLOCK, error);
    g_string_truncate(self->wrapped, length + (size_t)MAX(count, 0));
    if (count == 0)
        finish(self);
    else
        unwrap_whole_lines(self);
    return count >= 0;
}

static gssize read_unwrapped(ScInput *input, char *buffer, size_t room, GError **error)
{
    Unwrapping *self = (Unwrapping *)input;

    while (self->delivered == self->unwrapped->len && !self->below_ended) {
        g_string_truncate(self->unwrapped, self->delivered = 0);
        if (!read_below(self, error))
            return -1;
    }

    const size_t count = MIN(room, self->unwrapped->len - self->delivered);
    memcpy(buffer, self->unwrapped->str + self->delivered, count);
    self->delivered += count;
    return (gssize)count;
}

static bool wait_for_lines(ScInput *input, int milliseconds)
{
    const Unwrapping *self = (Unwrapping *)input;

    return self->delivered < self->unwrapped->len || sc_input_wait(input->below, milliseconds);
}

static void close_unwrapping(ScInput *input)
{
    Unwrapping *self = (Unwrapping *)input;

    sc_unwrapper_free(self->unwrapper);
    g_string_free(self->wrapped, true);
    g_string_free(self->pieces[0], true);
    g_string_free(self->pieces[1], true);
    g_string_free(self->unwrapped, true);
}

ScInput *sc_unwrapping_input_new(ScUnwrapper *unwrapper, ScSpan start, ScInput *below)
{
    Unwrapping *self = g_new(Unwrapping, 1);

    *self = (Unwrapping){
        .input = {.read = read_unwrapped,
                  .close = close_unwrapping,
                  .wait = wait_for_lines,
                  .below = below},
        .unwrapper = unwrapper,
        .wrapped = g_string_new_len(start.bytes, (gssize)start.length),
        .pieces = {g_string_new(NULL), g_string_new(NULL)},
        .unwrapped = g_string_new(NULL),
    };
    unwrap_whole_lines(self);
    return &self->input;
}
