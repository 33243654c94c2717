#include "src/quiz/replies.h"

#include "filter/error.h"
#include "filter/span.h"

/* Unicode normalisation is quadratic at worst, and no answer comes near this. */
#define MAX_LINE 2000
#define MAX_LINES 1000

/* "3.", "3)", "(3)", "Q3:", "#3 -", "3 ", "3hit", and the same in a list or a table. */
#define NUMBERING                                                                                  \
    "^[\\s*>|(\\[\"-]*(?:question|answer|[qa#])?[\\s.]*(\\d{1,2})(?!\\d)"                          \
    "(?:\\s*[.):\\]=,|]|\\s*-\\s|-)?"

/* Where a remark begins. */
#define REMARK "#|//|\\b(?:because|since)\\b"

/* A number that can only be a question's. */
#define CLEAR_NUMBERING "^\\D*\\d+\\s*[.):](?!\\d)"

typedef struct {
    uint32_t number; /* in the file */
    char *text;      /* folded */
} Line;

typedef struct {
    const ScSheet *sheet;
    GArray *replies;
    GRegex *numbering;
    uint32_t stray_line;
} Reading;

static void clear_line(void *line)
{
    g_free(((Line *)line)->text);
}

static void clear_reply(void *reply)
{
    g_free(((ScReply *)reply)->text);
    g_free(((ScReply *)reply)->remark);
}

static bool has_words_of(const char *text, const char *other)
{
    g_autofree char *folded = sc_form_fold(other);
    const char *rest = sc_form_after(text, folded);

    return rest != NULL && sc_form_is_empty(rest);
}

/* Takes in one line. Whatever came before the heading of the answers was not answers. */
static bool add_line(GArray *lines, const ScSheet *sheet, const char *text, uint32_t number,
                     GError **error)
{
    if (strlen(text) > MAX_LINE)
        return SC_FAIL(error, SC_ERROR_LIMIT, "the line is over the limit of %d bytes", MAX_LINE);

    g_autofree char *folded = g_strstrip(sc_form_fold(text));
    const char *command = sc_form_after(folded, "sheet");

    if (command != NULL && (sc_form_after(command, "splaycache quiz") != NULL ||
                            sc_form_after(command, "splaycache homework") != NULL)) {
        if (has_words_of(command, sheet->command))
            return true;
        return SC_FAIL(error, SC_ERROR_INPUT, "these answers are for another sheet than `%s`%s",
                       sheet->command,
                       sheet->topic != NULL && sc_form_after(command, "splaycache quiz") != NULL
                           ? "; give the topic, --policy and --seed that this line names"
                           : "");
    }
    if (has_words_of(folded, SC_ANSWERS_HEADING))
        g_array_set_size(lines, 0);
    else if (!sc_form_is_empty(folded))
        g_array_append_vals(lines, &(Line){number, g_steal_pointer(&folded)}, 1);
    return true;
}

static bool split_lines(GArray *lines, const ScSheet *sheet, const char *name, const char *bytes,
                        size_t length, GError **error)
{
    ScSpan rest = {bytes, length};

    for (uint32_t number = 1; rest.length > 0; number++) {
        const ScSpan raw = sc_span_take_line(&rest, SC_LINES_OF_TEXT);
        g_autofree char *line = g_utf8_make_valid(raw.bytes, (gssize)raw.length);

        if (!add_line(lines, sheet, line, number, error)) {
            g_prefix_error(error, "%s:%u: ", name, number);
            return false;
        }
    }
    if (lines->len > MAX_LINES)
        return SC_FAIL(error, SC_ERROR_LIMIT, "%s:%u: over the limit of %d lines of answers", name,
                       g_array_index(lines, Line, MAX_LINES).number, MAX_LINES);
    return true;
}

/* What follows the question's number, which goes in @number; NULL when there is none. */
static const char *after_numbering(const Reading *reading, const char *text, uint32_t *number)
{
    g_autoptr(GMatchInfo) match = NULL;
    int start = 0;
    int end = 0;

    if (!g_regex_match(reading->numbering, text, 0, &match))
        return NULL;
    g_match_info_fetch_pos(match, 1, &start, NULL);
    g_match_info_fetch_pos(match, 0, NULL, &end);
    *number = (uint32_t)g_ascii_strtoull(text + start, NULL, 10);
    return text + end;
}

/* What follows the words of @question, if @text repeats them; or else all of @text. */
static const char *after_prompt(const ScQuestion *question, const char *text)
{
    g_autofree char *prompt = sc_form_fold(question->prompt);
    const char *rest = sc_form_after(text, prompt);

    if (rest == NULL)
        return text;
    rest += strcspn(rest, ": _");
    return *rest == ':' ? rest + 1 : rest;
}

/* The answer alone: without the question before it, a reason after it, or the blank's line. */
static char *isolate(const ScQuestion *question, const char *text)
{
    g_auto(GStrv) parts = g_regex_split_simple(REMARK, after_prompt(question, text), 0, 0);

    return g_strstrip(g_strdelimit(g_strdup(parts[0] != NULL ? parts[0] : ""), "_", ' '));
}

static bool could_answer(const ScQuestion *question, const char *text)
{
    g_autofree char *answer = isolate(question, text);
    g_autofree char *meant = sc_question_read(question, answer);

    return meant != NULL;
}

static char *find_remark(const char *text)
{
    g_auto(GStrv) parts = g_regex_split_simple(REMARK, text, 0, 0);

    return parts[0] != NULL ? g_strjoinv(" ", parts + 1) : g_strdup("");
}

static ScReply *add_reply(Reading *reading, uint32_t index, const char *text, uint32_t line)
{
    const ScReply reply = {.index = index,
                           .line = line,
                           .text = isolate(sc_sheet_question(reading->sheet, index), text),
                           .remark = find_remark(text)};

    g_array_append_val(reading->replies, reply);
    return &g_array_index(reading->replies, ScReply, reading->replies->len - 1);
}

/* Where the answer to the question after @number begins in "hit 2. miss 3. hit", or NULL. A key
 * may look like that question's number: in the prompt ("1. Delete 2. The steps"), as the subject
 * ("1. 2: hit"), or at the end of the answer ("1. miss, evict 2. # the oldest"). */
static const char *find_next_answer(const ScSheet *sheet, uint32_t number, const char *text)
{
    if (number == sheet->questions->len)
        return NULL;

    const ScQuestion *question = sc_sheet_question(sheet, number - 1);
    const char *at = question->subject != NULL ? sc_form_after(text, question->subject) : NULL;

    for (at = at != NULL ? at : after_prompt(question, text); (at = strpbrk(at, " ,;")) != NULL;) {
        char *end = NULL;

        if (!g_ascii_isdigit(*++at) || g_ascii_strtoull(at, &end, 10) != number + 1 ||
            *end == '\0' || strchr(".):", *end) == NULL || g_ascii_isdigit(end[1]))
            continue;

        g_auto(GStrv) parts = g_regex_split_simple(REMARK, end, 0, 0);

        if (!sc_form_is_empty(parts[0]))
            return at;
    }
    return NULL;
}

/* Takes what @line holds. Returns the last reply on it, or NULL. */
static ScReply *read_numbered_line(Reading *reading, const Line *line)
{
    const uint32_t count = reading->sheet->questions->len;
    const char *text = line->text;
    ScReply *last = NULL;
    uint32_t number = 0;

    while (text != NULL && (text = after_numbering(reading, text, &number)) != NULL) {
        if (number < 1 || number > count) {
            reading->stray_line = reading->stray_line != 0 ? reading->stray_line : line->number;
            return NULL;
        }

        const char *next = find_next_answer(reading->sheet, number, text);
        g_autofree char *own = g_strndup(text, next != NULL ? (size_t)(next - text) : strlen(text));

        last = add_reply(reading, number - 1, own, line->number);
        text = next;
    }
    return last;
}

/* Whether @line belongs to the reply above it: as an answer put under its question, or as more of
 * a list, such as a tree's next level. */
static bool continues(const Reading *reading, const Line *line, const ScReply *last)
{
    const ScQuestion *question = sc_sheet_question(reading->sheet, last->index);
    uint32_t number = 0;

    if (sc_form_is_empty(last->text))
        return after_numbering(reading, line->text, &number) == NULL ||
               !g_regex_match_simple(CLEAR_NUMBERING "|[a-z]", line->text, 0, 0);

    /* A level of a tree, such as "30 70", can look like the answer to question 30. */
    const bool is_unnumbered =
        after_numbering(reading, line->text, &number) == NULL ||
        (question->form->has_numbers && question->choices == NULL && number != last->index + 2 &&
         !g_regex_match_simple(CLEAR_NUMBERING, line->text, 0, 0));

    return question->form->kind == SC_FORM_LIST && line->number == line[-1].number + 1 &&
           is_unnumbered && strlen(last->text) < MAX_LINE && could_answer(question, line->text);
}

static void read_numbered(Reading *reading, const GArray *lines)
{
    ScReply *last = NULL;   /* on the line just above */
    ScReply *latest = NULL; /* on any line above */

    for (guint i = 0; i < lines->len; i++) {
        const Line *line = &g_array_index(lines, Line, i);

        if (last == NULL || !continues(reading, line, last)) {
            last = read_numbered_line(reading, line);
            if (last != NULL)
                latest = last;
            else if (latest != NULL && latest->unread_line == 0)
                latest->unread_line = line->number;
            continue;
        }

        g_autofree char *above = last->text;
        g_autofree char *more = isolate(sc_sheet_question(reading->sheet, last->index), line->text);

        g_free(last->remark);
        last->remark = find_remark(line->text);
        last->line = sc_form_is_empty(above) ? line->number : last->line;
        last->text =
            sc_form_is_empty(above) ? g_strdup(more) : g_strconcat(above, ", ", more, NULL);
    }
}

/* Whether the whole of @text answers some question or other, as a name or a title does not. */
static bool is_bare_answer(const ScSheet *sheet, const char *text)
{
    for (guint i = 0; i < sheet->questions->len; i++) {
        if (could_answer(sc_sheet_question(sheet, i), text))
            return true;
    }
    return false;
}

/* Answers can look like numbering ("2.53", "1, 4, 7"). So it takes one line that is a numbered
 * answer beyond doubt, or else as many lines that may be as lines that are not. */
static bool is_numbered(const Reading *reading, const GArray *lines)
{
    int balance = 0;

    for (guint i = 0; i < lines->len; i++) {
        const char *text = g_array_index(lines, Line, i).text;
        uint32_t number = 0;
        const char *rest = after_numbering(reading, text, &number);
        const bool clear = g_regex_match_simple(CLEAR_NUMBERING, text, 0, 0);
        const bool bare = is_bare_answer(reading->sheet, text);

        if (rest == NULL || number < 1 || number > reading->sheet->questions->len ||
            (!clear && (sc_form_is_empty(rest) || (bare && g_str_has_suffix(text, "%")))))
            balance -= bare;
        else if ((clear || !bare) &&
                 could_answer(sc_sheet_question(reading->sheet, number - 1), rest))
            return true;
        else
            balance++;
    }
    return balance >= 0;
}

/* One line for each question, between any heading and any farewell. With more or fewer, there is
 * no telling which answer is whose. */
static bool read_plain_list(Reading *reading, const GArray *lines, const char *name, GError **error)
{
    const Line *first = &g_array_index(lines, Line, 0);
    const Line *last = first + lines->len - 1;
    const uint32_t count = reading->sheet->questions->len;

    while (!is_bare_answer(reading->sheet, first->text))
        first++;
    while (!is_bare_answer(reading->sheet, last->text))
        last--;
    if (last - first + 1 != count)
        return SC_FAIL(error, SC_ERROR_INPUT,
                       "%s:%u: %d answer%s with no numbers, for %u questions; begin each line with "
                       "its question's number",
                       name, first->number, (int)(last - first + 1), last == first ? "" : "s",
                       count);
    for (uint32_t i = 0; i < count; i++)
        add_reply(reading, i, first[i].text, first[i].number);
    return true;
}

GArray *sc_replies_find(const ScSheet *sheet, const char *name, const char *text, size_t length,
                        uint32_t *stray_line, GError **error)
{
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(Line));
    g_autoptr(GArray) replies = g_array_new(FALSE, FALSE, sizeof(ScReply));
    g_autoptr(GRegex) numbering = g_regex_new(NUMBERING, 0, 0, NULL);
    Reading reading = {.sheet = sheet, .replies = replies, .numbering = numbering};

    g_array_set_clear_func(lines, clear_line);
    g_array_set_clear_func(replies, clear_reply);
    if (!split_lines(lines, sheet, name, text, length, error))
        return NULL;

    if (is_numbered(&reading, lines))
        read_numbered(&reading, lines);
    else if (!read_plain_list(&reading, lines, name, error))
        return NULL;
    if (replies->len == 0) {
        g_set_error(error, SC_ERROR, SC_ERROR_INPUT,
                    "%s: no answers found; begin each line with its question's number, 1 to %u",
                    name, sheet->questions->len);
        return NULL;
    }
    *stray_line = reading.stray_line;
    return g_steal_pointer(&replies);
}
