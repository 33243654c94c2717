/* What policies say of themselves, against what their caches hold and then do. */
#include "cache/describe.h"
#include "tests/unit/policy-rig.h"

enum { REQUESTS = 500 };

static bool lists_the_entries(const ScCache *cache, const ScPolicyState *state, const bool *cached)
{
    uint32_t listed[RIG_KEYS] = {0};
    bool right = true;

    for (uint32_t i = 0; i < state->lists->len; i++) {
        const ScPolicyList *list = sc_state_list(state, i);

        for (uint32_t j = 0; j < list->entries->len && !list->repeats; j++) {
            const ScListedEntry *entry = sc_list_entry(list, j);

            right &=
                EXPECT_EQ(cached[entry->id], !list->ghosts) && EXPECT_EQ(++listed[entry->id], 1);
            right &=
                list->ghosts || EXPECT_EQ(sc_cache_detail(cache, entry->slot)->url->id, entry->id);
        }
    }
    for (uint32_t id = 0; id < RIG_KEYS; id++)
        right &= !cached[id] || EXPECT_EQ(listed[id], 1);
    return right;
}

typedef struct {
    uint32_t steps;
    ScSlot victim; /* the first that a reason was given for */
    const ScPolicy *policy;
} Heard;

static void hear(void *data, const ScStore *store, ScSlot slot, bool is_victim, const char *text)
{
    Heard *heard = data;
    g_autoptr(ScPolicyState) state = sc_policy_describe(heard->policy, store);
    uint32_t residents = 0;

    for (uint32_t i = 0; i < state->lists->len; i++) {
        const ScPolicyList *list = sc_state_list(state, i);

        residents += list->ghosts || list->repeats ? 0 : list->entries->len;
    }
    EXPECT_EQ(residents, store->residents);
    CU_ASSERT(text[0] != '\0');
    heard->steps += !is_victim;
    if (is_victim && heard->victim == SC_NO_SLOT)
        heard->victim = slot;
}

/* Sends a URL that was never seen to a copy of the cache, at the time of the @last request. */
static bool evicts_whom_it_named(const Rig *rig, const ScPolicyState *state, const ScUrl *stranger,
                                 const ScRequest *last)
{
    ScCounters counters = rig->counters;
    g_autoptr(ScCache) copy = sc_cache_copy(rig->cache, &rig->config, &counters);
    const ScRequest request = {
        .url = stranger, .id = stranger->id, .size = 1, .time = last->time, .next = SC_NEVER};
    Heard heard = {.policy = rig->config.policy.policy};
    ScEvent event;

    sc_cache_listen(copy, &(ScPolicyListener){.hear = hear, .data = &heard});
    sc_cache_request(copy, &request, &event);
    return event.evicted_count == 0 ||
           (EXPECT_STR(event.evicted[0]->text,
                       sc_cache_detail(rig->cache, state->victim)->url->text) &&
            (heard.victim == SC_NO_SLOT || EXPECT_EQ(heard.victim, state->victim)));
}

static void check_policy(const char *name, ScCapacity capacity, uint32_t seed)
{
    g_autoptr(RigTrace) trace = rig_trace_new(seed, REQUESTS, SIZES_CHANGING, 40);
    g_autoptr(Rig) rig = rig_new(rig_config(name, capacity));
    g_autoptr(Rig) unheard = rig_new(rig_config(name, capacity));
    const ScUrl *stranger = sc_urls_intern(trace->urls, "/new", strlen("/new"));
    Heard heard = {.policy = rig->config.policy.policy};
    const ScPolicyListener listener = {.hear = hear, .data = &heard};
    bool cached[RIG_KEYS] = {false};

    for (size_t i = 0; i < trace->count; i++) {
        const ScRequest *request = &trace->requests[i];

        sc_cache_listen(rig->cache, &listener);
        const ScEvent event = rig_request(rig, request);
        sc_cache_listen(rig->cache, NULL);
        cached[request->id] |= event.fate == SC_STORED;
        for (uint32_t j = 0; j < event.evicted_count; j++)
            cached[event.evicted[j]->id] = false;

        g_autoptr(ScPolicyState) state = sc_cache_describe(rig->cache);
        if (!lists_the_entries(rig->cache, state, cached) ||
            !evicts_whom_it_named(rig, state, stranger, request) ||
            !EXPECT_EQ(rig_request(unheard, request).outcome, event.outcome)) {
            printf("# under %s, at request %zu\n", name, i + 1);
            return;
        }
    }
    CU_ASSERT(rig->counters.evictions > 0);
}

TEST(policy_state, holds_the_cached_entries_and_names_the_next_victim)
{
    for (uint32_t i = 0; sc_policy_at(i) != NULL; i++) {
        CU_ASSERT(sc_policy_at(i)->describe != NULL);
        check_policy(sc_policy_at(i)->name, (ScCapacity){.amount = 1}, i);
        check_policy(sc_policy_at(i)->name, (ScCapacity){.amount = 7}, i + 1);
        check_policy(sc_policy_at(i)->name, (ScCapacity){.amount = 24}, i + 2);
        check_policy(sc_policy_at(i)->name, (ScCapacity){.amount = 150, .in_bytes = true}, i + 3);
    }
}

TEST(policy_state, a_ranking_starts_with_the_victim)
{
    static const char *const names[] = {"lru",      "fifo",    "splay", "lfu",
                                        "slru",     "lirs",    "gdsf",  "opt",
                                        "chromium", "firefox", "lfuda", "hyperbolic"};
    g_autoptr(RigTrace) trace = rig_trace_new(5, REQUESTS, SIZES_FIXED, 4000);

    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autoptr(Rig) rig = rig_new(rig_config(names[i], (ScCapacity){.amount = 9}));
        bool right = true;

        for (size_t j = 0; j < trace->count && right; j++) {
            rig_request(rig, &trace->requests[j]);

            g_autoptr(ScPolicyState) state = sc_cache_describe(rig->cache);
            const ScPolicyList *first =
                sc_state_list(state, sc_state_list(state, 0)->entries->len == 0);
            right = EXPECT_EQ(sc_list_entry(first, 0)->slot, state->victim);
        }
    }
}

/* The state after @visits, a letter each, as "list: a1 >b0; ". */
static void expect_state(const char *policy, uint64_t capacity, const char *visits,
                         const char *wanted)
{
    g_autoptr(ScUrls) urls = sc_urls_new();
    g_autoptr(Rig) rig = rig_new(rig_config(policy, (ScCapacity){.amount = capacity}));
    g_autoptr(GString) text = g_string_new(NULL);

    for (; *visits != '\0'; visits++) {
        const ScUrl *url = sc_urls_intern(urls, visits, 1);

        rig_request(rig, &(ScRequest){.url = url, .id = url->id});
    }

    g_autoptr(ScPolicyState) state = sc_cache_describe(rig->cache);
    for (uint32_t i = 0; i < state->lists->len; i++) {
        const ScPolicyList *list = sc_state_list(state, i);

        g_string_append_printf(text, "%s:", list->name);
        for (uint32_t j = 0; j < list->entries->len; j++) {
            const ScListedEntry *entry = sc_list_entry(list, j);

            g_string_append_printf(
                text, " %s%s", entry->slot != SC_NO_SLOT && entry->slot == state->hand ? ">" : "",
                sc_urls_get(urls, entry->id)->text);
            if (!isnan(entry->mark))
                g_string_append_printf(text, "%g", entry->mark);
        }
        g_string_append(text, "; ");
    }
    g_string_append(text, state->note);
    EXPECT_STR(text->str, wanted);
}

TEST(policy_state, matches_examples_worked_by_hand)
{
    expect_state("fifo", 3, "abcad", "queue: b c d; ");
    expect_state("lru", 3, "abcad", "queue: c a d; ");
    expect_state("clock", 3, "abcadc", "ring: a0 d0 >c1; ");
    expect_state("clock", 3, "abcd", "ring: d0 >b0 c0; ");
    expect_state("sieve", 3, "abcadc", "queue: a0 >c1 d0; ");
    expect_state("s3fifo", 3, "aaabcd", "small: c0 d0; main: a0; ghosts: b; main's share is 2");
    expect_state("arc", 2, "aabcb",
                 "T1: recent: c; T2: frequent: b; B1: recent ghosts:; B2: frequent ghosts: a; "
                 "T1's target p = 1.0");
}

/* Worked by hand. The first case leaves a and b as LIR, e as resident HIR, and d as a ghost. The
 * others go on from there: to a hit on e, to the return of d, and to a new key. */
TEST(policy_state, lirs_keeps_the_stack_by_its_papers_rules)
{
    static const char *const cases[][2] = {
        {"abbdae", "e; kept (LIR): b a; ghosts: d; S: stack: b d a e"},
        {"abbdaee", "b; kept (LIR): a e; ghosts: d; S: stack: a e"},
        {"abbdaed", "b; kept (LIR): a d; ghosts: e; S: stack: a e d"},
        {"abbdaec", "c; kept (LIR): b a; ghosts: d e; S: stack: b d a e c"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *wanted =
            g_strdup_printf("Q: on trial (HIR): %s; keeps up to 2", cases[i][1]);

        expect_state("lirs", 3, cases[i][0], wanted);
    }
}
