/* A queue that knows its weight, for the policies that divide the capacity among several. */
#pragma once

#include "cache/policy/queue.h"

typedef struct {
    ScQueue queue;
    uint64_t weight;
} ScSegment;

/* An empty object is charged one byte, so that a limit on weight also limits numbers. */
static inline uint64_t sc_charge(uint64_t weight)
{
    return MAX(weight, 1);
}

/* @share of the capacity, rounded down. */
uint64_t sc_share_of(const ScStore *store, double share);

/* What is left of the capacity beside a @share that is at least one entry or byte. */
uint64_t sc_share_but(const ScStore *store, double share);

/* ScParameter initialisers. */
#define SC_SHARE(name_, summary_, fallback_)                                                       \
    {                                                                                              \
        .name = (name_), .summary = (summary_), .fallback = (fallback_), .max = 1                  \
    }
#define SC_GHOSTS(name_, fallback_)                                                                \
    {                                                                                              \
        .name = (name_), .summary = "evicted entries remembered, as a share of the capacity",      \
        .fallback = (fallback_), .max = 10                                                         \
    }

/* These name a segment by its index in @segments, which each entry keeps in ScEntry.queue. */

static inline void sc_segment_push(ScStore *store, ScSegment *segments, uint8_t index, ScSlot slot)
{
    store->entries[slot].queue = index;
    segments[index].weight += sc_charge(store->entries[slot].weight);
    sc_queue_push(store, &segments[index].queue, slot);
}

static inline void sc_segment_remove(ScStore *store, ScSegment *segments, ScSlot slot)
{
    ScSegment *segment = &segments[store->entries[slot].queue];

    segment->weight -= sc_charge(store->entries[slot].weight);
    sc_queue_remove(store, &segment->queue, slot);
}

/* Makes @slot the newest of segment @index, which may be the one that it is in. */
static inline void sc_segment_move(ScStore *store, ScSegment *segments, uint8_t index, ScSlot slot)
{
    sc_segment_remove(store, segments, slot);
    sc_segment_push(store, segments, index, slot);
}

/* Moves the oldest entries of @from to @to until it weighs at most @limit. */
static inline void sc_segment_spill(ScStore *store, ScSegment *segments, uint8_t from, uint8_t to,
                                    uint64_t limit)
{
    while (segments[from].weight > limit)
        sc_segment_move(store, segments, to, segments[from].queue.oldest);
}

static inline void sc_segment_forget(ScStore *store, ScSegment *segments, ScSlot ghost)
{
    sc_segment_remove(store, segments, ghost);
    sc_store_forget(store, ghost);
}

/* Forgets the oldest ghosts of segment @index until it weighs at most @limit. */
static inline void sc_segment_trim(ScStore *store, ScSegment *segments, uint8_t index,
                                   uint64_t limit)
{
    while (segments[index].weight > limit)
        sc_segment_forget(store, segments, segments[index].queue.oldest);
}

/* Takes @slot out of its segment and, if it @stays, makes it the newest of @ghosts. Returns @stays,
 * as on_evict does. */
static inline bool sc_segment_leave(ScStore *store, ScSegment *segments, ScSlot slot, bool stays,
                                    uint8_t ghosts)
{
    sc_segment_remove(store, segments, slot);
    if (stays)
        sc_segment_push(store, segments, ghosts, slot);
    return stays;
}

/* The oldest of segment @first or, when that is empty, of @second. */
static inline ScSlot sc_segment_oldest(const ScSegment *segments, uint8_t first, uint8_t second)
{
    const ScSlot slot = segments[first].queue.oldest;

    return slot != SC_NO_SLOT ? slot : segments[second].queue.oldest;
}

/* Hooks for the policies whose state begins with an array of segments, of which index 0 is unused:
 * it is the mark of a new entry. */

/* Takes a ghost out of its segment. ScEntry.queue still tells on_insert which that was. */
void sc_segment_on_miss(ScStore *store, ScSlot slot, const ScRequest *request);
void sc_segment_on_resize(ScStore *store, ScSlot slot, uint64_t old_weight);

/* Each describes segment @index as a list called @name. */
void sc_segment_describe(const ScStore *store, uint8_t index, const char *name, ScMarkOf mark,
                         ScPolicyState *state);
void sc_segment_describe_ghosts(const ScStore *store, uint8_t index, const char *name,
                                ScPolicyState *state);

/* A format and its arguments that print a weight: "3", or "1500 B" under a byte capacity. */
#define SC_WEIGHT_FORMAT "%.0f%s"
#define SC_WEIGHT(store, amount) (double)(amount), (store)->in_bytes ? " B" : ""

/* Keeps no ghost. */
bool sc_segment_on_evict(ScStore *store, ScSlot slot, bool evicted);
