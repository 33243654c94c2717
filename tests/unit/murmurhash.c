#include "filter/hash.h"
#include "filter/random.h"
#include "tests/unit/harness.h"

/* Our own MurmurHash3, under other names than the library's. */
#define lmmh_x86_32 own_x86_32
#define lmmh_x64_128 own_x64_128
#include "filter/fallback/murmurhash.c" /* NOLINT(bugprone-suspicious-include) */

TEST(murmurhash, our_own_equals_the_librarys)
{
    ScRandom random = {1};
    uint8_t bytes[100];

    for (unsigned round = 0; round < 2000; round++) {
        const unsigned length = round % sizeof bytes;
        const uint32_t seed = (uint32_t)sc_random_below(&random, UINT32_MAX);
        uint64_t halves[2];
        uint32_t word = 0;

        for (unsigned i = 0; i < length; i++)
            bytes[i] = (uint8_t)sc_random_below(&random, 256);
        own_x64_128(bytes, length, seed, halves);
        own_x86_32(bytes, length, seed, &word);

        const ScHash wanted = sc_hash(SC_HASH_MURMUR3, bytes, length, seed);

        if (!EXPECT_EQ(halves[0], wanted.h1) || !EXPECT_EQ(halves[1], wanted.h2) ||
            !EXPECT_EQ(word, sc_hash(SC_HASH_FNV_MURMUR, bytes, length, seed).h2))
            return;
    }
}
