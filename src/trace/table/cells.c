#include "src/trace/table/cells.h"

#include "src/trace/text/scan.h"

enum { GROWTH = 64 << 10 };

void sc_cells_init(ScSplitter *cells)
{
    *cells = (ScSplitter){.spans = g_array_new(false, false, sizeof(ScSpan))};
    csv_init(&cells->parser, 0);
    csv_set_realloc_func(&cells->parser, g_realloc);
    csv_set_free_func(&cells->parser, g_free);
    csv_set_blk_size(&cells->parser, GROWTH);
}

void sc_cells_clear(ScSplitter *cells)
{
    g_clear_pointer(&cells->spans, g_array_unref);
    csv_free(&cells->parser);
}

static void add(ScSplitter *cells, ScSpan cell)
{
    if (cells->spans->len < SC_MAX_ROW_CELLS)
        g_array_append_val(cells->spans, cell);
}

static void on_cell(void *text, size_t length, void *data)
{
    ScSplitter *cells = data;

    add(cells, length == 0 ? sc_span("") : sc_span_copy((ScSpan){text, length}, cells->copies));
}

static void on_row(int terminator G_GNUC_UNUSED, void *data)
{
    ((ScSplitter *)data)->row_ended = true;
}

static bool feed(ScSplitter *cells, ScSpan text)
{
    return csv_parse(&cells->parser, text.bytes, text.length, on_cell, on_row, cells) ==
           text.length;
}

static const char *find_line_end(const char *start, const char *end)
{
    while (start < end && !sc_is_line_end(*start))
        start++;
    return start;
}

static ScSplit split_quoted(ScSplitter *cells, ScSpan text)
{
    const char *const end = sc_span_end(text);

    /* A stray quote within one line is harmless. One that would join lines must be in order. */
    csv_set_opts(&cells->parser, 0);
    for (const char *start = text.bytes;; start = cells->end + 1) {
        cells->end = find_line_end(start, end);
        cells->more_lines +=
            start > text.bytes && (cells->end == end || !sc_completes_line_end(cells->end));
        if (!feed(cells, sc_span_between(start, cells->end)) ||
            !feed(cells, cells->end < end ? (ScSpan){cells->end, 1} : sc_span("\n")))
            return SC_SPLIT_BROKEN;
        if (cells->row_ended)
            return SC_SPLIT_DONE;
        if (end - cells->end <= 1)
            return SC_SPLIT_OPEN;
        csv_set_opts(&cells->parser, CSV_STRICT);
    }
}

/* A word, or all that stands between a quote and the next quote that ends a word; a quote with no
 * such partner is only a character. */
static ScSpan next_padded_cell(ScSpan *rest)
{
    const char *const end = sc_span_end(*rest);
    const ScSpan word = sc_span_next_word(rest);

    for (const char *at = word.bytes + 1; word.bytes[0] == '"' && at < end; at++) {
        if (*at == '"' && sc_is_blank(at[-1]) && at + 1 < end && !sc_is_blank(at[1]))
            break;
        if (*at == '"' && (at + 1 == end || sc_is_blank(at[1]))) {
            *rest = sc_span_between(at + 1, end);
            return sc_span_between(word.bytes + 1, at);
        }
    }
    return word;
}

ScSplit sc_cells_split(ScSplitter *cells, ScSpan text, char separator, GStringChunk *copies)
{
    g_array_set_size(cells->spans, 0);
    cells->more_lines = 0;
    if (separator == SC_BLANKS) {
        cells->end = find_line_end(text.bytes, sc_span_end(text));

        ScSpan rest = sc_span_trim(sc_span_between(text.bytes, cells->end));
        while (rest.length > 0 && cells->spans->len < SC_MAX_ROW_CELLS)
            add(cells, next_padded_cell(&rest));
        return SC_SPLIT_DONE;
    }
    cells->copies = copies;
    cells->row_ended = false;
    csv_set_delim(&cells->parser, (unsigned char)separator);

    const ScSplit result = split_quoted(cells, text);
    csv_fini(&cells->parser, NULL, NULL, NULL);
    return result;
}

void sc_cells_split_plainly(ScSplitter *cells, ScSpan line, char separator)
{
    const char *end;

    g_array_set_size(cells->spans, 0);
    cells->more_lines = 0;
    cells->end = sc_span_end(line);
    while (line.length > 0 && (end = memchr(line.bytes, separator, line.length)) != NULL) {
        add(cells, sc_span_trim(sc_span_between(line.bytes, end)));
        line = sc_span_between(end + 1, cells->end);
    }
    add(cells, sc_span_trim(line));
}
