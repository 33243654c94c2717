/* Squid's native log:
 *     time elapsed client result/status size method URL user hierarchy/peer type */
#include "src/trace/table/row.h"

/* What follows the slash in a word such as TCP_MISS/200 or HIER_DIRECT/192.0.2.1, or else NULL. */
static ScSpan after_tag(ScSpan word)
{
    size_t length = 0;

    while (length < word.length &&
           (g_ascii_isupper(word.bytes[length]) || word.bytes[length] == '_'))
        length++;
    return length > 0 && length < word.length && word.bytes[length] == '/'
               ? sc_span_after(word, length + 1)
               : (ScSpan){0};
}

/* A URL may hold raw blanks, so it runs up to the user, who stands before the hierarchy. */
static ScSpan take_url(ScSpan rest)
{
    const ScSpan first = sc_span_next_word(&rest);
    ScSpan last = first;
    ScSpan user = sc_span_next_word(&rest);

    for (ScSpan word; (word = sc_span_next_word(&rest)).length > 0; last = user, user = word)
        if (after_tag(word).bytes != NULL)
            return sc_span_between(first.bytes, sc_span_end(last));
    return first;
}

static bool split(ScSpan line, ScFields *row)
{
    row->of[SC_FIELD_TIME] = sc_span_next_word(&line);

    const ScSpan elapsed = sc_span_next_word(&line);
    row->of[SC_FIELD_CLIENT] = sc_span_next_word(&line);
    row->of[SC_FIELD_STATUS] = after_tag(sc_span_next_word(&line));
    row->of[SC_FIELD_SIZE] = sc_span_next_word(&line);
    row->of[SC_FIELD_METHOD] = sc_span_next_word(&line);
    row->of[SC_FIELD_URL] = take_url(line);
    return row->of[SC_FIELD_URL].length > 0 && sc_is_digit(row->of[SC_FIELD_TIME].bytes[0]) &&
           sc_is_digit(elapsed.bytes[elapsed.length - 1]) &&
           sc_span_is_digits(row->of[SC_FIELD_STATUS]);
}

static bool matches(ScSpan line)
{
    ScFields row;

    return split(line, &row);
}

static bool recognize(const ScSample *sample)
{
    return sc_sample_matches(sample, matches);
}

static bool open_log(ScTraceFile *file, void *state, const ScSample *sample G_GNUC_UNUSED,
                     GError **error G_GNUC_UNUSED)
{
    sc_row_reader_init(state, file);
    sc_file_declare(file, SC_HAS_SIZES | SC_HAS_TIMES | SC_HAS_CLIENTS,
                    "time, client, status, size, method, url");
    return true;
}

static bool read_line(ScTraceFile *file, void *state, ScSpan line, GError **error)
{
    ScFields row = {0};

    if (sc_is_comment(line))
        return true;
    if (!split(line, &row))
        return sc_file_malformed_text(file, error, "not a line of Squid's log", line);
    return sc_row_read(state, &row, error);
}

const ScFormat sc_format_squid = {
    .name = "squid",
    .summary = "Squid's native access log",
    .recognize_sample = recognize,
    .state_size = sizeof(ScRowReader),
    .open = open_log,
    .close = sc_row_reader_clear,
    .read_line = read_line,
};
