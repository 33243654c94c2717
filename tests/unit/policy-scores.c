/* The policies that evict the lowest score, against a search through every resident. */
#include "tests/unit/policy-rig.h"

#include <math.h>

typedef struct {
    bool held;
    uint64_t stored; /* positions in the trace */
    uint64_t used;
    double uses;
    uint64_t size;
    double priority; /* GDSF's */
    double frecency; /* Firefox's */
    int64_t second;  /* Chromium's */
    uint64_t next;
    uint64_t born; /* by the model's clock */
} Key;

typedef struct {
    Key keys[RIG_KEYS];
    bool by_size;   /* whether GDSF's priority counts it */
    bool any_equal; /* among equal scores, any may go */
    uint64_t clock;
    double inflation;
    int64_t second;
} Model;

typedef double (*Score)(const Model *model, const Key *key);

static double by_storing(const Model *model G_GNUC_UNUSED, const Key *key)
{
    return (double)key->stored;
}

static double by_last_use(const Model *model G_GNUC_UNUSED, const Key *key)
{
    return (double)key->used;
}

static double by_uses(const Model *model G_GNUC_UNUSED, const Key *key)
{
    return key->uses;
}

static double by_priority(const Model *model G_GNUC_UNUSED, const Key *key)
{
    return key->priority;
}

static double by_future(const Model *model G_GNUC_UNUSED, const Key *key)
{
    return -(double)key->next;
}

static double by_size_and_future(const Model *model, const Key *key)
{
    return key->next == SC_NEVER ? -INFINITY
                                 : -(double)(key->next - model->clock) * (double)MAX(key->size, 1);
}

static double by_uses_for_age(const Model *model, const Key *key)
{
    return key->uses / (double)(model->clock - key->born);
}

static double by_uses_for_age_and_size(const Model *model, const Key *key)
{
    return key->uses / (double)((model->clock - key->born) * MAX(key->size, 1));
}

static double by_frecency(const Model *model G_GNUC_UNUSED, const Key *key)
{
    return key->frecency;
}

static double by_idle_size(const Model *model, const Key *key)
{
    return -(double)(model->second - key->second) * (ceil((double)key->size / 256) * 256 + 512);
}

static void use(Model *model, const ScRequest *request, uint64_t position)
{
    Key *key = &model->keys[request->id];
    const double n = (double)request->time * (G_LN2 / 21600e6);
    const double weight = model->by_size ? (double)MAX(request->size, 1) : 1;

    if (!key->held)
        *key = (Key){.held = true, .stored = position, .born = model->clock, .frecency = -INFINITY};
    key->used = position;
    key->uses++;
    model->clock++;
    key->size = request->size;
    key->priority = model->inflation + key->uses / weight;
    key->frecency = log(exp(key->frecency - n) + 1) + n;
    key->second = model->second;
    key->next = request->next;
}

static bool evict_lowest(Model *model, Score score, uint32_t evicted)
{
    Key *lowest = NULL;

    for (Key *key = model->keys; key < model->keys + RIG_KEYS; key++) {
        if (key->held && (lowest == NULL || score(model, key) < score(model, lowest) ||
                          (score(model, key) == score(model, lowest) && key->used < lowest->used)))
            lowest = key;
    }
    model->inflation = model->keys[evicted].priority;
    model->keys[evicted].held = false;
    return (model->any_equal && lowest != NULL &&
            score(model, &model->keys[evicted]) == score(model, lowest)) ||
           EXPECT_EQ(evicted, lowest - model->keys);
}

static bool follows(Rig *rig, Score score, bool any_equal, const RigTrace *trace)
{
    Model model = {.by_size = rig->config.capacity.in_bytes &&
                              strcmp(rig->config.policy.label, "lfuda") != 0,
                   .any_equal = any_equal,
                   .second = INT64_MIN};

    for (size_t i = 0; i < trace->count; i++) {
        const ScRequest *request = &trace->requests[i];
        const ScEvent event = rig_request(rig, request);
        const ScUrl *removed = trace->requests[i * 31 % trace->count].url;

        if (event.fate == SC_TOO_LARGE) {
            model.keys[request->id].held = false;
            continue;
        }
        model.second = MAX(model.second, request->time / G_USEC_PER_SEC);
        if (event.outcome == SC_HIT)
            use(&model, request, i);
        for (uint32_t j = 0; j < event.evicted_count; j++) {
            if (!evict_lowest(&model, score, event.evicted[j]->id))
                return false;
        }
        if (event.outcome != SC_HIT)
            use(&model, request, i);
        if (i % 13 == 0 && sc_cache_remove(rig->cache, removed))
            model.keys[removed->id].held = false;
    }
    return EXPECT_EQ(rig->counters.evictions > 0, true);
}

static void expect_lowest(const char *policy, Score score)
{
    static const ScCapacity capacities[] = {{1, false},  {2, false},   {3, false},   {10, false},
                                            {45, false}, {4000, true}, {30000, true}};

    for (uint32_t seed = 0; seed < 4; seed++) {
        g_autoptr(RigTrace) trace = rig_trace_new(seed, 3000, SIZES_CHANGING, 5000);

        for (size_t i = 0; i < G_N_ELEMENTS(capacities); i++) {
            g_autoptr(Rig) rig = rig_new(rig_config(policy, capacities[i]));

            if (!follows(rig, score, false, trace))
                return;
        }
    }
}

TEST(policy_scores, queues)
{
    expect_lowest("fifo", by_storing);
    expect_lowest("lru", by_last_use);
}

TEST(policy_scores, counts)
{
    expect_lowest("lfu", by_uses);
    expect_lowest("gdsf", by_priority);
    expect_lowest("lfuda", by_priority);
}

TEST(policy_scores, opt)
{
    expect_lowest("opt", by_future);
}

/* These caches hold fewer entries than a sample, so nothing is left to chance. */
TEST(policy_scores, those_that_change_with_time)
{
    static const struct {
        const char *policy;
        Score score;
        ScCapacity capacity;
    } cases[] = {
        {"hyperbolic", by_uses_for_age, {3, false}},
        {"hyperbolic", by_uses_for_age, {45, false}},
        {"hyperbolic", by_uses_for_age, {20000, true}},
        {"hyperbolic:by-size=1:samples=96", by_uses_for_age_and_size, {20000, true}},
        {"opt-size", by_future, {10, false}},
        {"opt-size", by_size_and_future, {20000, true}},
    };
    g_autoptr(RigTrace) trace = rig_trace_new(7, 3000, SIZES_CHANGING, 5000);

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Rig) rig = rig_new(rig_config(cases[i].policy, cases[i].capacity));

        CU_ASSERT(follows(rig, cases[i].score, true, trace));
    }
}

TEST(policy_scores, browsers)
{
    expect_lowest("chromium", by_idle_size);
    expect_lowest("firefox", by_frecency);
}

/* Visits every node in key order, and climbs from each to measure its depth. */
static ScSlot deepest_by_walking(const ScTree *tree)
{
    ScSlot deepest = SC_NO_SLOT;
    uint32_t most = 0;

    for (ScSlot slot = sc_tree_next(tree, SC_NO_SLOT); slot != SC_NO_SLOT;
         slot = sc_tree_next(tree, slot)) {
        uint32_t depth = 0;

        for (ScSlot above = slot; above != SC_NO_SLOT; above = tree->nodes[above].parent)
            depth++;
        if (depth > most) {
            most = depth;
            deepest = slot;
        }
    }
    return deepest;
}

static bool evicts_deepest(Rig *rig, const ScRequest *request)
{
    const ScTree *tree = sc_cache_tree(rig->cache);
    const ScSlot expected = deepest_by_walking(tree);
    const ScUrl *url = expected != SC_NO_SLOT ? tree->urls[expected] : NULL;

    if (!EXPECT_EQ(sc_cache_next_victim(rig->cache), expected))
        return false;

    const ScEvent event = rig_request(rig, request);

    return event.outcome == SC_HIT || event.evicted_count == 0 || EXPECT_EQ(event.evicted[0], url);
}

static void expect_deepest(Rig *rig, const RigTrace *trace)
{
    for (size_t i = 0; i < trace->count && evicts_deepest(rig, &trace->requests[i]); i++) {
        if (i % 5 == 0)
            sc_cache_remove(rig->cache, trace->requests[i * 31 % trace->count].url);
    }
}

TEST(policy_scores, splay_evicts_the_first_deepest_leaf)
{
    for (uint32_t seed = 0; seed < 24; seed++) {
        g_autoptr(RigTrace) trace = rig_trace_new(seed, 1500, SIZES_CHANGING, 400);
        const ScCapacity capacity = {seed % 2 == 0 ? 1 + seed * seed / 8 : seed * 200, seed % 2};
        g_autoptr(Rig) rig = rig_new(rig_config("splay", capacity));

        expect_deepest(rig, trace);
    }
}

/* The long path makes the policy change its method, with an ordinary tree beside that path. */
TEST(policy_scores, splay_does_so_after_sorted_urls)
{
    for (uint32_t seed = 1; seed < 12; seed++) {
        g_autoptr(RigTrace) trace = rig_trace_new(seed, 1500, SIZES_CHANGING, 400);
        g_autoptr(Rig) rig = rig_new(rig_config("splay", (ScCapacity){seed * 600, true}));

        for (size_t i = 0; i < 60; i++)
            rig_request(rig,
                        &(ScRequest){.url = trace->requests[i].url, .id = trace->requests[i].id});
        for (uint32_t i = 0; i < 260; i++) {
            g_autofree char *text = g_strdup_printf("~%u", seed % 2 == 0 ? 1000 + i : 9999 - i);
            const ScUrl *url = sc_urls_intern(trace->urls, text, strlen(text));

            if (!evicts_deepest(rig, &(ScRequest){.url = url, .id = url->id, .size = seed * 3}))
                return;
        }
        expect_deepest(rig, trace);
    }
}
