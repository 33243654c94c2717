#include "src/homework/grade/search.h"

#include "filter/error.h"
#include "filter/random.h"

enum {
    MOST_RUNS = 3000, /* while shrinking, which also stops after one time limit */
    LONGEST_ENUMERATED = 7,
};

/* Small caches come first, since a mistake shows most clearly there. */
static const struct {
    uint32_t capacity;
    uint32_t length;
    const char *ends_part; /* the name of the part whose last trace it is; or NULL */
} shapes[] = {
    {2, 200, NULL},
    {2, 200, NULL},
    {3, 300, NULL},
    {3, 300, NULL},
    {3, 300, NULL},
    {4, 400, NULL},
    {4, 400, NULL},
    {1, 100, "caches of 1 to 4 entries"},
    {8, 800, NULL},
    {5, 8000, NULL},
    {20, 2000, "caches of 5 to 20 entries"},
    {100, 4000, NULL},
    {300, 6000, "caches of 100 and 300 entries"},
};

typedef struct {
    const ScGradeTask *task;
    ScGradeFinding *finding;
    ScTrial candidate;
    ScPlay expected;
    ScPlay got;
    uint32_t runs_left;
    int64_t deadline;
} Search;

typedef enum { CROWD, FAVOURITES, LOOP, SCAN, PATTERNS } Pattern;

static uint64_t draw_key(Pattern pattern, uint32_t capacity, uint32_t position, ScRandom *random)
{
    switch (pattern) {
    case CROWD: /* a few more keys than fit */
        return sc_random_below(random, capacity + capacity / 4 + 2);
    case FAVOURITES:
        return sc_random_below(random, 1 + sc_random_below(random, 3 * capacity));
    case LOOP:
        return position % (capacity + 1);
    default: /* keys that never come again */
        return 3 * SC_TRIAL_MAX_CAPACITY + position;
    }
}

/* Stretches of each pattern, so that both recency and frequency come to matter. */
static void draw_trial(ScTrial *trial, ScRandom *random)
{
    for (uint32_t i = 0; i < trial->length;) {
        const Pattern pattern = (Pattern)sc_random_below(random, i == 0 ? LOOP : PATTERNS);
        const uint64_t end =
            i + 1 + sc_random_below(random, (pattern < LOOP ? 12 : 2) * trial->capacity);

        for (; i < MIN(end, trial->length); i++)
            trial->keys[i] = (uint16_t)draw_key(pattern, trial->capacity, i, random);
    }
    sc_trial_renumber(trial);
}

static bool play_expected(Search *search, const ScTrial *trial, uint32_t length, GError **error)
{
    return sc_trial_play(trial, length, &search->task->like, NULL, &search->expected, error);
}

static bool play_student(const void *data, void *play, GError **error)
{
    const Search *search = data;
    g_autoptr(GError) fault = NULL;
    ScPolicyChoice policy;
    const bool chosen = sc_policy_choose(search->task->work, &policy, &fault);

    if (chosen && sc_trial_play(&search->candidate, search->candidate.length, &policy,
                                &search->expected, play, &fault))
        return true;
    g_set_error_literal(error, SC_ERROR,
                        !chosen                         ? SC_ERROR_INVALID
                        : fault->code == SC_ERROR_LIMIT ? SC_ERROR_LIMIT
                                                        : SC_ERROR_INPUT,
                        fault->message);
    return false;
}

static bool run_student(Search *search, ScChildResult *result, GError **error)
{
    const ScChildWork work = {play_student, search, &search->got, sizeof search->got};
    const ScPlay *got = &search->got;

    if (!sc_child_run(&work, search->task->limits, result, error))
        return false;
    result->request = MIN(got->begun, search->candidate.length);
    if (got->differs && got->begun == result->request && got->begun > 0 &&
        got->contents.count <= search->candidate.capacity)
        result->verdict = SC_GRADE_DIFFERS;
    return true;
}

static void keep_candidate(Search *search, const ScChildResult *result)
{
    search->finding->result = *result;
    search->finding->got = search->got.contents;
    search->finding->trial = search->candidate;
    search->finding->trial.length = result->request;
}

static bool may_go_on(const Search *search)
{
    return search->runs_left > 0 && g_get_monotonic_time() < search->deadline;
}

/* Keeps the candidate if it goes wrong in the same way. */
static bool try_candidate(Search *search)
{
    ScTrial *candidate = &search->candidate;
    ScChildResult result;

    sc_trial_renumber(candidate);
    if (!may_go_on(search) || candidate->length == 0 ||
        !play_expected(search, candidate, candidate->length, NULL))
        return false;

    /* Policies can differ only in whom they evict, so a run with no eviction can be saved. */
    while (search->finding->result.verdict == SC_GRADE_DIFFERS &&
           search->expected.evicted[candidate->length - 1] == 0) {
        if (--candidate->length == 0)
            return false;
    }
    search->runs_left--;
    if (!run_student(search, &result, NULL) || result.verdict != search->finding->result.verdict)
        return false;
    keep_candidate(search, &result);
    return true;
}

/* Takes out stretches of requests: halves, then quarters, and at last single ones. */
static bool drop_requests(Search *search)
{
    const ScTrial *best = &search->finding->trial;
    ScTrial *candidate = &search->candidate;
    bool improved = false;

    for (uint32_t size = best->length / 2; size > 0; size /= 2) {
        for (uint32_t at = 0; at + size < best->length && may_go_on(search);) {
            *candidate = *best;
            candidate->length -= size;
            memmove(&candidate->keys[at], &candidate->keys[at + size],
                    (candidate->length - at) * sizeof candidate->keys[0]);
            if (try_candidate(search))
                improved = true;
            else
                at += size;
        }
    }
    return improved;
}

/* Takes out every request for one key, and with them @entries of the cache. */
static bool drop_a_key(Search *search, uint32_t entries)
{
    const ScTrial *best = &search->finding->trial;
    ScTrial *candidate = &search->candidate;

    for (uint16_t key = 0; may_go_on(search); key++) {
        *candidate = *best;
        candidate->capacity -= entries;
        candidate->length = 0;
        for (uint32_t i = 0; i < best->length; i++) {
            if (best->keys[i] != key)
                candidate->keys[candidate->length++] = best->keys[i];
        }
        if (candidate->length == best->length)
            break;
        if (try_candidate(search))
            return true;
    }
    return false;
}

/* Tries every trace of @length that begins with the @count requests in @keys, of @seen keys. */
static bool try_all(Search *search, uint16_t *keys, uint32_t count, uint16_t seen, uint32_t length)
{
    if (count == length) {
        search->candidate.capacity = search->finding->trial.capacity;
        search->candidate.length = length;
        memcpy(search->candidate.keys, keys, length * sizeof keys[0]);
        return try_candidate(search);
    }
    for (uint16_t key = 0; key <= seen && may_go_on(search); key++) {
        keys[count] = key;
        if (try_all(search, keys, count + 1, key == seen ? seen + 1 : seen, length))
            return true;
    }
    return false;
}

/* The traces of one length begin with all the shorter ones, so one length is enough to try. */
static bool try_all_shorter(Search *search)
{
    const uint32_t length = search->finding->trial.length - 1;
    uint16_t keys[LONGEST_ENUMERATED];

    return search->finding->result.verdict == SC_GRADE_DIFFERS && length <= LONGEST_ENUMERATED &&
           try_all(search, keys, 0, 0, length);
}

static void shrink(Search *search)
{
    const ScTrial *best = &search->finding->trial;

    search->runs_left = MOST_RUNS;
    search->deadline =
        g_get_monotonic_time() + (int64_t)(search->task->limits.seconds * G_USEC_PER_SEC);
    while (drop_requests(search) || drop_a_key(search, 0) ||
           (search->task->capacity == 0 && best->capacity > 2 && drop_a_key(search, 1)) ||
           try_all_shorter(search))
        continue;
}

static bool find_contents(Search *search, GError **error)
{
    ScGradeFinding *finding = search->finding;

    if (!play_expected(search, &finding->trial, finding->trial.length - 1, error))
        return false;
    finding->before = search->expected.contents;
    if (!play_expected(search, &finding->trial, finding->trial.length, error))
        return false;
    finding->expected = search->expected.contents;
    return true;
}

bool sc_grade_search(const ScGradeTask *task, ScGradeFinding *finding, ScGrading *grading,
                     GError **error)
{
    g_autofree Search *search = g_new0(Search, 1);
    ScTrial *trial = &search->candidate;
    ScRandom random = {task->seed};
    bool passes = true; /* the part so far */

    search->task = task;
    search->finding = finding;
    *finding = (ScGradeFinding){.result.verdict = SC_GRADE_SAME};
    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
        const bool was_right = finding->result.verdict == SC_GRADE_SAME;
        ScChildResult result = {.verdict = SC_GRADE_TIMEOUT};

        trial->seed = task->seed;
        trial->capacity = task->capacity != 0 ? task->capacity : shapes[i].capacity;
        trial->length = MAX(shapes[i].length, 8 * trial->capacity);
        draw_trial(trial, &random);
        if (passes && finding->result.verdict != SC_GRADE_TIMEOUT &&
            (!play_expected(search, trial, trial->length, error) ||
             !run_student(search, &result, error)))
            return false;
        passes &= result.verdict == SC_GRADE_SAME;
        if (was_right && (!passes || *finding->result.output == '\0'))
            keep_candidate(search, &result);
        finding->traces += was_right && passes;
        finding->requests += was_right && passes ? trial->length : 0;
        if (task->capacity == 0 && shapes[i].ends_part != NULL) {
            sc_grading_add_part(grading, shapes[i].ends_part, passes);
            passes = true;
        }
    }
    if (task->capacity != 0)
        sc_grading_add_part(grading, "caches of that capacity", passes);

    /* Each try at a timeout would take the whole time limit. */
    if (finding->result.verdict == SC_GRADE_DIFFERS || finding->result.verdict == SC_GRADE_CRASHED)
        shrink(search);
    return finding->result.verdict != SC_GRADE_DIFFERS || find_contents(search, error);
}
