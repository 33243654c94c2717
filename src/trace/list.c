/* A URL, or any other key, on each line. */
#include "src/trace/list.h"

#include "src/trace/cells.h"
#include "src/trace/file.h"
#include "src/trace/layout.h"
#include "src/util/csv.h"

typedef struct {
    ScSplitter cells;
    bool takes_any_line;  /* --format urls was given */
    uint64_t header_line; /* 0 when there is none */
    char *header;
    uint64_t unsampled_until; /* on a slow pipe, the last line that could still be a header */
} List;

enum { TITLE_LINES = 20 };

static bool is_quoted(ScSpan key)
{
    return key.length >= 2 && key.data[0] == '"' && key.data[key.length - 1] == '"';
}

/* A URL may hold a raw space. Other text with blanks is prose, or a log that we do not know. */
static bool is_key(ScSpan key)
{
    if (key.data[0] == '{')
        return !sc_span_has(key, '"');
    if (!sc_span_has_blank(key) || is_quoted(key))
        return true;
    return sc_span_is_url(key) && !sc_span_has(key, '\t') && !sc_span_has(key, '"');
}

bool sc_list_can_hold(ScSpan key, bool is_first)
{
    return key.length > 0 && sc_span_trim(sc_span_drop_mark(key)).length == key.length &&
           !sc_span_has(key, '\n') && !sc_span_has(key, '\r') && !sc_is_comment(key) &&
           !is_quoted(key) && is_key(key) &&
           !(is_first && sc_is_lone_header(key, &(ScReaderOptions){0}));
}

static bool recognize(const ScSample *sample)
{
    size_t lines = 0;
    size_t keys = 0;
    size_t with_blanks = 0;
    bool is_plain = false;

    for (size_t i = 0; i < sample->count; i++) {
        const ScSpan line = sc_span_trim(sample->lines[i].text);

        if (sc_is_comment(line))
            continue;
        lines++;
        keys += is_key(line);
        with_blanks += sc_span_has_blank(line) && !is_quoted(line);
        is_plain = is_key(line) && (sc_span_is_url(line) || lines > 1 ||
                                    !(sc_span_has(line, ',') || sc_span_has(line, ';') ||
                                      sc_span_has(line, '|') || sc_span_has(line, '=')));
    }
    if (!sample->complete && !is_plain)
        return false;
    /* With a blank in every line, what follows it is more likely a column than part of a URL. */
    return keys * 2 >= lines && (with_blanks < lines || lines < 2);
}

/* A header may stand under titles, but then URLs must follow it. */
static void find_header(List *list, const ScSample *sample)
{
    bool is_first = true;

    for (size_t i = 0; i < sample->count && !sc_span_is_url(sample->lines[i].text); i++) {
        const ScSpan line = sc_span_trim(sample->lines[i].text);

        if (sc_is_comment(line))
            continue;
        if (sc_is_lone_header(line, sample->options) &&
            (is_first || (i + 1 < sample->count && sc_span_is_url(sample->lines[i + 1].text)))) {
            list->header_line = sample->lines[i].number;
            list->header = g_strndup(line.data, line.length);
            return;
        }
        is_first = false;
    }
}

/* Rows such as "/a?id=1,200" are read whole, but not in silence. */
static void warn_if_like_table(ScTraceFile *file, const ScSample *sample)
{
    g_autoptr(ScLayout) layout = sc_layout_find(sample, true);

    if (layout->width < 2 || layout->count < 2 || layout->separator == SC_BLANKS)
        return;
    sc_file_warn(file,
                 "read each line as one URL, though most hold \"%c\"; add --url-column 1 if this "
                 "is a table, or --format urls to confirm",
                 layout->separator);
}

static bool open_list(ScTraceFile *file, void *state, const ScSample *sample,
                      GError **error G_GNUC_UNUSED)
{
    const char *chosen = file->options->format;
    List *list = state;

    sc_cells_init(&list->cells);
    list->takes_any_line = chosen != NULL && sc_span_is(sc_span(chosen), sc_format_urls.name);
    find_header(list, sample);
    if (!list->takes_any_line)
        warn_if_like_table(file, sample);
    if (!list->takes_any_line && !sample->complete)
        list->unsampled_until = sample->lines[sample->count - 1].number + TITLE_LINES;
    return true;
}

static void close_list(void *state)
{
    List *list = state;

    sc_cells_clear(&list->cells);
    g_free(list->header);
}

/* On a slow pipe, a title of one word passes for a list until the header comes. */
static bool is_late_header(const ScTraceFile *file, ScSpan line)
{
    const ScLine only = {line, file->line};
    const ScSample sample = {.options = file->options, .lines = &only, .count = 1};
    g_autoptr(ScLayout) layout = sc_layout_find(&sample, false);

    return layout != NULL && layout->has_header;
}

/* A list that a spreadsheet saved is a table of one column. */
static ScSpan unquote(ScTraceFile *file, List *list, ScSpan key)
{
    if (is_quoted(key) &&
        sc_cells_split(&list->cells, key, ',', file->batch->copies) == SC_SPLIT_DONE &&
        list->cells.spans->len == 1)
        key = sc_cells_data(&list->cells)[0];
    if (list->header != NULL && sc_csv_is_guarded(key.data, key.length))
        key = sc_span_after(key, 1);
    return key;
}

static bool read_line(ScTraceFile *file, void *state, ScSpan line, GError **error)
{
    List *list = state;
    ScSpan key = sc_span_trim(line);

    if (file->line <= list->header_line || sc_is_comment(key) ||
        (list->header != NULL && sc_span_equal(key, sc_span(list->header))))
        return true;
    if (file->line <= list->unsampled_until && is_late_header(file, line))
        return sc_file_fail(file, error, SC_ERROR_INPUT,
                            "this is the header of a table, but the lines above it came first "
                            "and were read as a list; add --format csv");
    if (!list->takes_any_line && !is_key(key))
        return sc_file_malformed_text(file, error, "not a URL (--format urls takes any line)", key);
    if (key.data[0] == '"' || key.data[0] == '\'')
        key = unquote(file, list, key);
    if (key.length > 0)
        *sc_file_add(file) = (ScRecord){.url = key.data,
                                        .url_length = (uint32_t)key.length,
                                        .size = SC_NO_SIZE,
                                        .time = SC_NO_TIME};
    return true;
}

const ScFormat sc_format_urls = {
    .name = "urls",
    .summary = "a URL or any other key on each line",
    .recognize_sample = recognize,
    .state_size = sizeof(List),
    .open = open_list,
    .close = close_list,
    .read_line = read_line,
};
