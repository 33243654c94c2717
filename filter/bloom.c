#include "filter/bloom.h"

#include "filter/memory.h"

static uint64_t word_count(const ScShape *shape)
{
    return (shape->cells + 63) / 64;
}

bool sc_bloom_init(ScBloom *filter, const ScShape *shape, GError **error)
{
    filter->shape = *shape;
    filter->words = sc_memory_try_zeroed(word_count(shape) * sizeof(uint64_t), "the filter", error);
    return filter->words != NULL;
}

void sc_bloom_destroy(ScBloom *filter)
{
    g_clear_pointer(&filter->words, g_free);
}

void sc_bloom_unshare(ScBloom *filter)
{
    filter->words = g_memdup2(filter->words, word_count(&filter->shape) * sizeof(uint64_t));
}

bool sc_bloom_cell(const ScBloom *filter, uint64_t cell)
{
    return (filter->words[cell / 64] >> (cell % 64)) & 1;
}

uint32_t sc_bloom_add(ScBloom *filter, ScHash hash)
{
    const ScShape shape = filter->shape;
    uint32_t collisions = 0;

    for (uint32_t i = 0; i < shape.hashes; i++) {
        const uint64_t cell = sc_shape_probe(&shape, hash, i);

        collisions += sc_bloom_cell(filter, cell);
        filter->words[cell / 64] |= UINT64_C(1) << (cell % 64);
    }
    return collisions;
}

bool sc_bloom_contains(const ScBloom *filter, ScHash hash)
{
    bool all_set = true;

    /* No early exit: half the cells are set, so that branch is a coin toss, and a wrong guess
     * costs the processor more than the remaining probes do. */
    for (uint32_t i = 0; i < filter->shape.hashes; i++)
        all_set &= sc_bloom_cell(filter, sc_shape_probe(&filter->shape, hash, i));
    return all_set;
}

uint64_t sc_bloom_used(const ScBloom *filter)
{
    uint64_t used = 0;

    for (uint64_t i = 0; i < word_count(&filter->shape); i++)
        used += (uint64_t)__builtin_popcountll(filter->words[i]);
    return used;
}
