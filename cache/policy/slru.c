/* Segmented LRU (Karedla, Love and Wherry, 1994). */
#include "cache/policy/segment.h"

enum { PROBATION = 1, PROTECTED, SEGMENTS };
enum { PROTECTED_SHARE };

typedef struct {
    ScSegment segments[SEGMENTS];
    uint64_t protected_limit;
} Slru;

static void init(ScStore *store, const ScPolicyChoice *choice, uint64_t seed G_GNUC_UNUSED)
{
    Slru *slru = store->state;

    slru->protected_limit = sc_share_of(store, choice->values[PROTECTED_SHARE]);
}

static void insert(ScStore *store, ScSlot slot, const ScRequest *request G_GNUC_UNUSED)
{
    sc_segment_push(store, store->state, PROBATION, slot);
}

static void protect(ScStore *store, ScSlot slot, const ScRequest *request G_GNUC_UNUSED)
{
    Slru *slru = store->state;

    sc_segment_move(store, slru->segments, PROTECTED, slot);
    sc_segment_spill(store, slru->segments, PROTECTED, PROBATION, slru->protected_limit);
}

static ScSlot oldest(ScStore *store, int64_t now G_GNUC_UNUSED)
{
    const ScSlot slot = sc_segment_oldest(store->state, PROBATION, PROTECTED);

    return SC_BECAUSE(store, slot, "it is the oldest %s",
                      store->entries[slot].queue == PROBATION
                          ? "on probation"
                          : "protected entry, and nobody is on probation");
}

static void describe(const ScStore *store, ScPolicyState *state)
{
    const Slru *slru = store->state;

    sc_state_legend(state, "oldest first; a hit protects");
    sc_state_note(state, "protects up to " SC_WEIGHT_FORMAT,
                  SC_WEIGHT(store, slru->protected_limit));
    sc_segment_describe(store, PROBATION, "probation", NULL, state);
    sc_segment_describe(store, PROTECTED, "protected", NULL, state);
}

const ScPolicy sc_policy_slru = {
    .name = "slru",
    .summary = "evict the oldest entry that no second use protects",
    .parameters = {[PROTECTED_SHARE] =
                       SC_SHARE("protected", "share for entries that were used again", 0.8)},
    .state_size = sizeof(Slru),
    .init = init,
    .on_insert = insert,
    .on_hit = protect,
    .on_resize = sc_segment_on_resize,
    .victim = oldest,
    .on_evict = sc_segment_on_evict,
    .describe = describe,
};
