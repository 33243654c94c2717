/* CLOCK, or second chance (Corbato, 1968). The ring is kept as a queue whose oldest entry is the
 * one under the hand, so the hand moves on by sending that entry to the back. */
#include "cache/policy/queue.h"

enum { INSERT };

typedef struct {
    ScQueue queue;
    ScSlot top; /* a picture of the ring starts here, so that entries stay put as the hand moves */
    uint8_t first_bit;
} Clock;

static void init(ScStore *store, const ScPolicyChoice *choice, uint64_t seed G_GNUC_UNUSED)
{
    Clock *clock = store->state;

    clock->first_bit = (uint8_t)choice->values[INSERT];
}

static void insert(ScStore *store, ScSlot slot, const ScRequest *request G_GNUC_UNUSED)
{
    Clock *clock = store->state;

    store->entries[slot].uses = clock->first_bit;
    sc_queue_push(store, &clock->queue, slot);
    if (clock->top == SC_NO_SLOT)
        clock->top = slot;
}

static ScSlot sweep(ScStore *store, int64_t now G_GNUC_UNUSED)
{
    ScQueue *queue = store->state;

    for (;;) {
        const ScSlot slot = queue->oldest;

        if (store->entries[slot].uses == 0)
            return SC_BECAUSE(store, slot, "the hand finds bit 0");
        store->entries[slot].uses = 0;
        sc_queue_remove(store, queue, slot);
        sc_queue_push(store, queue, slot);
        SC_TELL(store, slot, "the hand finds bit 1, clears it and moves on");
    }
}

static bool evict(ScStore *store, ScSlot slot, bool evicted G_GNUC_UNUSED)
{
    Clock *clock = store->state;

    if (clock->top == slot)
        clock->top = SC_NO_SLOT;
    sc_queue_remove(store, &clock->queue, slot);
    return false;
}

static void describe(const ScStore *store, ScPolicyState *state)
{
    const Clock *clock = store->state;

    sc_state_legend(state, "each with its bit: a hit sets it to 1");
    sc_state_begin(state, "ring", false);
    for (ScSlot slot = clock->top; slot != SC_NO_SLOT; slot = store->entries[slot].newer)
        sc_state_add(state, store, slot, store->entries[slot].uses);
    for (ScSlot slot = clock->queue.oldest; slot != clock->top; slot = store->entries[slot].newer)
        sc_state_add(state, store, slot, store->entries[slot].uses);
    state->hand = clock->queue.oldest;
}

const ScPolicy sc_policy_clock = {
    .name = "clock",
    .summary = "evict the oldest entry, but give a used one another round",
    .parameters = {[INSERT] = {.name = "insert",
                               .summary = "the bit of a new entry",
                               .max = 1,
                               .whole = true}},
    .state_size = sizeof(Clock),
    .init = init,
    .on_insert = insert,
    .on_hit = sc_queue_mark,
    .victim = sweep,
    .on_evict = evict,
    .describe = describe,
};
