/* Tells a student where a policy parts from the one that it should be like. */
#include "cache/policy/exec.h"
#include "src/homework/grade/search.h"

enum { KEYS_A_LINE = 20 };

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

static void tell_keys(GString *story, const uint16_t *keys, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        g_string_append_printf(story, "%s %s", i > 0 && i % KEYS_A_LINE == 0 ? "\n   " : "",
                               sc_trial_key_name(keys[i]).text);
}

static void add_keys(ScGrading *grading, const char *name, const uint16_t *keys, uint32_t count)
{
    GStrv words = g_new0(char *, count + 1);

    for (uint32_t i = 0; i < count; i++)
        words[i] = g_strdup(sc_trial_key_name(keys[i]).text);
    sc_grading_add_fact(grading, name, words);
}

static void tell_side(GString *story, const char *who, const ScHeldKeys *before,
                      const ScHeldKeys *after)
{
    const ScHeldKeys evicted = find_evicted(before, after);

    g_string_append_printf(story, "    %s evicts%s", who, evicted.count == 0 ? " nothing" : "");
    tell_keys(story, evicted.keys, evicted.count);
    g_string_append(story, ", and then holds");
    tell_keys(story, after->keys, after->count);
    g_string_append_c(story, '\n');
}

static void tell_trace(ScGrading *grading, const ScTrial *trial)
{
    grading->capacity = trial->capacity;
    add_keys(grading, "trace", trial->keys, trial->length);
    if (trial->length == 0)
        return;
    g_string_append_printf(grading->story,
                           "\nThe cache has room for %u, and the requests are:\n\n   ",
                           trial->capacity);
    tell_keys(grading->story, trial->keys, trial->length);
    g_string_append(grading->story, "\n\nYour policy sees A as key 0, B as key 1, and so on.\n");
}

static void tell_difference(ScGrading *grading, const ScGradeTask *task,
                            const ScGradeFinding *finding)
{
    const ScTrial *trial = &finding->trial;

    g_string_append_printf(grading->story, "Before request %u, for %s, both caches hold",
                           trial->length, sc_trial_key_name(trial->keys[trial->length - 1]).text);
    tell_keys(grading->story, finding->before.keys, finding->before.count);
    g_string_append(grading->story, ".\n\n");
    tell_side(grading->story, task->name, &finding->before, &finding->expected);
    tell_side(grading->story, "yours", &finding->before, &finding->got);
    add_keys(grading, "before", finding->before.keys, finding->before.count);
    add_keys(grading, "expected", finding->expected.keys, finding->expected.count);
    add_keys(grading, "got", finding->got.keys, finding->got.count);
}

bool sc_grade_policy(const ScGradeTask *task, ScGrading *grading, GError **error)
{
    g_autofree ScGradeFinding *finding = g_new(ScGradeFinding, 1);
    const ScChildResult *result = &grading->result;
    const bool is_program = g_str_has_prefix(task->work, SC_EXEC_PREFIX);

    if (!sc_grade_search(task, finding, grading, error))
        return false;
    grading->result = finding->result;
    if (result->verdict == SC_GRADE_SAME)
        g_string_printf(grading->headline, " as %s, on all %s requests of %u traces", task->name,
                        sc_format_count(finding->requests).text, finding->traces);
    else if (result->verdict == SC_GRADE_DIFFERS)
        g_string_printf(grading->headline, " from %s at request %u", task->name, result->request);
    else if (result->request == 0)
        g_string_assign(grading->headline, " before the first request");
    else /* a program is heard from only when it is asked for a victim */
        g_string_printf(grading->headline, " at %srequest %u", is_program ? "or before " : "",
                        result->request);

    if (result->verdict == SC_GRADE_TIMEOUT)
        g_string_printf(grading->story, "Look for an endless loop%s.\n",
                        is_program ? ", and see that it prints \"evict KEY\" and flushes its output"
                                   : "");
    if (result->verdict != SC_GRADE_SAME)
        tell_trace(grading, &finding->trial);
    if (result->verdict == SC_GRADE_DIFFERS)
        tell_difference(grading, task, finding);
    return true;
}
