#include "src/quiz/marks.h"

#include "filter/error.h"
#include "src/util/slurp.h"

/* Unicode normalisation is quadratic at worst, and no answer comes near this. */
#define MAX_LINE 2000

/* "3.", "3)", "(3)", "Q3:", "#3 -", "3 ", "3hit", and the same in a list or a table. */
#define NUMBERING                                                                                  \
    "^[\\s*>|(\\[\"-]*(?:question|answer|[qa#])?[\\s.]*(\\d{1,2})(?!\\d)"                          \
    "(?:\\s*[.):\\]=,|]|\\s*-\\s|-)?"

typedef struct {
    uint32_t number; /* in the file */
    char *text;      /* folded */
} Line;

typedef struct {
    const ScSheet *sheet;
    ScMarks *marks;
    GRegex *numbering;
} Marking;

const char *sc_mark_name(ScMarkKind kind)
{
    static const char *const names[] = {
        [SC_MARK_BLANK] = "blank",     [SC_MARK_RIGHT] = "right", [SC_MARK_WRONG] = "wrong",
        [SC_MARK_UNCLEAR] = "unclear", [SC_MARK_TWICE] = "twice",
    };

    return names[kind];
}

static void clear_line(void *line)
{
    g_free(((Line *)line)->text);
}

static bool has_no_words(const char *text)
{
    return sc_form_after("", text) != NULL;
}

static bool has_words_of(const char *text, const char *other)
{
    g_autofree char *folded = sc_form_fold(other);
    const char *rest = sc_form_after(text, folded);

    return rest != NULL && has_no_words(rest);
}

/* Takes in one line. Whatever came before the heading of the answers was not answers. */
static bool add_line(GArray *lines, const ScSheet *sheet, const char *text, uint32_t number,
                     GError **error)
{
    if (strlen(text) > MAX_LINE) {
        g_set_error(error, SC_ERROR, SC_ERROR_LIMIT, "the line is over the limit of %d bytes",
                    MAX_LINE);
        return false;
    }

    g_autofree char *folded = g_strstrip(sc_form_fold(text));
    const char *command = sc_form_after(folded, "sheet");

    if (command != NULL && sc_form_after(command, "splaycache quiz") != NULL) {
        if (has_words_of(command, sheet->command))
            return true;
        g_set_error(error, SC_ERROR, SC_ERROR_INPUT,
                    "these answers are for another sheet than `%s`; give the topic, --policy and "
                    "--seed that this line names",
                    sheet->command);
        return false;
    }
    if (has_words_of(folded, SC_ANSWERS_HEADING))
        g_array_set_size(lines, 0);
    else if (!has_no_words(folded))
        g_array_append_vals(lines, &(Line){number, g_steal_pointer(&folded)}, 1);
    return true;
}

static bool split_lines(GArray *lines, const ScSheet *sheet, const char *name, const char *bytes,
                        size_t length, GError **error)
{
    const char *end = bytes + length;

    for (uint32_t number = 1; bytes < end; number++) {
        const char *start = bytes;
        g_autofree char *line = g_utf8_make_valid(start, (gssize)sc_take_line(&bytes, end));

        if (!add_line(lines, sheet, line, number, error)) {
            g_prefix_error(error, "%s:%u: ", name, number);
            return false;
        }
    }
    return true;
}

/* What follows the question's number, which goes in @number; NULL when there is none. */
static const char *after_numbering(const Marking *marking, const char *text, uint32_t *number)
{
    g_autoptr(GMatchInfo) match = NULL;
    int start = 0;
    int end = 0;

    if (!g_regex_match(marking->numbering, text, 0, &match))
        return NULL;
    g_match_info_fetch_pos(match, 1, &start, NULL);
    g_match_info_fetch_pos(match, 0, NULL, &end);
    *number = (uint32_t)g_ascii_strtoull(text + start, NULL, 10);
    return text + end;
}

/* The answer alone: without the question before it, a reason after it, or the blank's line. */
static char *isolate(const ScQuestion *question, const char *text)
{
    g_autofree char *prompt = sc_form_fold(question->prompt);
    const char *rest = sc_form_after(text, prompt);
    g_auto(GStrv) parts = NULL;

    if (rest != NULL)
        text = rest + strcspn(rest, ": _") + (rest[strcspn(rest, ": _")] == ':');
    parts = g_regex_split_simple("#|//|\\b(?:because|since)\\b", text, 0, 0);
    return g_strstrip(g_strdelimit(g_strdup(parts[0] != NULL ? parts[0] : ""), "_", ' '));
}

static char *understand(const ScQuestion *question, const char *answer)
{
    const char *rest = question->subject != NULL ? sc_form_after(answer, question->subject) : NULL;

    return sc_form_read(question->form, rest != NULL ? rest : answer);
}

static ScMarkKind judge(const ScQuestion *question, const char *answer)
{
    g_autofree char *key = sc_form_fold(question->answer);
    g_autofree char *wanted = sc_form_read(question->form, key);
    g_autofree char *meant = understand(question, answer);

    if (has_no_words(answer))
        return SC_MARK_BLANK;
    if (meant == NULL || *meant == '\0')
        return SC_MARK_UNCLEAR;
    return g_strcmp0(meant, wanted) == 0 ? SC_MARK_RIGHT : SC_MARK_WRONG;
}

static void mark(Marking *marking, uint32_t index, const char *text, uint32_t line)
{
    const ScQuestion *question = sc_sheet_question(marking->sheet, index);
    ScMark *mark = &marking->marks->marks[index];

    if (mark->kind == SC_MARK_TWICE)
        return;

    g_autofree char *answer = isolate(question, text);

    if (mark->kind == SC_MARK_BLANK) {
        g_free(mark->given);
        *mark = (ScMark){judge(question, answer), line, g_strdup(answer)};
    } else if (!has_no_words(answer) && !g_str_equal(answer, mark->given)) {
        mark->kind = SC_MARK_TWICE;
        mark->line = line;
    }
}

/* Where the next answer begins in "hit 2. miss 3. hit", or NULL. */
static const char *find_next_answer(const char *text, uint32_t number)
{
    for (const char *at = text; (at = strpbrk(at, " ,;")) != NULL;) {
        char *end = NULL;

        if (g_ascii_isdigit(*++at) && g_ascii_strtoull(at, &end, 10) == number && *end != '\0' &&
            strchr(".):", *end) != NULL && !g_ascii_isdigit(end[1]) && !has_no_words(end))
            return at;
    }
    return NULL;
}

/* Marks what @line holds. Returns the number of the last question on it, or 0. */
static uint32_t mark_numbered_line(Marking *marking, const Line *line)
{
    ScMarks *marks = marking->marks;
    const char *text = line->text;
    uint32_t number = 0;

    while (text != NULL && (text = after_numbering(marking, text, &number)) != NULL) {
        if (number < 1 || number > marks->count) {
            marks->stray_line = marks->stray_line != 0 ? marks->stray_line : line->number;
            return 0;
        }

        const char *next = number < marks->count ? find_next_answer(text, number + 1) : NULL;
        g_autofree char *own = g_strndup(text, next != NULL ? (size_t)(next - text) : strlen(text));

        mark(marking, number - 1, own, line->number);
        text = next;
    }
    return number;
}

/* Whether @line reads as an answer that was put under its question, not as the next question. */
static bool continues(const Marking *marking, const Line *line, uint32_t last)
{
    uint32_t number = 0;

    return last != 0 && marking->marks->marks[last - 1].kind == SC_MARK_BLANK &&
           (after_numbering(marking, line->text, &number) == NULL ||
            !g_regex_match_simple("^\\D*\\d+\\s*[.):](?!\\d)|[a-z]", line->text, 0, 0));
}

/* False when no line has the number of a question. */
static bool mark_numbered(Marking *marking, const GArray *lines)
{
    uint32_t last = 0;
    bool any = false;

    for (guint i = 0; i < lines->len; i++) {
        const Line *line = &g_array_index(lines, Line, i);

        if (continues(marking, line, last)) {
            mark(marking, last - 1, line->text, line->number);
            last = 0;
        } else {
            last = mark_numbered_line(marking, line);
            any |= last != 0;
        }
    }
    return any;
}

/* One line for each question, and most of them with nothing like a question's number. */
static bool is_plain_list(const Marking *marking, const GArray *lines)
{
    guint numbered = 0;

    if (lines->len != marking->marks->count)
        return false;
    for (guint i = 0; i < lines->len; i++) {
        uint32_t number = 0;
        const char *rest = after_numbering(marking, g_array_index(lines, Line, i).text, &number);

        numbered += rest != NULL && !has_no_words(rest) && number <= lines->len;
    }
    return 2 * numbered < lines->len;
}

static bool check_is_text(const char *name, const char *text, size_t length, GError **error)
{
    if (length > SC_MAX_ANSWERS_SIZE) {
        g_set_error(error, SC_ERROR, SC_ERROR_LIMIT, "%s: over the limit of 256 KiB for answers",
                    name);
        return false;
    }
    if (memchr(text, '\0', length) != NULL) {
        g_set_error(error, SC_ERROR, SC_ERROR_INPUT,
                    "%s: not plain text (UTF-16, or a word processor's file?); save it as UTF-8",
                    name);
        return false;
    }
    return true;
}

ScMarks *sc_marks_new(const ScSheet *sheet, const char *name, const char *text, size_t length,
                      GError **error)
{
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(Line));
    g_autoptr(GRegex) numbering = g_regex_new(NUMBERING, 0, 0, NULL);
    g_autoptr(ScMarks) marks = g_new0(ScMarks, 1);
    Marking marking = {sheet, marks, numbering};

    marks->count = sheet->questions->len;
    marks->marks = g_new0(ScMark, marks->count);
    g_array_set_clear_func(lines, clear_line);
    if (!check_is_text(name, text, length, error) ||
        !split_lines(lines, sheet, name, text, length, error))
        return NULL;

    if (is_plain_list(&marking, lines)) {
        for (guint i = 0; i < lines->len; i++) {
            const Line *line = &g_array_index(lines, Line, i);

            mark(&marking, i, line->text, line->number);
        }
    } else if (!mark_numbered(&marking, lines)) {
        g_set_error(error, SC_ERROR, SC_ERROR_INPUT,
                    "%s: no answers found; begin each line with its question's number, 1 to %u",
                    name, marks->count);
        return NULL;
    }

    for (uint32_t i = 0; i < marks->count; i++)
        marks->score += marks->marks[i].kind == SC_MARK_RIGHT;
    return g_steal_pointer(&marks);
}

void sc_marks_free(ScMarks *marks)
{
    for (uint32_t i = 0; i < marks->count; i++)
        g_free(marks->marks[i].given);
    g_free(marks->marks);
    g_free(marks);
}
