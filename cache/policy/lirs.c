/* LIRS (Jiang and Zhang, 2002): entries with a low inter-reference recency (LIR) hold nearly all of
 * the cache, and the rest (HIR) pass through a short queue.
 *
 * The paper's stack holds whatever was used since the oldest LIR entry was. Here that is asked of
 * the number of each entry's last use, in ScEntry.value, so there is no second list to prune. */
#include "cache/policy/segment.h"

enum { LIR = 1, HIR, GHOSTS, SEGMENTS };
enum { HIR_SHARE, GHOST_SHARE };

typedef struct {
    ScSegment segments[SEGMENTS];
    uint64_t lir_limit;
    uint64_t ghost_limit;
    uint64_t uses;
} Lirs;

static void init(ScStore *store, const ScPolicyChoice *choice, uint64_t seed G_GNUC_UNUSED)
{
    Lirs *lirs = store->state;

    lirs->lir_limit = sc_share_but(store, choice->values[HIR_SHARE]);
    lirs->ghost_limit = sc_share_of(store, choice->values[GHOST_SHARE]);
}

static bool is_in_stack(const ScStore *store, const Lirs *lirs, ScSlot slot)
{
    const ScSlot bottom = lirs->segments[LIR].queue.oldest;

    return bottom != SC_NO_SLOT && store->entries[slot].value > store->entries[bottom].value;
}

/* Ghosts are in order of last use, so those that fell off the stack are the oldest. */
static void prune(ScStore *store, Lirs *lirs)
{
    const ScQueue *ghosts = &lirs->segments[GHOSTS].queue;

    while (ghosts->oldest != SC_NO_SLOT && !is_in_stack(store, lirs, ghosts->oldest))
        sc_segment_forget(store, lirs->segments, ghosts->oldest);
    sc_segment_trim(store, lirs->segments, GHOSTS, lirs->ghost_limit);
}

/* Puts @slot, which is in no segment, on top of the stack. */
static void place(ScStore *store, Lirs *lirs, ScSlot slot)
{
    ScEntry *entry = &store->entries[slot];
    const uint64_t charge = sc_charge(entry->weight);
    const bool is_lir =
        lirs->segments[LIR].weight + charge <= lirs->lir_limit ||
        (charge <= lirs->lir_limit && (entry->queue == LIR || is_in_stack(store, lirs, slot)));

    entry->value = ++lirs->uses;
    sc_segment_push(store, lirs->segments, is_lir ? LIR : HIR, slot);
    sc_segment_spill(store, lirs->segments, LIR, HIR, lirs->lir_limit);
}

static void insert(ScStore *store, ScSlot slot, const ScRequest *request G_GNUC_UNUSED)
{
    place(store, store->state, slot);
    prune(store, store->state);
}

static void hit(ScStore *store, ScSlot slot, const ScRequest *request G_GNUC_UNUSED)
{
    sc_segment_remove(store, store->state, slot);
    place(store, store->state, slot);
}

static ScSlot oldest(ScStore *store, int64_t now G_GNUC_UNUSED)
{
    const ScSlot slot = sc_segment_oldest(store->state, HIR, LIR);

    return SC_BECAUSE(store, slot, "it is the oldest %s",
                      store->entries[slot].queue == HIR
                          ? "on trial (HIR)"
                          : "kept entry (LIR), and nobody is on trial");
}

static bool evict(ScStore *store, ScSlot slot, bool evicted)
{
    Lirs *lirs = store->state;

    return sc_segment_leave(store, lirs->segments, slot, evicted && is_in_stack(store, lirs, slot),
                            GHOSTS);
}

static double no_mark(const ScStore *store G_GNUC_UNUSED, ScSlot slot G_GNUC_UNUSED)
{
    return SC_NO_MARK;
}

/* The paper's stack, from its bottom: the entries of every segment, sorted by their last use. */
static void describe_stack(const ScStore *store, const Lirs *lirs, ScPolicyState *state)
{
    sc_state_begin(state, "S: stack", false)->repeats = true;
    for (int segment = LIR; segment < SEGMENTS; segment++) {
        for (ScSlot slot = lirs->segments[segment].queue.oldest; slot != SC_NO_SLOT;
             slot = store->entries[slot].newer) {
            const ScEntry *entry = &store->entries[slot];

            if (segment != LIR && !is_in_stack(store, lirs, slot))
                continue;
            if (segment == GHOSTS)
                sc_state_add_key(state, entry->id, (double)entry->value);
            else
                sc_state_add(state, store, slot, (double)entry->value);
        }
    }
    sc_state_sort(state, false);
    sc_state_mark(state, store, no_mark);
}

static void describe(const ScStore *store, ScPolicyState *state)
{
    const Lirs *lirs = store->state;

    sc_state_legend(state, "oldest (the bottom of S) first");
    sc_state_note(state, "keeps up to " SC_WEIGHT_FORMAT, SC_WEIGHT(store, lirs->lir_limit));
    sc_segment_describe(store, HIR, "Q: on trial (HIR)", NULL, state);
    sc_segment_describe(store, LIR, "kept (LIR)", NULL, state);
    sc_segment_describe_ghosts(store, GHOSTS, "ghosts", state);
    describe_stack(store, lirs, state);
}

const ScPolicy sc_policy_lirs = {
    .name = "lirs",
    .summary = "evict the entries whose last two uses lie far apart",
    .parameters = {[HIR_SHARE] = SC_SHARE("hir", "share for entries on trial", 0.01),
                   [GHOST_SHARE] = SC_GHOSTS("ghost", 1)},
    .state_size = sizeof(Lirs),
    .init = init,
    .on_miss = sc_segment_on_miss,
    .on_insert = insert,
    .on_hit = hit,
    .on_resize = sc_segment_on_resize,
    .victim = oldest,
    .on_evict = evict,
    .describe = describe,
};
