/* Also built under ThreadSanitizer, by `make check-threads`. */
#include "filter/scalable.h"
#include "tests/unit/harness.h"
#include "tests/unit/numbered.h"

#include <pthread.h>

enum { THREADS = 4, COUNT = 40000 };

typedef struct {
    ScFilter *filter;
    const ScItem *items;
    size_t count;
    size_t missed;
    pthread_t thread;
} Adder;

static void *add_and_look_up(void *data)
{
    Adder *adder = data;

    for (size_t i = 0; i < adder->count; i++) {
        const ScItem *item = &adder->items[i];
        const ScItem *earlier = &adder->items[i / 2];

        sc_filter_add_concurrent(adder->filter, item->bytes, item->length, NULL);
        adder->missed += !sc_filter_contains(adder->filter, item->bytes, item->length) ||
                         !sc_filter_contains(adder->filter, earlier->bytes, earlier->length);
    }
    return NULL;
}

static void add_on_threads(ScFilter *filter, const ScItem *items)
{
    Adder adders[THREADS];

    for (size_t i = 0; i < THREADS; i++) {
        adders[i] = (Adder){
            .filter = filter, .items = items + i * (COUNT / THREADS), .count = COUNT / THREADS};
        EXPECT_EQ(pthread_create(&adders[i].thread, NULL, add_and_look_up, &adders[i]), 0);
    }
    for (size_t i = 0; i < THREADS; i++) {
        pthread_join(adders[i].thread, NULL);
        EXPECT_EQ(adders[i].missed, 0);
    }
}

static bool have_same_cells(const ScFilter *a, const ScFilter *b)
{
    const ScLayer *first = a->layers[0];
    const ScLayer *second = b->layers[0];

    if (a->cells == SC_CELLS_COUNTERS)
        return memcmp(first->counting.counts, second->counting.counts, first->shape.cells) == 0;
    return memcmp(first->bloom.words, second->bloom.words,
                  sc_layer_bytes(a->cells, &first->shape)) == 0;
}

TEST(threads, a_nonscaling_filter_gets_the_cells_of_one_thread)
{
    g_autofree ScItem *items = numbered_items(0, COUNT);
    g_autofree bool *is_new = g_new(bool, COUNT);

    /* Enough repeats of one item to saturate its counters. */
    for (size_t i = 0; i < COUNT; i += 50)
        items[i] = items[0];
    for (ScCells cells = SC_CELLS_BITS; cells <= SC_CELLS_COUNTERS; cells++) {
        g_autoptr(ScFilter) alone = sc_filter_new(cells, 0.01, COUNT, 0, 0, NULL);
        g_autoptr(ScFilter) racing = sc_filter_new(cells, 0.01, COUNT, 0, 0, NULL);
        g_autoptr(ScFilter) batched = sc_filter_new(cells, 0.01, COUNT, 0, 0, NULL);

        for (size_t i = 0; i < COUNT; i++)
            sc_filter_add(alone, items[i].bytes, items[i].length, NULL);
        add_on_threads(racing, items);
        EXPECT_EQ(sc_filter_add_many(batched, items, COUNT, THREADS, is_new, NULL), COUNT);
        CU_ASSERT(have_same_cells(alone, racing));
        CU_ASSERT(have_same_cells(alone, batched));
        EXPECT_EQ(sc_filter_items(batched),
                  cells == SC_CELLS_BITS ? count_true(is_new, COUNT) : COUNT);
    }
}

TEST(threads, a_filter_grows_under_them_and_loses_nothing)
{
    g_autofree ScItem *items = numbered_items(0, COUNT);

    for (ScCells cells = SC_CELLS_BITS; cells <= SC_CELLS_COUNTERS; cells++) {
        g_autoptr(ScFilter) filter = sc_filter_new(cells, 0.01, 100, 2, 0, NULL);

        add_on_threads(filter, items);
        EXPECT_EQ(count_found(filter, items, COUNT), COUNT);
        EXPECT_EQ(sc_filter_layer_count(filter), 9);
        CU_ASSERT(sc_filter_fp_rate(filter) < 0.01);
    }
}

TEST(threads, in_a_batch_only_the_first_of_two_equal_items_is_new)
{
    g_autoptr(ScFilter) filter = sc_filter_new(SC_CELLS_BITS, 1e-9, 3000, 2, 0, NULL);
    g_autofree ScItem *items = numbered_items(0, COUNT);
    g_autofree bool *is_new = g_new(bool, COUNT);

    for (size_t i = 1; i < COUNT; i += 2)
        items[i] = items[i - 1];
    EXPECT_EQ(sc_filter_add_many(filter, items, COUNT, THREADS, is_new, NULL), COUNT);
    for (size_t i = 0; i < COUNT; i++)
        EXPECT_EQ(is_new[i], i % 2 == 0);
    EXPECT_EQ(count_found(filter, items, COUNT), COUNT);
}
