#include "src/trace/text/wrappers.h"

#include "src/trace/table/fields.h"
#include "src/trace/text/json-tokens.h"

#define ISO_TIME "\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d(\\.\\d+)?(Z|[+-]\\d\\d:?\\d\\d)"
#define COLOUR "(\\e\\[[\\d;]*m)*"

/* The old syslog time, rsyslog's, and those of journalctl's short-full, -unix and -monotonic. */
#define SYSLOG_TIME                                                                                \
    "([^\\s\\d]{3,6} +\\d\\d?( \\d{4})? \\d\\d:\\d\\d:\\d\\d(\\.\\d+)?|" ISO_TIME                  \
    "|\\w{3} \\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d \\S+|\\d+\\.\\d{6}|\\[ *\\d+\\.\\d+\\])"

/* Where several fit as many lines, the first is taken. */
static const ScWrapper wrappers[] = {
    {"Docker's json-file", .member = "log", .has_line_ends = true},
    {"journald's JSON", .member = "MESSAGE"},
    {"Google Cloud Logging", .member = "textPayload"},
    {"a log service's JSON", .member = "message", .needs_request = true},
    {"journald's export", .prefix = "(MESSAGE=|[A-Z_][A-Z\\d_]*=.*)"},
    {"Kubernetes CRI",
     .prefix = ISO_TIME " (stdout|(?<stderr>stderr)) (F|(?<partial>P))(:\\S*)?( |$)"},
    {"syslog",
     .prefix = "(<\\d+>)?1 (-|" ISO_TIME ")( \\S+){4} (-|(\\[(\\\\.|[^]\\\\]++)*+\\])+)( |$)"},
    {"syslog", .prefix = "(<\\d+>)?" SYSLOG_TIME "( \\S+)? [\\w./@()-]+(\\[\\d+\\])?:( |$)"},
    {"syslog", .prefix = "<\\d{1,3}>"},
    {"Docker's time stamps", .prefix = ISO_TIME "( |$)", .table_separator = ' '},
    {"Compose's prefixes", .prefix = COLOUR "[\\w.@-]+ +\\| ?" COLOUR " ?", .table_separator = '|'},
    {"kubectl's prefixes", .prefix = "\\[pod/[^] ]+\\] "},
};

struct ScUnwrapper {
    const ScWrapper *kind;
    const ScReaderOptions *options;
    GRegex *prefix;
    ScTokens *tokens;

    /* Docker leaves the line end off a partial line, but other tools leave it off every line. */
    bool has_line_ends;

    /* Of the JSON object being read. */
    GString *text;
    bool has_text;
    bool has_url;
    ScPeeledLine marks;
};

static bool on_token(void *data, const ScToken *token, GError **error G_GNUC_UNUSED)
{
    ScUnwrapper *self = data;

    if (token->kind != SC_TOKEN_STRING)
        return true;
    if (strcmp(token->path, self->kind->member) == 0) {
        self->has_text = true;
        g_string_append_len(g_string_truncate(self->text, 0), token->text.bytes,
                            (gssize)token->text.length);
    } else if (strcmp(token->path, "stream") == 0) {
        self->marks.is_stderr = sc_span_is(token->text, "stderr");
    } else if (strcmp(token->path, "CONTAINER_PARTIAL_MESSAGE") == 0) {
        self->marks.is_partial = sc_span_is(token->text, "true");
    } else if (self->options != NULL) {
        const ScField field = sc_field_meaning(sc_span(token->path), self->options).field;

        self->has_url |= field == SC_FIELD_URL || field == SC_FIELD_REQUEST;
    }
    return true;
}

static bool peel_object(ScUnwrapper *self, ScSpan line, ScPeeledLine *piece)
{
    line = sc_span_trim(line);
    self->has_text = self->has_url = false;
    self->marks = (ScPeeledLine){0};
    /* An object with a URL of its own is a request, whatever else it holds. */
    if (!sc_span_starts(line, "{") || !sc_tokens_read_text(self->tokens, line, NULL) ||
        !self->has_text || self->has_url)
        return false;

    const bool is_ended = self->text->len > 0 && self->text->str[self->text->len - 1] == '\n';
    self->has_line_ends |= is_ended && self->options != NULL;
    *piece = self->marks;
    piece->is_partial |= !is_ended && self->has_line_ends && self->kind->has_line_ends;
    piece->text = (ScSpan){self->text->str, self->text->len - is_ended};
    piece->text.length -= piece->text.length > 0 && sc_span_end(piece->text)[-1] == '\r';
    return true;
}

static bool has_group(const GMatchInfo *match, const char *name)
{
    int start = -1;

    return g_match_info_fetch_named_pos(match, name, &start, NULL) && start >= 0;
}

static bool peel_prefix(const ScUnwrapper *self, ScSpan line, ScPeeledLine *piece)
{
    g_autoptr(GMatchInfo) match = NULL;
    int end = 0;

    if (!g_regex_match_full(self->prefix, line.bytes, (gssize)line.length, 0, 0, &match, NULL))
        return false;
    g_match_info_fetch_pos(match, 0, NULL, &end);
    *piece = (ScPeeledLine){.text = sc_span_after(line, (size_t)end),
                            .is_partial = has_group(match, "partial"),
                            .is_stderr = has_group(match, "stderr")};
    return true;
}

bool sc_unwrapper_peel(ScUnwrapper *unwrapper, ScSpan line, ScPeeledLine *piece)
{
    *piece = (ScPeeledLine){.text = line};
    return line.length > 0 && (unwrapper->prefix != NULL ? peel_prefix(unwrapper, line, piece)
                                                         : peel_object(unwrapper, line, piece));
}

static ScUnwrapper *unwrapper_new(const ScWrapper *kind, const ScReaderOptions *options)
{
    static const ScTokenHandler handler = {.on_token = on_token};
    ScUnwrapper *self = g_new(ScUnwrapper, 1);

    *self = (ScUnwrapper){.kind = kind, .options = options, .text = g_string_new(NULL)};
    if (kind->prefix != NULL)
        self->prefix = g_regex_new(
            kind->prefix, G_REGEX_RAW | G_REGEX_ANCHORED | G_REGEX_NO_AUTO_CAPTURE, 0, NULL);
    else
        self->tokens = sc_tokens_new(&handler, self);
    return self;
}

/* How many lines of @sample have the wrapper; 0 if there is nothing inside any. */
static size_t count_wrapped(ScUnwrapper *unwrapper, const ScSample *sample)
{
    bool has_content = false;
    size_t count = 0;

    for (size_t i = 0; i < sample->count; i++) {
        ScPeeledLine piece;

        if (sc_unwrapper_peel(unwrapper, sample->lines[i].text, &piece)) {
            count++;
            has_content |= unwrapper->kind->needs_request ? sc_line_has_request(piece.text)
                                                          : piece.text.length > 0;
        }
    }
    /* From here on the wrapper is settled, and names need not be looked up. */
    unwrapper->options = NULL;
    return has_content ? count : 0;
}

ScUnwrapper *sc_unwrapper_find(const ScSample *sample)
{
    ScUnwrapper *best = NULL;
    size_t most = (sample->count - 1) / 2;

    for (size_t i = 0; i < G_N_ELEMENTS(wrappers) && most < sample->count; i++) {
        g_autoptr(ScUnwrapper) unwrapper = unwrapper_new(&wrappers[i], sample->options);
        const size_t count = count_wrapped(unwrapper, sample);

        if (count > most) {
            sc_unwrapper_free(best);
            best = g_steal_pointer(&unwrapper);
            most = count;
        }
    }
    return best;
}

void sc_unwrapper_free(ScUnwrapper *unwrapper)
{
    if (unwrapper == NULL)
        return;
    g_clear_pointer(&unwrapper->prefix, g_regex_unref);
    sc_tokens_free(unwrapper->tokens);
    g_string_free(unwrapper->text, true);
    g_free(unwrapper);
}

const ScWrapper *sc_unwrapper_kind(const ScUnwrapper *unwrapper)
{
    return unwrapper->kind;
}
