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

/* @passages ends with NULL. */
static void write_html(ScJson *json, const char *key, const ScPassage *const *passages)
{
    g_autoptr(GString) all = g_string_new(NULL);

    for (; *passages != NULL; passages++) {
        g_autofree char *html = sc_passage_html(*passages);

        g_string_append(all, html);
    }
    sc_write_lines(json, key, all->str);
}

static void write_question(ScJson *json, const ScSheet *sheet, uint32_t index, const char *given)
{
    const ScQuestion *question = sc_sheet_question(sheet, index);

    sc_json_begin_object(json, NULL);
    sc_json_count(json, "number", index + 1);
    sc_json_string(json, "prompt", question->prompt);
    sc_json_string(json, "hint", question->form->hint);
    sc_json_begin_array(json, "choices");
    for (char **choice = question->choices; choice != NULL && *choice != NULL; choice++)
        sc_json_string(json, NULL, *choice);
    sc_json_end_array(json);
    sc_json_string(json, "mark", sc_mark_name(mark(sheet, index, given)));
    sc_json_string(json, "answer", question->answer);
    write_html(json, "working",
               (const ScPassage *const[]){question->working, question->so_far, NULL});
    sc_json_end_object(json);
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
    sc_json_begin_array(json, "tasks");
    for (guint i = 0; i < sheet->tasks->len; i++) {
        const ScTask *task = sc_sheet_task(sheet, i);

        sc_json_begin_object(json, NULL);
        sc_json_string(json, "title", task->title);
        write_html(json, "html", (const ScPassage *const[]){task->givens, NULL});
        sc_json_begin_array(json, "questions");
        for (uint32_t index = task->first; index < task->end; index++)
            write_question(json, sheet, index, sc_link_answer(link, index + 1));
        sc_json_end_array(json);
        sc_json_end_object(json);
    }
    sc_json_end_array(json);
    sc_json_end_object(json);
    return true;
}
