/* How a Bloom filter works. It is m bits, all 0 at first, and it stores no items. An item's hash
 * picks k of the bits, which are that item's cells.
 *
 *     add a:   sets cells 1, 4 and 6       0 1 0 0 1 0 1 0
 *     add b:   sets cells 2, 4 and 7       0 1 1 0 1 0 1 1     (cell 4 is a collision)
 *     ask c:   looks at cells 0, 2 and 6   cell 0 is clear: "definitely not"
 *     ask d:   looks at cells 1, 2 and 7   all are set: "maybe", though d was never added
 *
 * Nothing ever clears a bit, so an item that was added always finds its cells set: there are no
 * false negatives. But other items may have set all the cells of one that was not, as for d. That
 * is a false positive, and with n items its chance is about (1 - e^(-kn/m))^k. Ten bits an item
 * and seven hashes make it under 1%; shape.c does that arithmetic.
 *
 * An item cannot be removed: clearing a's cells would also take cell 4 from b. For that, see
 * counting.c. */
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
