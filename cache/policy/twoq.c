/* The full version of 2Q (Johnson and Shasha, 1994), whose names for these are A1in, Am and A1out.
 * Hits in the first queue count for nothing: they are taken to be one burst. */
#include "cache/policy/segment.h"

enum { IN = 1, MAIN, OUT, SEGMENTS };
enum { IN_SHARE, OUT_SHARE };

typedef struct {
    ScSegment segments[SEGMENTS];
    uint64_t in_limit;
    uint64_t out_limit;
} TwoQueues;

static void init(ScStore *store, const ScPolicyChoice *choice, uint64_t seed G_GNUC_UNUSED)
{
    TwoQueues *queues = store->state;

    queues->in_limit = sc_share_of(store, choice->values[IN_SHARE]);
    queues->out_limit = sc_share_of(store, choice->values[OUT_SHARE]);
}

static void insert(ScStore *store, ScSlot slot, const ScRequest *request G_GNUC_UNUSED)
{
    TwoQueues *queues = store->state;

    sc_segment_push(store, queues->segments, store->entries[slot].queue == OUT ? MAIN : IN, slot);
    sc_segment_trim(store, queues->segments, OUT, queues->out_limit);
}

static void hit(ScStore *store, ScSlot slot, const ScRequest *request G_GNUC_UNUSED)
{
    if (store->entries[slot].queue == MAIN)
        sc_segment_move(store, store->state, MAIN, slot);
}

static ScSlot reclaim(ScStore *store, int64_t now G_GNUC_UNUSED)
{
    const TwoQueues *queues = store->state;

    return sc_segment_oldest(queues->segments,
                             queues->segments[IN].weight > queues->in_limit ? IN : MAIN, IN);
}

static bool evict(ScStore *store, ScSlot slot, bool evicted)
{
    return sc_segment_leave(store, store->state, slot, evicted && store->entries[slot].queue == IN,
                            OUT);
}

const ScPolicy sc_policy_2q = {
    .name = "2q",
    .summary = "evict newcomers first; keep those that come back later",
    .parameters = {[IN_SHARE] = SC_SHARE("in", "share for newcomers", 0.25),
                   [OUT_SHARE] = SC_GHOSTS("out", 0.5)},
    .state_size = sizeof(TwoQueues),
    .init = init,
    .on_miss = sc_segment_on_miss,
    .on_insert = insert,
    .on_hit = hit,
    .on_resize = sc_segment_on_resize,
    .victim = reclaim,
    .on_evict = evict,
};
