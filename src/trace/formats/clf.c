/* Apache's and nginx's Common and Combined logs:
 *     [virtual-host] client ident user [time] "request" status size ["referrer" "agent"...] */
#include "src/trace/table/row.h"

enum { USUAL_WORDS = 3, MOST_WORDS = 16 };

static const char *find(const char *start, const char *end, char byte)
{
    return memchr(start, byte, (size_t)(end - start));
}

static bool ends_with(ScSpan word, char byte)
{
    return word.length > 0 && word.bytes[word.length - 1] == byte;
}

/* The words before the time. The user may hold blanks, a proxy may have listed several clients,
 * and syslog may have put words of its own in front, so the client is found from ident, which is
 * "-" or else the last word but one. */
static void split_prefix(ScSpan prefix, ScFields *row)
{
    ScSpan words[MOST_WORDS];
    size_t count = 0;
    size_t client = 0;

    while (count < MOST_WORDS && (words[count] = sc_span_next_word(&prefix)).length > 0)
        count++;
    while (client + USUAL_WORDS < count && !sc_span_is_nothing(words[client + 1]) &&
           !ends_with(words[client], ','))
        client++;
    if (count > 0)
        row->of[SC_FIELD_CLIENT] =
            (ScSpan){words[client].bytes, words[client].length - ends_with(words[client], ',')};
    if (client > 0 && !ends_with(words[client - 1], ':'))
        row->of[SC_FIELD_HOST] = words[client - 1];
}

static bool is_status(ScSpan word)
{
    return (word.length == 3 && sc_span_is_digits(word)) || sc_span_is(word, "-");
}

/* Old servers left quotes in a request as they were, so it ends at the first that is followed by
 * a status and a size. */
static bool split_request(const char *start, const char *end, ScFields *row)
{
    for (const char *quote = start; (quote = find(quote, end, '"')) != NULL; quote++) {
        ScSpan rest = sc_span_between(quote + 1, end);

        if (rest.length == 0 || !sc_is_blank(rest.bytes[0]))
            continue;
        row->of[SC_FIELD_STATUS] = sc_span_next_word(&rest);
        row->of[SC_FIELD_SIZE] = sc_span_next_word(&rest);
        row->of[SC_FIELD_REQUEST] = sc_span_between(start, quote);
        if (is_status(row->of[SC_FIELD_STATUS]) && row->of[SC_FIELD_SIZE].length > 0 &&
            (quote[-1] != '\\' || find(quote + 1, end, '"') == NULL ||
             sc_span_starts(sc_span_skip_blanks(rest), "\"")))
            return true;
    }
    return false;
}

static bool split(ScSpan line, ScFields *row)
{
    const char *const end = sc_span_end(line);
    const char *open = line.bytes;

    /* An address in brackets, or syslog's "nginx[12]:", may come before the time. */
    for (const char *close; (open = find(open, end, '[')) && (close = find(open, end, ']'));
         open = close) {
        const ScSpan after = sc_span_skip_blanks(sc_span_between(close + 1, end));

        if (open == line.bytes || !sc_is_blank(open[-1]) || !sc_span_starts(after, "\""))
            continue;
        split_prefix(sc_span_between(line.bytes, open), row);
        row->of[SC_FIELD_TIME] = sc_span_between(open + 1, close);
        return split_request(after.bytes + 1, end, row);
    }
    return false;
}

static bool matches(ScSpan line)
{
    ScFields row = {0};

    return split(line, &row) && !sc_span_starts(line, "{");
}

static bool recognize(const ScSample *sample)
{
    return sc_sample_matches(sample, matches);
}

static bool open_log(ScTraceFile *file, void *state, const ScSample *sample,
                     GError **error G_GNUC_UNUSED)
{
    ScRowReader *reader = state;
    bool has_host = false;

    sc_row_reader_init(reader, file);
    reader->request_lines = true;
    for (size_t i = 0; i < sample->count; i++) {
        ScFields row = {0};

        has_host |= split(sample->lines[i].text, &row) && row.of[SC_FIELD_HOST].length > 0;
    }
    sc_file_declare(file, SC_HAS_SIZES | SC_HAS_TIMES | SC_HAS_CLIENTS,
                    has_host ? "virtual host, client, time, request, status, size"
                             : "client, time, request, status, size");
    return true;
}

static bool read_line(ScTraceFile *file, void *state, ScSpan line, GError **error)
{
    ScFields row = {0};

    if (sc_is_comment(line))
        return true;
    if (!split(line, &row))
        return sc_file_malformed_text(file, error, "not a Common or Combined log line", line);
    return sc_row_read(state, &row, error);
}

const ScFormat sc_format_clf = {
    .name = "clf",
    .summary = "an Apache or nginx log, Common or Combined",
    .recognize_sample = recognize,
    .state_size = sizeof(ScRowReader),
    .open = open_log,
    .close = sc_row_reader_clear,
    .read_line = read_line,
};
