#include "tests/unit/policy-rig.h"

#include "cache/fast/fast.h"

static uint32_t below(GRand *chance, size_t limit)
{
    return (uint32_t)g_rand_int_range(chance, 0, (int32_t)limit);
}

static uint32_t pick_key(GRand *chance, const ScRequest *past, size_t count)
{
    const uint32_t way = count > 8 ? below(chance, count / 200 % 2 == 0 ? 4 : 12) : 0;

    if (way < 2)
        return below(chance, 1 + below(chance, 1 + below(chance, RIG_KEYS)));
    if (way == 2)
        return past[count - 1 - below(chance, 8)].id;
    return (past[count - 1].id + 1) % RIG_KEYS;
}

static int64_t pick_pause(GRand *chance)
{
    static const int64_t pauses[] = {0,       0,        300000,     1000000,
                                     7000000, 90000000, 9000000000, -2000000};

    return pauses[below(chance, G_N_ELEMENTS(pauses))];
}

static void foresee(RigTrace *trace)
{
    for (size_t i = 0; i < trace->count; i++) {
        size_t next = i + 1;

        while (next < trace->count && trace->requests[next].id != trace->requests[i].id)
            next++;
        trace->requests[i].next = next < trace->count ? next : SC_NEVER;
    }
}

RigTrace *rig_trace_new(uint32_t seed, size_t count, RigSizes sizes, uint32_t largest)
{
    g_autoptr(GRand) chance = g_rand_new_with_seed(seed);
    RigTrace *trace = g_new(RigTrace, 1);
    uint64_t size_of[RIG_KEYS];
    int64_t time = seed % 2 == 0 ? INT64_C(1700000000000000) : INT64_C(-100000000000);

    *trace = (RigTrace){.urls = sc_urls_new(), .requests = g_new(ScRequest, count), .count = count};
    for (uint32_t id = 0; id < RIG_KEYS; id++) {
        g_autofree char *text = g_strdup_printf("/%u", id);

        sc_urls_intern(trace->urls, text, strlen(text));
        size_of[id] = id % 7 == 3 ? 0 : below(chance, 1 + below(chance, largest + 1));
    }
    for (size_t i = 0; i < count; i++) {
        const uint32_t id = pick_key(chance, trace->requests, i);
        const uint64_t resized = below(chance, 1 + below(chance, largest + 1));

        if (sizes != SIZES_FIXED && below(chance, 10) == 0)
            size_of[id] = sizes == SIZES_GROWING ? MAX(size_of[id], resized) : resized;
        time += pick_pause(chance);
        trace->requests[i] = (ScRequest){
            .url = sc_urls_get(trace->urls, id), .id = id, .size = size_of[id], .time = time};
    }
    foresee(trace);
    return trace;
}

void rig_trace_free(RigTrace *trace)
{
    sc_urls_free(trace->urls);
    g_free(trace->requests);
    g_free(trace);
}

ScCacheConfig rig_config(const char *policy, ScCapacity capacity)
{
    ScCacheConfig config = {
        .capacity = capacity, .gate.kind = SC_FILTER_NONE, .index = SC_INDEX_HASH};

    CU_ASSERT_FATAL(sc_policy_choose(policy, &config.policy, NULL));
    return config;
}

Rig *rig_new(ScCacheConfig config)
{
    Rig *rig = g_new0(Rig, 1);

    rig->config = config;
    rig->cache = sc_cache_new(&rig->config, &rig->counters, NULL);
    return rig;
}

void rig_free(Rig *rig)
{
    sc_cache_free(rig->cache);
    g_free(rig);
}

ScEvent rig_request(Rig *rig, const ScRequest *request)
{
    ScEvent event;

    sc_cache_request(rig->cache, request, &event);
    return event;
}

ScCounters rig_replay(const char *policy, ScCapacity capacity, const RigTrace *trace)
{
    g_autoptr(Rig) rig = rig_new(rig_config(policy, capacity));

    sc_cache_serve_many(rig->cache, trace->requests, trace->count, NULL);
    return rig->counters;
}
