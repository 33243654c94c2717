/* Four items side by side, with AVX2. */
#include "filter/vector-paths.h"

#ifdef __x86_64__
#include <immintrin.h>

#define WIDE __attribute__((target("avx2,bmi,bmi2")))
#define STEP WIDE static inline __attribute__((always_inline))

enum { LANES = 4, SETS = SC_VECTOR_GROUP / LANES, BLOCK = 16, ROUND = 256 };
enum { SHORT_SIFT = 2, LONG_SIFT = 5 };

/* One 64-bit number for each of four items. */
typedef uint64_t Lanes __attribute__((vector_size(32)));

static bool is_usable(void)
{
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2");
}

STEP Lanes all(uint64_t x)
{
    return (Lanes){x, x, x, x};
}

/* The low 32 bits of each, multiplied. */
STEP Lanes multiply_low(Lanes a, Lanes b)
{
    return (Lanes)_mm256_mul_epu32((__m256i)a, (__m256i)b);
}

STEP Lanes swap_halves(Lanes x)
{
    return (Lanes)_mm256_shuffle_epi32((__m256i)x, _MM_SHUFFLE(2, 3, 0, 1));
}

/* AVX2 multiplies only 32-bit numbers, so this is long multiplication with two digits. */
STEP Lanes multiply(Lanes x, uint64_t factor)
{
    const Lanes cross =
        multiply_low(swap_halves(x), all(factor)) + multiply_low(x, all(factor >> 32));

    return multiply_low(x, all(factor)) + (cross << 32);
}

STEP Lanes rotate(Lanes x, int bits)
{
    return x << bits | x >> (64 - bits);
}

STEP Lanes mix(Lanes x)
{
    x = multiply(x ^ x >> 33, SC_HASH_MIX_FIRST);
    x = multiply(x ^ x >> 33, SC_HASH_MIX_SECOND);
    return x ^ x >> 33;
}

/* Two words for each item: its hash, or a block of its bytes. */
typedef struct {
    Lanes first;
    Lanes second;
} Pairs;

STEP __m128i load(const void *bytes)
{
    return _mm_loadu_si128(bytes);
}

STEP Pairs pairs_of(__m128i a, __m128i b, __m128i c, __m128i d)
{
    const __m256i even = _mm256_set_m128i(c, a);
    const __m256i odd = _mm256_set_m128i(d, b);

    return (Pairs){(Lanes)_mm256_unpacklo_epi64(even, odd),
                   (Lanes)_mm256_unpackhi_epi64(even, odd)};
}

STEP void store_pairs(Pairs pairs, ScHash *hashes)
{
    const __m256i even = _mm256_unpacklo_epi64((__m256i)pairs.first, (__m256i)pairs.second);
    const __m256i odd = _mm256_unpackhi_epi64((__m256i)pairs.first, (__m256i)pairs.second);

    _mm256_storeu2_m128i((void *)&hashes[2], (void *)&hashes[0], even);
    _mm256_storeu2_m128i((void *)&hashes[3], (void *)&hashes[1], odd);
}

STEP Pairs scramble(Pairs block)
{
    return (Pairs){multiply(rotate(multiply(block.first, SC_MURMUR_FIRST), 31), SC_MURMUR_SECOND),
                   multiply(rotate(multiply(block.second, SC_MURMUR_SECOND), 33), SC_MURMUR_FIRST)};
}

/* MurmurHash3 x64_128's step for a whole block. */
STEP Pairs take_block(Pairs hash, Pairs block)
{
    block = scramble(block);
    hash.first = (rotate(hash.first ^ block.first, 27) + hash.second) * 5 + 0x52dce729;
    hash.second = (rotate(hash.second ^ block.second, 31) + hash.first) * 5 + 0x38495ab5;
    return hash;
}

STEP Pairs finish(Pairs hash, Pairs tail, Lanes lengths)
{
    tail = scramble(tail);
    hash.second ^= tail.second ^ lengths;
    hash.first = (hash.first ^ tail.first ^ lengths) + hash.second;
    hash.second = mix(hash.second + hash.first);
    hash.first = mix(hash.first) + hash.second;
    hash.second += hash.first;
    return hash;
}

/* Past the item's last whole block, this gives its last 16 bytes. */
STEP __m128i block_of(ScItem item, size_t offset)
{
    return load(item.bytes + MIN(offset, item.length - BLOCK));
}

/* The bytes after the last whole block, and then zeroes. Nothing may be read past the item's end,
 * so this loads its last 16 bytes and slides them down. */
STEP __m128i tail_of(ScItem item)
{
    static const int8_t slide[2 * BLOCK] = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10,
                                            11, 12, 13, 14, 15, -1, -1, -1, -1, -1, -1,
                                            -1, -1, -1, -1, -1, -1, -1, -1, -1, -1};

    return _mm_shuffle_epi8(load(item.bytes + item.length - BLOCK),
                            load(slide + BLOCK - item.length % BLOCK));
}

STEP Lanes lengths_of(const ScItem *four)
{
    return pairs_of(load(four), load(four + 1), load(four + 2), load(four + 3)).second;
}

/* Two sets of four, so that the processor works on one while the other waits for a product. Each
 * item has at least one whole block. */
STEP void hash_group(const ScItem *items, size_t shortest, size_t longest, uint32_t seed,
                     ScHash *hashes)
{
    Pairs sets[SETS] = {{all(seed), all(seed)}, {all(seed), all(seed)}};
    size_t at = 0;

    for (; at + BLOCK <= shortest; at += BLOCK) {
#pragma GCC unroll 2
        for (size_t set = 0; set < SETS; set++) {
            const ScItem *four = items + set * LANES;

            sets[set] =
                take_block(sets[set], pairs_of(load(four[0].bytes + at), load(four[1].bytes + at),
                                               load(four[2].bytes + at), load(four[3].bytes + at)));
        }
    }
    for (; at + BLOCK <= longest; at += BLOCK) {
#pragma GCC unroll 2
        for (size_t set = 0; set < SETS; set++) {
            const ScItem *four = items + set * LANES;
            const Lanes ended =
                (Lanes)_mm256_cmpgt_epi64((__m256i)all(at + BLOCK), (__m256i)lengths_of(four));
            const Pairs next =
                take_block(sets[set], pairs_of(block_of(four[0], at), block_of(four[1], at),
                                               block_of(four[2], at), block_of(four[3], at)));

            sets[set].first = (sets[set].first & ended) | (next.first & ~ended);
            sets[set].second = (sets[set].second & ended) | (next.second & ~ended);
        }
    }
#pragma GCC unroll 2
    for (size_t set = 0; set < SETS; set++) {
        const ScItem *four = items + set * LANES;
        const Pairs tails =
            pairs_of(tail_of(four[0]), tail_of(four[1]), tail_of(four[2]), tail_of(four[3]));

        store_pairs(finish(sets[set], tails, lengths_of(four)), hashes + set * LANES);
    }
}

WIDE static void hash_many(const ScItem *items, size_t count, size_t known, uint32_t seed,
                           ScHash *hashes)
{
    for (size_t start = 0; start < count; start += SC_VECTOR_GROUP) {
        const ScItem *group = items + start;
        size_t shortest = SIZE_MAX;
        size_t longest = 0;

        sc_prefetch_items(group, known - start);
#pragma GCC unroll 8
        for (size_t i = 0; i < SC_VECTOR_GROUP; i++) {
            shortest = MIN(shortest, group[i].length);
            longest = MAX(longest, group[i].length);
        }
        if (shortest >= BLOCK) {
            hash_group(group, shortest, longest, seed, hashes + start);
            continue;
        }
        for (size_t i = 0; i < SC_VECTOR_GROUP; i++)
            hashes[start + i] = sc_hash(SC_HASH_MURMUR3, group[i].bytes, group[i].length, seed);
    }
}

/* sc_hash_probe(), given h1 + i * (h2 | 1). The cell is in the high half of each lane. */
STEP Lanes probe(Lanes sum, Lanes cells)
{
    const Lanes mixed = mix(sum);

    return multiply_low(swap_halves(mixed), cells) + (multiply_low(mixed, cells) >> 32);
}

/* Sets @cells[i], from @at on, to the cells of probe @first + i of eight items, for @probes probes.
 */
STEP void probe_group(uint64_t cell_count, const ScHash *hashes, uint32_t first, uint32_t probes,
                      uint32_t (*cells)[ROUND], size_t at)
{
    /* In this order, one shuffle puts the eight results in theirs. */
    Pairs a = pairs_of(load(hashes), load(hashes + 1), load(hashes + 4), load(hashes + 5));
    Pairs b = pairs_of(load(hashes + 2), load(hashes + 3), load(hashes + 6), load(hashes + 7));

    a.second |= 1;
    b.second |= 1;
    for (uint32_t i = 0; i < first; i++) {
        a.first += a.second;
        b.first += b.second;
    }
#pragma GCC unroll 5
    for (uint32_t i = 0; i < probes; i++) {
        const __m256 eight =
            _mm256_shuffle_ps((__m256)probe(a.first, all(cell_count)),
                              (__m256)probe(b.first, all(cell_count)), _MM_SHUFFLE(3, 1, 3, 1));

        _mm256_storeu_si256((void *)&cells[i][at], (__m256i)eight);
        a.first += a.second;
        b.first += b.second;
    }
}

/* The items of a round that have met no clear cell yet. */
typedef struct {
    const ScHash *hashes; /* the round's own at first, and then `kept` */
    ScHash kept[ROUND];
    uint8_t places[ROUND]; /* in the round */
    size_t count;
    uint32_t probes_done;
} Survivors;

/* Tries @probes more probes of each, and drops those that meet a clear cell. The cells are read by
 * plain loads, which were faster than AVX2's gather. No branch depends on one, so the processor
 * waits for many at once. */
STEP void sift(const ScBloom *filter, Survivors *survivors, uint32_t probes)
{
    const uint64_t *const words = filter->words;
    const uint64_t cell_count = filter->shape.cells;
    const ScHash *const hashes = survivors->hashes;
    const size_t count = survivors->count;
    const uint32_t first = survivors->probes_done;
    uint32_t cells[LONG_SIFT][ROUND];
    size_t kept = 0;

    for (size_t i = 0; i < count; i += SC_VECTOR_GROUP)
        probe_group(cell_count, hashes + i, first, probes, cells, i);
#pragma GCC unroll 2
    for (size_t i = 0; i < count; i++) {
        uint64_t all_set = 1;

#pragma GCC unroll 5
        for (uint32_t j = 0; j < probes; j++)
            all_set &= words[cells[j][i] / 64] >> (cells[j][i] % 64);
        survivors->kept[kept] = hashes[i];
        survivors->places[kept] = survivors->places[i];
        kept += all_set;
    }
    for (size_t i = kept; i % SC_VECTOR_GROUP != 0; i++)
        survivors->kept[i] = (ScHash){0};
    survivors->hashes = survivors->kept;
    survivors->count = kept;
    survivors->probes_done += probes;
}

/* Half the cells of a full filter are clear, so a short first sift drops most absent items. */
WIDE static void find_round(const ScBloom *filter, const ScHash *hashes, size_t count, bool *found)
{
    Survivors survivors;

    survivors.hashes = hashes;
    survivors.count = count;
    survivors.probes_done = 0;
    for (size_t i = 0; i < ROUND; i++)
        survivors.places[i] = (uint8_t)i;
    for (uint32_t left;
         survivors.count > 0 && (left = filter->shape.hashes - survivors.probes_done) > 0;) {
        if (left >= LONG_SIFT && survivors.probes_done > 0)
            sift(filter, &survivors, LONG_SIFT);
        else if (left >= SHORT_SIFT)
            sift(filter, &survivors, SHORT_SIFT);
        else
            sift(filter, &survivors, 1);
    }
    for (size_t i = 0; i < survivors.count; i++)
        found[survivors.places[i]] = true;
}

WIDE static void find_many(const ScBloom *filter, const ScHash *hashes, size_t count, bool *found)
{
    for (size_t start = 0; start < count; start += ROUND)
        find_round(filter, hashes + start, MIN(ROUND, count - start), found + start);
}

const ScVectorPath sc_vector_avx2 = {
    .name = "AVX2",
    .is_usable = is_usable,
    .hash_many = hash_many,
    .find_many = find_many,
};
#endif
