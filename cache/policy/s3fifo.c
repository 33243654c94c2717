/* S3-FIFO (Yang, Zhang, Qiu, Yue and Rashmi, 2023): a small queue sifts out the entries that are
 * used once before they reach the main one. */
#include "cache/policy/segment.h"

#define MAX_HITS 3

enum { SMALL = 1, MAIN, GHOSTS, SEGMENTS };
enum { SMALL_SHARE, GHOST_SHARE, PROMOTE };

typedef struct {
    ScSegment segments[SEGMENTS];
    uint64_t main_limit;
    uint64_t ghost_limit;
    uint8_t promote;
} S3Fifo;

static void init(ScStore *store, const ScPolicyChoice *choice, uint64_t seed G_GNUC_UNUSED)
{
    S3Fifo *fifo = store->state;

    fifo->main_limit = sc_share_but(store, choice->values[SMALL_SHARE]);
    fifo->ghost_limit = sc_share_of(store, choice->values[GHOST_SHARE]);
    fifo->promote = (uint8_t)choice->values[PROMOTE];
}

static void insert(ScStore *store, ScSlot slot, const ScRequest *request G_GNUC_UNUSED)
{
    S3Fifo *fifo = store->state;
    ScEntry *entry = &store->entries[slot];

    entry->uses = 0;
    sc_segment_push(store, fifo->segments, entry->queue == GHOSTS ? MAIN : SMALL, slot);
    sc_segment_trim(store, fifo->segments, GHOSTS, fifo->ghost_limit);
}

static void hit(ScStore *store, ScSlot slot, const ScRequest *request G_GNUC_UNUSED)
{
    ScEntry *entry = &store->entries[slot];

    entry->uses = (uint8_t)(entry->uses + (entry->uses < MAX_HITS));
}

/* SC_NO_SLOT when every entry of the small queue earned its place in the main one. */
static ScSlot sift_small(ScStore *store, S3Fifo *fifo)
{
    for (;;) {
        const ScSlot slot = fifo->segments[SMALL].queue.oldest;

        if (slot == SC_NO_SLOT)
            return SC_NO_SLOT;
        if (store->entries[slot].uses < fifo->promote)
            return SC_BECAUSE(store, slot,
                              "it is the oldest in small, with %u of the %u hits needed to stay",
                              store->entries[slot].uses, fifo->promote);
        store->entries[slot].uses = 0;
        sc_segment_move(store, fifo->segments, MAIN, slot);
        SC_TELL(store, slot, "hit often enough in small, so promoted to main");
    }
}

/* Sends entries round again, each at the price of one hit, until the oldest has none left. */
static ScSlot sweep_main(ScStore *store, ScQueue *queue)
{
    for (;;) {
        const ScSlot slot = queue->oldest;

        if (store->entries[slot].uses == 0)
            return SC_BECAUSE(store, slot, "it is the oldest in main, and has no hits left");
        store->entries[slot].uses--;
        sc_queue_remove(store, queue, slot);
        sc_queue_push(store, queue, slot);
        SC_TELL(store, slot, "sent round main again, at the price of one hit");
    }
}

static ScSlot choose(ScStore *store, int64_t now G_GNUC_UNUSED)
{
    S3Fifo *fifo = store->state;
    const ScSlot slot =
        fifo->segments[MAIN].weight <= fifo->main_limit ? sift_small(store, fifo) : SC_NO_SLOT;

    return slot != SC_NO_SLOT ? slot : sweep_main(store, &fifo->segments[MAIN].queue);
}

static bool evict(ScStore *store, ScSlot slot, bool evicted)
{
    return sc_segment_leave(store, store->state, slot,
                            evicted && store->entries[slot].queue == SMALL, GHOSTS);
}

static void describe(const ScStore *store, ScPolicyState *state)
{
    const S3Fifo *fifo = store->state;

    sc_state_legend(state, "oldest first, with its hits");
    sc_state_note(state, "main's share is " SC_WEIGHT_FORMAT, SC_WEIGHT(store, fifo->main_limit));
    sc_segment_describe(store, SMALL, "small", sc_mark_uses, state);
    sc_segment_describe(store, MAIN, "main", sc_mark_uses, state);
    sc_segment_describe_ghosts(store, GHOSTS, "ghosts", state);
}

const ScPolicy sc_policy_s3fifo = {
    .name = "s3fifo",
    .summary = "evict newcomers from a small queue unless they are reused",
    .parameters = {[SMALL_SHARE] = SC_SHARE("small", "share for newcomers", 0.1),
                   [GHOST_SHARE] = SC_GHOSTS("ghost", 0.9),
                   [PROMOTE] = {.name = "promote",
                                .summary = "hits that move a newcomer to the main queue",
                                .fallback = 2,
                                .min = 1,
                                .max = MAX_HITS,
                                .whole = true}},
    .state_size = sizeof(S3Fifo),
    .init = init,
    .on_miss = sc_segment_on_miss,
    .on_insert = insert,
    .on_hit = hit,
    .on_resize = sc_segment_on_resize,
    .victim = choose,
    .on_evict = evict,
    .describe = describe,
};
