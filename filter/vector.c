#include "filter/vector.h"

#ifdef __x86_64__
#include <immintrin.h>

#define WIDE __attribute__((target("avx512f,avx512dq,avx512bw,bmi2")))

enum { LANES = 8, BLOCK = 16, STRIDE = 64 };

/* One 64-bit number for each of eight items. */
typedef uint64_t Lanes __attribute__((vector_size(64)));

/* How many of @count items can go through in full lanes on this processor. */
static size_t wide_count(size_t count)
{
    const bool wide = __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw") &&
                      __builtin_cpu_supports("bmi2");

    return wide ? count - count % LANES : 0;
}

/* Scaling a probe takes the high half of a product, which lanes give only for 32-bit factors. */
static size_t wide_probe_count(const ScShape *shape, size_t count)
{
    return shape->kind == SC_HASH_MURMUR3 && shape->cells <= UINT32_MAX ? wide_count(count) : 0;
}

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

/* MurmurHash3 x64_128. Its last, short block is folded in like any other but not stirred after, and
 * a block of zeroes folds in as nothing, so items of any lengths can keep in step. */
WIDE static void hash_lanes(const ScItem *items, uint32_t seed, ScHash *hashes)
{
    const uint64_t c1 = UINT64_C(0x87c37b91114253d5);
    const uint64_t c2 = UINT64_C(0x4cf5ad432745937f);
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
            h1 ^= rotate(words[0][block] * c1, 31) * c2;
            h1 = choose(whole, (rotate(h1, 27) + h2) * 5 + 0x52dce729, h1);
            h2 ^= rotate(words[1][block] * c2, 33) * c1;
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
WIDE static void probe_lanes(const ScShape *shape, ScHash hash, uint64_t *cells)
{
    const Lanes step = (Lanes){0} + (hash.h2 | 1);
    Probes probes = {.next = hash.h1 + step * (Lanes){0, 1, 2, 3, 4, 5, 6, 7},
                     .step = step * LANES,
                     .cells = (Lanes){0} + shape->cells};

    for (uint32_t i = 0; i < shape->hashes; i += LANES)
        _mm512_storeu_si512(cells + i, (__m512i)next_probe(&probes));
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
#endif

/* Without lanes, a group's words are still asked for before any is read. */
enum { GROUP = 64, AHEAD = 8 };

/* Probe by probe, for the items that have met no clear cell yet. No branch depends on a cell. */
static void find_group(const ScBloom *filter, const ScHash *hashes, size_t count, bool *found)
{
    const ScShape shape = filter->shape;
    const uint64_t *const words = filter->words;
    uint32_t live[GROUP];
    uint64_t cells[GROUP];

    for (uint32_t i = 0; i < GROUP; i++)
        live[i] = i;
    for (uint32_t probe = 0; probe < shape.hashes && count > 0; probe++) {
        size_t kept = 0;

        for (size_t i = 0; i < count; i++) {
            cells[i] = sc_shape_probe(&shape, hashes[live[i]], probe);
            __builtin_prefetch(&words[cells[i] / 64]);
        }
        for (size_t i = 0; i < count; i++) {
            live[kept] = live[i];
            kept += __atomic_load_n(&words[cells[i] / 64], __ATOMIC_RELAXED) >> (cells[i] % 64) & 1;
        }
        count = kept;
    }
    for (size_t i = 0; i < count; i++)
        found[live[i]] = true;
}

static void add_group(ScBloom *filter, const ScHash *hashes, size_t count, bool *found)
{
    const ScShape shape = filter->shape;
    uint64_t *const words = filter->words;
    uint64_t cells[AHEAD][SC_MAX_HASHES];

    for (size_t i = 0; i < count; i++) {
        for (uint32_t probe = 0; probe < shape.hashes; probe++) {
            cells[i][probe] = sc_shape_probe(&shape, hashes[i], probe);
            __builtin_prefetch(&words[cells[i][probe] / 64], 1);
        }
    }
    for (size_t i = 0; i < count; i++) {
        uint64_t all_set = 1;

        for (uint32_t probe = 0; probe < shape.hashes && !found[i]; probe++) {
            const uint64_t cell = cells[i][probe];

            all_set &= words[cell / 64] >> (cell % 64);
            words[cell / 64] |= UINT64_C(1) << (cell % 64);
        }
        found[i] = all_set;
    }
}

void sc_hash_many(const ScItem *items, size_t count, uint32_t seed, ScHash *hashes)
{
    size_t i = 0;

#ifdef __x86_64__
    for (const size_t end = wide_count(count); i < end; i += LANES)
        hash_lanes(items + i, seed, hashes + i);
#endif
    for (; i < count; i++)
        hashes[i] = sc_hash(SC_HASH_MURMUR3, items[i].bytes, items[i].length, seed);
}

const uint64_t *sc_shape_probe_all(const ScShape *shape, ScHash hash, uint64_t *cells)
{
#ifdef __x86_64__
    if (wide_probe_count(shape, LANES) > 0) {
        probe_lanes(shape, hash, cells);
        return cells;
    }
#endif
    const ScShape own = *shape;

    for (uint32_t i = 0; i < own.hashes; i++)
        cells[i] = sc_shape_probe(&own, hash, i);
    return cells;
}

void sc_bloom_find_many(const ScBloom *filter, const ScHash *hashes, size_t count, bool *found)
{
    size_t i = 0;

#ifdef __x86_64__
    for (const size_t end = wide_probe_count(&filter->shape, count); i < end; i += LANES)
        find_lanes(filter, hashes + i, found + i);
#endif
    for (; i < count; i += GROUP)
        find_group(filter, hashes + i, MIN(GROUP, count - i), found + i);
}

void sc_bloom_add_many(ScBloom *filter, const ScHash *hashes, size_t count, bool *found)
{
    size_t i = 0;

#ifdef __x86_64__
    for (const size_t end = wide_probe_count(&filter->shape, count); i < end; i += LANES)
        add_lanes(filter, hashes + i, found + i);
#endif
    for (; i < count; i += AHEAD)
        add_group(filter, hashes + i, MIN(AHEAD, count - i), found + i);
}
