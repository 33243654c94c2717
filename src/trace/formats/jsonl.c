/* JSON Lines: an object on each line, flat as nginx writes it or nested as Caddy does. A member
 * goes by its whole path, such as "request.uri". */
#include "src/trace/table/row.h"
#include "src/trace/text/json-tokens.h"

enum { MAX_REMEMBERED = 4096, LONGEST_REMEMBERED = 256 };

typedef struct {
    ScMeaning meaning;
    char path[];
} Member;

typedef struct {
    ScRowReader reader;
    ScTokens *tokens;
    GHashTable *members; /* from each path met so far to its Member */
    bool is_described;

    ScFields row;
    const Member *source[SC_FIELD_NONE];
    bool has_several_urls;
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

/* NULL when @path is not a field's. */
static const Member *find_member(Log *log, const char *path)
{
    Member *member = g_hash_table_lookup(log->members, path);

    if (member == NULL) {
        const size_t length = strnlen(path, LONGEST_REMEMBERED);
        const ScMeaning meaning =
            sc_field_meaning((ScSpan){path, length}, log->reader.file->options);

        if (length == LONGEST_REMEMBERED ||
            (meaning.field == SC_FIELD_NONE && g_hash_table_size(log->members) > MAX_REMEMBERED))
            return NULL;
        member = g_malloc(sizeof *member + length + 1);
        member->meaning = meaning;
        memcpy(member->path, path, length + 1);
        g_hash_table_insert(log->members, member->path, member);
    }
    return member->meaning.field != SC_FIELD_NONE ? member : NULL;
}

static bool on_token(void *data, const ScToken *token, GError **error G_GNUC_UNUSED)
{
    Log *log = data;

    if (token->kind != SC_TOKEN_STRING && token->kind != SC_TOKEN_NUMBER)
        return true;

    const Member *member = find_member(log, token->path);
    if (member == NULL)
        return true;

    const ScField field = member->meaning.field;
    const ScSpan text = sc_span_trim(token->text);
    const Member *rival = log->source[field];
    log->has_several_urls |=
        field == SC_FIELD_URL && rival == member && strstr(member->path, "[]") != NULL;
    if (rival == NULL || sc_span_is_nothing(log->row.of[field]) ||
        (member->meaning.rank <= rival->meaning.rank && !sc_span_is_nothing(text))) {
        log->source[field] = member;
        log->row.of[field] = sc_file_keep(log->reader.file, text);
    }
    return true;
}

static bool open_log(ScTraceFile *file, void *state, const ScSample *sample G_GNUC_UNUSED,
                     GError **error G_GNUC_UNUSED)
{
    static const ScTokenHandler handler = {.on_token = on_token};
    Log *log = state;

    sc_row_reader_init(&log->reader, file);
    log->tokens = sc_tokens_new(&handler, log);
    log->members = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    /* Any line may be the first to bring one of these. */
    sc_file_declare(file, SC_HAS_SIZES | SC_HAS_TIMES | SC_HAS_CLIENTS, NULL);
    return true;
}

static void close_log(void *state)
{
    Log *log = state;

    sc_row_reader_clear(&log->reader);
    sc_tokens_free(log->tokens);
    g_hash_table_unref(log->members);
}

/* The first request stands for all, and shows whether the chosen members exist. */
static void describe(ScTraceFile *file, Log *log)
{
    ScSpan names[SC_FIELD_NONE];
    ScColumns columns;

    for (ScField field = 0; field < SC_FIELD_NONE; field++) {
        const char *choice = (int)field < SC_COLUMN_COUNT ? file->options->columns[field] : NULL;

        columns.of[field] = log->source[field] != NULL ? (int)field : -1;
        names[field] = sc_span(log->source[field] != NULL ? log->source[field]->path : "");
        if (choice != NULL && log->source[field] == NULL)
            sc_file_warn(file, "no member %s for --%s-column", sc_span_quote(sc_span(choice)).text,
                         sc_field_name(field));
    }

    g_autofree char *description = sc_columns_describe(&columns, names);
    sc_file_declare(file, 0, description);
    log->is_described = true;
}

static bool read_line(ScTraceFile *file, void *state, ScSpan line, GError **error)
{
    g_autoptr(GError) cause = NULL;
    Log *log = state;

    line = sc_span_trim(line);
    if (sc_is_comment(line) || sc_span_starts(line, "//"))
        return true;
    /* Lines cut out of an array keep their commas. */
    line.length -= line.length > 1 && line.bytes[line.length - 1] == ',';
    log->row = (ScFields){0};
    log->has_several_urls = false;
    memset(log->source, 0, sizeof log->source);
    if (!sc_tokens_read_text(log->tokens, line, &cause))
        return cause->code == SC_ERROR_LIMIT
                   ? sc_file_fail(file, error, SC_ERROR_LIMIT, "%s", cause->message)
                   : sc_file_malformed(file, error, "%s", cause->message);
    if (log->source[SC_FIELD_URL] == NULL && log->source[SC_FIELD_REQUEST] == NULL)
        return sc_file_malformed_text(
            file, error, "no member such as \"url\" (name another with --url-column)", line);
    if (log->has_several_urls)
        return sc_file_malformed_text(file, error, "a list of URLs (give each its own line)", line);
    if (!log->is_described)
        describe(file, log);
    return sc_row_read(&log->reader, &log->row, error);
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
