/* The whole pipeline against a naive model, on seeded random mixes of visits, removals and
 * changes of size. */
#include "cache/simulation.h"
#include "filter/random.h"
#include "tests/unit/requests.h"

enum { URLS = 60, STEPS = 1500 };

/* An array from the next victim to the last. */
typedef struct {
    uint32_t ids[URLS + 1];
    uint64_t weights[URLS + 1];
    int count;
    uint64_t capacity;
    bool lru;
} Model;

static int model_find(const Model *model, uint32_t id)
{
    for (int i = 0; i < model->count; i++) {
        if (model->ids[i] == id)
            return i;
    }
    return -1;
}

static void model_delete(Model *model, int at)
{
    for (model->count--; at < model->count; at++) {
        model->ids[at] = model->ids[at + 1];
        model->weights[at] = model->weights[at + 1];
    }
}

static uint64_t model_used(const Model *model)
{
    uint64_t used = 0;
    for (int i = 0; i < model->count; i++)
        used += model->weights[i];
    return used;
}

static bool model_visit(Model *model, uint32_t id, uint64_t weight)
{
    int at = model_find(model, id);
    bool hit = at >= 0;

    if (hit && (model->lru || weight > model->capacity))
        model_delete(model, at);
    if (weight > model->capacity)
        return hit;
    if (hit && !model->lru) {
        model->weights[at] = weight;
    } else {
        model->ids[model->count] = id;
        model->weights[model->count++] = weight;
    }
    while (model_used(model) > model->capacity)
        model_delete(model, 0);
    return hit;
}

static bool tree_matches(const ScCache *cache, const Model *model)
{
    const ScTree *tree = sc_cache_tree(cache);
    const char *previous = "";
    int count = 0;

    for (ScSlot slot = sc_tree_next(tree, 0); slot; slot = sc_tree_next(tree, slot), count++) {
        if (strcmp(previous, tree->urls[slot]->text) >= 0 ||
            model_find(model, tree->urls[slot]->id) < 0)
            return false;
        previous = tree->urls[slot]->text;
    }
    return count == model->count;
}

/* A counting gate's cells are exactly the residents' probes; any gate passes every resident. */
static bool gate_matches(const ScCache *cache, const Model *model, const ScUrls *urls)
{
    const ScGate *gate = sc_cache_gate(cache);
    const ScShape *shape = sc_gate_shape(gate);
    g_autofree uint32_t *counts = g_new0(uint32_t, shape->cells);

    for (int i = 0; i < model->count; i++) {
        ScHash hash = sc_gate_hash(gate, sc_urls_get(urls, model->ids[i]));
        if (!sc_gate_passes(gate, hash))
            return false;
        for (uint32_t probe = 0; probe < shape->hashes; probe++)
            counts[sc_shape_probe(shape, hash, probe)]++;
    }
    for (uint64_t cell = 0; gate->config->kind == SC_FILTER_COUNTING && cell < shape->cells;
         cell++) {
        if (counts[cell] != sc_gate_cell(gate, cell))
            return false;
    }
    return gate->config->kind != SC_FILTER_COUNTING || gate->held == (uint64_t)model->count;
}

static ScCacheConfig random_config(ScRandom *random, Model *model)
{
    bool in_bytes = sc_random_below(random, 2);
    *model = (Model){.lru = sc_random_below(random, 2),
                     .capacity = 1 + sc_random_below(random, in_bytes ? 900 : 40)};

    ScCacheConfig config = config_of(model->lru ? "lru" : "fifo", model->capacity, in_bytes);
    config.gate.kind = sc_random_below(random, 3);
    config.gate.shape.kind = sc_random_below(random, 2);
    config.gate.shape.cells = sc_random_below(random, 2) ? 8 + sc_random_below(random, 100) : 0;
    config.gate.shape.hashes = config.gate.shape.cells ? 1 + sc_random_below(random, 4) : 0;
    config.index = sc_random_below(random, 4) == 0 ? SC_INDEX_HASH : SC_INDEX_SPLAY;
    config.per_client = sc_random_below(random, 2);
    return config;
}

static bool agrees_with_model(uint64_t seed)
{
    static const char *const prefixes[] = {"https://one.example/a/long/shared/folder/", "https://",
                                           "\xc3\xa9"};
    ScRandom random = {seed};
    Model model;
    ScCacheConfig config = random_config(&random, &model);
    ScCounters counters = {0};
    g_autoptr(ScUrls) urls = sc_urls_new();
    g_autoptr(ScCache) cache = sc_cache_new(&config, &counters, NULL);
    bool good = true;

    for (int step = 0; good && step < STEPS; step++) {
        int pick = (int)sc_random_below(&random, 1 + sc_random_below(&random, URLS));
        ScRequest request = request_for(urls, "%s%d", prefixes[pick < 45 ? 0 : 1 + pick % 2], pick);
        request.size = sc_random_below(&random, 8) ? (uint64_t)pick : sc_random_below(&random, 300);

        if (sc_random_below(&random, 10) == 0) {
            int at = model_find(&model, request.id);
            good = EXPECT_EQ(sc_cache_remove(cache, request.url), at >= 0);
            if (at >= 0)
                model_delete(&model, at);
        } else {
            ScEvent event;
            sc_cache_request(cache, &request, &event);
            bool hit = model_visit(&model, request.id, config.capacity.in_bytes ? request.size : 1);
            good = EXPECT_EQ(event.outcome, hit ? SC_HIT : SC_MISS);
        }
        good =
            good && EXPECT_EQ(sc_cache_store(cache)->used, model_used(&model)) &&
            EXPECT_EQ(!sc_cache_tree(cache) || tree_matches(cache, &model), true) &&
            EXPECT_EQ(!sc_cache_gate(cache) || gate_matches(cache, &model, urls), true) &&
            (model.count == 0 ||
             EXPECT_EQ(sc_cache_detail(cache, sc_cache_next_victim(cache))->url->id, model.ids[0]));
    }
    return good && EXPECT_EQ(counters.requests, counters.hits + counters.misses) &&
           EXPECT_EQ(counters.negatives + counters.false_positives,
                     sc_cache_gate(cache) ? counters.misses : 0);
}

TEST(engine, agrees_with_a_naive_model)
{
    for (uint64_t seed = 1; seed <= 150 && agrees_with_model(seed); seed++)
        continue;
}

/* Requests for @distinct URLs, in order or at random. */
static ScCounters run(const ScCacheConfig *config, int requests, int distinct, bool in_order)
{
    g_autoptr(ScUrls) urls = sc_urls_new();
    g_autoptr(ScSimulation) simulation = sc_simulation_new(config, NULL);
    ScRandom random = {7};

    for (int i = 0; i < requests; i++) {
        int pick = in_order ? i % distinct : (int)sc_random_below(&random, distinct);
        ScRequest request = request_for(urls, "https://a.example/%07d", pick);
        request.size = 1 + pick % 199;
        sc_simulation_count(simulation, &request, 1);
    }
    CU_ASSERT(sc_simulation_check(simulation, NULL));
    return *sc_simulation_counters(simulation);
}

TEST(engine, a_million_sorted_urls_need_no_stack)
{
    ScCacheConfig config = config_of("lru", 1000000, false);
    ScCounters counters = run(&config, 1000001, 1000000, true);

    EXPECT_EQ(counters.hits, 1);
    /* Each insertion sees only the root; the last request walks the whole path. */
    EXPECT_EQ(counters.nodes_visited, 999999 + 1000000);
}

TEST(engine, measured_rate_is_near_predicted)
{
    const uint64_t capacities[] = {16, 100, 1000, 50000};

    for (size_t i = 0; i < G_N_ELEMENTS(capacities); i++) {
        ScCacheConfig config = config_of("lru", capacities[i], false);
        config.index = SC_INDEX_HASH;
        ScCounters counters = run(&config, 1000000, 1000000, true);

        EXPECT_NEAR(sc_fp_rate(&counters) / sc_predicted_fp_rate(&counters), 1, 0.15);
        EXPECT_NEAR(sc_predicted_fp_rate(&counters), 0.01, 0.0006);
    }
}

TEST(engine, gate_holds_its_rate_under_a_byte_capacity)
{
    for (uint64_t bytes = 3000; bytes < 3000000; bytes *= 7) {
        ScCacheConfig config = config_of("lru", bytes, true);
        ScCounters counters = run(&config, 100000, 100000, true);
        CU_ASSERT(sc_fp_rate(&counters) < 0.0115);
    }
}

TEST(engine, plain_gate_cannot_forget)
{
    ScCacheConfig config = config_of("lru", 10, false);
    config.gate.kind = SC_FILTER_BLOOM;
    config.gate.shape.cells = 100000;
    ScCounters counters = run(&config, 60, 20, true);

    EXPECT_EQ(counters.negatives, 20);
    EXPECT_EQ(counters.stale_positives, 40);
    EXPECT_EQ(counters.false_positives, 40);
}

TEST(engine, clearing_bits_gives_false_negatives_and_counting_does_not)
{
    ScCacheConfig config = config_of("lru", 16, false);
    EXPECT_EQ(run(&config, 5000, 40, false).false_negatives, 0);
    config.gate.kind = SC_FILTER_CLEARING;
    CU_ASSERT(run(&config, 5000, 40, false).false_negatives > 0);
}

TEST(engine, gate_saves_tree_work_only_with_admission)
{
    ScCacheConfig gated = config_of("lru", 100, false);
    ScCacheConfig open = gated;
    open.gate.kind = SC_FILTER_NONE;
    EXPECT_EQ(run(&gated, 20000, 9000, false).nodes_visited,
              run(&open, 20000, 9000, false).nodes_visited);

    gated.admit = open.admit = SC_ADMIT_SECOND_VISIT;
    ScCounters with = run(&gated, 20000, 9000, false);
    ScCounters without = run(&open, 20000, 9000, false);
    EXPECT_EQ(with.hits, without.hits);
    CU_ASSERT(with.nodes_visited * 4 < without.nodes_visited);
}

TEST(engine, second_visit_stores_on_the_second_and_forgets_when_full)
{
    ScCacheConfig config = config_of("lru", 100, false);
    config.admit = SC_ADMIT_SECOND_VISIT;
    for (int per_client = 0; per_client < 2; per_client++) {
        config.per_client = per_client;
        ScCounters counters = run(&config, 150, 50, true);
        EXPECT_EQ(counters.first_visits, 50);
        EXPECT_EQ(counters.hits, 50);

        /* It holds 1,000, so on a loop of 3,000 only its false positives are stored. */
        CU_ASSERT(run(&config, 9000, 3000, true).first_visits > 8900);
    }
}

TEST(engine, collisions_by_cell_add_up)
{
    ScCacheConfig config = config_of("lru", 100, false);
    config.gate = (ScGateConfig){.shape = {.cells = 8, .hashes = 3}, .count_by_cell = true};
    ScCounters counters = {0};
    g_autoptr(ScUrls) urls = sc_urls_new();
    g_autoptr(ScCache) cache = sc_cache_new(&config, &counters, NULL);

    for (int i = 0; i < 50; i++) {
        ScRequest request = request_for(urls, "/%d", i);
        sc_cache_request(cache, &request, &(ScEvent){0});
    }
    /* With no eviction, every probe but the first into each cell collides. */
    EXPECT_EQ(counters.collisions, 50 * 3 - 8);
    for (uint64_t cell = 0; cell < 8; cell++)
        EXPECT_EQ(sc_gate_cell_collisions(sc_cache_gate(cache), cell),
                  sc_gate_cell(sc_cache_gate(cache), cell) - 1);
}
