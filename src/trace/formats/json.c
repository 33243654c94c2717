/* Records in JSON. "json" is an array of them, such an array under a key, or indented objects one
 * after another. "jsonl" has one on each line, flat as nginx writes it or nested as Caddy does. */
#include "src/trace/table/object.h"

enum {
    LONGEST_PATH = 256,
    SHORTEST_REQUEST = sizeof "{\"\":1}" - 1,
};

/* An array whose items have URLs. */
typedef struct {
    char path[LONGEST_PATH]; /* of its items, such as "records[]" */
    size_t urls;
    bool has_keys; /* only a member called "key" was taken for them */
} Array;

/* What the start of a file shows of where its records are. */
typedef struct {
    const ScReaderOptions *options;
    Array last, longest;
    bool has_own_url; /* an outermost object has one */
    int begun, ended; /* outermost values */
} Search;

typedef struct {
    ScObjectReader *objects;
    ScTokens *tokens;
    char *path; /* of each record; this and the rest are only for "json" */
    size_t path_length;
    bool is_inside;
    bool has_finished;
} Export;

static bool means_url(const char *path, const ScReaderOptions *options)
{
    const ScField field = sc_member_meaning(path, options).field;

    return field == SC_FIELD_URL || field == SC_FIELD_REQUEST;
}

/* Items of "key" and "value" are the attributes or headers of one thing, and their keys are names.
 * @items is at a "[]." in @path. */
static bool is_attribute_value(const char *path, const char *items, const Search *search)
{
    return search->last.has_keys && g_str_has_prefix(path, search->last.path) &&
           (strcmp(items, "[].value") == 0 || g_str_has_prefix(items, "[].value."));
}

static void note_member(Search *search, const char *path)
{
    search->has_own_url |= strstr(path, "[]") == NULL && means_url(path, search->options);
    for (const char *at = path; (at = strstr(at, "[].")) != NULL; at++) {
        Array array = {0};

        if (is_attribute_value(path, at, search)) {
            search->last.urls = 0;
            if (strcmp(search->longest.path, search->last.path) == 0)
                search->longest = array;
        }
        if (!means_url(at + strlen("[]."), search->options))
            continue;
        memcpy(array.path, path, (size_t)(at - path) + strlen("[]"));
        array.has_keys =
            strcmp(at, "[].key") == 0 && search->options->columns[SC_COLUMN_URL] == NULL;
        array.urls = strcmp(array.path, search->last.path) == 0 ? search->last.urls + 1 : 1;
        search->last = array;
        if (array.urls > search->longest.urls)
            search->longest = array;
        return;
    }
}

static bool on_searched_token(void *data, const ScToken *token, GError **error G_GNUC_UNUSED)
{
    Search *search = data;

    if (token->depth == 0) {
        search->begun += token->kind != SC_TOKEN_OBJECT_END && token->kind != SC_TOKEN_ARRAY_END;
        search->ended += token->kind != SC_TOKEN_OBJECT && token->kind != SC_TOKEN_ARRAY;
    }
    /* Without such an array, the first value has shown all that there is to see. */
    if (search->begun > 1 && search->longest.urls == 0)
        return false;
    if ((token->kind == SC_TOKEN_STRING || token->kind == SC_TOKEN_NUMBER) &&
        strnlen(token->path, LONGEST_PATH) < LONGEST_PATH)
        note_member(search, token->path);
    return true;
}

static bool is_indented(ScSpan text)
{
    while (text.length > 0 && g_ascii_isspace(text.bytes[0]))
        text = sc_span_after(text, 1);
    return text.length > 0 &&
           sc_span_is(sc_span_trim(sc_span_take_line(&text, SC_LINES_OF_TEXT)), "{");
}

/* Sets @path to that of the records in a file that begins with @head. */
static ScMatch find_records(const ScHead *head, char **path)
{
    Search search = {.options = head->options};
    const bool is_json = sc_tokens_read_head(head->bytes, on_searched_token, &search);
    const bool has_array = search.longest.urls > 0;

    if (is_json && !head->complete && (search.ended == 0 || has_array))
        return SC_MATCH_NEED_MORE;
    /* Objects that have URLs of their own and a line each are JSON Lines. */
    if (has_array && (!search.has_own_url || (search.begun == 1 && search.longest.urls > 1)))
        *path = g_strdup(search.longest.path);
    else if (search.has_own_url && is_indented(head->bytes))
        *path = g_strdup("");
    return *path != NULL ? SC_MATCH_YES : SC_MATCH_NO;
}

static ScMatch recognize(const ScHead *head)
{
    g_autofree char *path = NULL;

    return find_records(head, &path);
}

static bool on_token(void *data, const ScToken *token, GError **error)
{
    Export *export = data;
    const bool is_edge = (token->kind == SC_TOKEN_OBJECT || token->kind == SC_TOKEN_OBJECT_END) &&
                         strcmp(token->path, export->path) == 0;

    if (!is_edge) {
        if (export->is_inside && strlen(token->path) > export->path_length)
            sc_object_add(export->objects,
                          token->path + export->path_length + (export->path_length > 0), token);
        return true;
    }

    const bool was_inside = export->is_inside;
    export->is_inside = token->kind == SC_TOKEN_OBJECT;
    if (export->is_inside)
        sc_object_begin(export->objects);
    return export->is_inside || !was_inside ||
           sc_object_end(export->objects, sc_span(export->path), error);
}

static bool open_export(ScTraceFile *file, void *state, const ScSample *sample G_GNUC_UNUSED,
                        GError **error)
{
    Export *export = state;

    if (!sc_file_fill_to(file, SC_HEAD_BYTES, error))
        return false;

    const ScHead head = sc_file_head(file);
    find_records(&head, &export->path);
    if (export->path == NULL)
        export->path = g_strdup(sc_span_starts(sc_span_trim(head.bytes), "[") ? "[]" : "");
    export->path_length = strlen(export->path);
    if (export->path_length > strlen("[]"))
        file->dialect = export->path;
    export->objects = sc_object_reader_new(file);
    export->tokens = sc_tokens_new_for_file(file, on_token, export);
    return true;
}

static void close_export(void *state)
{
    Export *export = state;

    sc_object_reader_free(export->objects);
    sc_tokens_free(export->tokens);
    g_free(export->path);
}

/* The parser cannot be paused, so it is given no more text than could fill the batch. */
static bool read_window(ScTraceFile *file, void *state, GError **error)
{
    Export *export = state;

    while (file->window.length > 0 && file->batch->count < SC_BATCH_ROOM / 2) {
        const ScSpan chunk = {file->window.bytes,
                              MIN(file->window.length, (SC_BATCH_ROOM / 2 - 1) * SHORTEST_REQUEST)};

        sc_file_consume(file, sc_span_end(chunk));
        if (!sc_tokens_feed(export->tokens, chunk, error))
            return false;
    }
    if (!file->at_end || file->window.length > 0 || export->has_finished)
        return true;
    export->has_finished = true;
    return sc_tokens_finish(export->tokens, error);
}

const ScFormat sc_format_json = {
    .name = "json",
    .summary = "a JSON array of records, alone or under a key",
    .has_columns = true,
    .recognize_head = recognize,
    .state_size = sizeof(Export),
    .open = open_export,
    .close = close_export,
    .read_window = read_window,
};

static bool is_object(ScSpan line)
{
    line = sc_span_trim(line);
    return line.bytes[0] == '{' && sc_span_starts(sc_span_trim(sc_span_after(line, 1)), "\"");
}

static bool recognize_lines(const ScSample *sample)
{
    return sc_sample_matches(sample, is_object);
}

static bool on_token_of_line(void *objects, const ScToken *token, GError **error G_GNUC_UNUSED)
{
    sc_object_add(objects, token->path, token);
    return true;
}

static bool open_lines(ScTraceFile *file, void *state, const ScSample *sample G_GNUC_UNUSED,
                       GError **error G_GNUC_UNUSED)
{
    Export *export = state;

    export->objects = sc_object_reader_new(file);
    export->tokens = sc_tokens_new(on_token_of_line, export->objects);
    return true;
}

static bool read_line(ScTraceFile *file, void *state, ScSpan line, GError **error)
{
    g_autoptr(GError) cause = NULL;
    Export *export = state;

    line = sc_span_trim(line);
    if (sc_is_comment(line) || sc_span_starts(line, "//") || sc_file_skip_message(file, line))
        return true;
    /* Lines cut out of an array keep their commas. */
    line.length -= line.length > 1 && line.bytes[line.length - 1] == ',';
    sc_object_begin(export->objects);
    if (!sc_tokens_read_text(export->tokens, line, &cause))
        return cause->code == SC_ERROR_LIMIT
                   ? sc_file_fail(file, error, SC_ERROR_LIMIT, "%s", cause->message)
                   : sc_file_malformed(file, error, "%s", cause->message);
    return sc_object_end(export->objects, line, error);
}

const ScFormat sc_format_jsonl = {
    .name = "jsonl",
    .summary = "a JSON object on each line, as from nginx or Caddy",
    .has_columns = true,
    .recognize_sample = recognize_lines,
    .state_size = sizeof(Export),
    .open = open_lines,
    .close = close_export,
    .read_line = read_line,
};
