#include "filter/concurrent.h"

/* The later layers of a scalable filter have dozens of hashes, so lookups here do stop early; but
 * only after each group of probes, where the branch is easy to predict. */
enum { GROUP = 4 };

uint32_t sc_bloom_add_concurrent(ScBloom *filter, ScHash hash)
{
    const ScShape shape = filter->shape;
    uint64_t *const words = filter->words;
    uint64_t clear[SC_MAX_HASHES];
    uint32_t count = 0;

    /* An atomic write cannot overlap its wait for memory with others, so all are read first. That
     * also spares the other processors' caches the cells that need no writing. */
    for (uint32_t i = 0; i < shape.hashes; i++) {
        const uint64_t cell = sc_shape_probe(&shape, hash, i);

        clear[count] = cell;
        count += __atomic_load_n(&words[cell / 64], __ATOMIC_RELAXED) >> (cell % 64) & 1 ? 0 : 1;
    }
    for (uint32_t i = 0; i < count; i++)
        __atomic_fetch_or(&words[clear[i] / 64], UINT64_C(1) << (clear[i] % 64), __ATOMIC_RELAXED);
    return shape.hashes - count;
}

uint32_t sc_counting_add_concurrent(ScCounting *filter, ScHash hash)
{
    const ScShape shape = filter->shape;
    uint32_t collisions = 0;

    for (uint32_t i = 0; i < shape.hashes; i++) {
        uint8_t *count = &filter->counts[sc_shape_probe(&shape, hash, i)];
        uint8_t seen = __atomic_load_n(count, __ATOMIC_RELAXED);

        /* A plain increment could wrap a saturated cell round to zero. */
        while (seen != SC_COUNTING_SATURATED &&
               !__atomic_compare_exchange_n(count, &seen, (uint8_t)(seen + 1), true,
                                            __ATOMIC_RELAXED, __ATOMIC_RELAXED))
            ;
        collisions += seen != 0;
    }
    return collisions;
}

bool sc_bloom_contains_concurrent(const ScBloom *filter, ScHash hash)
{
    const ScShape shape = filter->shape;
    const uint64_t *words = filter->words;
    uint64_t all_set = 1;

    for (uint32_t i = 0; i < shape.hashes && all_set;) {
        for (const uint32_t end = MIN(i + GROUP, shape.hashes); i < end; i++) {
            const uint64_t cell = sc_shape_probe(&shape, hash, i);

            all_set &= __atomic_load_n(&words[cell / 64], __ATOMIC_RELAXED) >> (cell % 64);
        }
    }
    return all_set;
}

bool sc_counting_contains_concurrent(const ScCounting *filter, ScHash hash)
{
    for (uint32_t i = 0; i < filter->shape.hashes; i++) {
        const uint64_t cell = sc_shape_probe(&filter->shape, hash, i);

        if (__atomic_load_n(&filter->counts[cell], __ATOMIC_RELAXED) == 0)
            return false;
    }
    return true;
}
