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
    const bool over = queues->segments[IN].weight > queues->in_limit;
    const ScSlot slot = sc_segment_oldest(queues->segments, over ? IN : MAIN, IN);

    return SC_BECAUSE(store, slot, "the newcomers are %s their share, and it is the oldest %s",
                      over ? "over" : "within",
                      store->entries[slot].queue == IN ? "of them" : "in main");
}

static bool evict(ScStore *store, ScSlot slot, bool evicted)
{
    return sc_segment_leave(store, store->state, slot, evicted && store->entries[slot].queue == IN,
                            OUT);
}

static void describe(const ScStore *store, ScPolicyState *state)
{
    const TwoQueues *queues = store->state;

    sc_state_legend(state, "oldest first; a ghost returns to main");
    sc_state_note(state, "newcomers' share is " SC_WEIGHT_FORMAT,
                  SC_WEIGHT(store, queues->in_limit));
    sc_segment_describe(store, IN, "newcomers", NULL, state);
    sc_segment_describe(store, MAIN, "main", NULL, state);
    sc_segment_describe_ghosts(store, OUT, "ghosts", state);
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
    .describe = describe,
};
