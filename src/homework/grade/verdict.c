#include "src/homework/grade/verdict.h"

#include "cache/policy/exec.h"
#include "src/util/json.h"
#include "src/util/text.h"

enum { KEYS_A_LINE = 20, LINES_OF_OUTPUT = 10 };

static const char *const verdict_names[] = {
    [SC_GRADE_SAME] = "same",
    [SC_GRADE_DIFFERS] = "differs",
    [SC_GRADE_CRASHED] = "crashed",
    [SC_GRADE_TIMEOUT] = "timeout",
};

/* The keys that were held @before, and are not @after. */
static ScHeldKeys find_evicted(const ScHeldKeys *before, const ScHeldKeys *after)
{
    ScHeldKeys evicted = {0};

    for (uint32_t i = 0, j = 0; i < before->count; i++) {
        while (j < after->count && after->keys[j] < before->keys[i])
            j++;
        if (j == after->count || after->keys[j] != before->keys[i])
            evicted.keys[evicted.count++] = before->keys[i];
    }
    return evicted;
}

static void print_keys(FILE *file, const uint16_t *keys, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        fprintf(file, "%s %s", i > 0 && i % KEYS_A_LINE == 0 ? "\n   " : "",
                sc_trial_key_name(keys[i]).text);
}

static void print_side(FILE *file, const char *who, const ScHeldKeys *before,
                       const ScHeldKeys *after)
{
    const ScHeldKeys evicted = find_evicted(before, after);

    fprintf(file, "    %s evicts%s", who, evicted.count == 0 ? " nothing" : "");
    print_keys(file, evicted.keys, evicted.count);
    fputs(", and then holds", file);
    print_keys(file, after->keys, after->count);
    fputc('\n', file);
}

static void print_trace(FILE *file, const ScTrial *trial)
{
    fprintf(file, "\nThe cache has room for %u, and the requests are:\n\n   ", trial->capacity);
    print_keys(file, trial->keys, trial->length);
    fputs("\n\nYour policy sees A as key 0, B as key 1, and so on.\n", file);
}

static void print_difference(FILE *file, const ScGradeTask *task, const ScGradeFinding *finding)
{
    const ScTrial *trial = &finding->trial;

    fprintf(file, "Before request %u, for %s, both caches hold", trial->length,
            sc_trial_key_name(trial->keys[trial->length - 1]).text);
    print_keys(file, finding->before.keys, finding->before.count);
    fputs(".\n\n", file);
    print_side(file, task->like.label, &finding->before, &finding->expected);
    print_side(file, "yours", &finding->before, &finding->result.contents);
}

/* The last few lines that the policy printed. */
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

void sc_finding_print(const ScGradeTask *task, const ScGradeFinding *finding, FILE *file)
{
    const ScChildResult *result = &finding->result;
    const bool is_program = g_str_has_prefix(task->policy, SC_EXEC_PREFIX);
    g_auto(GStrv) output = last_lines(result);

    fprintf(file, "Verdict: %s", verdict_names[result->verdict]);
    if (result->verdict == SC_GRADE_SAME)
        fprintf(file, " as %s, on all %s requests of %u traces\n", task->like.label,
                sc_format_count(finding->requests).text, finding->traces);
    else if (result->verdict == SC_GRADE_DIFFERS)
        fprintf(file, " from %s at request %u\n", task->like.label, result->request);
    else if (result->request == 0)
        fputs(" before the first request\n", file);
    else /* a program is heard from only when it is asked for a victim */
        fprintf(file, " at %srequest %u\n", is_program ? "or before " : "", result->request);

    if (*result->cause != '\0')
        print_escaped(file, "Cause: ", result->cause);
    if (result->verdict == SC_GRADE_TIMEOUT)
        fprintf(file, "Look for an endless loop%s.\n",
                is_program ? ", and see that it prints \"evict KEY\" and flushes its output" : "");
    if (result->verdict != SC_GRADE_SAME && result->request > 0)
        print_trace(file, &finding->trial);
    if (result->verdict == SC_GRADE_DIFFERS)
        print_difference(file, task, finding);

    if (*output != NULL)
        fputs("\nThe last that it printed:\n", file);
    for (char **line = output; *line != NULL; line++)
        print_escaped(file, "    ", *line);
}

static void write_keys(ScJson *json, const char *name, const uint16_t *keys, uint32_t count)
{
    sc_json_begin_array(json, name);
    for (uint32_t i = 0; i < count; i++)
        sc_json_string(json, NULL, sc_trial_key_name(keys[i]).text);
    sc_json_end_array(json);
}

void sc_finding_print_json(const ScGradeTask *task, const ScGradeFinding *finding, FILE *file)
{
    const ScChildResult *result = &finding->result;
    g_auto(GStrv) output = last_lines(result);
    g_autoptr(ScJson) json = sc_json_new(file);

    sc_json_begin_object(json, NULL);
    sc_json_count(json, "schema", 1);
    sc_json_string(json, "policy", task->policy);
    sc_json_string(json, "like", task->like.label);
    sc_json_string(json, "verdict", verdict_names[result->verdict]);
    if (result->verdict == SC_GRADE_SAME) {
        sc_json_string(json, "request", NULL);
    } else {
        sc_json_count(json, "request", result->request);
        sc_json_count(json, "capacity", finding->trial.capacity);
        write_keys(json, "trace", finding->trial.keys, finding->trial.length);
    }
    if (result->verdict == SC_GRADE_DIFFERS) {
        write_keys(json, "before", finding->before.keys, finding->before.count);
        write_keys(json, "expected", finding->expected.keys, finding->expected.count);
        write_keys(json, "got", result->contents.keys, result->contents.count);
    }
    sc_json_string(json, "cause", *result->cause != '\0' ? result->cause : NULL);
    sc_json_begin_array(json, "output");
    for (char **line = output; *line != NULL; line++)
        sc_json_string(json, NULL, *line);
    sc_json_end_array(json);
    sc_json_end_object(json);
}
