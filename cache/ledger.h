/* Amounts at positions, with the sum of all that lies after a position in a few steps.
 *
 * It is a tree of eight-way nodes, each one cache line. A node's cell holds the sum of its later
 * siblings, so a sum reads one cell a level, and an update adds to one line a level. */
#pragma once

#include <stdint.h>

typedef struct {
    uint64_t *cells;
    uint64_t starts[22]; /* of each level in `cells`, from the leaves up */
    uint32_t levels;
} ScLedger;

/* Empties @ledger, which may be zeroed, and gives it positions below @room. */
void sc_ledger_reset(ScLedger *ledger, uint64_t room);
void sc_ledger_destroy(ScLedger *ledger);

static inline uint64_t sc_ledger_after(const ScLedger *ledger, uint64_t position)
{
    uint64_t sum = 0;

    for (uint32_t level = 0; level < ledger->levels; level++, position /= 8)
        sum += ledger->cells[ledger->starts[level] + position];
    return sum;
}

/* The levels above these two are small enough to stay in the processor's cache. */
static inline __attribute__((always_inline)) void sc_ledger_prefetch(const ScLedger *ledger,
                                                                     uint64_t position)
{
    __builtin_prefetch(&ledger->cells[position]);
    __builtin_prefetch(&ledger->cells[ledger->starts[1] + position / 8]);
}

void sc_ledger_add(ScLedger *ledger, uint64_t position, uint64_t amount);
