/* A practice sheet, with the link's answers (answer=NUMBER:TEXT) marked. */
#include "src/quiz/marks.h"
#include "src/web/output.h"

/* Each answer is marked as a file of one line, so that none can be taken for another's. */
static ScMarkKind mark(const ScSheet *sheet, uint32_t index, const char *answer)
{
    if (answer == NULL || sc_form_is_empty(answer))
        return SC_MARK_BLANK;

    g_autofree char *line = g_strdelimit(g_strdup_printf("%u. %s", index + 1, answer), "\r\n", ' ');
    g_autoptr(ScMarks) marks = sc_marks_new(sheet, "answer", line, strlen(line), NULL);
    const ScMarkKind kind = marks != NULL ? marks->marks[index].kind : SC_MARK_UNCLEAR;

    return kind == SC_MARK_BLANK ? SC_MARK_UNCLEAR : kind;
}

bool sc_write_quiz(ScJson *json, const ScLink *link, GError **error)
{
    const char *seed = sc_link_value(link, "seed");
    g_autoptr(ScSheet) sheet =
        sc_sheet_new(sc_link_value(link, "quiz"), sc_link_value(link, "policy"),
                     seed != NULL ? seed : "1", error);

    if (sheet == NULL)
        return false;
    sc_json_begin_object(json, "quiz");
    sc_json_string(json, "topic", sheet->topic->name);
    sc_json_string(json, "title", sheet->title);
    sc_json_string(json, "policy", sheet->policy);
    sc_json_string(json, "seed", sheet->seed);
    sc_write_lines(json, "text", sheet->text->str);
    sc_json_begin_array(json, "questions");
    for (uint32_t i = 0; i < sheet->questions->len; i++) {
        const ScQuestion *question = sc_sheet_question(sheet, i);
        const char *given = sc_link_answer(link, i + 1);

        sc_json_begin_object(json, NULL);
        sc_json_string(json, "prompt", question->prompt);
        sc_json_string(json, "hint", question->form->hint);
        sc_json_string(json, "mark", sc_mark_name(mark(sheet, i, given)));
        sc_json_string(json, "answer", question->answer);
        sc_write_lines(json, "working", question->working);
        sc_json_end_object(json);
    }
    sc_json_end_array(json);
    sc_json_end_object(json);
    return true;
}
