#include "filter/counting.h"
#include "filter/error.h"
#include "filter/vector.h"
#include "tests/unit/harness.h"
#include "tests/unit/numbered.h"

#include <math.h>

/* From the table of Fan, Cao, Almeida and Broder's "Summary Cache". */
static const struct {
    uint64_t cells_per_item;
    uint32_t hashes;
    double rate;
} summary_cache[] = {
    {2, 1, 0.393},    {4, 3, 0.147},    {6, 4, 0.0561},     {8, 6, 0.0216},
    {10, 7, 0.00819}, {12, 8, 0.00314}, {16, 11, 0.000459},
};

static void expect_summary_cache_rates(ScHashKind kind)
{
    enum { ITEMS = 50000, FALSE_POSITIVES = 1000 };

    for (size_t row = 0; row < G_N_ELEMENTS(summary_cache); row++) {
        const double rate = summary_cache[row].rate;
        const ScShape shape = {summary_cache[row].cells_per_item * ITEMS, summary_cache[row].hashes,
                               kind};
        const uint64_t trials = MAX((uint64_t)(FALSE_POSITIVES / rate), ITEMS);
        uint64_t held = 0;
        uint64_t wrong = 0;
        ScBloom filter;

        sc_bloom_init(&filter, &shape, NULL);
        for (uint64_t i = 0; i < ITEMS; i++)
            sc_bloom_add(&filter, numbered_hash(kind, i));
        for (uint64_t i = 0; i < ITEMS + trials; i++)
            *(i < ITEMS ? &held : &wrong) += sc_bloom_contains(&filter, numbered_hash(kind, i));
        EXPECT_EQ(held, ITEMS);
        EXPECT_NEAR((double)wrong / (double)trials, rate, 0.1 * rate);
        EXPECT_NEAR(sc_shape_predict(&shape, ITEMS), rate, 0.003 * rate);
        sc_bloom_destroy(&filter);
    }
}

TEST(bloom, rates_are_those_of_the_summary_cache_table)
{
    expect_summary_cache_rates(SC_HASH_MURMUR3);
    expect_summary_cache_rates(SC_HASH_FNV_MURMUR);
}

TEST(bloom, cells_past_2_to_the_32_get_their_share)
{
    enum { ITEMS = 2000, HASHES = 3 };
    const uint64_t border = UINT64_C(1) << 32;

    for (ScHashKind kind = SC_HASH_MURMUR3; kind <= SC_HASH_FNV_MURMUR; kind++) {
        const ScShape shape = {border / 4 * 5, HASHES, kind};
        uint64_t beyond = 0;
        ScBloom filter;

        if (!EXPECT_EQ(sc_bloom_init(&filter, &shape, NULL), true))
            return;
        for (uint64_t i = 0; i < ITEMS; i++) {
            const ScHash hash = numbered_hash(kind, i);
            ScHash lanes[8] = {hash, hash, hash, hash, hash, hash, hash, hash};
            bool found[8] = {false};

            sc_vector_add(sc_vector_path_at(0), &filter, lanes, 8, found);
            CU_ASSERT(sc_bloom_contains(&filter, hash));
        }
        for (uint64_t word = border / 64; word < shape.cells / 64; word++)
            beyond += filter.words[word] != 0;
        EXPECT_NEAR((double)beyond / (ITEMS * HASHES), 0.2, 0.02);
        sc_bloom_destroy(&filter);
    }
}

TEST(bloom, collisions_are_the_probes_that_find_a_cell_in_use)
{
    const ScShape shape = {.cells = 67, .hashes = 3};
    bool used[67] = {false};
    ScCounting counting;
    ScBloom bloom;

    sc_bloom_init(&bloom, &shape, NULL);
    sc_counting_init(&counting, &shape, NULL);
    for (uint64_t item = 0; item < 60; item++) {
        const ScHash hash = numbered_hash(SC_HASH_MURMUR3, item);
        uint32_t collisions = 0;

        for (uint32_t i = 0; i < shape.hashes; i++) {
            collisions += used[sc_shape_probe(&shape, hash, i)];
            used[sc_shape_probe(&shape, hash, i)] = true;
        }
        EXPECT_EQ(sc_bloom_add(&bloom, hash), collisions);
        EXPECT_EQ(sc_counting_add(&counting, hash), collisions);
        EXPECT_EQ(sc_bloom_used(&bloom), count_true(used, 67));
        EXPECT_EQ(sc_counting_used(&counting), count_true(used, 67));
    }
    sc_bloom_destroy(&bloom);
    sc_counting_destroy(&counting);
}

TEST(counting, removing_every_add_leaves_it_empty_and_loses_nothing_on_the_way)
{
    enum { ITEMS = 200 };
    const ScShape shape = {.cells = 300, .hashes = 4};
    ScCounting filter;

    sc_counting_init(&filter, &shape, NULL);
    for (uint64_t i = 0; i < ITEMS; i++)
        sc_counting_add(&filter, numbered_hash(SC_HASH_MURMUR3, i));
    for (uint64_t gone = 0; gone < ITEMS; gone++) {
        for (uint64_t i = gone; i < ITEMS; i++)
            CU_ASSERT(sc_counting_contains(&filter, numbered_hash(SC_HASH_MURMUR3, i)));
        CU_ASSERT(sc_counting_remove(&filter, numbered_hash(SC_HASH_MURMUR3, gone)));
    }
    EXPECT_EQ(sc_counting_used(&filter), 0);
    sc_counting_destroy(&filter);
}

TEST(counting, a_counter_saturates_and_then_never_falls)
{
    const ScShape shape = {.cells = 8, .hashes = 1};
    const ScHash hash = numbered_hash(SC_HASH_MURMUR3, 1);
    ScCounting filter;

    sc_counting_init(&filter, &shape, NULL);
    sc_counting_remove(&filter, hash);
    EXPECT_EQ(sc_counting_used(&filter), 0);
    for (int i = 1; i <= 600; i++) {
        sc_counting_add(&filter, hash);
        EXPECT_EQ(filter.counts[sc_shape_probe(&shape, hash, 0)], MIN(i, 255));
    }
    for (int i = 0; i < 600; i++)
        CU_ASSERT_FALSE(sc_counting_remove(&filter, hash));
    CU_ASSERT(sc_counting_contains(&filter, hash));
    sc_counting_destroy(&filter);
}

TEST(shape, probing_all_at_once_gives_each_probe)
{
    const uint64_t sizes[] = {8, 9586, UINT32_MAX, UINT64_C(1) << 32, SC_MAX_CELLS};
    ScProbes probes[11];

    for (uint32_t n = 0; n < 10 * SC_MAX_HASHES; n++) {
        const ScShape shape = {sizes[n % 5], 1 + n / 10, (ScHashKind)(n % 2)};
        const size_t count = 1 + n % G_N_ELEMENTS(probes);

        for (size_t item = 0; item < count; item++)
            probes[item].hash = numbered_hash(shape.kind, 20 * n + item);
        sc_shape_probe_all(&shape, probes, count);
        for (size_t item = 0; item < count; item++) {
            for (uint32_t i = 0; i < shape.hashes; i++)
                EXPECT_EQ(probes[item].cells[i], sc_shape_probe(&shape, probes[item].hash, i));
        }
    }
}

TEST(shape, sizes_are_the_textbooks)
{
    static const struct {
        uint64_t items;
        double rate;
        ScShape given;
        ScShape expected;
    } cases[] = {
        {1000000, 0.01, {0}, {.cells = 9585059, .hashes = 7}},
        {4000, 1e-7, {0}, {.cells = 134191, .hashes = 23}},
        {1000000000, 0.001, {0}, {.cells = 14377587567, .hashes = 10}},
        {1000, 0.01, {.hashes = 1}, {.cells = 99500, .hashes = 1}},
        {1000, 0, {.cells = 16000}, {.cells = 16000, .hashes = 11}},
        {1000, 0, {.cells = 8}, {.cells = 8, .hashes = 1}},
        {1, 0.5, {0}, {.cells = 8, .hashes = 6}},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        ScShape shape = cases[i].given;

        CU_ASSERT(sc_shape_complete(&shape, cases[i].items, cases[i].rate, NULL));
        EXPECT_EQ(shape.cells, cases[i].expected.cells);
        EXPECT_EQ(shape.hashes, cases[i].expected.hashes);
    }
}

TEST(shape, the_rate_is_met_even_where_the_best_k_is_out_of_reach)
{
    static const double rates[] = {0.99, 0.9, 0.6, 0.3, 0.01, 1e-9, 1e-19, 1e-30};

    for (size_t i = 0; i < G_N_ELEMENTS(rates); i++) {
        ScShape shape = {0};

        sc_shape_complete(&shape, 100000, rates[i], NULL);
        EXPECT_NEAR(sc_shape_predict(&shape, 100000), rates[i], 0.03 * rates[i]);
        shape.hashes = 0;
        EXPECT_NEAR((double)sc_shape_capacity(&shape, rates[i]), 100000, 5);
    }
}

TEST(shape, absurd_settings_are_refused)
{
    static const struct {
        ScShape given;
        double rate;
    } cases[] = {
        {{0}, 0},
        {{0}, 1},
        {{0}, -0.5},
        {{0}, NAN},
        {{0}, 1e-300},
        {{.hashes = 65}, 0.1},
        {{.cells = 7}, 0.1},
        {{.cells = SC_MAX_CELLS + 1}, 0.1},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        ScShape shape = cases[i].given;

        CU_ASSERT_FALSE(sc_shape_complete(&shape, 1000000, cases[i].rate, &error));
        CU_ASSERT(error != NULL && error->domain == SC_ERROR);
    }
}
