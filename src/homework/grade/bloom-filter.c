/* A student's Bloom filter, as a program. Its hashes are its own, so it is judged by what a filter
 * promises. It is saved and loaded again before the queries, which shows the space that it needs.
 */
#include "filter/error.h"
#include "filter/shape.h"
#include "src/homework/grade/verdict.h"

#include <inttypes.h>

/* A good filter gives about this many false positives in a trial, give or take 15. */
enum { EXPECTED_FALSE_POSITIVES = 150, BITS_A_DIGIT = 4 };

#define RATE_ALLOWANCE 1.5
#define SPACE_ALLOWANCE 1.25

static const struct {
    uint32_t items;
    uint32_t percent;
} trials[] = {{1000, 5}, {2000, 1}};

typedef struct {
    uint32_t queries;
    uint32_t false_negatives;
    uint32_t first_forgotten;
    uint32_t false_positives;
    uint64_t bits;
    bool knows_unloaded; /* a new filter said yes to an old key, so the bits are not all it keeps */
} Count;

/* Keys are as alike as a site's URLs are, which a weak hash cannot tell apart. */
static char *spell_key(const ScGradeTask *task, const char *verb, uint32_t number)
{
    return g_strdup_printf("%s https://site%" PRIu64 ".example/page/%u", verb, task->seed, number);
}

static bool ask(ScPipe *pipe, const ScGradeTask *task, uint32_t key, bool *says_yes, GError **error)
{
    g_autofree char *line = spell_key(task, "has", key);
    g_autofree char *answer = sc_pipe_ask(pipe, line, "answer ", error);

    if (answer == NULL)
        return false;
    *says_yes = sc_span_is_among(sc_span(answer), "yes maybe true");
    if (*says_yes || sc_span_is_among(sc_span(answer), "no false"))
        return true;
    return SC_FAIL(error, SC_ERROR_INPUT,
                   "it printed \"answer %.40s\" for \"answer yes\" or \"answer no\"; if that is a "
                   "remark, print it to standard error",
                   answer);
}

static bool fill(ScPipe *pipe, const ScGradeTask *task, size_t trial, Count *count, GError **error)
{
    g_autofree char *start =
        g_strdup_printf("new %u 0.%02u", trials[trial].items, trials[trial].percent);
    GError *fault = NULL;

    sc_pipe_say(pipe, &fault, "%s", start);
    for (uint32_t key = 0; key < trials[trial].items && fault == NULL; key++) {
        g_autofree char *line = spell_key(task, "add", key);

        sc_pipe_say(pipe, &fault, "%s", line);
    }

    g_autofree char *saved = fault == NULL ? sc_pipe_ask(pipe, "save", "bits ", &fault) : NULL;

    if (saved != NULL)
        sc_pipe_say(pipe, &fault, "%s", start);
    if (saved != NULL && fault == NULL && ask(pipe, task, 0, &count->knows_unloaded, &fault)) {
        count->bits = BITS_A_DIGIT * strlen(saved);
        sc_pipe_say(pipe, &fault, "%s\nload %s", start, saved);
    }
    if (fault != NULL)
        g_propagate_error(error, fault);
    return fault == NULL;
}

static bool run_trial(ScPipe *pipe, const ScGradeTask *task, size_t trial, Count *count,
                      GError **error)
{
    const uint32_t items = trials[trial].items;
    const uint32_t strangers = EXPECTED_FALSE_POSITIVES * 100 / trials[trial].percent;
    bool says_yes = false;

    if (!fill(pipe, task, trial, count, error))
        return false;
    for (uint32_t key = 0; key < items + strangers; key++) {
        if (!ask(pipe, task, key, &says_yes, error))
            return false;
        if (key < items && !says_yes && count->false_negatives++ == 0)
            count->first_forgotten = key;
        count->queries += key >= items;
        count->false_positives += key >= items && says_yes;
    }
    return true;
}

/* @counts has a Count for each trial. */
static bool play(const void *task, void *counts, GError **error)
{
    g_autoptr(ScPipe) pipe = sc_grade_start(task, error);
    bool goes_on = pipe != NULL;

    for (size_t trial = 0; goes_on && trial < G_N_ELEMENTS(trials); trial++)
        goes_on = run_trial(pipe, task, trial, (Count *)counts + trial, error);
    return goes_on;
}

typedef enum { REMEMBERS, KEEPS_RATE, IS_SMALL, PROMISES } Promise;

/* Tells what came of @trial. Returns the first promise that it broke, or PROMISES. */
static Promise judge(const ScGradeTask *task, size_t trial, const Count *count, GString *story)
{
    const double wanted = trials[trial].percent;
    const double percent = 100.0 * count->false_positives / count->queries;
    g_autofree char *forgotten = spell_key(task, ", such as", count->first_forgotten);
    ScShape best = {0};

    sc_shape_complete(&best, trials[trial].items, wanted / 100, NULL);

    const uint64_t most_bits = (uint64_t)(SPACE_ALLOWANCE * (double)best.cells);

    g_string_append_printf(story,
                           "\nFor %u keys at %g%%:\n    %u false negatives%s\n"
                           "    %.2f%% false positives, where %g%% is allowed\n"
                           "    %" PRIu64 " bits, where %" PRIu64 " are enough and %" PRIu64
                           " are allowed\n",
                           trials[trial].items, wanted, count->false_negatives,
                           count->false_negatives > 0 ? forgotten : "", percent,
                           RATE_ALLOWANCE * wanted, count->bits, best.cells, most_bits);
    if (count->false_negatives > 0)
        return REMEMBERS;
    if (percent > RATE_ALLOWANCE * wanted)
        return KEEPS_RATE;
    if (count->knows_unloaded)
        g_string_append(
            story,
            "    but a new, empty filter still knew a key, so more than those bits is kept\n");
    return count->bits > most_bits || count->knows_unloaded ? IS_SMALL : PROMISES;
}

bool sc_grade_bloom_filter(const ScGradeTask *task, ScGrading *grading, GError **error)
{
    static const char *const names[] = {"no false negative", "the rate of false positives",
                                        "the space"};
    static const char *const faults[] = {": it forgets keys", ": it has too many false positives",
                                         ": it takes too much space",
                                         " as a Bloom filter promises"};
    Count counts[G_N_ELEMENTS(trials)] = {0};
    const ScChildWork work = {play, task, counts, sizeof counts};

    if (!sc_child_run(&work, task->limits, &grading->result, error))
        return false;

    const bool has_ended = grading->result.verdict == SC_GRADE_SAME;
    Promise broken = has_ended ? PROMISES : REMEMBERS;

    for (size_t trial = 0; has_ended && trial < G_N_ELEMENTS(trials); trial++) {
        const Promise own = judge(task, trial, &counts[trial], grading->story);

        broken = MIN(broken, own);
    }

    /* Each promise is easy to keep by breaking the one before, so it counts only with that. */
    for (Promise promise = 0; promise < PROMISES; promise++)
        sc_grading_add_part(grading, names[promise], promise < broken);
    if (has_ended)
        g_string_assign(grading->headline, faults[broken]);
    if (has_ended && broken != PROMISES)
        grading->result.verdict = SC_GRADE_DIFFERS;
    return true;
}
