#include "cache/ledger.h"

#include "filter/memory.h"

#define FAN_OUT 8

void sc_ledger_reset(ScLedger *ledger, uint64_t room)
{
    uint64_t cells = 0;

    sc_ledger_destroy(ledger);
    for (ledger->levels = 0; ledger->levels == 0 || room > 1; ledger->levels++) {
        room = (room + FAN_OUT - 1) / FAN_OUT;
        ledger->starts[ledger->levels] = cells;
        cells += room * FAN_OUT;
    }
    ledger->cells = g_aligned_alloc0(cells, sizeof(uint64_t), FAN_OUT * sizeof(uint64_t));
    sc_memory_advise_random(ledger->cells, cells * sizeof(uint64_t));
}

void sc_ledger_destroy(ScLedger *ledger)
{
    g_aligned_free(ledger->cells);
}

void sc_ledger_add(ScLedger *ledger, uint64_t position, uint64_t amount)
{
    /* A window on this masks the earlier siblings, so the loop has no branch to mispredict. */
    static const uint64_t masks[2 * FAN_OUT] = {UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX,
                                                UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX};

    for (uint32_t level = 0; level < ledger->levels; level++, position /= FAN_OUT) {
        uint64_t *restrict node =
            &ledger->cells[ledger->starts[level] + position / FAN_OUT * FAN_OUT];
        const uint64_t *mask = &masks[FAN_OUT - position % FAN_OUT];

#pragma GCC unroll 4
        for (uint32_t i = 0; i < FAN_OUT; i++)
            node[i] += amount & mask[i];
    }
}
