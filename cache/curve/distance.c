/* Each request takes the next position on a tape, and leaves a hole where its key last was. The
 * distance is the length of tape since then, less the holes in it. When the tape runs out, the
 * holes are squeezed out of it. */
#include "cache/curve/distance.h"

#include "cache/curve/suffix-sums.h"

#define WORD_BITS 64
#define FIRST_ROOM 1024
#define SLACK 4 /* tape for each key, so that squeezing is rare */
#define LOOKAHEAD 16

struct ScDistances {
    uint32_t *positions; /* by id; 0 for a key not yet seen */
    uint64_t id_room;
    uint64_t keys;

    uint64_t end; /* the last position taken */
    uint64_t room;
    uint64_t *holes; /* a bit for each position */
    ScSuffixSums holes_by_word;
};

static void start_tape(ScDistances *distances)
{
    const uint64_t words = CLAMP(SLACK * distances->keys, FIRST_ROOM, UINT32_MAX) / WORD_BITS;

    distances->room = words * WORD_BITS;
    g_free(distances->holes);
    distances->holes = g_new0(uint64_t, words);
    sc_suffix_sums_reset(&distances->holes_by_word, words);
}

ScDistances *sc_distances_new(void)
{
    ScDistances *distances = g_new0(ScDistances, 1);

    start_tape(distances);
    return distances;
}

void sc_distances_free(ScDistances *distances)
{
    g_free(distances->positions);
    g_free(distances->holes);
    sc_suffix_sums_destroy(&distances->holes_by_word);
    g_free(distances);
}

static uint64_t holes_after(const ScDistances *distances, uint64_t position)
{
    const uint64_t later = distances->holes[position / WORD_BITS] >> position % WORD_BITS;

    return (uint64_t)__builtin_popcountll(later) +
           sc_suffix_sums_after(&distances->holes_by_word, position / WORD_BITS);
}

static void squeeze(ScDistances *distances)
{
    const uint64_t holes = distances->end - distances->keys;

    for (uint64_t id = 0; id < distances->id_room; id++) {
        const uint64_t position = distances->positions[id];

        if (position != 0)
            distances->positions[id] -= (uint32_t)(holes - holes_after(distances, position));
    }
    distances->end = distances->keys;
    start_tape(distances);
}

static void make_room_for(ScDistances *distances, uint32_t id)
{
    const uint64_t room = MAX((uint64_t)id + id / 2, FIRST_ROOM);

    distances->positions = g_renew(uint32_t, distances->positions, room);
    memset(distances->positions + distances->id_room, 0,
           (room - distances->id_room) * sizeof(uint32_t));
    distances->id_room = room;
}

static uint32_t measure(ScDistances *distances, uint32_t id)
{
    if (id >= distances->id_room)
        make_room_for(distances, id);
    if (distances->end + 1 == distances->room)
        squeeze(distances);

    const uint64_t position = distances->positions[id];

    distances->positions[id] = (uint32_t)++distances->end;
    if (position == 0) {
        distances->keys++;
        return 0;
    }

    const uint64_t distance = distances->end - position - holes_after(distances, position);

    distances->holes[position / WORD_BITS] |= UINT64_C(1) << position % WORD_BITS;
    sc_suffix_sums_add(&distances->holes_by_word, position / WORD_BITS, 1);
    return (uint32_t)distance;
}

/* A key's position is one cache miss, and what is kept at that position is another. */
static inline __attribute__((always_inline)) void prefetch(const ScDistances *distances,
                                                           uint32_t far_id, uint32_t near_id)
{
    if (MAX(far_id, near_id) >= distances->id_room)
        return;

    const uint64_t position = distances->positions[near_id];

    __builtin_prefetch(&distances->positions[far_id]);
    __builtin_prefetch(&distances->holes[position / WORD_BITS]);
    sc_suffix_sums_prefetch(&distances->holes_by_word, position / WORD_BITS);
}

void sc_distances_measure(ScDistances *distances, const ScRequest *requests, size_t count,
                          uint32_t *results)
{
    for (size_t i = 0; i < count; i++) {
        if (i + LOOKAHEAD < count)
            prefetch(distances, requests[i + LOOKAHEAD].id, requests[i + LOOKAHEAD / 2].id);
        results[i] = requests[i].reply == SC_REPLY_WHOLE ? measure(distances, requests[i].id) : 0;
    }
}
