/* Each vector path that this processor has, against the functions that take one item. */
#include "filter/vector.h"
#include "tests/unit/harness.h"
#include "tests/unit/numbered.h"

enum { COUNT = 4003, LONGEST = 300 };

/* First eight of each length, then any mix, then a mix with none shorter than a block. */
static size_t length_of(size_t i, GRand *chance)
{
    if (i < 8 * LONGEST)
        return i / 8;
    return (size_t)g_rand_int_range(chance, i % 400 < 200 ? 0 : 16, i % 200 < 100 ? 40 : LONGEST);
}

TEST(vector, hashes_equal_those_made_one_at_a_time_for_any_mix_of_lengths)
{
    g_autoptr(GRand) chance = g_rand_new_with_seed(1);
    g_autoptr(GPtrArray) owned = g_ptr_array_new_with_free_func(g_free);
    g_autofree ScItem *items = g_new(ScItem, COUNT);
    const ScVectorPath *path;

    /* Each has memory of its own, so that AddressSanitizer sees a read past either end. */
    for (size_t i = 0; i < COUNT; i++) {
        const size_t length = length_of(i, chance);
        char *bytes = g_malloc(MAX(length, 1));

        for (size_t j = 0; j < length; j++)
            bytes[j] = (char)g_rand_int(chance);
        g_ptr_array_add(owned, bytes);
        items[i] = (ScItem){bytes, length};
    }
    for (size_t row = 0; (path = sc_vector_path_at(row)) != NULL; row++) {
        g_autofree ScHash *hashes = g_new0(ScHash, COUNT);
        size_t same = 0;

        sc_vector_hash(path, items, COUNT, COUNT, UINT32_MAX, hashes);
        for (size_t i = 0; i < COUNT; i++) {
            const ScHash hash =
                sc_hash(SC_HASH_MURMUR3, items[i].bytes, items[i].length, UINT32_MAX);

            same += hashes[i].h1 == hash.h1 && hashes[i].h2 == hash.h2;
        }
        if (!EXPECT_EQ(same, COUNT))
            printf("# with %s\n", path->name);
    }
}

/* Adds the first half, of which every fifth is marked as found already, and then looks for all. */
static bool answers_as_one_at_a_time(const ScVectorPath *path, ScShape shape, const ScHash *hashes)
{
    g_autofree bool *found = g_new(bool, COUNT);
    ScBloom many;
    ScBloom single;
    size_t wrong = 0;

    CU_ASSERT_FATAL(sc_bloom_init(&many, &shape, NULL) && sc_bloom_init(&single, &shape, NULL));
    for (size_t i = 0; i < COUNT; i++)
        found[i] = i % 5 == 0;
    sc_vector_add(path, &many, hashes, COUNT / 2, found);
    for (size_t i = 0; i < COUNT / 2; i++)
        wrong += found[i] != (i % 5 == 0 || sc_bloom_add(&single, hashes[i]) == shape.hashes);
    for (size_t i = 0; i < COUNT; i++)
        found[i] = i % 7 == 0;
    sc_vector_find(path, &many, hashes, COUNT, found);
    for (size_t i = 0; i < COUNT; i++) {
        const bool held = sc_bloom_contains(&single, hashes[i]);

        wrong += found[i] != (i % 7 == 0 || held) || sc_bloom_contains(&many, hashes[i]) != held;
    }
    sc_bloom_destroy(&many);
    sc_bloom_destroy(&single);
    return EXPECT_EQ(wrong, 0);
}

TEST(vector, adds_and_lookups_equal_those_made_one_at_a_time)
{
    static const ScShape shapes[] = {
        {.cells = 8, .hashes = 1},
        {.cells = 5003, .hashes = 2},
        {.cells = 5003, .hashes = 3},
        {.cells = 9586, .hashes = 7},
        {.cells = 9000, .hashes = 23},
        {.cells = 200000, .hashes = SC_MAX_HASHES},
        {.cells = UINT32_MAX, .hashes = 1},
        {.cells = 9586, .hashes = 7, .kind = SC_HASH_FNV_MURMUR},
    };
    g_autofree ScHash *hashes = g_new(ScHash, COUNT);
    const ScVectorPath *path;

    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
        for (size_t j = 0; j < COUNT; j++)
            hashes[j] = numbered_hash(shapes[i].kind, j % 11 == 3 ? j - 2 : j);
        for (size_t row = 0; (path = sc_vector_path_at(row)) != NULL; row++) {
            if (!answers_as_one_at_a_time(path, shapes[i], hashes))
                printf("# with %s and shape %zu\n", path->name, i);
        }
    }
}
