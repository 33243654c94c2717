/* JSON Lines: an object on each line, flat as nginx writes it or nested as Caddy does. */
#include "src/trace/table/object.h"

typedef struct {
    ScObjectReader *objects;
    ScTokens *tokens;
} Log;

static bool matches(ScSpan line)
{
    line = sc_span_trim(line);
    return line.bytes[0] == '{' && sc_span_starts(sc_span_trim(sc_span_after(line, 1)), "\"");
}

static bool recognize(const ScSample *sample)
{
    return sc_sample_matches(sample, matches);
}

static bool on_token(void *objects, const ScToken *token, GError **error G_GNUC_UNUSED)
{
    sc_object_add(objects, token->path, token);
    return true;
}

static bool open_log(ScTraceFile *file, void *state, const ScSample *sample G_GNUC_UNUSED,
                     GError **error G_GNUC_UNUSED)
{
    static const ScTokenHandler handler = {.on_token = on_token};
    Log *log = state;

    log->objects = sc_object_reader_new(file);
    log->tokens = sc_tokens_new(&handler, log->objects);
    return true;
}

static void close_log(void *state)
{
    Log *log = state;

    sc_object_reader_free(log->objects);
    sc_tokens_free(log->tokens);
}

static bool read_line(ScTraceFile *file, void *state, ScSpan line, GError **error)
{
    g_autoptr(GError) cause = NULL;
    Log *log = state;

    line = sc_span_trim(line);
    if (sc_is_comment(line) || sc_span_starts(line, "//") || sc_file_skip_message(file, line))
        return true;
    /* Lines cut out of an array keep their commas. */
    line.length -= line.length > 1 && line.bytes[line.length - 1] == ',';
    sc_object_begin(log->objects);
    if (!sc_tokens_read_text(log->tokens, line, &cause))
        return cause->code == SC_ERROR_LIMIT
                   ? sc_file_fail(file, error, SC_ERROR_LIMIT, "%s", cause->message)
                   : sc_file_malformed(file, error, "%s", cause->message);
    return sc_object_end(log->objects, line, error);
}

const ScFormat sc_format_jsonl = {
    .name = "jsonl",
    .summary = "a JSON object on each line, as from nginx or Caddy",
    .has_columns = true,
    .recognize_sample = recognize,
    .state_size = sizeof(Log),
    .open = open_log,
    .close = close_log,
    .read_line = read_line,
};
