#include "cache/policy/lottery.h"

void sc_lottery_init(ScStore *store, const ScPolicyChoice *choice G_GNUC_UNUSED, uint64_t seed)
{
    ScLottery *lottery = store->state;

    lottery->random = (ScRandom){sc_hash_mix(seed)};
}

void sc_lottery_describe(const ScStore *store, ScMarkOf mark, ScPolicyState *state)
{
    const ScLottery *lottery = store->state;

    sc_state_begin(state, "entries", false);
    for (uint32_t i = 0; i < lottery->count; i++) {
        const ScSlot slot = lottery->residents[i];

        sc_state_add(state, store, slot, mark != NULL ? mark(store, slot) : SC_NO_MARK);
    }
}

void sc_lottery_destroy(ScStore *store)
{
    const ScLottery *lottery = store->state;

    g_free(lottery->residents);
}

void sc_lottery_unshare(ScStore *store)
{
    ScLottery *lottery = store->state;

    lottery->residents = g_memdup2(lottery->residents, lottery->room * sizeof *lottery->residents);
}

void sc_lottery_on_insert(ScStore *store, ScSlot slot, const ScRequest *request G_GNUC_UNUSED)
{
    ScLottery *lottery = store->state;

    if (lottery->count == lottery->room) {
        lottery->room = store->slots;
        lottery->residents = g_renew(ScSlot, lottery->residents, lottery->room);
    }
    store->entries[slot].older = lottery->count;
    lottery->residents[lottery->count++] = slot;
}

bool sc_lottery_on_evict(ScStore *store, ScSlot slot, bool evicted G_GNUC_UNUSED)
{
    ScLottery *lottery = store->state;
    const uint32_t place = store->entries[slot].older;
    const ScSlot last = lottery->residents[--lottery->count];

    lottery->residents[place] = last;
    store->entries[last].older = place;
    return false;
}
