/* The text traces that caching papers use. None has a header, so each is known by its shape. */
#include "src/trace/table/row.h"
#include "src/trace/text/number.h"

#include <inttypes.h>

enum { MOST_BLOCKS = 1 << 20 };

/* webcachesim and LRB: "time id size", and perhaps further features. */

static bool open_webcachesim(ScTraceFile *file, void *state, const ScSample *sample G_GNUC_UNUSED,
                             GError **error G_GNUC_UNUSED)
{
    ScRowReader *reader = state;

    sc_row_reader_init(reader, file);
    reader->has_read_time = true; /* its times are seconds, so none is doubtful */
    sc_file_declare(file, SC_HAS_SIZES | SC_HAS_TIMES, "time, id, size");
    return true;
}

static bool read_webcachesim(ScTraceFile *file, void *state, ScSpan line, GError **error)
{
    ScFields row = {0};
    ScSpan rest = line;

    if (sc_is_comment(line))
        return true;
    row.of[SC_FIELD_TIME] = sc_span_next_word(&rest);
    row.of[SC_FIELD_URL] = sc_span_next_word(&rest);
    row.of[SC_FIELD_SIZE] = sc_span_next_word(&rest);
    if (!sc_is_digit(row.of[SC_FIELD_TIME].bytes[0]) || !sc_span_is_digits(row.of[SC_FIELD_SIZE]))
        return sc_file_malformed_text(file, error, "not \"time id size\"", line);
    return sc_row_read(state, &row, error);
}

const ScFormat sc_format_webcachesim = {
    .name = "webcachesim",
    .summary = "\"time id size\" on each line, as for webcachesim and LRB",
    .is_sequence = true,
    .state_size = sizeof(ScRowReader),
    .open = open_webcachesim,
    .close = sc_row_reader_clear,
    .read_line = read_webcachesim,
};

/* Twitter's cache traces: "time,key,key size,value size,client,operation,TTL". */

typedef struct {
    ScSpan key, client, operation;
    uint64_t time, key_size, value_size, ttl;
} Operation;

static ScSpan take_last_cell(ScSpan *line)
{
    const char *comma = sc_span_last(*line, ',');
    const ScSpan cell =
        sc_span_between(comma != NULL ? comma + 1 : line->bytes, sc_span_end(*line));

    line->length -= cell.length + (comma != NULL);
    return sc_span_trim(cell);
}

static bool parse_count(ScSpan text, uint64_t *count)
{
    return sc_number_parse_digits(text, count) && *count <= UINT32_MAX;
}

/* From the right, since a key may hold commas. */
static bool split_operation(ScSpan line, Operation *out)
{
    if (!parse_count(take_last_cell(&line), &out->ttl))
        return false;
    out->operation = take_last_cell(&line);
    out->client = take_last_cell(&line);
    if (!parse_count(take_last_cell(&line), &out->value_size) ||
        !parse_count(take_last_cell(&line), &out->key_size) ||
        !sc_number_take_digits(&line, &out->time) || !sc_span_skip(&line, ","))
        return false;
    out->key = sc_span_trim(line);
    return out->key.length > 0 && out->time <= UINT32_MAX && sc_is_cache_operation(out->operation);
}

static bool is_operation(ScSpan line)
{
    Operation operation;

    return split_operation(line, &operation) && !sc_span_is_url(operation.key);
}

static bool recognize_twitter(const ScSample *sample)
{
    const ScLine *first = sc_sample_first(sample);

    return !sc_columns_are_chosen(sample->options) && first != NULL && is_operation(first->text) &&
           sc_sample_matches(sample, is_operation);
}

static bool open_twitter(ScTraceFile *file, void *state G_GNUC_UNUSED,
                         const ScSample *sample G_GNUC_UNUSED, GError **error G_GNUC_UNUSED)
{
    file->operations = sc_operations_new();
    sc_file_declare(file, SC_HAS_SIZES | SC_HAS_TIMES | SC_HAS_CLIENTS | SC_HAS_TTLS,
                    "time, key, size of key and value, client, operation, ttl");
    return true;
}

static bool read_twitter(ScTraceFile *file, void *state G_GNUC_UNUSED, ScSpan line, GError **error)
{
    Operation op;

    if (sc_is_comment(line))
        return true;
    if (!split_operation(line, &op))
        return sc_file_malformed_text(
            file, error, "not \"time,key,key size,value size,client,operation,TTL\"", line);

    const bool is_get = sc_span_is_among(op.operation, "get gets");
    if (!is_get)
        sc_file_skip(file, SC_SKIP_NOT_GET);
    if (!is_get && !sc_is_cache_write(op.operation))
        return true;
    *sc_file_add(file) = (ScRecord){
        .url = op.key.bytes,
        .url_length = (uint32_t)op.key.length,
        .client = op.client.bytes,
        .client_length = (uint32_t)op.client.length,
        .size = (int64_t)(op.key_size + op.value_size),
        .time = (int64_t)op.time * G_USEC_PER_SEC,
        .ttl = (int64_t)op.ttl * G_USEC_PER_SEC,
        .operation = !is_get              ? SC_OPERATION_WRITE
                     : op.value_size == 0 ? SC_OPERATION_MISSED
                                          : SC_OPERATION_REQUEST,
    };
    return true;
}

const ScFormat sc_format_twitter = {
    .name = "twitter",
    .summary = "one of Twitter's cache traces",
    .is_sequence = true,
    .recognize_sample = recognize_twitter,
    .open = open_twitter,
    .read_line = read_twitter,
};

/* The LIRS paper's traces: a block's number on each line, and "*" lines that are no requests. */

static bool recognize_lirs(const ScSample *sample)
{
    size_t stars = 0;

    for (size_t i = 0; i < sample->count; i++) {
        const ScSpan line = sc_span_trim(sample->lines[i].text);

        if (sc_span_is(line, "*"))
            stars++;
        else if (!sc_span_is_digits(line) && !sc_is_comment(line))
            return false;
    }
    return stars > 0 && stars < sample->count;
}

static bool read_lirs(ScTraceFile *file, void *state G_GNUC_UNUSED, ScSpan line, GError **error)
{
    line = sc_span_trim(line);
    if (sc_span_is_digits(line))
        sc_file_add_key(file, line);
    else if (!sc_span_is(line, "*") && !sc_is_comment(line))
        return sc_file_malformed_text(file, error, "not a block's number", line);
    return true;
}

const ScFormat sc_format_lirs = {
    .name = "lirs",
    .summary = "a block's number on each line, as in the LIRS paper",
    .is_sequence = true,
    .recognize_sample = recognize_lirs,
    .read_line = read_lirs,
};

/* The ARC paper's traces: "first-block count ignored request-number". Each block is a request. */

typedef struct {
    uint64_t done; /* blocks of the current line that earlier batches took */
} Arc;

static bool read_arc(ScTraceFile *file, void *state, ScSpan line, GError **error)
{
    Arc *arc = state;
    ScSpan rest = line;
    uint64_t first;
    uint64_t count;

    if (sc_is_comment(line))
        return true;
    if (!sc_number_parse_digits(sc_span_next_word(&rest), &first) ||
        !sc_number_parse_digits(sc_span_next_word(&rest), &count))
        return sc_file_malformed_text(file, error, "not \"first-block count ...\"", line);
    if (count > MOST_BLOCKS)
        return sc_file_fail(file, error, SC_ERROR_LIMIT,
                            "a range of more blocks than the limit of %d; if the format is "
                            "another, choose it with --format",
                            MOST_BLOCKS);
    for (; arc->done < count && !sc_file_is_batch_full(file); arc->done++) {
        char key[24];

        g_snprintf(key, sizeof key, "%" PRIu64, first + arc->done);
        sc_file_add_key(file, sc_file_keep(file, sc_span(key)));
    }
    file->line_is_unfinished = arc->done < count;
    arc->done = file->line_is_unfinished ? arc->done : 0;
    return true;
}

const ScFormat sc_format_arc = {
    .name = "arc",
    .summary = "a range of blocks on each line, as in the ARC paper",
    .is_sequence = true,
    .state_size = sizeof(Arc),
    .read_line = read_arc,
};
