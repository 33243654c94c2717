#include "filter/scalable.h"
#include "tests/unit/harness.h"
#include "tests/unit/numbered.h"

static ScFilter *filled(ScFilter *filter, const ScItem *items, size_t count)
{
    g_autofree bool *is_new = g_new(bool, count);

    EXPECT_EQ(sc_filter_add_many(filter, items, count, 1, is_new, NULL), count);
    return filter;
}

TEST(scalable, stays_under_its_rate_at_a_hundred_times_the_reserved_size)
{
    enum { TRIALS = 200000 };
    static const struct {
        double rate;
        uint64_t capacity;
        uint32_t expansion;
    } cases[] = {{0.01, 100, 2}, {0.01, 1000, 2}, {0.001, 500, 4},
                 {0.5, 100, 2},  {0.01, 1, 2},    {0.05, 20, 1}};
    g_autofree ScItem *items = numbered_items(0, 100000);
    g_autofree ScItem *others = numbered_items(1000000, TRIALS);

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const size_t count = 100 * cases[i].capacity;
        const size_t trials = cases[i].expansion == 1 ? TRIALS / 10 : TRIALS;
        g_autoptr(ScFilter) filter =
            filled(sc_filter_new(SC_CELLS_BITS, cases[i].rate, cases[i].capacity,
                                 cases[i].expansion, 0, NULL),
                   items, count);
        const double measured = (double)count_found(filter, others, trials) / (double)trials;

        EXPECT_EQ(count_found(filter, items, count), count);
        CU_ASSERT(measured < cases[i].rate);
        EXPECT_NEAR(sc_filter_fp_rate(filter), measured, 0.15 * cases[i].rate);
    }
}

TEST(scalable, small_filters_keep_the_rate_whatever_the_seed)
{
    g_autofree ScItem *items = numbered_items(0, 1000);

    for (uint32_t seed = 0; seed < 100; seed++) {
        g_autoptr(ScFilter) filter =
            filled(sc_filter_new(SC_CELLS_BITS, 0.001, 10, 2, seed, NULL), items, 1000);

        CU_ASSERT(sc_filter_fp_rate(filter) < 0.001);
    }
}

TEST(scalable, each_layer_is_larger_and_stricter)
{
    g_autofree ScItem *items = numbered_items(0, 50000);
    g_autoptr(ScFilter) filter =
        filled(sc_filter_new(SC_CELLS_BITS, 0.01, 10000, 2, 0, NULL), items, 50000);
    static const double rates[] = {0.004, 0.002, 0.001};

    if (!EXPECT_EQ(sc_filter_layer_count(filter), 3))
        return;
    EXPECT_EQ(sc_filter_capacity(filter), 70000);
    for (uint32_t i = 0; i < 3; i++) {
        const ScLayer *layer = filter->layers[i];

        EXPECT_EQ(layer->capacity, 10000 << i);
        EXPECT_NEAR(sc_shape_predict(&layer->shape, layer->capacity), rates[i], 0.04 * rates[i]);
    }
}

TEST(scalable, a_full_filter_refuses_new_items_and_still_knows_the_old)
{
    for (uint32_t expansion = 0; expansion <= 1; expansion++) {
        const uint64_t fits = expansion == 0 ? 1 : SC_MAX_LAYERS;
        g_autoptr(ScFilter) filter = sc_filter_new(SC_CELLS_BITS, 1e-9, 1, expansion, 0, NULL);
        g_autofree ScItem *items = numbered_items(0, 300);
        g_autoptr(GError) error = NULL;
        bool is_new[300];

        EXPECT_EQ(sc_filter_add_many(filter, items, 300, 1, is_new, &error), fits);
        CU_ASSERT(g_error_matches(error, SC_ERROR, SC_ERROR_LIMIT));
        EXPECT_EQ(sc_filter_add(filter, items[0].bytes, items[0].length, NULL), SC_ADD_PRESENT);
        EXPECT_EQ(count_found(filter, items, 300), fits);
        EXPECT_EQ(sc_filter_items(filter), fits);
    }
}

TEST(scalable, many_at_once_answer_as_one_at_a_time)
{
    enum { COUNT = 20000 };
    g_autofree ScItem *items = numbered_items(0, 2 * COUNT);
    g_autofree bool *answers = g_new(bool, 2 * COUNT);

    for (size_t i = 3; i < COUNT; i += 3)
        items[i] = items[i - i % 7];
    for (ScCells cells = SC_CELLS_BITS; cells <= SC_CELLS_COUNTERS; cells++) {
        g_autoptr(ScFilter) many = sc_filter_new(cells, 0.05, 37, 3, 9, NULL);
        g_autoptr(ScFilter) single = sc_filter_new(cells, 0.05, 37, 3, 9, NULL);

        EXPECT_EQ(sc_filter_add_many(many, items, COUNT, 1, answers, NULL), COUNT);
        for (size_t i = 0; i < COUNT; i++)
            EXPECT_EQ(answers[i], sc_filter_add(single, items[i].bytes, items[i].length, NULL));
        sc_filter_contains_many(many, items, 2 * COUNT, answers);
        for (size_t i = 0; i < 2 * COUNT; i++)
            EXPECT_EQ(answers[i], sc_filter_contains(single, items[i].bytes, items[i].length));
        EXPECT_EQ(sc_filter_items(many), sc_filter_items(single));
    }
}

/* The loose rate makes items match wrong layers often, which is where a removal could do harm. */
TEST(scalable, counters_lose_nothing_in_any_mix_of_adds_and_removes)
{
    enum { ITEMS = 600 };
    g_autoptr(ScFilter) filter = sc_filter_new(SC_CELLS_COUNTERS, 0.3, 20, 2, 0, NULL);
    g_autoptr(GRand) chance = g_rand_new_with_seed(5);
    g_autofree ScItem *items = numbered_items(0, ITEMS);
    uint32_t held[ITEMS] = {0};
    uint64_t total = 0;
    uint64_t kept = 0;

    for (int step = 0; step < 20000; step++) {
        const uint32_t i = g_rand_int(chance) % ITEMS;

        if (held[i] == 0 || g_rand_int(chance) % 4 == 0) {
            sc_filter_add(filter, items[i].bytes, items[i].length, NULL);
            held[i]++;
            total++;
            continue;
        }

        const ScRemoveResult result =
            sc_filter_remove(filter, items[i].bytes, items[i].length, NULL);
        CU_ASSERT(result == SC_REMOVE_DONE || result == SC_REMOVE_KEPT);
        held[i] -= result == SC_REMOVE_DONE;
        total -= result == SC_REMOVE_DONE;
        kept += result == SC_REMOVE_KEPT;
    }
    for (size_t i = 0; i < ITEMS; i++)
        CU_ASSERT(held[i] == 0 || sc_filter_contains(filter, items[i].bytes, items[i].length));
    EXPECT_EQ(sc_filter_items(filter), total);
    CU_ASSERT(kept > 0);
}

TEST(scalable, an_item_may_be_empty_or_2_mib_and_no_longer)
{
    g_autoptr(ScFilter) filter = sc_filter_new(SC_CELLS_BITS, 1e-6, 10, 2, 0, NULL);
    g_autofree char *zeroes = g_malloc0(SC_MAX_ITEM_LENGTH + 1);
    const ScItem items[] = {
        {zeroes, 0}, {zeroes, SC_MAX_ITEM_LENGTH}, {zeroes, SC_MAX_ITEM_LENGTH + 1}, {zeroes, 1}};
    g_autoptr(GError) error = NULL;
    bool is_new[4];

    EXPECT_EQ(sc_filter_add_many(filter, items, 4, 1, is_new, &error), 2);
    CU_ASSERT(g_error_matches(error, SC_ERROR, SC_ERROR_LIMIT));
    EXPECT_EQ(count_found(filter, items, 4), 2);
}
