/* LFU with dynamic aging (Arlitt, Cherkasova, Dilley, Friedrich and Jin, 2000). An entry's priority
 * is its uses plus the floor at its last use, and each victim's priority becomes the floor. That
 * is GDSF with sizes left out, so the work is in gdsf.c. */
#include "cache/policy/gdsf.h"

static void init(ScStore *store, const ScPolicyChoice *choice G_GNUC_UNUSED,
                 uint64_t seed G_GNUC_UNUSED)
{
    ScGdsf *gdsf = store->state;

    gdsf->ignores_sizes = true;
}

const ScPolicy sc_policy_lfuda = {
    .name = "lfuda",
    .summary = "evict the entry with fewest uses, old uses fading",
    .state_size = sizeof(ScGdsf),
    .init = init,
    .destroy = sc_heap_destroy,
    .unshare = sc_heap_unshare,
    .on_insert = sc_gdsf_on_insert,
    .on_hit = sc_gdsf_on_hit,
    .victim = sc_gdsf_victim,
    .on_evict = sc_gdsf_on_evict,
    .describe = sc_gdsf_describe,
};
