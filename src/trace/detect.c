#include "src/trace/detect.h"

#include "src/trace/text/scan.h"
#include "src/util/text.h"

enum {
    HEAD_BYTES = 64 << 10,
    SAMPLE_LINES = 100,     /* not counting comments */
    SAMPLE_BYTES = 1 << 20, /* lines that begin beyond this are left out */
    TITLE_LINES = 5,
    PATIENCE_MILLISECONDS = 300,
};

static bool fail_to_read(ScTraceFile *file, GError **error, const char *kind)
{
    file->line = 0;
    return sc_file_fail(file, error, SC_ERROR_INPUT, "this is %s", kind);
}

static bool skip_byte_order_mark(ScTraceFile *file, GError **error)
{
    if (!sc_file_fill_to(file, 1, error) ||
        (sc_span_starts(file->window, "\xef") && !sc_file_fill_to(file, 4, error)))
        return false;
    file->window = sc_span_drop_mark(file->window);
    return true;
}

static bool match_head(ScTraceFile *file, const ScFormat *format, bool *matched, GError **error)
{
    for (;;) {
        const ScHead head = {
            .path = file->path,
            .bytes = {file->window.bytes, MIN(file->window.length, HEAD_BYTES)},
            .complete = file->at_end || file->window.length >= HEAD_BYTES,
        };
        const ScMatch match = format->recognize_head(&head);

        *matched = match == SC_MATCH_YES;
        if (match != SC_MATCH_NEED_MORE || head.complete)
            return true;
        if (!sc_file_fill(file, error))
            return false;
    }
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
    while (!(sample->complete = counted == SAMPLE_LINES ||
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
            counted += !sc_is_comment(line.text);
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
    return !sc_span_is_url(sample->lines[0].text) &&
           (sc_span_has(sample->lines[0].text, '\0') ||
            (controls > 4 && controls > bytes.length / 16));
}

static bool check_text(ScTraceFile *file, const ScSample *sample, ScSpan bytes, GError **error)
{
    if (sample->count == 0)
        return true;
    if (sc_foreign_kind(bytes) != NULL)
        return fail_to_read(file, error, sc_foreign_kind(bytes));
    if (is_binary(sample, bytes))
        return fail_to_read(file, error,
                            "binary data, not text; if it is a libCacheSim trace, add "
                            "--format oracle-general; if it is a log with stray NUL bytes, pipe "
                            "it through `tr -d '\\0'`");
    for (size_t i = 0; i < sample->count; i++) {
        if (sample->lines[i].text.length > SC_MAX_URL_LENGTH) {
            const char *kind = sc_foreign_text_kind(sample->lines[0].text);

            file->line = sample->lines[i].number;
            return kind != NULL ? fail_to_read(file, error, kind)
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

static const ScFormat *match_sample(const ScSample *sample, const ScFormat *chosen)
{
    const ScFormat *format;

    if (chosen != NULL)
        return sample->complete || sc_sample_first(sample) != NULL ? chosen : NULL;
    for (size_t i = 0; (format = sc_format_at(i)) != NULL; i++)
        if (format->recognize_sample != NULL && format->recognize_sample(sample))
            return format;
    return NULL;
}

static void refuse_unknown(ScTraceFile *file, const ScLine *line, GError **error)
{
    g_autofree char *names = sc_names_join(sc_format_name);

    file->line = line->number;
    sc_file_fail(file, error, SC_ERROR_INPUT,
                 "cannot tell the format from %s\nIf each line is one key, add --format urls; for "
                 "a table, choose its column with --url-column.\nThe formats are %s.",
                 sc_span_quote(line->text).text, names);
}

/* What the text is, if it is known to be no trace. @first is its first line that is no comment. */
static const char *foreign_text(const ScSample *sample, const ScLine *first)
{
    for (size_t i = 1; i + 1 < sample->count && i <= TITLE_LINES; i++)
        if (sc_span_is(sc_span_trim(sample->lines[i].text), "{") &&
            sc_span_starts(sc_span_trim(sample->lines[i + 1].text), "\"") &&
            sc_foreign_text_kind(sample->lines[0].text) == NULL)
            return "JSON with other text above it; remove all that is outside its braces";
    return sc_foreign_text_kind(first->text);
}

static const ScFormat *detect_lines(ScTraceFile *file, const ScFormat *chosen, GArray *lines,
                                    ScSample *sample, GError **error)
{
    int64_t deadline = 0;

    do {
        const ScSpan bytes = take_sample(file, lines, sample);

        if (!sample->complete && wait_for_more(file, sample, &deadline))
            continue;
        if (!check_text(file, sample, bytes, error))
            return NULL;

        const ScLine *first = sc_sample_first(sample);
        const char *kind = chosen == NULL && first != NULL ? foreign_text(sample, first) : NULL;
        if (kind != NULL) {
            fail_to_read(file, error, kind);
            return NULL;
        }

        const ScFormat *format = match_sample(sample, chosen);
        if (format != NULL)
            return format;
        if (sample->complete) {
            refuse_unknown(file, first != NULL ? first : sample->lines, error);
            return NULL;
        }
    } while (sc_file_fill(file, error));
    return NULL;
}

static bool find_chosen(const ScReaderOptions *options, const ScFormat **chosen, GError **error)
{
    size_t index;

    if (options->format == NULL || g_ascii_strcasecmp(options->format, "auto") == 0)
        return true;
    if (!sc_names_find(sc_format_name, "format", options->format, &index, error))
        return false;
    *chosen = sc_format_at(index);
    return true;
}

static const ScFormat *detect(ScTraceFile *file, GArray *lines, ScSample *sample, GError **error)
{
    const ScFormat *chosen = NULL;
    const ScFormat *format;

    if (!find_chosen(file->options, &chosen, error) || !skip_byte_order_mark(file, error))
        return NULL;
    if (file->window.length == 0) {
        sc_file_fail(file, error, SC_ERROR_INPUT, "no requests: it is empty");
        return NULL;
    }
    if (chosen != NULL && chosen->recognize_head != NULL)
        return chosen;
    for (size_t i = 0; chosen == NULL && (format = sc_format_at(i)) != NULL; i++) {
        bool matched = false;

        if (format->recognize_head != NULL && !match_head(file, format, &matched, error))
            return NULL;
        if (matched)
            return format;
    }
    return detect_lines(file, chosen, lines, sample, error);
}

const ScFormat *sc_detect_format(ScTraceFile *file, GArray *lines, ScSample *sample, GError **error)
{
    const ScFormat *format = detect(file, lines, sample, error);

    if (format != NULL && !format->has_columns && sc_columns_are_chosen(file->options))
        sc_file_warn(file, "the column options do not apply to the format %s", format->name);
    return format;
}
