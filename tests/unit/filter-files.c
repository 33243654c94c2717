#include "filter/iblt.h"
#include "filter/scalable.h"
#include "filter/storage.h"
#include "tests/unit/harness.h"
#include "tests/unit/numbered.h"

static GBytes *bytes_of(const ScCodec *codec, const void *object)
{
    char *bytes = NULL;
    size_t length = 0;
    FILE *file = open_memstream(&bytes, &length);

    codec->write(object, file);
    fclose(file);
    return g_bytes_new_take(bytes, length);
}

static GBytes *filter_file(ScCells cells)
{
    g_autoptr(ScFilter) filter = sc_filter_new(cells, 0.1, 5, 2, 7, NULL);
    g_autofree ScItem *items = numbered_items(0, 20);
    bool is_new[20];

    sc_filter_add_many(filter, items, 20, 1, is_new, NULL);
    return bytes_of(&sc_filter_codec, filter);
}

static GBytes *table_file(void)
{
    g_autoptr(ScIblt) table = sc_iblt_new(7, 3, 7, NULL);

    sc_iblt_insert(table, "key", 3, "a value", 7, NULL);
    sc_iblt_delete(table, "another key", 11, "", 0, NULL);
    return bytes_of(&sc_iblt_codec, table);
}

/* What parses is put to use, and must be written back as a file of the same length. */
static bool parses(const ScCodec *codec, const uint8_t *bytes, size_t length)
{
    g_autofree void *exact = g_memdup2(bytes, length);
    g_autoptr(GError) error = NULL;
    void *object = codec->parse(exact, length, &error);
    bool complete;

    if (object == NULL) {
        CU_ASSERT(g_error_matches(error, SC_ERROR, SC_ERROR_INPUT));
        return false;
    }

    g_autoptr(GBytes) again = bytes_of(codec, object);
    EXPECT_EQ(g_bytes_get_size(again), length);
    if (codec == &sc_iblt_codec) {
        g_array_unref(sc_iblt_list(object, &complete));
        sc_iblt_free(object);
    } else {
        CU_ASSERT(sc_filter_fp_rate(object) <= 1);
        sc_filter_contains(object, "x", 1);
        sc_filter_free(object);
    }
    return true;
}

static void for_each_file(void (*check)(const ScCodec *codec, uint8_t *bytes, size_t length))
{
    GBytes *files[] = {filter_file(SC_CELLS_BITS), filter_file(SC_CELLS_COUNTERS), table_file()};

    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        const ScCodec *codec = i < 2 ? &sc_filter_codec : &sc_iblt_codec;
        size_t length;
        g_autofree uint8_t *bytes = g_bytes_unref_to_data(files[i], &length);

        CU_ASSERT(parses(codec, bytes, length));
        check(codec, bytes, length);
    }
}

static void check_damage(const ScCodec *codec, uint8_t *bytes, size_t length)
{
    for (size_t cut = 0; cut < length; cut++)
        CU_ASSERT_FALSE(parses(codec, bytes, cut));
    for (size_t bit = 0; bit < 8 * length; bit++) {
        bytes[bit / 8] ^= 1 << bit % 8;
        CU_ASSERT_FALSE(parses(codec, bytes, length));
        bytes[bit / 8] ^= 1 << bit % 8;
    }
}

TEST(files, every_truncation_and_every_flipped_bit_is_refused)
{
    for_each_file(check_damage);
}

/* A refusal for want of memory would not be SC_ERROR_INPUT, so parses() also shows that a forged
 * size is caught before it is allocated. */
static void check_forgeries(const ScCodec *codec, uint8_t *bytes, size_t length)
{
    static const uint64_t lies[] = {0, 1, 9, 300, UINT64_C(1) << 32, UINT64_C(1) << 40, UINT64_MAX};
    size_t accepted = 0;
    size_t refused = 0;

    for (size_t at = 8; at < length - 8; at += 8) {
        for (size_t i = 0; i < G_N_ELEMENTS(lies); i++) {
            g_autofree uint8_t *forged = g_memdup2(bytes, length);

            memcpy(forged + at, &(uint64_t){GUINT64_TO_LE(lies[i])}, 8);

            const uint64_t checksum =
                sc_hash_mix(sc_hash(SC_HASH_MURMUR3, forged, length - 8, 0).h1);
            memcpy(forged + length - 8, &(uint64_t){GUINT64_TO_LE(checksum)}, 8);
            ++*(parses(codec, forged, length) ? &accepted : &refused);
        }
    }
    CU_ASSERT(accepted > 0 && refused > 0);
}

TEST(files, a_forged_word_under_a_good_checksum_does_no_harm)
{
    for_each_file(check_forgeries);
}
