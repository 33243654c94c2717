/* W-TinyLFU (Einziger, Friedman and Manes, 2017): newcomers wait in an LRU window, and pass on to a
 * segmented LRU only by having been requested more often than its victim. */
#include "cache/policy/segment.h"
#include "filter/hash.h"
#include <glib.h>
#include <stdint.h>

/* How often each key was seen lately: a count-min sketch (Cormode and Muthukrishnan, 2005) of 4-bit
 * counters. An estimate is never too low until it reaches 15. */

typedef struct {
    uint64_t *words;
    uint64_t room; /* keys that it is sized for, and words */
} Sketch;

#define ROWS 4
#define MAX_COUNT UINT64_C(15)

typedef struct {
    uint64_t *word;
    uint32_t shift;
} Counter;

/* A key's counters share a block of 64 bytes, in which each row has two words. */
static inline Counter locate(const Sketch *sketch, uint64_t hash, uint32_t row)
{
    const uint64_t block = (hash >> 24) & (sketch->room - 1) & ~UINT64_C(7);
    const uint32_t choice = (uint32_t)(hash >> (5 * row));

    return (Counter){&sketch->words[block + 2 * row + (choice & 1)], (choice >> 1 & 15) * 4};
}

/* @room is a power of two from 8 up. Free `words` with g_free(). */
static Sketch sketch_new(uint64_t room)
{
    return (Sketch){.words = g_new0(uint64_t, room), .room = room};
}

static void sketch_add(Sketch *sketch, uint32_t id)
{
    const uint64_t hash = sc_hash_mix(id);

#pragma GCC unroll 4
    for (uint32_t row = 0; row < ROWS; row++) {
        const Counter counter = locate(sketch, hash, row);
        const uint64_t has_room = (*counter.word >> counter.shift & MAX_COUNT) != MAX_COUNT;

        *counter.word += has_room << counter.shift;
    }
}

static uint32_t sketch_estimate(const Sketch *sketch, uint32_t id)
{
    const uint64_t hash = sc_hash_mix(id);
    uint64_t least = MAX_COUNT;

#pragma GCC unroll 4
    for (uint32_t row = 0; row < ROWS; row++) {
        const Counter counter = locate(sketch, hash, row);
        const uint64_t count = *counter.word >> counter.shift & MAX_COUNT;

        least = MIN(least, count);
    }
    return (uint32_t)least;
}

/* Halves every count. */
static void sketch_age(Sketch *sketch)
{
    for (uint64_t i = 0; i < sketch->room; i++)
        sketch->words[i] = sketch->words[i] >> 1 & UINT64_C(0x7777777777777777);
}

#define FIRST_ROOM 16
#define SAMPLE_FACTOR 10 /* counts are halved after this many requests for each entry */

enum { WINDOW = 1, PROBATION, PROTECTED, SEGMENTS };
enum { WINDOW_SHARE, PROTECTED_SHARE };

typedef struct {
    ScSegment segments[SEGMENTS];
    uint64_t window_limit;
    uint64_t protected_limit;
    uint64_t incoming; /* the weight of the entry that is being stored */
    Sketch sketch;
    uint64_t entries; /* the capacity or, under a byte capacity, the most residents so far */
    uint64_t sampled;
} TinyLfu;

static void init(ScStore *store, const ScPolicyChoice *choice, uint64_t seed G_GNUC_UNUSED)
{
    TinyLfu *tiny = store->state;
    const uint64_t main_limit = sc_share_but(store, choice->values[WINDOW_SHARE]);

    tiny->window_limit = store->capacity - main_limit;
    tiny->protected_limit = (uint64_t)((double)main_limit * choice->values[PROTECTED_SHARE]);
    tiny->sketch = sketch_new(FIRST_ROOM);
    tiny->entries = store->in_bytes ? 1 : store->capacity;
    tiny->incoming = 1;
}

static void destroy(ScStore *store)
{
    const TinyLfu *tiny = store->state;

    g_free(tiny->sketch.words);
}

static void own_memory(ScStore *store)
{
    TinyLfu *tiny = store->state;

    tiny->sketch.words =
        g_memdup2(tiny->sketch.words, tiny->sketch.room * sizeof *tiny->sketch.words);
}

/* The sketch grows with the cache. Only residents' counts carry over, which loses nothing until
 * the first eviction. */
static void grow_sketch(const ScStore *store, TinyLfu *tiny)
{
    Sketch larger = sketch_new(2 * tiny->sketch.room);

    for (ScSlot slot = 1; slot < store->next_unused; slot++) {
        const ScEntry *entry = &store->entries[slot];

        for (uint32_t left = entry->resident ? sketch_estimate(&tiny->sketch, entry->id) : 0;
             left > 0; left--)
            sketch_add(&larger, entry->id);
    }
    g_free(tiny->sketch.words);
    tiny->sketch = larger;
}

static void count(TinyLfu *tiny, uint32_t id)
{
    sketch_add(&tiny->sketch, id);
    if (++tiny->sampled >= SAMPLE_FACTOR * tiny->entries) {
        sketch_age(&tiny->sketch);
        tiny->sampled /= 2;
    }
}

static void expect(ScStore *store, ScSlot slot G_GNUC_UNUSED, const ScRequest *request)
{
    TinyLfu *tiny = store->state;

    tiny->incoming = store->in_bytes ? sc_charge(request->size) : 1;
}

static void insert(ScStore *store, ScSlot slot, const ScRequest *request)
{
    TinyLfu *tiny = store->state;

    if (store->residents > tiny->sketch.room)
        grow_sketch(store, tiny);
    tiny->entries = MAX(tiny->entries, store->residents);
    count(tiny, request->id);

    /* One that outweighs the window stays in it, so that it too must win its place. */
    sc_segment_push(store, tiny->segments, WINDOW, slot);
    sc_segment_spill(store, tiny->segments, WINDOW, PROBATION,
                     MAX(tiny->window_limit, sc_charge(store->entries[slot].weight)));
    tiny->incoming = 1;
}

static void hit(ScStore *store, ScSlot slot, const ScRequest *request)
{
    TinyLfu *tiny = store->state;

    count(tiny, request->id);
    sc_segment_move(store, tiny->segments,
                    store->entries[slot].queue == WINDOW ? WINDOW : PROTECTED, slot);
    sc_segment_spill(store, tiny->segments, PROTECTED, PROBATION, tiny->protected_limit);
}

static double requests_of(const ScStore *store, ScSlot slot)
{
    const TinyLfu *tiny = store->state;

    return sketch_estimate(&tiny->sketch, store->entries[slot].id);
}

static ScSlot duel(ScStore *store, int64_t now G_GNUC_UNUSED)
{
    const TinyLfu *tiny = store->state;
    const ScSegment *window = &tiny->segments[WINDOW];
    const ScSlot candidate = window->queue.oldest;
    const ScSlot holder = sc_segment_oldest(tiny->segments, PROBATION, PROTECTED);

    if (holder == SC_NO_SLOT)
        return SC_BECAUSE(store, candidate, "it is the oldest in the window, and has no rival");
    if (candidate == SC_NO_SLOT || window->weight + tiny->incoming <= tiny->window_limit)
        return SC_BECAUSE(store, holder, "the window has room, and it is the oldest outside it");

    const double challenge = requests_of(store, candidate);
    const double defence = requests_of(store, holder);

    SC_TELL(store, candidate, "must leave the window, and challenges the oldest entry outside it");
    if (challenge > defence)
        return SC_BECAUSE(store, holder, "it loses to the newcomer, %.0f to %.0f in requests",
                          defence, challenge);
    return SC_BECAUSE(store, candidate,
                      "it does not beat the older entry, %.0f to %.0f in requests", challenge,
                      defence);
}

static void describe(const ScStore *store, ScPolicyState *state)
{
    sc_state_legend(state, "oldest first, with its recent requests");
    sc_segment_describe(store, WINDOW, "window", requests_of, state);
    sc_segment_describe(store, PROBATION, "probation", requests_of, state);
    sc_segment_describe(store, PROTECTED, "protected", requests_of, state);
}

const ScPolicy sc_policy_wtinylfu = {
    .name = "wtinylfu",
    .summary = "evict the less requested of a newcomer and an old entry",
    .parameters = {[WINDOW_SHARE] = SC_SHARE("window", "share for newcomers", 0.01),
                   [PROTECTED_SHARE] = SC_SHARE(
                       "protected", "share of the rest for entries that were used again", 0.8)},
    .state_size = sizeof(TinyLfu),
    .init = init,
    .destroy = destroy,
    .unshare = own_memory,
    .on_miss = expect,
    .on_insert = insert,
    .on_hit = hit,
    .on_resize = sc_segment_on_resize,
    .victim = duel,
    .on_evict = sc_segment_on_evict,
    .describe = describe,
};
