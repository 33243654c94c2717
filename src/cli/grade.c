#include "src/homework/grade/verdict.h"
#include "src/settings/settings.h"

#define USUAL_SECONDS 5
#define USUAL_BYTES (UINT64_C(512) << 20)
#define LEAST_BYTES (UINT64_C(32) << 20)

static bool read_like(ScGradeTask *task, const char *name, GError **error)
{
    if (name == NULL) {
        g_set_error(error, SC_ERROR, SC_ERROR_INVALID,
                    "say which policy it should match, as in --like lru");
        return false;
    }
    if (!sc_policy_choose(name, &task->like, error))
        return false;
    if ((task->like.policy->needs & SC_NEEDS_FUTURE) == 0)
        return true;
    g_set_error(error, SC_ERROR, SC_ERROR_INVALID,
                "%s knows the future, so no policy of your own can match it; use `compare` to see "
                "how near it comes",
                task->like.label);
    return false;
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
    ScGradeTask task = {.policy = sc_args_operands(args)[0], .seed = 1};
    g_autofree ScGradeFinding *finding = g_new(ScGradeFinding, 1);
    uint64_t capacity = 0;

    if (!read_like(&task, sc_args_value(args, "like"), error) ||
        !read_limits(&task.limits, args, error) ||
        !sc_args_count(args, "capacity", 1, SC_TRIAL_MAX_CAPACITY, &capacity, error) ||
        !sc_args_count(args, "seed", 0, UINT64_MAX, &task.seed, error))
        return false;
    task.capacity = (uint32_t)capacity;
    if (!sc_grade_search(&task, finding, error))
        return false;
    (sc_args_has(args, "json") ? sc_finding_print_json : sc_finding_print)(&task, finding, stdout);
    return true;
}

static const ScOption options[] = {
    {.name = "like", .value = "NAME", .help = "the policy to match", .choices = sc_policy_names},
    {.name = "json", .help = "print the verdict as one JSON object"},
    {.name = "capacity", .value = "N", .help = "try only this many entries, not a range of sizes"},
    {.name = "seed", .value = "N", .help = "which traces to try (1)"},
    {.name = "timeout", .value = "SECONDS", .help = "the time for each trace (5)"},
    {.name = "memory", .value = "SIZE", .help = "the memory that it may take (512MiB)"},
    {0},
};

const ScCommand sc_command_grade = {
    .name = "grade",
    .summary = "check that a student's policy evicts as a known one does",
    .operands = "POLICY",
    .example = "grade 'exec:python3 mine.py' --like lru",
    .details =
        "POLICY is a plug-in such as ./mine.so, or exec: and a command. The verdict is same, "
        "differs, crashed or timeout, with the shortest trace that was found to show it; the "
        "exit status is 0 for each. The policy runs in a process of its own, but with your "
        "rights.",
    .options = {options},
    .run = run,
};
