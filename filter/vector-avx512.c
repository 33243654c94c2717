/* Eight items side by side, with AVX-512. */
#include "filter/vector-paths.h"

#ifdef __x86_64__
#include <immintrin.h>

#define WIDE __attribute__((target("avx512f,avx512dq,avx512bw,bmi2")))

enum { LANES = SC_VECTOR_GROUP, BLOCK = 16, STRIDE = 64 };

/* One 64-bit number for each of eight items. */
typedef uint64_t Lanes __attribute__((vector_size(64)));

WIDE static inline Lanes rotate(Lanes x, int bits)
{
    return x << bits | x >> (64 - bits);
}

WIDE static inline Lanes mix(Lanes x)
{
    x = (x ^ x >> 33) * SC_HASH_MIX_FIRST;
    x = (x ^ x >> 33) * SC_HASH_MIX_SECOND;
    return x ^ x >> 33;
}

/* Sets @words[half][block] to that word of each item's four blocks from @offset on. Bytes past an
 * item's end are not read, and come as zeroes. */
WIDE static inline void load_blocks(const ScItem *items, size_t offset, Lanes words[2][4])
{
    __m512i rows[LANES];
    __m512i pairs[2][4];

#pragma GCC unroll 8
    for (int i = 0; i < LANES; i++) {
        const size_t start = MIN(offset, items[i].length);
        const unsigned length = (unsigned)MIN(items[i].length - start, STRIDE);

        rows[i] = _mm512_maskz_loadu_epi8(_bzhi_u64(UINT64_MAX, length), items[i].bytes + start);
    }
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        pairs[0][i] = _mm512_unpacklo_epi64(rows[2 * i], rows[2 * i + 1]);
        pairs[1][i] = _mm512_unpackhi_epi64(rows[2 * i], rows[2 * i + 1]);
    }
#pragma GCC unroll 2
    for (int half = 0; half < 2; half++) {
        enum { EVEN = 0x88, ODD = 0xdd };
        const __m512i *pair = pairs[half];
        const __m512i even_low = _mm512_shuffle_i64x2(pair[0], pair[1], EVEN);
        const __m512i even_high = _mm512_shuffle_i64x2(pair[2], pair[3], EVEN);
        const __m512i odd_low = _mm512_shuffle_i64x2(pair[0], pair[1], ODD);
        const __m512i odd_high = _mm512_shuffle_i64x2(pair[2], pair[3], ODD);

        words[half][0] = (Lanes)_mm512_shuffle_i64x2(even_low, even_high, EVEN);
        words[half][1] = (Lanes)_mm512_shuffle_i64x2(odd_low, odd_high, EVEN);
        words[half][2] = (Lanes)_mm512_shuffle_i64x2(even_low, even_high, ODD);
        words[half][3] = (Lanes)_mm512_shuffle_i64x2(odd_low, odd_high, ODD);
    }
}

WIDE static inline Lanes choose(__mmask8 which, Lanes if_set, Lanes if_clear)
{
    return (Lanes)_mm512_mask_blend_epi64(which, (__m512i)if_clear, (__m512i)if_set);
}

/* MurmurHash3 x64_128. It mixes each block of 16 bytes into the hash, and then stirs the hash,
 * except after a last block that is short. Mixing in zeroes changes nothing, so an item that has
 * ended can go on beside longer ones, as long as it is not stirred. */
WIDE static void hash_lanes(const ScItem *items, uint32_t seed, ScHash *hashes)
{
    const Lanes lengths = {items[0].length, items[1].length, items[2].length, items[3].length,
                           items[4].length, items[5].length, items[6].length, items[7].length};
    const size_t longest = _mm512_reduce_max_epu64((__m512i)lengths);
    Lanes h1 = (Lanes){0} + seed;
    Lanes h2 = h1;

    for (size_t offset = 0; offset < longest;) {
        Lanes words[2][4];

        load_blocks(items, offset, words);
        for (int block = 0; block < 4 && offset < longest; block++) {
            offset += BLOCK;

            const __mmask8 whole =
                _mm512_cmpge_epu64_mask((__m512i)lengths, (__m512i)((Lanes){0} + offset));
            h1 ^= rotate(words[0][block] * SC_MURMUR_FIRST, 31) * SC_MURMUR_SECOND;
            h1 = choose(whole, (rotate(h1, 27) + h2) * 5 + 0x52dce729, h1);
            h2 ^= rotate(words[1][block] * SC_MURMUR_SECOND, 33) * SC_MURMUR_FIRST;
            h2 = choose(whole, (rotate(h2, 31) + h1) * 5 + 0x38495ab5, h2);
        }
    }
    h2 ^= lengths;
    h1 = (h1 ^ lengths) + h2;
    h2 = mix(h2 + h1);
    h1 = mix(h1) + h2;
    h2 += h1;

    const Lanes first = __builtin_shufflevector(h1, h2, 0, 8, 1, 9, 2, 10, 3, 11);
    const Lanes second = __builtin_shufflevector(h1, h2, 4, 12, 5, 13, 6, 14, 7, 15);
    _mm512_storeu_si512(hashes, (__m512i)first);
    _mm512_storeu_si512(hashes + LANES / 2, (__m512i)second);
}

typedef struct {
    Lanes next;
    Lanes step;
    Lanes cells;
} Probes;

WIDE static inline Probes probes_of(const ScShape *shape, const ScHash *hashes)
{
    const Lanes first = (Lanes)_mm512_loadu_si512(hashes);
    const Lanes second = (Lanes)_mm512_loadu_si512(hashes + LANES / 2);

    return (Probes){.next = __builtin_shufflevector(first, second, 0, 2, 4, 6, 8, 10, 12, 14),
                    .step = __builtin_shufflevector(first, second, 1, 3, 5, 7, 9, 11, 13, 15) | 1,
                    .cells = (Lanes){0} + shape->cells};
}

/* sc_hash_probe() for i = 0, 1, 2... */
WIDE static inline Lanes next_probe(Probes *probes)
{
    const Lanes mixed = mix(probes->next);
    const Lanes high = (Lanes)_mm512_mul_epu32((__m512i)(mixed >> 32), (__m512i)probes->cells);
    const Lanes low = (Lanes)_mm512_mul_epu32((__m512i)mixed, (__m512i)probes->cells);

    probes->next += probes->step;
    return (high + (low >> 32)) >> 32;
}

/* Here the lanes are eight probes of one item. */
WIDE void sc_avx512_probe_all(const ScShape *shape, ScProbes *items, size_t count)
{
    const ScShape own = *shape;

    for (uint32_t first = 0; first < own.hashes; first += LANES) {
        const Lanes numbers = (Lanes){0, 1, 2, 3, 4, 5, 6, 7} + first;

        for (ScProbes *item = items; item < items + count; item++) {
            Probes probes = {.next = item->hash.h1 + (item->hash.h2 | 1) * numbers,
                             .cells = (Lanes){0} + own.cells};

            _mm512_storeu_si512(item->cells + first, (__m512i)next_probe(&probes));
        }
    }
}

WIDE static void find_lanes(const ScBloom *filter, const ScHash *hashes, bool *found)
{
    Probes probes = probes_of(&filter->shape, hashes);
    __mmask8 all_set = 0xff;
    uint64_t flags;

    /* After eight probes it is nearly sure that every absent item has met a clear cell. */
    for (uint32_t i = 0; i < filter->shape.hashes && (i < 8 || all_set != 0); i++) {
        const Lanes cells = next_probe(&probes);
        const Lanes words = (Lanes)_mm512_i64gather_epi64((__m512i)(cells >> 6), filter->words, 8);

        all_set &= _mm512_test_epi64_mask((__m512i)(words >> (cells & 63)), _mm512_set1_epi64(1));
    }
    memcpy(&flags, found, LANES);
    flags |= _pdep_u64(all_set, UINT64_C(0x0101010101010101));
    memcpy(found, &flags, LANES);
}

/* Items may share a word, and each answer depends on those before, so they are set one by one. */
WIDE static void add_lanes(ScBloom *filter, const ScHash *hashes, bool *found)
{
    const uint32_t count = filter->shape.hashes;
    uint64_t *const words = filter->words;
    Probes probes = probes_of(&filter->shape, hashes);
    Lanes places[SC_MAX_HASHES];
    Lanes bits[SC_MAX_HASHES];

    for (uint32_t i = 0; i < count; i++) {
        const Lanes cells = next_probe(&probes);

        places[i] = cells >> 6;
        bits[i] = ((Lanes){0} + 1) << (cells & 63);
    }
    for (int lane = 0; lane < LANES; lane++) {
        uint64_t fresh = 0;

        for (uint32_t i = 0; i < count && !found[lane]; i++) {
            uint64_t *word = &words[places[i][lane]];

            fresh |= bits[i][lane] & ~*word;
            *word |= bits[i][lane];
        }
        found[lane] = fresh == 0;
    }
}

WIDE static void hash_many(const ScItem *items, size_t count, size_t known, uint32_t seed,
                           ScHash *hashes)
{
    for (size_t i = 0; i < count; i += LANES) {
        sc_prefetch_items(items + i, known - i);
        hash_lanes(items + i, seed, hashes + i);
    }
}

WIDE static void find_many(const ScBloom *filter, const ScHash *hashes, size_t count, bool *found)
{
    for (size_t i = 0; i < count; i += LANES)
        find_lanes(filter, hashes + i, found + i);
}

WIDE static void add_many(ScBloom *filter, const ScHash *hashes, size_t count, bool *found)
{
    for (size_t i = 0; i < count; i += LANES)
        add_lanes(filter, hashes + i, found + i);
}

const ScVectorPath sc_vector_avx512 = {
    .name = "AVX-512",
    .is_usable = sc_avx512_is_usable,
    .hash_many = hash_many,
    .find_many = find_many,
    .add_many = add_many,
};
#endif
