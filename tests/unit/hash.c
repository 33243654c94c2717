#include "filter/shape.h"
#include "tests/unit/harness.h"
#include "tests/unit/numbered.h"

/* SMHasher's check: hash the keys {}, {0}, {0, 1}... with seeds 256, 255..., then hash all of those
 * hashes with seed 0. The value is the first four bytes of that. */
static uint32_t verification_value(ScHashKind kind)
{
    g_autoptr(GByteArray) hashes = g_byte_array_new();
    uint8_t key[256];

    for (uint32_t i = 0; i < 256; i++) {
        key[i] = (uint8_t)i;

        const ScHash hash = sc_hash(kind, key, i, 256 - i);
        const uint64_t words[] = {GUINT64_TO_LE(hash.h1), GUINT64_TO_LE(hash.h2)};
        if (kind == SC_HASH_MURMUR3)
            g_byte_array_append(hashes, (const uint8_t *)words, 16);
        else
            g_byte_array_append(hashes, (const uint8_t *)&words[1], 4);
    }

    const ScHash last = sc_hash(kind, hashes->data, hashes->len, 0);
    return (uint32_t)(kind == SC_HASH_MURMUR3 ? last.h1 : last.h2);
}

TEST(hash, murmur3_gives_smhashers_verification_values)
{
    EXPECT_EQ(verification_value(SC_HASH_MURMUR3), 0x6384BA69);
    EXPECT_EQ(verification_value(SC_HASH_FNV_MURMUR), 0xB0F57EE3);
}

TEST(hash, fnv1a_gives_the_published_vectors)
{
    EXPECT_EQ(sc_hash(SC_HASH_FNV_MURMUR, "", 0, 0).h1, 0xcbf29ce484222325);
    EXPECT_EQ(sc_hash(SC_HASH_FNV_MURMUR, "a", 1, 0).h1, 0xaf63dc4c8601ec8c);
    EXPECT_EQ(sc_hash(SC_HASH_FNV_MURMUR, "foobar", 6, 0).h1, 0x85944171f73967e8);
}

/* Of no bytes and seed s, MurmurHash3 is (f(2s) + f(3s), f(2s) + 2 f(3s)), f being the finaliser.
 */
TEST(hash, the_mixer_is_murmur3s_finaliser)
{
    for (uint32_t seed = 1; seed < 4000000000; seed += 123456789) {
        const ScHash hash = sc_hash(SC_HASH_MURMUR3, "", 0, seed);

        EXPECT_EQ(sc_hash_mix(UINT64_C(3) * seed), hash.h2 - hash.h1);
    }
}

TEST(hash, a_murmur3_probe_is_the_finaliser_of_an_odd_step_scaled_to_the_cells)
{
    const ScShape shape = {.cells = UINT64_C(1) << 40, .hashes = 9, .kind = SC_HASH_MURMUR3};

    for (uint64_t number = 0; number < 100; number++) {
        const ScHash hash = numbered_hash(SC_HASH_MURMUR3, number);
        const uint64_t step = hash.h2 % 2 == 0 ? hash.h2 + 1 : hash.h2;

        for (uint32_t i = 0; i < shape.hashes; i++)
            EXPECT_EQ(sc_shape_probe(&shape, hash, i), sc_hash_mix(hash.h1 + i * step) >> 24);
    }
    EXPECT_EQ(sc_hash_scale(0, 1000), 0);
    EXPECT_EQ(sc_hash_scale(UINT64_C(1) << 63, 1000), 500);
    EXPECT_EQ(sc_hash_scale(UINT64_MAX, 1000), 999);
}

TEST(hash, the_step_of_double_hashing_is_constant_and_never_zero)
{
    for (uint64_t cells = 8; cells <= 40; cells++) {
        const ScShape shape = {.cells = cells, .hashes = 3, .kind = SC_HASH_FNV_MURMUR};

        for (uint64_t h2 = 0; h2 <= 3 * cells; h2++) {
            const ScHash hash = {.h1 = UINT64_MAX - h2, .h2 = h2};
            const uint64_t first = sc_shape_probe(&shape, hash, 0);
            const uint64_t step = (sc_shape_probe(&shape, hash, 1) + cells - first) % cells;

            EXPECT_EQ(first, hash.h1 % cells);
            CU_ASSERT(step != 0);
            EXPECT_EQ(sc_shape_probe(&shape, hash, 2), (first + 2 * step) % cells);
        }
    }
}
