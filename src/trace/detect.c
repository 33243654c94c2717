/* Telling a file's format from its start. */
#include "src/trace/file.h"
#include "src/trace/formats/dialects.h"
#include "src/trace/table/layout.h"
#include "src/trace/text/scan.h"
#include "src/trace/text/wrappers.h"
#include "src/util/text.h"

enum {
    SAMPLE_LINES = 100, /* not counting comments, or a server's messages */
    MOST_LINES = 2000,  /* counting the messages */
    MOST_WRAPPERS = 4,
    SAMPLE_BYTES = 1 << 20, /* lines that begin beyond this are left out */
    TITLE_LINES = 5,
    TAR_MARK_AT = 257,
    PATIENCE_MILLISECONDS = 300,
};

static ScMatch recognize_archive(const ScHead *head)
{
    const ScSpan bytes = head->bytes;

    if (sc_span_starts(bytes, "PK\3\4"))
        return SC_MATCH_YES;
    if (bytes.length < TAR_MARK_AT + strlen("ustar"))
        return sc_span_has(bytes, '\n') || sc_span_has(bytes, '\r') ? SC_MATCH_NO
                                                                    : SC_MATCH_NEED_MORE;
    return sc_span_starts(sc_span_after(bytes, TAR_MARK_AT), "ustar") &&
                   sc_span_has((ScSpan){bytes.bytes, TAR_MARK_AT}, '\0')
               ? SC_MATCH_YES
               : SC_MATCH_NO;
}

const ScFormat sc_format_folder = {.name = "a folder", .recognize_head = recognize_archive};

static bool skip_byte_order_mark(ScTraceFile *file, GError **error)
{
    if (!sc_file_fill_to(file, 1, error) ||
        (sc_span_starts(file->window, "\xef") && !sc_file_fill_to(file, 4, error)))
        return false;
    file->window = sc_span_drop_mark(file->window);
    return true;
}

/* Gives the file this @format, if its first bytes show it. */
static bool try_head(ScTraceFile *file, const ScFormat *format, GError **error)
{
    for (;;) {
        const ScHead head = sc_file_head(file);
        const ScMatch match = format->recognize_head(&head);

        if (match == SC_MATCH_YES)
            file->format = format;
        if (match != SC_MATCH_NEED_MORE || head.complete)
            return true;
        if (!sc_file_fill(file, error))
            return false;
    }
}

static bool try_heads(ScTraceFile *file, GError **error)
{
    for (size_t i = 0; file->format == NULL && sc_format_at(i) != NULL; i++)
        if (sc_format_at(i)->recognize_head != NULL && !try_head(file, sc_format_at(i), error))
            return false;
    return true;
}

static bool take_chosen_format(ScTraceFile *file, GError **error)
{
    const char *name =
        file->options->log_format != NULL ? sc_format_log.name : file->options->format;
    size_t index;

    if (name == NULL || g_ascii_strcasecmp(name, "auto") == 0)
        return true;
    if (!sc_names_find(sc_format_name, "format", name, &index, error))
        return false;
    file->format = sc_format_at(index);
    return true;
}

bool sc_detect_head(ScTraceFile *file, GError **error)
{
    if (!take_chosen_format(file, error) || !skip_byte_order_mark(file, error))
        return false;
    if (file->input->is_folder) {
        file->format = &sc_format_folder;
        return true;
    }
    if (file->window.length == 0) {
        file->findings->refusal = SC_REFUSED_AS_EMPTY;
        return sc_file_fail(file, error, SC_ERROR_INPUT, "no requests: it is empty");
    }
    return try_head(file, &sc_format_folder, error) && try_heads(file, error);
}

/* Of a great many comments, the last in each run is kept: it may name the columns. */
static void add_line(GArray *lines, ScLine line)
{
    if (lines->len > 2 * SAMPLE_LINES && sc_is_comment(line.text) &&
        sc_is_comment(g_array_index(lines, ScLine, lines->len - 1).text))
        g_array_set_size(lines, lines->len - 1);
    g_array_append_val(lines, line);
}

/* Lists the whole lines in the window, up to a sample's worth, and returns their bytes. */
static ScSpan take_sample(const ScTraceFile *file, GArray *lines, ScSample *sample)
{
    ScDelimiters marks;
    ScScanner scanner = sc_scanner_start(&marks, file->window, '\n', '\n');
    const char *const end_of_window = sc_span_end(file->window);
    const char *start = file->window.bytes;
    uint64_t number = 0;
    size_t counted = 0;

    g_array_set_size(lines, 0);
    while (!(sample->complete = counted == SAMPLE_LINES || lines->len == MOST_LINES ||
                                start - file->window.bytes > SAMPLE_BYTES ||
                                (start == end_of_window && file->at_end))) {
        const char *mark = sc_scanner_next(&scanner);
        const char *end = mark != NULL ? mark : end_of_window;

        if (mark == NULL && !file->at_end && end - start <= SC_MAX_URL_LENGTH)
            break;
        number += mark == NULL || !sc_completes_line_end(mark);

        const ScLine line = {sc_span_between(start, end), number};
        if (sc_span_trim(line.text).length > 0) {
            add_line(lines, line);
            counted +=
                !sc_is_comment(line.text) && !sc_is_server_message(line.text, sample->was_wrapped);
        }
        start = mark != NULL ? mark + 1 : end;
    }
    sample->lines = (const ScLine *)lines->data;
    sample->count = lines->len;
    return sc_span_between(file->window.bytes, start);
}

/* A stray control byte in a URL is only a byte, but text has no NUL in its first line, and few
 * control bytes in all. */
static bool is_binary(const ScSample *sample, ScSpan bytes)
{
    size_t controls = 0;

    for (size_t i = 0; i < bytes.length; i++)
        controls += (unsigned char)bytes.bytes[i] < ' ' && !g_ascii_isspace(bytes.bytes[i]) &&
                    bytes.bytes[i] != '\033' && bytes.bytes[i] != '\a';
    if (sc_span_is_url(sample->lines[0].text))
        return controls > bytes.length / 3;
    return sc_span_has(sample->lines[0].text, '\0') ||
           (controls > 4 && controls > bytes.length / 16);
}

static bool check_text(ScTraceFile *file, const ScSample *sample, ScSpan bytes, GError **error)
{
    if (sample->count == 0)
        return true;
    if (sc_foreign_kind(bytes) != NULL)
        return sc_file_refuse_foreign(file, sc_foreign_kind(bytes), error);
    if (is_binary(sample, bytes))
        return sc_file_refuse_foreign(
            file,
            "binary data, not text; if it is a libCacheSim trace, add "
            "--format oracle-general; if it is UTF-16, pipe it through `iconv -f "
            "UTF-16LE -t UTF-8`; if it is a log with stray NUL bytes, through "
            "`tr -d '\\0'`",
            error);
    for (size_t i = 0; i < sample->count; i++) {
        if (sample->lines[i].text.length > SC_MAX_URL_LENGTH) {
            const char *kind = sc_foreign_text_kind(sample->lines[0].text, bytes);

            file->line = sample->lines[i].number;
            return kind != NULL ? sc_file_refuse_foreign(file, kind, error)
                                : sc_file_refuse_long_line(file, error);
        }
    }
    return true;
}

/* False if the input is still silent at @deadline, which the first whole line sets. */
static bool wait_for_more(ScTraceFile *file, const ScSample *sample, int64_t *deadline)
{
    if (sample->count == 0)
        return true;

    const int64_t now = g_get_monotonic_time() / 1000;
    if (*deadline == 0)
        *deadline = now + PATIENCE_MILLISECONDS;
    return sc_input_wait(file->input, (int)MAX(*deadline - now, 0));
}

/* The first line that is neither a comment nor a server's message, or NULL. */
static const ScLine *first_entry(const ScSample *sample)
{
    for (const ScLine *line = sample->lines; line < sample->lines + sample->count; line++)
        if (!sc_is_comment(line->text) && !sc_is_server_message(line->text, sample->was_wrapped))
            return line;
    return NULL;
}

/* Gives the file the format that @sample shows, unless it has one. False if that is too early. */
static bool try_sample(ScTraceFile *file, ScSample *sample)
{
    if (file->format != NULL)
        return sample->complete || sc_sample_first(sample) != NULL;
    /* A server that has just started has yet to log a request. */
    if (!sample->complete && first_entry(sample) == NULL && sc_sample_first(sample) != NULL &&
        sc_count_log_lines(sample, false) == 0)
        return false;
    for (size_t i = 0; file->format == NULL && (sample->candidate = sc_format_at(i)) != NULL; i++)
        if (sample->candidate->recognize_sample != NULL &&
            sample->candidate->recognize_sample(sample))
            file->format = sample->candidate;
    return file->format != NULL;
}

static bool refuse_unknown(ScTraceFile *file, const ScSample *sample, GError **error)
{
    g_autofree char *names = sc_names_join(sc_format_name);
    const ScLine *line = first_entry(sample);

    line = line != NULL ? line : sc_sample_first(sample);
    line = line != NULL ? line : sample->lines;
    file->line = line->number;
    file->findings->refusal = SC_REFUSED_AS_NO_TRACE;
    if (!sc_file_refuse_with_advice(file, line->text, error))
        sc_file_fail(file, error, SC_ERROR_INPUT,
                     "cannot tell the format from %s\nFor a server's log, give its format with "
                     "--log-format. If each line is one key, add --format urls; for a table, "
                     "choose its column with --url-column.\nThe formats are %s.",
                     sc_span_quote(line->text).text, names);
    return false;
}

/* Whether line @index begins a JSON document: one that is indented, or a HAR on one line. */
static bool begins_document(const ScSample *sample, size_t index)
{
    const ScSpan line = sc_span_trim(sample->lines[index].text);

    if (sc_span_is(line, "{") && index + 1 < sample->count)
        return sc_span_starts(sc_span_trim(sample->lines[index + 1].text), "\"");
    return sc_format_har.recognize_head(&(ScHead){.bytes = line}) == SC_MATCH_YES;
}

/* What the text is, if it is known to be no trace. */
static const char *foreign_text(const ScSample *sample, ScSpan bytes)
{
    const ScLine *first = sc_sample_first(sample);

    if (first == NULL || sc_count_log_lines(sample, false) > 0)
        return NULL;
    for (size_t i = 1; i < sample->count && i <= TITLE_LINES; i++)
        if (!sample->was_wrapped && begins_document(sample, i) &&
            sc_foreign_text_kind(sample->lines[0].text, bytes) == NULL)
            return "JSON with other text above it; remove all that is outside its braces";
    return sc_foreign_text_kind(first->text, bytes);
}

/* Whether the columns of a table would be lost with the prefix. */
static bool is_table(ScUnwrapper *unwrapper, const ScSample *sample)
{
    const char separator = sc_unwrapper_kind(unwrapper)->table_separator;
    g_autoptr(ScLayout) layout = sc_layout_find(sample, false);
    ScPeeledLine piece;

    if (layout == NULL)
        return false;

    const ScGridRow *first = &layout->rows[layout->first];
    if (sc_layout_header_score(first->cells, first->count, sample->options) > 0)
        return layout->separator == separator ||
               !sc_unwrapper_peel(unwrapper, first->line.text, &piece);
    return layout->url_column >= 0 || sc_columns_are_chosen(sample->options);
}

/* A time or a name at the start of each line may also be a log's or a table's first field. */
static bool is_really_wrapped(ScUnwrapper *unwrapper, const ScSample *sample)
{
    g_autofree ScLine *lines = g_new(ScLine, sample->count);
    ScSample inside = *sample;
    bool has_text = false; /* more than the keys and numbers of a table */
    bool has_json = false;

    if (sc_unwrapper_kind(unwrapper)->table_separator == '\0')
        return true;
    inside.lines = lines;
    for (size_t i = 0; i < sample->count; i++) {
        ScPeeledLine piece;

        sc_unwrapper_peel(unwrapper, sample->lines[i].text, &piece);
        lines[i] = (ScLine){piece.text, sample->lines[i].number};
        has_text |= sc_span_has(piece.text, '/') ||
                    ((sc_span_has(piece.text, ' ') || sc_span_has(piece.text, ',')) &&
                     !sc_span_has(piece.text, '|'));
        has_json |= sc_span_starts(piece.text, "{");
    }

    const size_t log_lines = sc_count_log_lines(sample, true);
    if (log_lines > sc_count_log_lines(&inside, true))
        return false;
    return has_json || sc_count_log_lines(&inside, false) > 0 ||
           (has_text && !is_table(unwrapper, sample));
}

/* If the lines of @sample are wrapped, puts the stage that unwraps them on the file's input, and
 * hands back to it all that has been read. */
static bool unwrap(ScTraceFile *file, const ScSample *sample)
{
    g_autoptr(ScUnwrapper) unwrapper = sample->count > 0 ? sc_unwrapper_find(sample) : NULL;

    if (unwrapper == NULL || !is_really_wrapped(unwrapper, sample))
        return false;
    if (file->wrapper == NULL)
        file->wrapper = sc_unwrapper_kind(unwrapper)->name;
    file->input = sc_unwrapping_input_new(g_steal_pointer(&unwrapper), file->window, file->input);
    file->window.length = 0;
    file->at_end = false;
    return true;
}

bool sc_detect_format(ScTraceFile *file, GArray *lines, ScSample *sample, GError **error)
{
    int64_t deadline = 0;
    int wrappers = 0;

    if (!sc_detect_head(file, error))
        return false;
    while (file->format == NULL || file->format->recognize_head == NULL) {
        const ScSpan bytes = take_sample(file, lines, sample);

        if (sample->complete || !wait_for_more(file, sample, &deadline)) {
            if (!check_text(file, sample, bytes, error))
                return false;
            if (wrappers < MOST_WRAPPERS && file->format != &sc_format_urls &&
                unwrap(file, sample)) {
                wrappers++;
                deadline = 0;
                sample->was_wrapped = true;
                if (!try_heads(file, error))
                    return false;
                continue;
            }
            if (file->format == NULL && foreign_text(sample, bytes) != NULL)
                return sc_file_refuse_foreign(file, foreign_text(sample, bytes), error);
            if (try_sample(file, sample))
                return true;
            if (sample->complete)
                return refuse_unknown(file, sample, error);
        }
        if (!sc_file_fill(file, error))
            return false;
    }
    return true;
}
