#include "cache/policy/exec.h"
#include "src/homework/grade/verdict.h"
#include "src/settings/settings.h"
#include "src/util/output.h"
#include "src/util/units.h"

#define USUAL_SECONDS 5
#define MOST_POINTS 1000000
#define USUAL_BYTES (UINT64_C(512) << 20)
#define LEAST_BYTES (UINT64_C(32) << 20)

typedef bool (*Grader)(const ScGradeTask *task, ScGrading *grading, GError **error);

static const struct {
    const char *name;
    Grader grade;
} structures[] = {{"splay-tree", sc_grade_splay_tree}, {"bloom-filter", sc_grade_bloom_filter}};

static const char *structure_name(size_t index)
{
    return index < G_N_ELEMENTS(structures) ? structures[index].name : NULL;
}

static bool read_like(ScGradeTask *task, const char *name, GError **error)
{
    if (name == NULL)
        return SC_FAIL(error, SC_ERROR_INVALID,
                       "say which policy it should match, as in --like lru; or name a --task");
    if (!sc_policy_choose(name, &task->like, error))
        return false;
    task->name = task->like.label;
    if ((task->like.policy->needs & SC_NEEDS_FUTURE) == 0)
        return true;
    return SC_FAIL(
        error, SC_ERROR_INVALID,
        "%s knows the future, so no policy of your own can match it; use `compare` to see "
        "how near it comes",
        task->like.label);
}

static Grader read_task(ScGradeTask *task, const ScArgs *args, GError **error)
{
    size_t index = 0;

    if (!sc_args_has(args, "task"))
        return read_like(task, sc_args_value(args, "like"), error) ? sc_grade_policy : NULL;
    if (!sc_args_choice(args, "task", &index, error))
        return NULL;
    task->name = structures[index].name;
    if (sc_args_has(args, "like") || sc_args_has(args, "capacity"))
        g_set_error(error, SC_ERROR, SC_ERROR_INVALID,
                    "--like and --capacity are for a policy, and not for a --task");
    else if (!g_str_has_prefix(task->work, SC_EXEC_PREFIX))
        g_set_error(error, SC_ERROR, SC_ERROR_INVALID,
                    "a --task is done by a program, as in 'exec:python3 mine.py'");
    else if (sc_policy_choose(task->work, &(ScPolicyChoice){0}, error))
        return structures[index].grade;
    return NULL;
}

static bool read_limits(ScChildLimits *limits, const ScArgs *args, GError **error)
{
    const char *timeout = sc_args_value(args, "timeout");
    const char *memory = sc_args_value(args, "memory");

    *limits = (ScChildLimits){USUAL_SECONDS, USUAL_BYTES};
    if (timeout != NULL && !(sc_parse_number(timeout, &limits->seconds, NULL) &&
                             limits->seconds >= 0.1 && limits->seconds <= 3600))
        return sc_parse_refuse(timeout, "a --timeout from 0.1 to 3600 seconds", error);
    if (memory != NULL &&
        !(sc_parse_bytes(memory, &limits->bytes, NULL) && limits->bytes >= LEAST_BYTES))
        return sc_parse_refuse(memory, "a --memory of 32MiB or more", error);
    return true;
}

static bool run(ScArgs *args, GError **error)
{
    ScGradeTask task = {.work = sc_args_operands(args)[0], .seed = 1};
    const char *results = sc_args_value(args, "gradescope");
    const Grader grade = read_task(&task, args, error);
    g_autoptr(ScGrading) grading = sc_grading_new();
    uint64_t capacity = 0;
    uint64_t points = 0;

    if (grade == NULL || !read_limits(&task.limits, args, error) ||
        !sc_args_count(args, "capacity", 1, SC_GRADE_MAX_CAPACITY, &capacity, error) ||
        !sc_args_count(args, "points", 1, MOST_POINTS, &points, error) ||
        !sc_args_count(args, "seed", 0, UINT64_MAX, &task.seed, error))
        return false;
    task.capacity = (uint32_t)capacity;
    if (!grade(&task, grading, error))
        return false;
    if (results != NULL) {
        g_autoptr(ScOutput) output = sc_output_open(results, NULL, error);

        if (output == NULL)
            return false;
        sc_grading_print_gradescope(grading, (double)points, sc_output_file(output));
        if (!sc_output_commit(output, error))
            return false;
    }

    g_autofree char *text = sc_grading_text(grading);

    if (sc_args_has(args, "json"))
        sc_grading_print_json(grading, &task, stdout);
    else if (g_strcmp0(results, "-") != 0)
        fputs(text, stdout);
    fflush(stdout);
    if (grading->result.verdict != SC_GRADE_SAME)
        g_set_error(error, SC_OVER_BUDGET, 0, "it does not pass as %s", task.name);
    return grading->result.verdict == SC_GRADE_SAME;
}

static const ScOption options[] = {
    {.name = "like", .value = "NAME", .help = "the policy to match", .choices = sc_policy_names},
    {.name = "task",
     .value = "NAME",
     .help = "or the structure to check",
     .choices = structure_name},
    {.name = "gradescope", .value = "FILE", .help = "also write Gradescope's results.json"},
    {.name = "points", .value = "N", .help = "in that file, for all the parts (1 for each)"},
    {.name = "json", .help = "print the verdict as one JSON object"},
    {.name = "capacity", .value = "N", .help = "try only this many entries, not a range of sizes"},
    {.name = "seed", .value = "N", .help = "which traces to try (1)"},
    {.name = "timeout", .value = "SECONDS", .help = "the CPU time for each trace (5)"},
    {.name = "memory", .value = "SIZE", .help = "the memory that it may take (512MiB)"},
    {0},
};

const ScCommand sc_command_grade = {
    .name = "grade",
    .summary = "check a student's policy, splay tree or Bloom filter",
    .operands = "POLICY",
    .example = "grade 'exec:python3 mine.py' --like lru",
    .details =
        "POLICY is a plug-in such as ./mine.so, or exec: and a command. The verdict is same, "
        "differs, crashed or timeout, with the shortest trace that was found to show it; the "
        "exit status is 3 unless it is same. The code runs in a process of its own, but with your "
        "rights.",
    .options = {options},
    .run = run,
};
