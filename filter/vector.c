#include "filter/vector-paths.h"

static bool always(void)
{
    return true;
}

static const ScVectorPath plain = {.name = "plain C", .is_usable = always};

/* Fastest first. */
static const ScVectorPath *const paths[] = {
#ifdef __x86_64__
    &sc_vector_avx512,
    &sc_vector_avx2,
#endif
    &plain,
};

const ScVectorPath *sc_vector_path_at(size_t index)
{
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        if (paths[i]->is_usable() && index-- == 0)
            return paths[i];
    }
    return NULL;
}

/* To scale a probe takes the high half of a product, which vectors give only for 32-bit factors. */
static bool suits_vectors(const ScShape *shape)
{
    return shape->kind == SC_HASH_MURMUR3 && shape->cells <= UINT32_MAX;
}

static size_t whole_groups(size_t count)
{
    return count - count % SC_VECTOR_GROUP;
}

/* The plain versions ask the memory for a whole group's words before they read any, so that the
 * waits overlap. */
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

void sc_vector_hash(const ScVectorPath *path, const ScItem *items, size_t count, size_t known,
                    uint32_t seed, ScHash *hashes)
{
    size_t i = path->hash_many != NULL ? whole_groups(count) : 0;

    if (i > 0)
        path->hash_many(items, i, known, seed, hashes);
    for (; i < count; i++)
        hashes[i] = sc_hash(SC_HASH_MURMUR3, items[i].bytes, items[i].length, seed);
}

void sc_vector_find(const ScVectorPath *path, const ScBloom *filter, const ScHash *hashes,
                    size_t count, bool *found)
{
    size_t i = path->find_many != NULL && suits_vectors(&filter->shape) ? whole_groups(count) : 0;

    if (i > 0)
        path->find_many(filter, hashes, i, found);
    for (; i < count; i += GROUP)
        find_group(filter, hashes + i, MIN(GROUP, count - i), found + i);
}

void sc_vector_add(const ScVectorPath *path, ScBloom *filter, const ScHash *hashes, size_t count,
                   bool *found)
{
    size_t i = path->add_many != NULL && suits_vectors(&filter->shape) ? whole_groups(count) : 0;

    if (i > 0)
        path->add_many(filter, hashes, i, found);
    for (; i < count; i += AHEAD)
        add_group(filter, hashes + i, MIN(AHEAD, count - i), found + i);
}

void sc_hash_many(const ScItem *items, size_t count, uint32_t seed, ScHash *hashes)
{
    sc_vector_hash(sc_vector_path_at(0), items, count, count, seed, hashes);
}

void sc_shape_probe_all(const ScShape *shape, ScProbes *probes, size_t count)
{
#ifdef __x86_64__
    /* Narrower vectors are no faster than the loop below, and for one item none is. */
    if (count > 1 && suits_vectors(shape) && sc_avx512_is_usable()) {
        sc_avx512_probe_all(shape, probes, count);
        return;
    }
#endif
    const ScShape own = *shape;

    for (ScProbes *item = probes; item < probes + count; item++) {
        const ScHash hash = item->hash;

        for (uint32_t i = 0; i < own.hashes; i++)
            item->cells[i] = sc_shape_probe(&own, hash, i);
    }
}
