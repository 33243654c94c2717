/* A URL, or any other key, on each line. */
#include "src/trace/file.h"
#include "src/trace/table/cells.h"
#include "src/trace/table/layout.h"
#include "src/util/csv.h"

typedef struct {
    ScSplitter cells;
    bool takes_any_line;  /* --format urls was given */
    uint64_t header_line; /* 0 when there is none */
    char *header;
    bool has_met_star;
    uint32_t unsampled; /* lines to come that detection did not see, and that may be a header */
} List;

enum { TITLE_LINES = 20 };

static bool is_quoted(ScSpan key)
{
    return key.length >= 2 && key.bytes[0] == '"' && key.bytes[key.length - 1] == '"';
}

/* A URL may hold a raw space. Other text with blanks is prose, or a log that we do not know. */
static bool is_key(ScSpan key)
{
    if (key.bytes[0] == '{')
        return !sc_span_has(key, '"');
    if (!sc_span_has_blank(key) || is_quoted(key))
        return true;
    return sc_span_is_url(key) && !sc_span_has(key, '\t') && !sc_span_has(key, '"');
}

/* "/a  # the first page" */
static ScSpan drop_remark(ScSpan line)
{
    const char *mark = memchr(line.bytes, '#', line.length);

    if (mark == NULL || mark == line.bytes || !sc_is_blank(mark[-1]) || is_quoted(line))
        return line;
    return sc_span_trim(sc_span_between(line.bytes, mark));
}

/* Whether words follow @key, as opposed to the rest of a name such as "/my file.pdf". */
static bool has_tail(ScSpan key)
{
    const char *blank = sc_span_last(key, ' ');

    if (blank == NULL || is_quoted(key))
        return false;

    const ScSpan tail = sc_span_between(blank + 1, sc_span_end(key));
    return sc_span_has_scheme(tail) || !g_ascii_isalpha(key.bytes[key.length - 1]) ||
           !(sc_span_has(tail, '.') || sc_span_has(tail, '/'));
}

bool sc_list_can_hold(ScSpan key, bool is_first)
{
    return key.length > 0 && sc_span_trim(sc_span_drop_mark(key)).length == key.length &&
           !sc_span_has(key, '\n') && !sc_span_has(key, '\r') && !sc_is_comment(key) &&
           !is_quoted(key) && is_key(key) && drop_remark(key).length == key.length &&
           !(is_first && sc_is_lone_header(key, &(ScReaderOptions){0}));
}

static bool recognize(const ScSample *sample)
{
    size_t lines = 0;
    size_t keys = 0;
    size_t with_tails = 0;
    bool is_plain = false;

    for (size_t i = 0; i < sample->count; i++) {
        const ScSpan line = drop_remark(sc_span_trim(sample->lines[i].text));

        if (sc_is_comment(line))
            continue;
        lines++;
        keys += is_key(line);
        with_tails += has_tail(line);
        is_plain = is_key(line) && (sc_span_is_url(line) || lines > 1 ||
                                    !(sc_span_has(line, ',') || sc_span_has(line, ';') ||
                                      sc_span_has(line, '|') || sc_span_has(line, '=')));
    }
    if (!sample->complete && !is_plain)
        return false;
    /* With a blank in every line, what follows it is more likely a column than part of a URL. */
    return keys * 2 >= lines && (with_tails < lines || lines < 2);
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
            list->header = g_strndup(line.bytes, line.length);
            return;
        }
        is_first = false;
    }
}

/* A line such as "/a?id=1,200" is read as one URL, with a warning that it may be two cells. */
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

static void warn_if_like_header(ScTraceFile *file, const ScSample *sample)
{
    const ScLine *first = sc_sample_first(sample);
    size_t urls = 0;

    if (first == NULL || !g_ascii_isalpha(first->text.bytes[0]) || sc_span_has(first->text, '.') ||
        sc_span_is_url(first->text) || !is_key(sc_span_trim(first->text)))
        return;
    for (const ScLine *line = first + 1; line < sample->lines + sample->count; line++, urls++)
        if (!sc_span_is_url(sc_span_trim(line->text)))
            return;
    if (urls > 1)
        sc_file_warn(file, "counted %s as a request; if it is a header, name it with --url-column",
                     sc_span_quote(first->text).text);
}

static bool open_list(ScTraceFile *file, void *state, const ScSample *sample,
                      GError **error G_GNUC_UNUSED)
{
    const char *chosen = file->options->format;
    List *list = state;

    sc_cells_init(&list->cells);
    list->takes_any_line = chosen != NULL && sc_span_is(sc_span(chosen), sc_format_urls.name);
    find_header(list, sample);
    if (!list->takes_any_line && list->header == NULL) {
        warn_if_like_table(file, sample);
        warn_if_like_header(file, sample);
    }
    if (!list->takes_any_line && (!sample->complete || sc_sample_first(sample) == NULL))
        list->unsampled = TITLE_LINES;
    return true;
}

static void close_list(void *state)
{
    List *list = state;

    sc_cells_clear(&list->cells);
    g_free(list->header);
}

/* On a slow pipe, a table's one-word title may come alone, and be taken for the start of a list.
 * The header that follows shows the mistake. */
static bool is_late_header(const ScTraceFile *file, List *list, ScSpan line)
{
    const ScLine only = {line, file->line};
    const ScSample sample = {.options = file->options, .lines = &only, .count = 1};
    g_autoptr(ScLayout) layout = sc_layout_find(&sample, false);

    list->unsampled--;
    return layout != NULL && layout->has_header;
}

/* A list that a spreadsheet saved is a table of one column. */
static ScSpan unquote(ScTraceFile *file, List *list, ScSpan key)
{
    if (is_quoted(key) &&
        sc_cells_split(&list->cells, key, ',', file->batch->copies) == SC_SPLIT_DONE &&
        list->cells.spans->len == 1)
        key = sc_cells_data(&list->cells)[0];
    if (list->header != NULL && sc_csv_is_guarded(key.bytes, key.length))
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
    if (list->unsampled > 0 && is_late_header(file, list, line))
        return sc_file_fail(file, error, SC_ERROR_INPUT,
                            "this is the header of a table, but the lines above it came first "
                            "and were read as a list; add --format csv");
    if (!list->takes_any_line && G_UNLIKELY(key.bytes[0] == '{' || sc_span_has_blank(key))) {
        key = drop_remark(key);
        if (!is_key(key))
            return sc_file_malformed_text(file, error, "not a URL (--format urls takes any line)",
                                          key);
    }
    if (G_UNLIKELY(key.bytes[0] == '*') && key.length == 1 && !list->takes_any_line &&
        !list->has_met_star) {
        list->has_met_star = true;
        sc_file_warn(
            file,
            "counted \"*\" as a key; if this is a trace from the LIRS paper, add --format lirs");
    }
    if (key.bytes[0] == '"' || key.bytes[0] == '\'')
        key = unquote(file, list, key);
    if (key.length > 0)
        sc_file_add_key(file, key);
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
