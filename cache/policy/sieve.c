/* SIEVE (Zhang, Yang, Yue, Vigfusson and Rashmi, 2024). Unlike CLOCK it leaves survivors where they
 * are, so the hand comes back to new entries sooner. */
#include "cache/policy/queue.h"

typedef struct {
    ScQueue queue;
    ScSlot hand; /* SC_NO_SLOT: start again from the oldest */
} Sieve;

static ScSlot under_hand(const Sieve *sieve)
{
    return sieve->hand != SC_NO_SLOT ? sieve->hand : sieve->queue.oldest;
}

static ScSlot sweep(ScStore *store, int64_t now G_GNUC_UNUSED)
{
    Sieve *sieve = store->state;

    for (;;) {
        const ScSlot slot = under_hand(sieve);

        if (store->entries[slot].uses == 0) {
            sieve->hand = slot;
            return SC_BECAUSE(store, slot, "the hand finds bit 0");
        }
        store->entries[slot].uses = 0;
        sieve->hand = store->entries[slot].newer;
        SC_TELL(store, slot, "the hand finds bit 1, clears it and moves on");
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

static void describe(const ScStore *store, ScPolicyState *state)
{
    const Sieve *sieve = store->state;

    sc_state_legend(state, "oldest first, with its bit: a hit sets it to 1");
    sc_state_begin(state, "queue", false);
    sc_queue_describe(store, &sieve->queue, sc_mark_uses, state);
    state->hand = under_hand(sieve);
}

const ScPolicy sc_policy_sieve = {
    .name = "sieve",
    .summary = "evict the next entry unused since the hand last passed",
    .state_size = sizeof(Sieve),
    .on_insert = sc_queue_on_insert,
    .on_hit = sc_queue_mark,
    .victim = sweep,
    .on_evict = evict,
    .describe = describe,
};
