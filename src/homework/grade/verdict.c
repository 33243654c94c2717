#include "src/homework/grade/verdict.h"

#include "cache/policy/exec.h"
#include "src/util/json.h"
#include "src/util/text.h"

enum { LINES_OF_OUTPUT = 10 };

typedef struct {
    const char *name;
    bool passed;
} Part;

typedef struct {
    const char *name;
    GStrv words;
} Fact;

static const char *const verdict_names[] = {
    [SC_GRADE_SAME] = "same",
    [SC_GRADE_DIFFERS] = "differs",
    [SC_GRADE_CRASHED] = "crashed",
    [SC_GRADE_TIMEOUT] = "timeout",
};

static void free_fact(void *fact)
{
    g_strfreev(((Fact *)fact)->words);
    g_free(fact);
}

ScGrading *sc_grading_new(void)
{
    ScGrading *grading = g_new0(ScGrading, 1);

    grading->headline = g_string_new(NULL);
    grading->story = g_string_new(NULL);
    grading->parts = g_ptr_array_new_with_free_func(g_free);
    grading->facts = g_ptr_array_new_with_free_func(free_fact);
    return grading;
}

void sc_grading_free(ScGrading *grading)
{
    g_string_free(grading->headline, TRUE);
    g_string_free(grading->story, TRUE);
    g_ptr_array_unref(grading->parts);
    g_ptr_array_unref(grading->facts);
    g_free(grading);
}

ScPipe *sc_grade_start(const ScGradeTask *task, GError **error)
{
    ScPipe *pipe = sc_pipe_open(task->work + strlen(SC_EXEC_PREFIX), error);

    if (pipe != NULL)
        sc_pipe_say(pipe, NULL, "start 1 %s", task->name);
    return pipe;
}

void sc_grading_add_part(ScGrading *grading, const char *name, bool passed)
{
    const Part part = {name, passed};

    g_ptr_array_add(grading->parts, g_memdup2(&part, sizeof part));
}

void sc_grading_add_fact(ScGrading *grading, const char *name, GStrv words)
{
    const Fact fact = {name, words};

    g_ptr_array_add(grading->facts, g_memdup2(&fact, sizeof fact));
}

static const Part *part_at(const ScGrading *grading, guint index)
{
    return grading->parts->pdata[index];
}

static uint32_t count_passed(const ScGrading *grading)
{
    uint32_t passed = 0;

    for (guint i = 0; i < grading->parts->len; i++)
        passed += part_at(grading, i)->passed;
    return passed;
}

/* The last few lines that the student's code printed. */
static GStrv last_lines(const ScChildResult *result)
{
    g_autofree char *output = g_strchomp(g_strdup(result->output));
    g_auto(GStrv) lines = g_strsplit(output, "\n", -1);
    const guint count = g_strv_length(lines);

    return g_strdupv(lines + count - MIN(count, LINES_OF_OUTPUT));
}

static void append_line(GString *text, const char *before, const char *line)
{
    sc_text_append_escaped(g_string_append(text, before), line, strlen(line), false);
    g_string_append_c(text, '\n');
}

char *sc_grading_text(const ScGrading *grading)
{
    const ScChildResult *result = &grading->result;
    g_auto(GStrv) output = last_lines(result);
    GString *text = g_string_new("Verdict: ");

    append_line(text, verdict_names[result->verdict], grading->headline->str);
    if (*result->cause != '\0')
        append_line(text, "Cause: ", result->cause);
    g_string_append(text, grading->story->str);
    if (*output != NULL)
        g_string_append(text, "\nThe last that it printed:\n");
    for (char **line = output; *line != NULL; line++)
        append_line(text, "    ", *line);

    g_string_append_printf(text, "\nScore: %u/%u\n", count_passed(grading), grading->parts->len);
    for (guint i = 0; i < grading->parts->len; i++)
        append_line(text, part_at(grading, i)->passed ? "    passed  " : "    FAILED  ",
                    part_at(grading, i)->name);
    return g_string_free(text, FALSE);
}

static void write_words(ScJson *json, const char *name, GStrv words)
{
    sc_json_begin_array(json, name);
    for (; *words != NULL; words++)
        sc_json_string(json, NULL, *words);
    sc_json_end_array(json);
}

void sc_grading_print_json(const ScGrading *grading, const ScGradeTask *task, FILE *file)
{
    const ScChildResult *result = &grading->result;
    g_auto(GStrv) output = last_lines(result);
    g_autoptr(ScJson) json = sc_json_new(file);

    sc_json_begin_object(json, NULL);
    sc_json_count(json, "schema", 1);
    sc_json_string(json, "policy", task->work);
    sc_json_string(json, task->like.policy != NULL ? "like" : "task", task->name);
    sc_json_string(json, "verdict", verdict_names[result->verdict]);
    if (result->verdict == SC_GRADE_SAME)
        sc_json_string(json, "request", NULL);
    else
        sc_json_count(json, "request", result->request);
    if (grading->capacity != 0)
        sc_json_count(json, "capacity", grading->capacity);
    for (guint i = 0; i < grading->facts->len; i++) {
        const Fact *fact = grading->facts->pdata[i];

        write_words(json, fact->name, fact->words);
    }
    sc_json_string(json, "cause", *result->cause != '\0' ? result->cause : NULL);
    write_words(json, "output", output);
    sc_json_count(json, "score", count_passed(grading));
    sc_json_count(json, "out_of", grading->parts->len);
    sc_json_begin_array(json, "parts");
    for (guint i = 0; i < grading->parts->len; i++) {
        sc_json_begin_object(json, NULL);
        sc_json_string(json, "name", part_at(grading, i)->name);
        sc_json_bool(json, "passed", part_at(grading, i)->passed);
        sc_json_end_object(json);
    }
    sc_json_end_array(json);
    sc_json_end_object(json);
}

void sc_grading_print_gradescope(const ScGrading *grading, double points, FILE *file)
{
    const double parts = grading->parts->len;
    const double all = points > 0 ? points : parts;
    g_autofree char *text = sc_grading_text(grading);
    g_autoptr(ScJson) json = sc_json_new(file);

    sc_json_begin_object(json, NULL);
    sc_json_number(json, "score", all * count_passed(grading) / parts);
    sc_json_lines(json, "output", text);
    sc_json_begin_array(json, "tests");
    for (guint i = 0; i < grading->parts->len; i++) {
        sc_json_begin_object(json, NULL);
        sc_json_string(json, "name", part_at(grading, i)->name);
        sc_json_string(json, "status", part_at(grading, i)->passed ? "passed" : "failed");
        sc_json_number(json, "score", part_at(grading, i)->passed ? all / parts : 0);
        sc_json_number(json, "max_score", all / parts);
        sc_json_end_object(json);
    }
    sc_json_end_array(json);
    sc_json_end_object(json);
}
