/* ARC (Megiddo and Modha, 2003), whose names for these are T1, T2, B1 and B2. Under a byte capacity
 * the lists are measured, and the target moves, in bytes. */
#include "cache/policy/segment.h"

enum { NEW, RECENT, FREQUENT, RECENT_GHOSTS, FREQUENT_GHOSTS, SEGMENTS };

typedef struct {
    ScSegment segments[SEGMENTS];
    double target;    /* the paper's p: how much RECENT should hold */
    uint8_t incoming; /* where the entry that is being stored was found */
} Arc;

/* A ghost's return shows that its side was too small. */
static void adapt(ScStore *store, ScSlot slot, const ScRequest *request G_GNUC_UNUSED)
{
    Arc *arc = store->state;
    const uint8_t side = store->entries[slot].queue;

    arc->incoming = side;
    if (side == NEW)
        return;

    const uint8_t other = side == RECENT_GHOSTS ? FREQUENT_GHOSTS : RECENT_GHOSTS;
    const double ratio = (double)arc->segments[other].weight / (double)arc->segments[side].weight;
    const double step = MAX(ratio, 1) * (double)sc_charge(store->entries[slot].weight);

    arc->target = side == RECENT_GHOSTS ? MIN(arc->target + step, (double)store->capacity)
                                        : MAX(arc->target - step, 0);
    SC_TELL(store, slot,
            "it is a ghost in B%d, so T%d was too small, and the target for T1 is now %.1f",
            side == RECENT_GHOSTS ? 1 : 2, side == RECENT_GHOSTS ? 1 : 2, arc->target);
    sc_segment_remove(store, arc->segments, slot);
}

static uint64_t room_left(uint64_t limit, uint64_t taken)
{
    return limit - MIN(limit, taken);
}

static void insert(ScStore *store, ScSlot slot, const ScRequest *request G_GNUC_UNUSED)
{
    Arc *arc = store->state;
    ScSegment *segments = arc->segments;

    sc_segment_push(store, segments, arc->incoming == NEW ? RECENT : FREQUENT, slot);
    arc->incoming = NEW;

    /* The recent side keeps to one capacity, and all four lists to two. */
    sc_segment_trim(store, segments, RECENT_GHOSTS,
                    room_left(store->capacity, segments[RECENT].weight));
    sc_segment_trim(store, segments, FREQUENT_GHOSTS,
                    room_left(2 * store->capacity, segments[RECENT].weight +
                                                       segments[FREQUENT].weight +
                                                       segments[RECENT_GHOSTS].weight));
}

static void hit(ScStore *store, ScSlot slot, const ScRequest *request G_GNUC_UNUSED)
{
    sc_segment_move(store, store->state, FREQUENT, slot);
}

static ScSlot replace(ScStore *store, int64_t now G_GNUC_UNUSED)
{
    const Arc *arc = store->state;
    const double recent = (double)arc->segments[RECENT].weight;
    const bool over =
        recent > arc->target || (recent == arc->target && arc->incoming == FREQUENT_GHOSTS);
    const ScSlot slot = over ? sc_segment_oldest(arc->segments, RECENT, FREQUENT)
                             : sc_segment_oldest(arc->segments, FREQUENT, RECENT);

    return SC_BECAUSE(
        store, slot,
        "T1 holds " SC_WEIGHT_FORMAT " against a target of %.1f, and it is the oldest in %s",
        SC_WEIGHT(store, recent), arc->target, store->entries[slot].queue == RECENT ? "T1" : "T2");
}

static bool evict(ScStore *store, ScSlot slot, bool evicted)
{
    return sc_segment_leave(store, store->state, slot, evicted,
                            store->entries[slot].queue == RECENT ? RECENT_GHOSTS : FREQUENT_GHOSTS);
}

static void describe(const ScStore *store, ScPolicyState *state)
{
    const Arc *arc = store->state;

    sc_state_legend(state, "least recently used first");
    sc_state_note(state, "T1's target p = %.1f%s", arc->target, store->in_bytes ? " B" : "");
    sc_segment_describe(store, RECENT, "T1: recent", NULL, state);
    sc_segment_describe(store, FREQUENT, "T2: frequent", NULL, state);
    sc_segment_describe_ghosts(store, RECENT_GHOSTS, "B1: recent ghosts", state);
    sc_segment_describe_ghosts(store, FREQUENT_GHOSTS, "B2: frequent ghosts", state);
}

const ScPolicy sc_policy_arc = {
    .name = "arc",
    .summary = "evict from the once-used or the reused, learning the split",
    .learns_from_miss = true,
    .state_size = sizeof(Arc),
    .on_miss = adapt,
    .on_insert = insert,
    .on_hit = hit,
    .on_resize = sc_segment_on_resize,
    .victim = replace,
    .on_evict = evict,
    .describe = describe,
};
