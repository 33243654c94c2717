#include "src/trace/text/wrappers.h"

#include "src/trace/table/fields.h"
#include "src/trace/text/json-tokens.h"
#include "src/trace/text/scan.h"
#include "src/util/units.h"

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
        sc_string_add(g_string_truncate(self->text, 0), token->text);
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
    ScUnwrapper *self = g_new(ScUnwrapper, 1);

    *self = (ScUnwrapper){.kind = kind, .options = options, .text = g_string_new(NULL)};
    if (kind->prefix != NULL)
        self->prefix = g_regex_new(
            kind->prefix, G_REGEX_RAW | G_REGEX_ANCHORED | G_REGEX_NO_AUTO_CAPTURE, 0, NULL);
    else
        self->tokens = sc_tokens_new(on_token, self);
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

enum { BLOCK = 64 << 10 };

/* Escaping can make a wrapped line several times as long as the line inside it. */
#define LONGEST_WRAPPED_LINE (4 * SC_MAX_URL_LENGTH)

/* The stream of unwrapped lines, on top of another. */
typedef struct {
    ScInput input;
    ScUnwrapper *unwrapper;
    GString *wrapped;   /* read from below, and not yet unwrapped */
    size_t searched;    /* bytes of that which are known to hold no line end */
    GString *pieces[2]; /* the unfinished lines of standard output and standard error */
    bool after_cr;      /* the last line ended in one, so an LF may complete its end */
    bool below_ended;
} Unwrapping;

/* A partial line leaves an empty one, which keeps the numbering. */
static void unwrap_line(Unwrapping *self, ScSpan line)
{
    ScPeeledLine piece;

    sc_unwrapper_peel(self->unwrapper, sc_span_drop_mark(line), &piece);

    GString *pieces = self->pieces[piece.is_stderr];
    sc_string_add(pieces, piece.text);
    if (!piece.is_partial || pieces->len > SC_MAX_URL_LENGTH) {
        sc_input_add_ready(&self->input, sc_string_span(pieces));
        g_string_truncate(pieces, 0);
    }
    sc_input_add_ready(&self->input, sc_span("\n"));
}

static void unwrap_whole_lines(Unwrapping *self)
{
    const char *const end = self->wrapped->str + self->wrapped->len;
    const char *start = self->wrapped->str;
    ScDelimiters marks;
    ScScanner scanner =
        sc_scanner_start(&marks, sc_span_between(start + self->searched, end), '\n', '\n');

    for (const char *at; (at = sc_scanner_next(&scanner)) != NULL; start = at + 1) {
        if (!(self->after_cr && at == start && *at == '\n'))
            unwrap_line(self, sc_span_between(start, at));
        self->after_cr = *at == '\r';
    }
    g_string_erase(self->wrapped, 0, start - self->wrapped->str);
    self->searched = self->wrapped->len;
}

static void finish(Unwrapping *self)
{
    self->below_ended = true;
    unwrap_line(self, sc_string_span(self->wrapped));
    for (size_t i = 0; i < G_N_ELEMENTS(self->pieces); i++)
        sc_input_add_ready(&self->input, sc_string_span(g_string_append_c(self->pieces[i], '\n')));
}

static bool read_below(Unwrapping *self, GError **error)
{
    const size_t length = self->wrapped->len;

    if (length > LONGEST_WRAPPED_LINE) {
        g_set_error(error, SC_ERROR, SC_ERROR_LIMIT,
                    "a line is longer than the limit of %s; shorten or remove it",
                    sc_format_bytes(SC_MAX_URL_LENGTH).text);
        return false;
    }
    g_string_set_size(self->wrapped, length + BLOCK);

    const gssize count =
        sc_input_read(self->input.below, self->wrapped->str + length, BLOCK, error);
    g_string_truncate(self->wrapped, length + (size_t)MAX(count, 0));
    if (count == 0)
        finish(self);
    else
        unwrap_whole_lines(self);
    return count >= 0;
}

static gssize read_unwrapped(ScInput *input, char *buffer, size_t room, GError **error)
{
    Unwrapping *self = (Unwrapping *)input;

    while (sc_input_count_ready(input) == 0) {
        if (self->below_ended)
            return 0;
        if (!read_below(self, error))
            return -1;
    }
    return sc_input_read(input, buffer, room, error);
}

static bool wait_for_lines(ScInput *input, int milliseconds)
{
    return sc_input_wait(input->below, milliseconds);
}

static void close_unwrapping(ScInput *input)
{
    Unwrapping *self = (Unwrapping *)input;

    sc_unwrapper_free(self->unwrapper);
    g_string_free(self->wrapped, true);
    g_string_free(self->pieces[0], true);
    g_string_free(self->pieces[1], true);
}

ScInput *sc_unwrapping_input_new(ScUnwrapper *unwrapper, ScSpan start, ScInput *below)
{
    Unwrapping *self = g_new(Unwrapping, 1);

    *self = (Unwrapping){
        .input = {.read = read_unwrapped,
                  .close = close_unwrapping,
                  .wait = wait_for_lines,
                  .below = below},
        .unwrapper = unwrapper,
        .wrapped = g_string_new_len(start.bytes, (gssize)start.length),
        .pieces = {g_string_new(NULL), g_string_new(NULL)},
    };
    unwrap_whole_lines(self);
    return &self->input;
}
