/* What holds for every policy. */
#include "cache/fast/fast.h"
#include "filter/error.h"
#include "tests/unit/policy-rig.h"

static const ScCapacity capacities[] = {
    {1, false}, {2, false}, {3, false},  {7, false},   {40, false},  {1000000000, false},
    {1, true},  {3, true},  {100, true}, {1000, true}, {5000, true},
};

typedef bool (*Law)(ScCacheConfig config, const RigTrace *trace);

static bool holds_at_every_capacity(Law law, const char *policy, const RigTrace *trace)
{
    for (size_t i = 0; i < G_N_ELEMENTS(capacities); i++) {
        if (!law(rig_config(policy, capacities[i]), trace)) {
            printf("# %s at %" G_GUINT64_FORMAT "\n", policy, capacities[i].amount);
            return false;
        }
    }
    return true;
}

/* Tries each policy as it comes, and with all its parameters at either end of their range. */
static void expect_law(Law law)
{
    g_autoptr(RigTrace) trace = rig_trace_new(1, 1500, SIZES_CHANGING, 600);
    const ScPolicy *policy;

    for (size_t row = 0; (policy = sc_policy_at(row)) != NULL; row++) {
        g_autoptr(GString) low = g_string_new(policy->name);
        g_autoptr(GString) high = g_string_new(policy->name);

        for (size_t i = 0; i < SC_MAX_PARAMETERS && policy->parameters[i].name != NULL; i++) {
            const ScParameter *parameter = &policy->parameters[i];

            g_string_append_printf(low, ":%s=%g", parameter->name, parameter->min);
            g_string_append_printf(high, ":%s=%g", parameter->name, parameter->max);
        }
        if (holds_at_every_capacity(law, policy->name, trace) && policy->parameters[0].name != NULL)
            CU_ASSERT(holds_at_every_capacity(law, low->str, trace) &&
                      holds_at_every_capacity(law, high->str, trace));
    }
}

static uint64_t resident_weight(const Rig *rig)
{
    uint64_t weight = 0;

    for (ScSlot slot = sc_cache_next(rig->cache, SC_NO_SLOT); slot != SC_NO_SLOT;
         slot = sc_cache_next(rig->cache, slot))
        weight += rig->config.capacity.in_bytes ? sc_cache_detail(rig->cache, slot)->size : 1;
    return weight;
}

static bool evicts_residents_to_fit(ScCacheConfig config, const RigTrace *trace)
{
    g_autoptr(Rig) rig = rig_new(config);
    bool held[RIG_KEYS] = {false};

    for (size_t i = 0; i < trace->count; i++) {
        const ScRequest *request = &trace->requests[i];
        const ScEvent event = rig_request(rig, request);
        const ScUrl *removed = trace->requests[i * 31 % trace->count].url;

        if (event.fate != SC_TOO_LARGE && !EXPECT_EQ(event.outcome == SC_HIT, held[request->id]))
            return false;
        held[request->id] = event.fate != SC_TOO_LARGE;
        for (uint32_t j = 0; j < event.evicted_count; j++) {
            if (!EXPECT_EQ(held[event.evicted[j]->id] || event.evicted[j] == request->url, true))
                return false;
            held[event.evicted[j]->id] = false;
        }
        if (!EXPECT_EQ(resident_weight(rig) <= config.capacity.amount, true))
            return false;
        if (i % 9 == 0 && !EXPECT_EQ(sc_cache_remove(rig->cache, removed), held[removed->id]))
            return false;
        held[removed->id] &= i % 9 != 0;
    }
    return true;
}

TEST(policies, never_exceed_their_capacity)
{
    expect_law(evicts_residents_to_fit);
}

static bool ignores_mechanics(ScCacheConfig config, const RigTrace *trace)
{
    g_autoptr(Rig) bare = rig_new(config);

    config.index = SC_INDEX_SPLAY;
    config.gate = (ScGateConfig){.kind = SC_FILTER_COUNTING, .fp_rate = 0.1};
    config.per_client = true;

    g_autoptr(Rig) watched = rig_new(config);

    sc_cache_serve_many(bare->cache, trace->requests, trace->count, NULL);
    for (size_t i = 0; i < trace->count; i++) {
        const ScStore *store = sc_cache_store(watched->cache);

        rig_request(watched, &trace->requests[i]);
        if (store->residents > 0 &&
            !EXPECT_EQ(store->entries[sc_cache_next_victim(watched->cache)].resident, true))
            return false;
    }
    return EXPECT_EQ(watched->counters.hits, bare->counters.hits) &&
           EXPECT_EQ(watched->counters.evictions, bare->counters.evictions);
}

TEST(policies, ignore_the_index_the_gate_and_previews)
{
    expect_law(ignores_mechanics);
}

static bool lies_between_repeats_and_opt(ScCacheConfig config, const RigTrace *trace)
{
    uint64_t repeats = 0;

    if (config.capacity.in_bytes)
        return true;
    for (size_t i = 1; i < trace->count; i++)
        repeats += trace->requests[i].id == trace->requests[i - 1].id;

    const uint64_t hits = rig_replay(config.policy.label, config.capacity, trace).hits;

    return EXPECT_EQ(hits >= repeats + (config.capacity.amount > 1), true) &&
           EXPECT_EQ(hits <= rig_replay("opt", config.capacity, trace).hits, true);
}

TEST(policies, beat_a_cache_of_one_and_never_opt)
{
    expect_law(lies_between_repeats_and_opt);
}

static bool bounds_its_ghosts(ScCacheConfig config, const RigTrace *trace)
{
    g_autoptr(Rig) rig = rig_new(config);
    g_autoptr(ScUrls) urls = sc_urls_new();

    if (config.capacity.amount > 100)
        return true;
    for (uint32_t i = 0; i < 4 * trace->count; i++) {
        const uint32_t key = i / 2 - (i % 2) * (i / 2 % 5);
        const ScUrl *url = sc_urls_intern(urls, (const char *)&key, sizeof key);

        rig_request(rig, &(ScRequest){.url = url, .id = url->id, .size = key % 10 == 0 ? 1 : 0});
    }

    const ScStore *store = sc_cache_store(rig->cache);
    uint64_t known = 0;

    for (uint32_t id = 0; id < sc_urls_count(urls); id++)
        known += sc_store_find(store, id) != SC_NO_SLOT;
    return EXPECT_EQ(known - store->residents <= 10 * config.capacity.amount, true);
}

TEST(policies, forget_ghosts)
{
    expect_law(bounds_its_ghosts);
}

TEST(policies, have_one_label_however_they_are_typed)
{
    ScPolicyChoice choice;

    CU_ASSERT_FATAL(sc_policy_choose("S3FIFO: ghost = .50 :Small=20%", &choice, NULL));
    EXPECT_STR(choice.label, "s3fifo:small=0.2:ghost=0.5");
    EXPECT_NEAR(choice.values[0], 0.2, 0);
    EXPECT_NEAR(choice.values[1], 0.5, 0);
    EXPECT_NEAR(choice.values[2], 2, 0);
}

TEST(policies, refuse_mistakes)
{
    static const char *const mistakes[][2] = {
        {"", "choose from lru, splay"},
        {"lur", "no policy \"lur\""},
        {"lru:small=1", "it takes none"},
        {"s3fifo:", "no parameter \"\""},
        {"s3fifo:smal=0.2", "it takes small=0.1"},
        {"s3fifo:small", "from 0 to 1"},
        {"s3fifo:small=1.5", "from 0 to 1"},
        {"s3fifo:small=-0.1", "from 0 to 1"},
        {"s3fifo:small=nan", "from 0 to 1"},
        {"s3fifo:small=1/5", "from 0 to 1"},
        {"s3fifo:promote=1.5", "whole number"},
        {"s3fifo:small=0.1:small=0.2", "twice"},
        {"firefox:half-life=6h", "not \"6h\""},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(mistakes); i++) {
        g_autoptr(GError) error = NULL;
        ScPolicyChoice choice;

        CU_ASSERT_FATAL(!sc_policy_choose(mistakes[i][0], &choice, &error));
        CU_ASSERT(g_error_matches(error, SC_ERROR, SC_ERROR_INVALID));
        if (strstr(error->message, mistakes[i][1]) == NULL)
            EXPECT_STR(error->message, mistakes[i][1]);
    }
}
