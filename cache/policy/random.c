#include "cache/policy/policy.h"

/* Each entry's place in `residents` is in its ScEntry.value. */
typedef struct {
    ScSlot *residents;
    uint32_t count;
    uint32_t room;
    uint64_t chance;
} Random;

static void init(ScStore *store, const ScPolicyChoice *choice G_GNUC_UNUSED, uint64_t seed)
{
    Random *random = store->state;

    random->chance = sc_hash_mix(seed);
}

static void destroy(ScStore *store)
{
    const Random *random = store->state;

    g_free(random->residents);
}

static void own_memory(ScStore *store)
{
    Random *random = store->state;

    random->residents = g_memdup2(random->residents, random->room * sizeof *random->residents);
}

static void insert(ScStore *store, ScSlot slot, const ScRequest *request G_GNUC_UNUSED)
{
    Random *random = store->state;

    if (random->count == random->room) {
        random->room = store->slots;
        random->residents = g_renew(ScSlot, random->residents, random->room);
    }
    store->entries[slot].value = random->count;
    random->residents[random->count++] = slot;
}

static ScSlot draw(ScStore *store, int64_t now G_GNUC_UNUSED)
{
    Random *random = store->state;

    random->chance += UINT64_C(0x9e3779b97f4a7c15); /* 2^64 / the golden ratio */

    const ScSlot slot =
        random->residents[sc_hash_scale(sc_hash_mix(random->chance), random->count)];
    return SC_BECAUSE(store, slot, "it was drawn by lot, one of %u", random->count);
}

static bool evict(ScStore *store, ScSlot slot, bool evicted G_GNUC_UNUSED)
{
    Random *random = store->state;
    const uint64_t place = store->entries[slot].value;
    const ScSlot last = random->residents[--random->count];

    random->residents[place] = last;
    store->entries[last].value = place;
    return false;
}

static void describe(const ScStore *store, ScPolicyState *state)
{
    const Random *random = store->state;

    sc_state_legend(state, "each is as likely to go as any other");
    sc_state_begin(state, "entries", false);
    for (uint32_t i = 0; i < random->count; i++)
        sc_state_add(state, store, random->residents[i], SC_NO_MARK);
}

const ScPolicy sc_policy_random = {
    .name = "random",
    .summary = "evict any entry, by chance",
    .state_size = sizeof(Random),
    .init = init,
    .destroy = destroy,
    .unshare = own_memory,
    .on_insert = insert,
    .victim = draw,
    .on_evict = evict,
    .describe = describe,
};
