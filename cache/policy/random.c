#include "cache/policy/lottery.h"

static ScSlot draw(ScStore *store, int64_t now G_GNUC_UNUSED)
{
    const ScSlot slot = sc_lottery_draw(store->state);

    return SC_BECAUSE(store, slot, "it was drawn by lot, one of %u", store->residents);
}

static void describe(const ScStore *store, ScPolicyState *state)
{
    sc_state_legend(state, "each is as likely to go as any other");
    sc_lottery_describe(store, NULL, state);
}

const ScPolicy sc_policy_random = {
    .name = "random",
    .summary = "evict any entry, by chance",
    .state_size = sizeof(ScLottery),
    .init = sc_lottery_init,
    .destroy = sc_lottery_destroy,
    .unshare = sc_lottery_unshare,
    .on_insert = sc_lottery_on_insert,
    .victim = draw,
    .on_evict = sc_lottery_on_evict,
    .describe = describe,
};
