#include "cache/curve/suffix-sums.h"

#include "filter/memory.h"

#define FAN_OUT 8

void sc_suffix_sums_reset(ScSuffixSums *sums, uint64_t room)
{
    uint64_t cells = 0;

    sc_suffix_sums_destroy(sums);
    for (sums->levels = 0; sums->levels == 0 || room > 1; sums->levels++) {
        room = (room + FAN_OUT - 1) / FAN_OUT;
        sums->starts[sums->levels] = cells;
        cells += room * FAN_OUT;
    }
    sums->cells = g_aligned_alloc0(cells, sizeof(uint64_t), FAN_OUT * sizeof(uint64_t));
    sc_memory_advise_random(sums->cells, cells * sizeof(uint64_t));
}

void sc_suffix_sums_destroy(ScSuffixSums *sums)
{
    g_aligned_free(sums->cells);
}

void sc_suffix_sums_add(ScSuffixSums *sums, uint64_t position, uint64_t amount)
{
    /* Eight of these, read from the right offset, are all ones for the earlier siblings and zero
     * for the rest. The loop below can then add to those siblings with no branch. */
    static const uint64_t masks[2 * FAN_OUT] = {UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX,
                                                UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX};

    for (uint32_t level = 0; level < sums->levels; level++, position /= FAN_OUT) {
        uint64_t *restrict node = &sums->cells[sums->starts[level] + position / FAN_OUT * FAN_OUT];
        const uint64_t *mask = &masks[FAN_OUT - position % FAN_OUT];

#pragma GCC unroll 4
        for (uint32_t i = 0; i < FAN_OUT; i++)
            node[i] += amount & mask[i];
    }
}
