/* How a counting filter works. It is a Bloom filter (bloom.c) whose cells are counters in place of
 * bits. An add raises each of the item's cells by one, a removal lowers them again, and an item
 * may be there if none of its cells is 0.
 *
 *     add a:      cells 1, 4 and 6    0 1 0 0 1 0 1 0
 *     add b:      cells 2, 4 and 7    0 1 1 0 2 0 1 1
 *     remove a:                       0 0 1 0 1 0 0 1     (b still has cell 4)
 *
 * The price is memory: a byte for each cell. Only an item that was added may be removed, or it
 * would take counts that belong to others.
 *
 * A counter that reaches 255 has lost count. It is saturated, and stays so for good, because
 * lowering it might bring it to 0 while some item still needs it. */
#include "filter/counting.h"

#include "filter/memory.h"
#include "filter/vector.h"

bool sc_counting_init(ScCounting *filter, const ScShape *shape, GError **error)
{
    filter->shape = *shape;
    filter->counts = sc_memory_try_zeroed(shape->cells, "the counting filter", error);
    return filter->counts != NULL;
}

void sc_counting_destroy(ScCounting *filter)
{
    g_clear_pointer(&filter->counts, g_free);
}

uint32_t sc_counting_add_at(ScCounting *filter, const uint64_t *cells)
{
    uint8_t *const counts = filter->counts;
    uint32_t collisions = 0;

    for (const uint64_t *end = cells + filter->shape.hashes; cells < end; cells++) {
        uint8_t *count = &counts[*cells];

        collisions += *count != 0;
        *count = (uint8_t)(*count + (*count < SC_COUNTING_SATURATED));
    }
    return collisions;
}

bool sc_counting_remove_at(ScCounting *filter, const uint64_t *cells)
{
    uint8_t *const counts = filter->counts;
    bool forgotten = false;

    for (const uint64_t *end = cells + filter->shape.hashes; cells < end; cells++) {
        uint8_t *count = &counts[*cells];

        if (G_LIKELY(*count > 0 && *count < SC_COUNTING_SATURATED)) {
            --*count;
            forgotten = true;
        }
    }
    return forgotten;
}

bool sc_counting_contains_at(const ScCounting *filter, const uint64_t *cells)
{
    uint8_t least = SC_COUNTING_SATURATED;

    for (uint32_t i = 0; i < filter->shape.hashes; i++)
        least = MIN(least, filter->counts[cells[i]]);
    return least > 0;
}

static const uint64_t *cells_of(const ScCounting *filter, ScHash hash, ScProbes *probes)
{
    probes->hash = hash;
    sc_shape_probe_all(&filter->shape, probes, 1);
    return probes->cells;
}

uint32_t sc_counting_add(ScCounting *filter, ScHash hash)
{
    ScProbes probes;

    return sc_counting_add_at(filter, cells_of(filter, hash, &probes));
}

bool sc_counting_remove(ScCounting *filter, ScHash hash)
{
    ScProbes probes;

    return sc_counting_remove_at(filter, cells_of(filter, hash, &probes));
}

bool sc_counting_contains(const ScCounting *filter, ScHash hash)
{
    ScProbes probes;

    return sc_counting_contains_at(filter, cells_of(filter, hash, &probes));
}

uint64_t sc_counting_used(const ScCounting *filter)
{
    uint64_t used = 0;

    for (uint64_t cell = 0; cell < filter->shape.cells; cell++)
        used += filter->counts[cell] != 0;
    return used;
}
