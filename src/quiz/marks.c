#include "src/quiz/marks.h"

#include "src/util/text.h"

#define MOST_HIDDEN_WORDS 8

const char *sc_mark_name(ScMarkKind kind)
{
    static const char *const names[] = {
        [SC_MARK_BLANK] = "blank",     [SC_MARK_RIGHT] = "right", [SC_MARK_WRONG] = "wrong",
        [SC_MARK_UNCLEAR] = "unclear", [SC_MARK_TWICE] = "twice",
    };

    return names[kind];
}

static ScMarkKind judge(const ScQuestion *question, const char *answer)
{
    if (sc_form_is_empty(answer))
        return SC_MARK_BLANK;

    g_autofree char *meant = sc_question_read(question, answer);
    if (meant == NULL)
        return SC_MARK_UNCLEAR;

    g_autofree char *key = sc_form_fold(question->answer);
    g_autofree char *wanted = sc_question_read(question, key);

    return g_strcmp0(meant, wanted) == 0 ? SC_MARK_RIGHT : SC_MARK_WRONG;
}

/* Whether @remark ends in the right answer, as in "miss, because it is full, so evict A". */
static bool hides_answer(const ScQuestion *question, const char *remark)
{
    const char *tail = remark + strlen(remark);

    for (int words = 0; words < MOST_HIDDEN_WORDS && tail > remark; words++) {
        do
            tail--;
        while (tail > remark && tail[-1] != ' ');
        if (judge(question, tail) == SC_MARK_RIGHT)
            return true;
    }
    return false;
}

static bool is_answered(ScMarkKind kind)
{
    return kind == SC_MARK_RIGHT || kind == SC_MARK_WRONG;
}

static bool mean_the_same(const ScQuestion *question, const char *one, const char *other)
{
    g_autofree char *first = sc_question_read(question, one);
    g_autofree char *second = sc_question_read(question, other);

    return g_strcmp0(first, second) == 0;
}

/* An answer that can be read outweighs words that cannot, such as the date in "3 May". */
static void mark(const ScQuestion *question, const ScReply *reply, ScMark *mark)
{
    ScMarkKind kind = judge(question, reply->text);

    if ((kind == SC_MARK_WRONG || kind == SC_MARK_BLANK) && hides_answer(question, reply->remark))
        kind = SC_MARK_UNCLEAR;
    if (mark->kind == SC_MARK_BLANK || (mark->kind == SC_MARK_UNCLEAR && is_answered(kind))) {
        g_free(mark->given);
        *mark = (ScMark){kind, reply->line, g_strdup(reply->text)};
    } else if (is_answered(mark->kind) && is_answered(kind) &&
               !mean_the_same(question, reply->text, mark->given)) {
        mark->kind = SC_MARK_TWICE;
        mark->line = reply->line;
    }
}

/* A line that was not read may correct the wrong answer just above it, or hold a missing one. */
static uint32_t find_unread_line(const ScMarks *marks, const GArray *replies)
{
    bool has_blank = false;

    for (uint32_t i = 0; i < marks->count; i++)
        has_blank |= marks->marks[i].kind == SC_MARK_BLANK;
    for (guint i = 0; i < replies->len; i++) {
        const ScReply *reply = &g_array_index(replies, ScReply, i);
        const bool follows_mistake = reply->unread_line == reply->line + 1 &&
                                     marks->marks[reply->index].kind == SC_MARK_WRONG;

        if (reply->unread_line != 0 && (has_blank || follows_mistake))
            return reply->unread_line;
    }
    return 0;
}

ScMarks *sc_marks_new(const ScSheet *sheet, const char *name, const char *text, size_t length,
                      GError **error)
{
    uint32_t stray_line = 0;
    g_autoptr(GArray) replies = sc_replies_find(sheet, name, text, length, &stray_line, error);

    if (replies == NULL)
        return NULL;

    ScMarks *marks = g_new0(ScMarks, 1);

    marks->count = sheet->questions->len;
    marks->marks = g_new0(ScMark, marks->count);
    marks->stray_line = stray_line;
    for (guint i = 0; i < replies->len; i++) {
        const ScReply *reply = &g_array_index(replies, ScReply, i);

        mark(sc_sheet_question(sheet, reply->index), reply, &marks->marks[reply->index]);
    }
    for (uint32_t i = 0; i < marks->count; i++)
        marks->score += marks->marks[i].kind == SC_MARK_RIGHT;
    marks->unread_line = find_unread_line(marks, replies);
    return marks;
}

void sc_marks_free(ScMarks *marks)
{
    for (uint32_t i = 0; i < marks->count; i++)
        g_free(marks->marks[i].given);
    g_free(marks->marks);
    g_free(marks);
}

char *sc_marks_describe(const ScMarks *marks, const ScSheet *sheet, uint32_t index)
{
    const ScMark *mark = &marks->marks[index];
    g_autofree char *escaped = mark->given != NULL
                                   ? sc_text_escape(mark->given, strlen(mark->given), false)
                                   : g_strdup("");
    g_autofree char *given = sc_text_shorten(escaped, 40);

    switch (mark->kind) {
    case SC_MARK_RIGHT:
        return g_strdup("right");
    case SC_MARK_WRONG:
        return g_strdup_printf("WRONG: \"%s\"", given);
    case SC_MARK_UNCLEAR:
        return g_strdup_printf("NOT UNDERSTOOD: \"%s\" on line %u;\n    write %s", given,
                               mark->line, sc_sheet_question(sheet, index)->form->hint);
    case SC_MARK_TWICE:
        return g_strdup_printf("ANSWERED TWICE, again on line %u; keep one answer", mark->line);
    default:
        return g_strdup("NO ANSWER");
    }
}
