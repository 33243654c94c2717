#include "src/homework/grade/verdict.h"

#include "src/util/json.h"
#include "src/util/text.h"

#include <stdlib.h>
#include <yajl/yajl_gen.h>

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

static void print_escaped(FILE *file, const char *before, const char *text)
{
    g_autofree char *shown = sc_text_escape(text, strlen(text), false);

    fprintf(file, "%s%s\n", before, shown);
}

void sc_grading_print(const ScGrading *grading, FILE *file)
{
    const ScChildResult *result = &grading->result;
    g_auto(GStrv) output = last_lines(result);

    fprintf(file, "Verdict: %s%s\n", verdict_names[result->verdict], grading->headline->str);
    if (*result->cause != '\0')
        print_escaped(file, "Cause: ", result->cause);
    fputs(grading->story->str, file);
    if (*output != NULL)
        fputs("\nThe last that it printed:\n", file);
    for (char **line = output; *line != NULL; line++)
        print_escaped(file, "    ", *line);

    fprintf(file, "\nScore: %u/%u\n", count_passed(grading), grading->parts->len);
    for (guint i = 0; i < grading->parts->len; i++)
        fprintf(file, "    %s  %s\n", part_at(grading, i)->passed ? "passed" : "FAILED",
                part_at(grading, i)->name);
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

/* Not ScJson, whose strings cannot hold a line break. */
static void put_text(yajl_gen json, const char *text)
{
    yajl_gen_string(json, (const unsigned char *)text, strlen(text));
}

static void put_member(yajl_gen json, const char *key, const char *text)
{
    put_text(json, key);
    put_text(json, text);
}

static void put_points(yajl_gen json, const char *key, double points)
{
    put_text(json, key);
    yajl_gen_double(json, points);
}

void sc_grading_print_gradescope(const ScGrading *grading, double points, FILE *file)
{
    const double parts = grading->parts->len;
    const double all = points > 0 ? points : parts;
    yajl_gen json = yajl_gen_alloc(NULL);
    const unsigned char *bytes = NULL;
    g_autofree char *report = NULL;
    size_t length = 0;
    FILE *memory = open_memstream(&report, &length);

    sc_grading_print(grading, memory);
    fclose(memory);
    yajl_gen_map_open(json);
    put_points(json, "score", all * count_passed(grading) / parts);
    put_member(json, "output", report);
    put_text(json, "tests");
    yajl_gen_array_open(json);
    for (guint i = 0; i < grading->parts->len; i++) {
        yajl_gen_map_open(json);
        put_member(json, "name", part_at(grading, i)->name);
        put_member(json, "status", part_at(grading, i)->passed ? "passed" : "failed");
        put_points(json, "score", part_at(grading, i)->passed ? all / parts : 0);
        put_points(json, "max_score", all / parts);
        yajl_gen_map_close(json);
    }
    yajl_gen_array_close(json);
    yajl_gen_map_close(json);
    yajl_gen_get_buf(json, &bytes, &length);
    fprintf(file, "%s\n", (const char *)bytes);
    yajl_gen_free(json);
}
