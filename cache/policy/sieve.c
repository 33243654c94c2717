/* SIEVE (Zhang, Yang, Yue, Vigfusson and Rashmi, 2024). Unlike CLOCK it leaves survivors where they
 * are, so the hand comes back to new entries sooner. */
#include "cache/policy/queue.h"

typedef struct {
    ScQueue queue;
    ScSlot hand; /* SC_NO_SLOT: start again from the oldest */
} Sieve;

static ScSlot sweep(ScStore *store, int64_t now G_GNUC_UNUSED)
{
    Sieve *sieve = store->state;

    for (ScSlot slot = sieve->hand;; slot = store->entries[slot].newer) {
        if (slot == SC_NO_SLOT)
            slot = sieve->queue.oldest;
        if (store->entries[slot].uses == 0) {
            sieve->hand = slot;
            return slot;
        }
        store->entries[slot].uses = 0;
    }
}

static bool evict(ScStore *store, ScSlot slot, bool evicted G_GNUC_UNUSED)
{
    Sieve *sieve = store->state;

    if (sieve->hand == slot)
        sieve->hand = store->entries[slot].newer;
    sc_queue_remove(store, &sieve->queue, slot);
    return false;
}

const ScPolicy sc_policy_sieve = {
    .name = "sieve",
    .summary = "evict the next entry unused since the hand last passed",
    .state_size = sizeof(Sieve),
    .on_insert = sc_queue_on_insert,
    .on_hit = sc_queue_mark,
    .victim = sweep,
    .on_evict = evict,
};
