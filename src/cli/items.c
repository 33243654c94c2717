#include "src/cli/items.h"

#include "cache/blocklist-line.h"
#include "filter/storage.h"
#include "src/util/text.h"

#include <inttypes.h>
#include <unistd.h>

enum { BATCH_BYTES = 1 << 20, LINE_TRIMMINGS = 4 /* a byte-order mark and a CR */ };

bool sc_items_blame(const ScItems *items, size_t index, GError **error)
{
    return SC_FAIL_AT(error,
                      items->from_input ? "standard input:%" PRIu64 ": " : "item %" PRIu64 ": ",
                      items->before + index + 1);
}

static bool refuse_length(const ScItems *items, size_t index, GError **error)
{
    sc_item_check_length(SIZE_MAX, error);
    return sc_items_blame(items, index, error);
}

/* Reads until the buffer has a batch of whole lines, and sets `taken` to their end. */
static bool fill(ScItems *items, GError **error)
{
    GByteArray *buffer = items->buffer;
    const size_t enough = items->options.prompt ? 1 : BATCH_BYTES;

    g_byte_array_remove_range(buffer, 0, (guint)items->taken);
    items->taken = 0;
    while (!items->ended && (items->taken == 0 || buffer->len < enough)) {
        const guint kept = buffer->len;

        if (items->taken == 0 && kept > items->options.longest + LINE_TRIMMINGS)
            return refuse_length(items, 0, error);
        g_byte_array_set_size(buffer, kept + BATCH_BYTES);

        const ssize_t got = sc_storage_read_some(STDIN_FILENO, buffer->data + kept, BATCH_BYTES);
        if (got < 0)
            return sc_storage_fail("standard input", error);
        g_byte_array_set_size(buffer, kept + (guint)got);

        const char *text = (const char *)buffer->data;
        const char *newline = sc_span_last((ScSpan){text + kept, (size_t)got}, '\n');
        if (newline != NULL)
            items->taken = (size_t)(newline - text) + 1;
        items->ended = got == 0;
    }
    if (items->ended)
        items->taken = buffer->len;
    return true;
}

static bool read_lines(ScItems *items, GError **error)
{
    if (!fill(items, error))
        return false;

    ScSpan text = {(const char *)items->buffer->data, items->taken};
    if (items->before == 0 && !sc_item_skip_mark(&text, error))
        return sc_items_blame(items, 0, error);
    while (text.length > 0) {
        const ScSpan line = sc_span_take_line(&text, SC_LINES_OF_ITEMS);

        if (line.length > items->options.longest)
            return refuse_length(items, items->lines->len, error);
        g_array_append_val(items->lines, line);
    }
    return true;
}

static void append_strings(GArray *array, const char *const *strings, size_t count)
{
    for (size_t i = 0; i < count; i++)
        g_array_append_vals(array, &(ScSpan){strings[i], strlen(strings[i])}, 1);
}

static bool parse_entries(ScItems *items, GError **error)
{
    GPtrArray *texts = items->entry_texts;

    g_ptr_array_set_size(texts, 0);
    g_array_set_size(items->entries, 0);
    for (guint i = 0; i < items->lines->len; i++) {
        if (!sc_blocklist_parse_line(g_array_index(items->lines, ScSpan, i), texts, error))
            return sc_items_blame(items, i, error);
    }
    append_strings(items->entries, (const char *const *)texts->pdata, texts->len);
    return true;
}

bool sc_items_next(ScItems *items, GError **error)
{
    const char *const *operands = items->options.operands;
    const GArray *batch = items->options.as_blocklist ? items->entries : items->lines;

    do {
        items->before += items->lines->len;
        g_array_set_size(items->lines, 0);
        if (items->from_input) {
            if (!read_lines(items, error))
                return false;
        } else if (!items->ended) {
            append_strings(items->lines, operands, g_strv_length((char **)operands));
            items->ended = true;
        }
        if (items->options.as_blocklist && !parse_entries(items, error))
            return false;
    } while (batch->len == 0 && !items->ended);

    items->items = (const ScSpan *)(void *)batch->data;
    items->count = batch->len;
    return true;
}

bool sc_items_flush_and_next(ScItems *items, GError **error)
{
    return fflush(stdout) == 0 ? sc_items_next(items, error)
                               : sc_storage_fail("standard output", error);
}

static bool mean_input(const char *const *operands)
{
    return operands[0] == NULL || (g_str_equal(operands[0], "-") && operands[1] == NULL);
}

bool sc_items_check_apart(const char *path, const char *const *operands, GError **error)
{
    if (!g_str_equal(path, "-") || !mean_input(operands))
        return true;
    return SC_FAIL(error, SC_ERROR_INVALID,
                   "standard input cannot be both the file and what to look up in it");
}

bool sc_items_open(ScItems *items, const ScItemOptions *options, GError **error)
{
    *items = (ScItems){
        .from_input = mean_input(options->operands),
        .options = *options,
        .lines = g_array_new(false, false, sizeof(ScSpan)),
        .entries = g_array_new(false, false, sizeof(ScSpan)),
        .entry_texts = g_ptr_array_new_with_free_func(g_free),
        .buffer = g_byte_array_new(),
    };
    if (items->from_input && isatty(STDIN_FILENO))
        sc_warn("reading lines from the terminal; Ctrl-D ends them");
    return sc_items_next(items, error);
}

void sc_items_clear(ScItems *items)
{
    g_clear_pointer(&items->lines, g_array_unref);
    g_clear_pointer(&items->entries, g_array_unref);
    g_clear_pointer(&items->entry_texts, g_ptr_array_unref);
    g_clear_pointer(&items->buffer, g_byte_array_unref);
}
