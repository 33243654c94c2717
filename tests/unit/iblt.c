#include "filter/iblt.h"
#include "tests/unit/harness.h"
#include "tests/unit/numbered.h"

static ScIblt *table_of(uint64_t keys, uint64_t cells, uint32_t seed)
{
    ScIblt *table = sc_iblt_new(cells, 4, seed, NULL);

    for (uint64_t i = 0; i < keys; i++) {
        const Numbered key = numbered(i);

        sc_iblt_insert(table, key.text, key.length, &i, sizeof i, NULL);
    }
    return table;
}

static bool holds(GBytes *bytes, const void *expected, size_t length)
{
    g_autoptr(GBytes) wanted = g_bytes_new_static(expected, length);

    return bytes != NULL && g_bytes_equal(bytes, wanted);
}

static const ScIbltEntry *entry_at(const GArray *entries, guint index)
{
    return &g_array_index(entries, ScIbltEntry, index);
}

/* Each entry is a pair of table_of(), and none comes twice. */
static void expect_true_pairs(const GArray *entries, uint64_t keys)
{
    g_autofree bool *seen = g_new0(bool, keys);

    for (guint i = 0; i < entries->len; i++) {
        const ScIbltEntry *entry = entry_at(entries, i);
        uint64_t number;

        memcpy(&number, g_bytes_get_data(entry->value, NULL), sizeof number);

        const Numbered key = numbered(number);
        CU_ASSERT(holds(entry->key, key.text, key.length) && entry->count == 1);
        seen[number % keys] = true;
    }
    EXPECT_EQ(count_true(seen, keys), entries->len);
}

TEST(iblt, lists_10000_keys_at_1_4_cells_a_key_and_reports_failure_at_1_2)
{
    for (uint32_t seed = 0; seed < 5; seed++) {
        g_autoptr(ScIblt) roomy = table_of(10000, 14000, seed);
        g_autoptr(ScIblt) tight = table_of(10000, 12000, seed);
        bool complete;

        g_autoptr(GArray) all = sc_iblt_list(roomy, &complete);
        CU_ASSERT(complete);
        EXPECT_EQ(all->len, 10000);
        expect_true_pairs(all, 10000);

        g_autoptr(GArray) some = sc_iblt_list(tight, &complete);
        CU_ASSERT_FALSE(complete);
        CU_ASSERT(some->len > 0 && some->len < 10000);
        expect_true_pairs(some, 10000);
    }
}

TEST(iblt, listing_leaves_the_table_whole)
{
    g_autoptr(ScIblt) table = table_of(50, 101, 0);
    g_autoptr(ScIblt) twin = table_of(50, 101, 0);
    bool complete;

    g_array_unref(sc_iblt_list(table, &complete));
    CU_ASSERT(sc_iblt_used(table) > 0);
    sc_iblt_subtract(table, twin, NULL);
    EXPECT_EQ(sc_iblt_used(table), 0);
}

TEST(iblt, a_key_has_one_cell_in_each_subtable)
{
    g_autoptr(ScIblt) table = sc_iblt_new(10, 4, 0, NULL);
    static const uint64_t borders[] = {0, 2, 5, 7, 10};
    bool reached[10] = {false};

    for (uint64_t key = 0; key < 200; key++) {
        for (uint32_t i = 0; i < 4; i++) {
            const uint64_t cell = sc_iblt_probe(table, numbered_hash(SC_HASH_MURMUR3, key), i);

            CU_ASSERT(cell >= borders[i] && cell < borders[i + 1]);
            reached[cell % 10] = true;
        }
    }
    EXPECT_EQ(count_true(reached, 10), 10);
}

/* Goodrich and Mitzenmacher: get fails when all k cells are shared, at (1 - e^(-kn/m))^k = 0.16. */
TEST(iblt, get_is_right_or_says_that_it_does_not_know)
{
    enum { KEYS = 5000 };
    g_autoptr(ScIblt) table = table_of(KEYS, 4 * KEYS, 0);
    uint64_t unknown = 0;

    for (uint64_t i = 0; i < 2 * KEYS; i++) {
        const Numbered key = numbered(i);
        g_autoptr(GArray) entries = sc_iblt_get(table, key.text, key.length);

        if (entries == NULL)
            unknown += i < KEYS;
        else if (EXPECT_EQ(entries->len, i < KEYS) && i < KEYS)
            CU_ASSERT(holds(entry_at(entries, 0)->value, &i, sizeof i));
    }
    EXPECT_NEAR((double)unknown / KEYS, 0.16, 0.02);
}

TEST(iblt, any_bytes_of_any_length_come_back)
{
    static const uint8_t fillers[] = {0x00, 0x01, 0xff};
    static const size_t lengths[] = {0, 1, 6, 7, 8, 13, 14, 15, SC_MAX_ITEM_LENGTH};
    g_autofree uint8_t *bytes = g_malloc(SC_MAX_ITEM_LENGTH + 1);

    for (size_t i = 0; i < G_N_ELEMENTS(fillers) * G_N_ELEMENTS(lengths); i++) {
        const size_t length = lengths[i % G_N_ELEMENTS(lengths)];
        g_autoptr(ScIblt) table = sc_iblt_new(4, 4, 0, NULL);
        bool complete;

        memset(bytes, fillers[i / G_N_ELEMENTS(lengths)], length);
        CU_ASSERT(sc_iblt_insert(table, bytes, length, bytes, length, NULL));
        CU_ASSERT_FALSE(sc_iblt_insert(table, bytes, SC_MAX_ITEM_LENGTH + 1, "", 0, NULL));
        CU_ASSERT_FALSE(sc_iblt_delete(table, "", 0, bytes, SC_MAX_ITEM_LENGTH + 1, NULL));

        g_autoptr(GArray) entries = sc_iblt_drain(table, &complete);
        if (EXPECT_EQ(entries->len, 1))
            CU_ASSERT(complete && holds(entry_at(entries, 0)->key, bytes, length) &&
                      holds(entry_at(entries, 0)->value, bytes, length));
    }
}

enum { KEYS = 40, VALUES = 3 };

static const char *const values[VALUES] = {"", "two", "a third and much longer value"};

/* Takes what was listed off the @model's counts. Returns whether some key had no value. */
static bool settle(const GArray *entries, int64_t model[KEYS][VALUES])
{
    bool tangled = false;

    for (guint i = 0; i < entries->len; i++) {
        const ScIbltEntry *entry = entry_at(entries, i);
        int64_t *counts = model[*(const uint8_t *)g_bytes_get_data(entry->key, NULL)];

        if (entry->value == NULL) {
            CU_ASSERT(counts[0] != 0 && counts[1] != 0 && counts[2] != 0);
            counts[0] = counts[1] = counts[2] = 0;
            tangled = true;
        }
        for (size_t value = 0; value < VALUES; value++) {
            if (holds(entry->value, values[value], strlen(values[value])))
                counts[value] -= entry->count;
        }
    }
    return tangled;
}

TEST(iblt, any_mix_of_repeats_second_values_and_wrong_deletes_lists_as_a_model_does)
{
    for (uint32_t seed = 0; seed < 200; seed++) {
        g_autoptr(GRand) chance = g_rand_new_with_seed(seed);
        g_autoptr(ScIblt) table = sc_iblt_new(300, 5, seed, NULL);
        int64_t model[KEYS][VALUES] = {{0}};
        bool complete;

        for (uint32_t step = 0; step < 2 * seed; step++) {
            const uint8_t key = (uint8_t)(g_rand_int(chance) % KEYS);
            const uint32_t value = g_rand_int(chance) % (seed % 2 == 0 ? VALUES : 2);
            const bool insert = g_rand_boolean(chance);

            (insert ? sc_iblt_insert : sc_iblt_delete)(table, &key, 1, values[value],
                                                       strlen(values[value]), NULL);
            model[key][value] += insert ? 1 : -1;
        }

        g_autoptr(GArray) entries = sc_iblt_list(table, &complete);
        EXPECT_EQ(complete, !settle(entries, model));
        for (size_t i = 0; i < KEYS * VALUES; i++)
            EXPECT_EQ(model[i / VALUES][i % VALUES], 0);
    }
}

TEST(iblt, the_difference_of_two_overloaded_tables_lists)
{
    g_autoptr(ScIblt) larger = table_of(20030, 100, 0);
    g_autoptr(ScIblt) smaller = table_of(20000, 100, 0);
    g_autoptr(ScIblt) reseeded = table_of(0, 100, 1);
    bool complete;

    CU_ASSERT_FALSE(sc_iblt_subtract(larger, reseeded, NULL));
    CU_ASSERT(sc_iblt_subtract(larger, smaller, NULL));

    g_autoptr(GArray) entries = sc_iblt_list(larger, &complete);
    CU_ASSERT(complete);
    EXPECT_EQ(entries->len, 30);
    expect_true_pairs(entries, 30);
}

/* Peeling such a key makes its other cells pure and negative, and peeling those brings it back. */
TEST(iblt, a_forged_table_with_a_key_in_only_one_of_its_cells_does_not_loop)
{
    g_autoptr(ScIblt) table = table_of(1, 4, 0);
    bool complete;

    for (size_t i = 1; i < 4; i++)
        sc_iblt_cell_clear(&table->cells[i]);

    g_autoptr(GArray) entries = sc_iblt_list(table, &complete);
    CU_ASSERT_FALSE(complete);
    EXPECT_EQ(entries->len, 0);
}
