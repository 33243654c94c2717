#include "src/trace/table/object.h"

enum { MAX_REMEMBERED = 4096, LONGEST_REMEMBERED = 256, RANK_IN_ENVELOPE = 100 };

#define BIT(field) (1U << (field))
#define OF_THE_RESPONSE (BIT(SC_FIELD_SIZE) | BIT(SC_FIELD_STATUS) | BIT(SC_FIELD_OBSERVED))

/* Objects whose members still describe the request, and the fields that each may hold. The "url" in
 * any other, such as "referrer", is not the request's. */
static const struct {
    const char *names;
    unsigned fields;
} envelopes[] = {
    {"properties _source jsonPayload payload fields attributes data event record result entry item "
     "visit log message access nginx http",
     ~0U},
    {"request req httpRequest", ~OF_THE_RESPONSE},
    {"response res resp", OF_THE_RESPONSE},
};

typedef struct {
    ScMeaning meaning;
    const ScFieldUnit *unit;
    bool is_vague; /* it counts only if it holds a method */
    char path[];
} Member;

struct ScObjectReader {
    ScRowReader rows;
    GHashTable *members; /* from each path met so far to its Member */
    bool is_described;
    unsigned contents;

    /* Of the object being read. */
    const Member *source[SC_FIELD_NONE];
    GString *values[SC_FIELD_NONE];
    bool has_several_urls;
    bool has_level;    /* as a server's own messages do */
    bool is_other_log; /* it is from one of Caddy's other logs, which may name URLs too */
};

/* The fields that the envelope @name may hold. That of a chosen URL may hold any. */
static unsigned fields_inside(ScSpan name, const ScReaderOptions *options)
{
    ScSpan choice = sc_span(options->columns[SC_COLUMN_URL] ? options->columns[SC_COLUMN_URL] : "");

    for (size_t i = 0; i < G_N_ELEMENTS(envelopes); i++)
        if (sc_span_is_among(name, envelopes[i].names))
            return envelopes[i].fields;
    return choice.length > name.length && choice.bytes[name.length] == '.' &&
                   sc_span_equal((ScSpan){choice.bytes, name.length}, name)
               ? ~0U
               : 0;
}

ScMeaning sc_member_meaning(const char *path, const ScReaderOptions *options)
{
    unsigned allowed = ~0U;

    for (int depth = 0; allowed != 0; depth++) {
        const ScMeaning meaning = sc_field_meaning(sc_span(path), options);
        const char *dot = strchr(path, '.');

        if (meaning.field != SC_FIELD_NONE && (allowed & BIT(meaning.field)))
            return (ScMeaning){meaning.field, meaning.rank + depth * RANK_IN_ENVELOPE};
        if (dot == NULL)
            break;
        allowed &= fields_inside(sc_span_between(path, dot), options);
        path = dot + 1;
    }
    return (ScMeaning){SC_FIELD_NONE, 0};
}

/* NULL when @path is not a field's. */
static const Member *find_member(ScObjectReader *reader, const char *path)
{
    const ScReaderOptions *options = reader->rows.file->options;
    Member *member = g_hash_table_lookup(reader->members, path);

    if (member == NULL) {
        const size_t length = strnlen(path, LONGEST_REMEMBERED);
        if (length == LONGEST_REMEMBERED)
            return NULL;

        const ScMeaning meaning = sc_member_meaning(path, options);
        if (meaning.field == SC_FIELD_NONE && g_hash_table_size(reader->members) > MAX_REMEMBERED)
            return NULL;
        member = g_malloc(sizeof *member + length + 1);
        member->meaning = meaning;
        member->unit = sc_field_unit(meaning.field, sc_span(path));
        member->is_vague =
            meaning.field == SC_FIELD_METHOD && sc_method_name_is_vague(sc_span(path), options);
        memcpy(member->path, path, length + 1);
        g_hash_table_insert(reader->members, member->path, member);
    }
    return member->meaning.field != SC_FIELD_NONE ? member : NULL;
}

ScObjectReader *sc_object_reader_new(ScTraceFile *file)
{
    ScObjectReader *reader = g_new0(ScObjectReader, 1);

    sc_row_reader_init(&reader->rows, file);
    reader->members = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    for (ScField field = 0; field < SC_FIELD_NONE; field++)
        reader->values[field] = g_string_new(NULL);
    /* Any object may be the first to bring one of these. */
    sc_file_declare(file, SC_HAS_SIZES | SC_HAS_TIMES | SC_HAS_CLIENTS, NULL);
    return reader;
}

void sc_object_reader_free(ScObjectReader *reader)
{
    if (reader == NULL)
        return;
    sc_row_reader_clear(&reader->rows);
    g_hash_table_unref(reader->members);
    for (ScField field = 0; field < SC_FIELD_NONE; field++)
        g_string_free(reader->values[field], true);
    g_free(reader);
}

void sc_object_begin(ScObjectReader *reader)
{
    memset(reader->source, 0, sizeof reader->source);
    reader->has_several_urls = reader->has_level = reader->is_other_log = false;
}

static ScSpan value_of(const ScObjectReader *reader, ScField field)
{
    return sc_string_span(reader->values[field]);
}

void sc_object_add(ScObjectReader *reader, const char *path, const ScToken *token)
{
    if (!sc_token_has_text(token))
        return;

    const Member *member = find_member(reader, path);
    const ScSpan text = sc_span_trim(token->text);
    if (token->kind == SC_TOKEN_BOOLEAN &&
        (member == NULL || member->meaning.field != SC_FIELD_SOURCE))
        return;
    if (member == NULL) {
        reader->has_level |=
            strcmp(path, "level") == 0 || strcmp(path, "msg") == 0 || strcmp(path, "message") == 0;
        reader->is_other_log |= strcmp(path, "logger") == 0 &&
                                !sc_span_starts(text, "http.log.access") &&
                                (sc_span_starts(text, "http.") || sc_span_starts(text, "tls.") ||
                                 sc_span_starts(text, "admin."));
        return;
    }
    if (member->is_vague && !sc_is_known_method(text) && !sc_is_cache_operation(text))
        return;

    const ScField field = member->meaning.field;
    const Member *rival = reader->source[field];
    reader->has_several_urls |=
        field == SC_FIELD_URL && rival == member && strstr(member->path, "[]") != NULL;
    if (rival == NULL || sc_span_is_nothing(value_of(reader, field)) ||
        (member->meaning.rank <= rival->meaning.rank && !sc_span_is_nothing(text))) {
        reader->source[field] = member;
        sc_string_add(g_string_truncate(reader->values[field], 0), text);
    }
}

/* Describes the file by its first request, and warns if that lacks a member that was chosen. */
static void describe(ScObjectReader *reader)
{
    ScTraceFile *file = reader->rows.file;
    ScSpan names[SC_FIELD_NONE];
    ScColumns columns;

    for (ScField field = 0; field < SC_FIELD_NONE; field++) {
        const char *choice = (int)field < SC_COLUMN_COUNT ? file->options->columns[field] : NULL;
        const Member *source = reader->source[field];

        columns.of[field] = source != NULL ? (int)field : -1;
        names[field] = sc_span(source != NULL ? source->path : "");
        if (choice != NULL && source == NULL)
            sc_file_warn(file, "no member %s for --%s-column", sc_span_quote(sc_span(choice)).text,
                         sc_field_name(field));
    }

    g_autofree char *description = sc_columns_describe(&columns, names);
    sc_file_declare(file, 0, description);
    reader->is_described = true;
}

/* Google Takeout's history lists the browser's own pages too, as a history database does. */
static bool is_browsers_own_page(const ScObjectReader *reader)
{
    const Member *time = reader->source[SC_FIELD_TIME];

    return time != NULL && reader->source[SC_FIELD_URL] != NULL &&
           strcmp(time->path, "time_usec") == 0 && value_of(reader, SC_FIELD_URL).bytes[0] != '/' &&
           sc_span_has(value_of(reader, SC_FIELD_URL), ':') &&
           !sc_is_http_url(value_of(reader, SC_FIELD_URL));
}

bool sc_object_end(ScObjectReader *reader, ScSpan text, GError **error)
{
    ScTraceFile *file = reader->rows.file;
    const bool has_url = reader->source[SC_FIELD_URL] || reader->source[SC_FIELD_REQUEST];
    unsigned contents = 0;
    ScFields row = {0};

    if (reader->is_other_log || (!has_url && reader->has_level)) {
        sc_file_skip(file, SC_SKIP_MESSAGE);
        return true;
    }
    if (!has_url)
        return sc_file_malformed_text(
            file, error, "no member such as \"url\" (name another with --url-column)", text);
    if (reader->has_several_urls)
        return sc_file_malformed_text(file, error, "a list of URLs (give each its own line)", text);
    if (is_browsers_own_page(reader)) {
        sc_file_skip(file, SC_SKIP_NOT_HTTP);
        return true;
    }
    if (!reader->is_described)
        describe(reader);
    for (ScField field = 0; field < SC_FIELD_NONE; field++) {
        if (reader->source[field] != NULL) {
            row.of[field] = sc_file_keep(file, value_of(reader, field));
            reader->rows.units[field] = reader->source[field]->unit;
            contents |= sc_field_contents(field);
        }
    }
    if (contents & ~reader->contents)
        sc_file_declare(file, reader->contents |= contents, NULL);
    if (row.of[SC_FIELD_CLIENT].length > 0 && sc_is_digit(row.of[SC_FIELD_CLIENT].bytes[0]))
        row.of[SC_FIELD_CLIENT] = sc_span_first_client(row.of[SC_FIELD_CLIENT]);
    return sc_row_read(&reader->rows, &row, error);
}
