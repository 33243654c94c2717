#include "filter/counting.h"

#include "filter/memory.h"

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

uint32_t sc_counting_add(ScCounting *filter, ScHash hash)
{
    const ScShape shape = filter->shape;
    uint8_t *const counts = filter->counts;
    uint32_t collisions = 0;

    for (uint32_t i = 0; i < shape.hashes; i++) {
        uint8_t *count = &counts[sc_shape_probe(&shape, hash, i)];

        collisions += *count != 0;
        *count = (uint8_t)(*count + (*count != SC_COUNTING_SATURATED));
    }
    return collisions;
}

bool sc_counting_remove(ScCounting *filter, ScHash hash)
{
    const ScShape shape = filter->shape;
    uint8_t *const counts = filter->counts;
    bool forgotten = false;

    for (uint32_t i = 0; i < shape.hashes; i++) {
        uint8_t *count = &counts[sc_shape_probe(&shape, hash, i)];
        const bool exact = *count != SC_COUNTING_SATURATED;

        *count = (uint8_t)(*count - (exact & (*count != 0)));
        forgotten |= exact;
    }
    return forgotten;
}

bool sc_counting_contains(const ScCounting *filter, ScHash hash)
{
    bool all_used = true;

    for (uint32_t i = 0; i < filter->shape.hashes; i++)
        all_used &= filter->counts[sc_shape_probe(&filter->shape, hash, i)] != 0;
    return all_used;
}

uint64_t sc_counting_used(const ScCounting *filter)
{
    uint64_t used = 0;

    for (uint64_t cell = 0; cell < filter->shape.cells; cell++)
        used += filter->counts[cell] != 0;
    return used;
}
