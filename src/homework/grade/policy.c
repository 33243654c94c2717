/* A student's policy. Looks for a trace on which it parts from the one that it should be like, then
 * for a shorter one, and tells what happens there. */
#include "cache/cache.h"
#include "cache/policy/exec.h"
#include "filter/error.h"
#include "filter/random.h"
#include "src/homework/grade/verdict.h"
#include "src/util/units.h"

enum {
    MOST_RUNS = 3000, /* while shrinking, which also stops after one time limit */
    LONGEST_ENUMERATED = 7,
    MAX_LENGTH = 8 * SC_GRADE_MAX_CAPACITY,
    KEYS_A_LINE = 20,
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

/* One short trace. Keys are numbered from 0 in order of first appearance, as the engine does. */
typedef struct {
    uint64_t seed;
    uint32_t capacity;
    uint32_t length;
    uint16_t keys[MAX_LENGTH];
} Trial;

/* What a cache holds, as keys in rising order. */
typedef struct {
    uint32_t count;
    uint16_t keys[SC_GRADE_MAX_CAPACITY];
} HeldKeys;

/* How far a policy has come. It has no pointers, so two processes can share it. */
typedef struct {
    uint32_t begun;               /* requests */
    bool differs;                 /* the last of them evicted something else than was expected */
    uint64_t evicted[MAX_LENGTH]; /* for each request, a hash of who went; 0 for nobody */
    HeldKeys contents;            /* after the last */
} Play;

typedef struct {
    const ScGradeTask *task;
    Trial candidate;
    Play expected;
    Play got;

    /* The shortest trace so far that goes wrong, which ends at that request; how it goes wrong; and
     * what the student's cache then holds. */
    Trial best;
    ScChildResult result;
    HeldKeys held;

    /* What it had got right, before the first trace that it got wrong. */
    uint32_t traces;
    uint64_t requests;

    uint32_t runs_left;
    int64_t deadline;
} Search;

/* Restores the numbering, after keys were changed or taken out. */
static void renumber(Trial *trial)
{
    g_autofree uint16_t *rank_of = g_new0(uint16_t, UINT16_MAX + 1); /* from 1; 0 is unseen */
    uint16_t seen = 0;

    for (uint16_t *key = trial->keys; key < trial->keys + trial->length; key++) {
        if (rank_of[*key] == 0)
            rank_of[*key] = ++seen;
        *key = rank_of[*key] - 1;
    }
}

static void list_contents(const ScCache *cache, const ScUrls *urls, HeldKeys *contents)
{
    contents->count = 0;
    for (uint32_t key = 0; key < sc_urls_count(urls); key++) {
        if (sc_cache_find(cache, sc_urls_get(urls, key)) != SC_NO_SLOT)
            contents->keys[contents->count++] = (uint16_t)key;
    }
}

/* Returns a hash of who went. */
static uint64_t request(ScCache *cache, ScUrls *urls, uint32_t key, uint32_t second)
{
    /* A policy that sorts by URL must sort as the numbers do, which are all that a student sees. */
    const ScLabel name = sc_label("%05u", key);
    const ScUrl *url = sc_urls_intern(urls, name.text, strlen(name.text));
    const ScRequest request = {.url = url, .id = url->id, .time = (int64_t)second * G_USEC_PER_SEC};
    uint64_t evicted = 0;
    ScEvent event;

    sc_cache_request(cache, &request, &event);
    for (uint32_t i = 0; i < event.evicted_count; i++)
        evicted += sc_url_hash(event.evicted[i]).h1;
    return evicted;
}

/* Plays the first @length requests into @play, but stops at one that differs from @expected, which
 * may be NULL. Fails when the policy finds a fault. */
static bool play_trial(const Trial *trial, uint32_t length, const ScPolicyChoice *policy,
                       const Play *expected, Play *play, GError **error)
{
    const ScCacheConfig config = {.capacity = {.amount = trial->capacity},
                                  .policy = *policy,
                                  .gate = {.kind = SC_FILTER_NONE},
                                  .seed = trial->seed};
    g_autoptr(ScUrls) urls = sc_urls_new();
    ScCounters counters = {0};

    play->begun = 0;
    play->differs = false;

    g_autoptr(ScCache) cache = sc_cache_new(&config, &counters, error);
    if (cache == NULL)
        return false;

    for (uint32_t i = 0; i < length && !play->differs; i++) {
        play->begun = i + 1;
        play->evicted[i] = request(cache, urls, trial->keys[i], i);
        if (!sc_cache_check(cache, error))
            return false;
        play->differs = expected != NULL && play->evicted[i] != expected->evicted[i];
    }
    list_contents(cache, urls, &play->contents);
    return true;
}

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
        return 3 * SC_GRADE_MAX_CAPACITY + position;
    }
}

/* Stretches of each pattern, so that both recency and frequency come to matter. */
static void draw_trial(Trial *trial, ScRandom *random)
{
    for (uint32_t i = 0; i < trial->length;) {
        const Pattern pattern = (Pattern)sc_random_below(random, i == 0 ? LOOP : PATTERNS);
        const uint64_t end =
            i + 1 + sc_random_below(random, (pattern < LOOP ? 12 : 2) * trial->capacity);

        for (; i < MIN(end, trial->length); i++)
            trial->keys[i] = (uint16_t)draw_key(pattern, trial->capacity, i, random);
    }
    renumber(trial);
}

static bool play_expected(Search *search, const Trial *trial, uint32_t length, GError **error)
{
    return play_trial(trial, length, &search->task->like, NULL, &search->expected, error);
}

static bool play_student(const void *data, void *play, GError **error)
{
    const Search *search = data;
    g_autoptr(GError) fault = NULL;
    ScPolicyChoice policy;
    const bool chosen = sc_policy_choose(search->task->work, &policy, &fault);

    if (chosen && play_trial(&search->candidate, search->candidate.length, &policy,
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
    const Play *got = &search->got;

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
    search->result = *result;
    search->held = search->got.contents;
    search->best = search->candidate;
    search->best.length = result->request;
}

static bool may_go_on(const Search *search)
{
    return search->runs_left > 0 && g_get_monotonic_time() < search->deadline;
}

/* Keeps the candidate if it goes wrong in the same way. */
static bool try_candidate(Search *search)
{
    Trial *candidate = &search->candidate;
    ScChildResult result;

    renumber(candidate);
    if (!may_go_on(search) || candidate->length == 0 ||
        !play_expected(search, candidate, candidate->length, NULL))
        return false;

    /* Policies can differ only in whom they evict, so a run with no eviction can be saved. */
    while (search->result.verdict == SC_GRADE_DIFFERS &&
           search->expected.evicted[candidate->length - 1] == 0) {
        if (--candidate->length == 0)
            return false;
    }
    search->runs_left--;
    if (!run_student(search, &result, NULL) || result.verdict != search->result.verdict)
        return false;
    keep_candidate(search, &result);
    return true;
}

/* Takes out stretches of requests: halves, then quarters, and at last single ones. */
static bool drop_requests(Search *search)
{
    const Trial *best = &search->best;
    Trial *candidate = &search->candidate;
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
    const Trial *best = &search->best;
    Trial *candidate = &search->candidate;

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
        search->candidate.capacity = search->best.capacity;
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
    const uint32_t length = search->best.length - 1;
    uint16_t keys[LONGEST_ENUMERATED];

    return search->result.verdict == SC_GRADE_DIFFERS && length <= LONGEST_ENUMERATED &&
           try_all(search, keys, 0, 0, length);
}

static void shrink(Search *search)
{
    const Trial *best = &search->best;

    search->runs_left = MOST_RUNS;
    search->deadline =
        g_get_monotonic_time() + (int64_t)(search->task->limits.seconds * G_USEC_PER_SEC);
    while (drop_requests(search) || drop_a_key(search, 0) ||
           (search->task->capacity == 0 && best->capacity > 2 && drop_a_key(search, 1)) ||
           try_all_shorter(search))
        continue;
}

/* Tries a trace of each shape, and adds the parts to @grading. */
static bool try_shapes(Search *search, ScGrading *grading, GError **error)
{
    const ScGradeTask *task = search->task;
    Trial *trial = &search->candidate;
    ScRandom random = {task->seed};
    bool passes = true; /* the part so far */

    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
        const bool was_right = search->result.verdict == SC_GRADE_SAME;
        ScChildResult result = {.verdict = SC_GRADE_TIMEOUT};

        trial->seed = task->seed;
        trial->capacity = task->capacity != 0 ? task->capacity : shapes[i].capacity;
        trial->length = MAX(shapes[i].length, 8 * trial->capacity);
        draw_trial(trial, &random);
        if (passes && search->result.verdict != SC_GRADE_TIMEOUT &&
            (!play_expected(search, trial, trial->length, error) ||
             !run_student(search, &result, error)))
            return false;
        passes &= result.verdict == SC_GRADE_SAME;
        if (was_right && (!passes || *search->result.output == '\0'))
            keep_candidate(search, &result);
        search->traces += was_right && passes;
        search->requests += was_right && passes ? trial->length : 0;
        if (task->capacity == 0 && shapes[i].ends_part != NULL) {
            sc_grading_add_part(grading, shapes[i].ends_part, passes);
            passes = true;
        }
    }
    if (task->capacity != 0)
        sc_grading_add_part(grading, "caches of that capacity", passes);
    return true;
}

/* A key as people read it: A to Z, then A1, B1... */
static ScLabel key_name(uint32_t key)
{
    const char letter = (char)('A' + key % 26);

    return key < 26 ? sc_label("%c", letter) : sc_label("%c%u", letter, key / 26);
}

/* The keys that were held @before, and are not @after. */
static HeldKeys find_evicted(const HeldKeys *before, const HeldKeys *after)
{
    HeldKeys evicted = {0};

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
                               key_name(keys[i]).text);
}

static void add_keys(ScGrading *grading, const char *name, const uint16_t *keys, uint32_t count)
{
    GStrv words = g_new0(char *, count + 1);

    for (uint32_t i = 0; i < count; i++)
        words[i] = g_strdup(key_name(keys[i]).text);
    sc_grading_add_fact(grading, name, words);
}

static void tell_side(GString *story, const char *who, const HeldKeys *before,
                      const HeldKeys *after)
{
    const HeldKeys evicted = find_evicted(before, after);

    g_string_append_printf(story, "    %s evicts%s", who, evicted.count == 0 ? " nothing" : "");
    tell_keys(story, evicted.keys, evicted.count);
    g_string_append(story, ", and then holds");
    tell_keys(story, after->keys, after->count);
    g_string_append_c(story, '\n');
}

static void tell_trace(ScGrading *grading, const Trial *trial)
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

static bool tell_difference(ScGrading *grading, Search *search, GError **error)
{
    const Trial *trial = &search->best;
    const HeldKeys *expected = &search->expected.contents;

    if (!play_expected(search, trial, trial->length - 1, error))
        return false;

    const HeldKeys before = *expected;

    if (!play_expected(search, trial, trial->length, error))
        return false;
    g_string_append_printf(grading->story, "Before request %u, for %s, both caches hold",
                           trial->length, key_name(trial->keys[trial->length - 1]).text);
    tell_keys(grading->story, before.keys, before.count);
    g_string_append(grading->story, ".\n\n");
    tell_side(grading->story, search->task->name, &before, expected);
    tell_side(grading->story, "yours", &before, &search->held);
    add_keys(grading, "before", before.keys, before.count);
    add_keys(grading, "expected", expected->keys, expected->count);
    add_keys(grading, "got", search->held.keys, search->held.count);
    return true;
}

bool sc_grade_policy(const ScGradeTask *task, ScGrading *grading, GError **error)
{
    g_autofree Search *search = g_new0(Search, 1);
    const ScChildResult *result = &search->result;
    const bool is_program = g_str_has_prefix(task->work, SC_EXEC_PREFIX);

    search->task = task;
    if (!try_shapes(search, grading, error))
        return false;

    /* Each try at a timeout would take the whole time limit. */
    if (result->verdict == SC_GRADE_DIFFERS || result->verdict == SC_GRADE_CRASHED)
        shrink(search);
    grading->result = search->result;
    if (result->verdict == SC_GRADE_SAME)
        g_string_printf(grading->headline, " as %s, on all %s requests of %u traces", task->name,
                        sc_format_count(search->requests).text, search->traces);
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
        tell_trace(grading, &search->best);
    return result->verdict != SC_GRADE_DIFFERS || tell_difference(grading, search, error);
}
