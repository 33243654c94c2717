/* Each request takes the next position on a tape, and leaves a hole where its key last was. The
 * distance is the length of tape since then, less the holes in it. When the tape runs out, the
 * holes are squeezed out of it. */
#include "cache/curve/distance.h"

#include "cache/curve/suffix-sums.h"
#include "filter/memory.h"

#define WORD_BITS 64
#define FIRST_ROOM 1024
#define SLACK 4 /* tape for each key, so that squeezing is rare */
#define LOOKAHEAD 16

typedef struct {
    uint64_t start; /* the bytes on the tape before it */
    uint64_t size;
} Extent;

struct ScDistances {
    uint64_t *positions; /* by id; 0 for a key not yet seen */
    uint64_t id_room;
    uint64_t keys;

    uint64_t end; /* the last position taken */
    uint64_t room;
    uint64_t *holes; /* a bit for each position */
    ScSuffixSums holes_by_word;

    bool in_bytes;
    Extent *extents; /* by id */
    uint64_t end_bytes;
    ScSuffixSums hole_bytes;
};

static void start_tape(ScDistances *distances)
{
    const uint64_t words = MAX(SLACK * distances->keys, FIRST_ROOM) / WORD_BITS;

    distances->room = words * WORD_BITS;
    g_free(distances->holes);
    distances->holes = g_new0(uint64_t, words);
    sc_suffix_sums_reset(&distances->holes_by_word, words);
    if (distances->in_bytes)
        sc_suffix_sums_reset(&distances->hole_bytes, distances->room);
}

ScDistances *sc_distances_new(bool in_bytes)
{
    ScDistances *distances = g_new0(ScDistances, 1);

    distances->in_bytes = in_bytes;
    start_tape(distances);
    return distances;
}

void sc_distances_free(ScDistances *distances)
{
    g_free(distances->positions);
    g_free(distances->holes);
    g_free(distances->extents);
    sc_suffix_sums_destroy(&distances->holes_by_word);
    sc_suffix_sums_destroy(&distances->hole_bytes);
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

        if (position == 0)
            continue;
        distances->positions[id] -= holes - holes_after(distances, position);

        /* Only differences between starts are used, so the key may move towards the end of the tape
         * by the size of the holes after it. */
        if (distances->in_bytes)
            distances->extents[id].start += sc_suffix_sums_after(&distances->hole_bytes, position);
    }
    distances->end = distances->keys;
    start_tape(distances);
}

static void make_room_for(ScDistances *distances, uint32_t id)
{
    const uint64_t room = MAX((uint64_t)id + id / 2, FIRST_ROOM);

    distances->positions = g_renew(uint64_t, distances->positions, room);
    sc_memory_advise_random(distances->positions, room * sizeof(uint64_t));
    memset(distances->positions + distances->id_room, 0,
           (room - distances->id_room) * sizeof(uint64_t));
    if (distances->in_bytes)
        distances->extents = g_renew(Extent, distances->extents, room);
    distances->id_room = room;
}

static void measure_bytes(ScDistances *distances, const ScRequest *request, uint64_t position,
                          ScDistance *result)
{
    Extent *extent = &distances->extents[request->id];

    if (position != 0) {
        result->bytes = distances->end_bytes - extent->start -
                        sc_suffix_sums_after(&distances->hole_bytes, position);
        result->shrank = request->size < extent->size;
        sc_suffix_sums_add(&distances->hole_bytes, position, extent->size);
    }
    *extent = (Extent){.start = distances->end_bytes, .size = request->size};
    distances->end_bytes += request->size;
}

static void measure(ScDistances *distances, const ScRequest *request, ScDistance *result)
{
    if (request->id >= distances->id_room)
        make_room_for(distances, request->id);
    if (distances->end + 1 == distances->room)
        squeeze(distances);

    const uint64_t position = distances->positions[request->id];

    *result = (ScDistance){0};
    distances->positions[request->id] = ++distances->end;
    if (position != 0) {
        result->entries = (uint32_t)(distances->end - position - holes_after(distances, position));
        distances->holes[position / WORD_BITS] |= UINT64_C(1) << position % WORD_BITS;
        sc_suffix_sums_add(&distances->holes_by_word, position / WORD_BITS, 1);
    } else {
        distances->keys++;
    }
    if (distances->in_bytes)
        measure_bytes(distances, request, position, result);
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
    if (distances->in_bytes) {
        __builtin_prefetch(&distances->extents[far_id]);
        sc_suffix_sums_prefetch(&distances->hole_bytes, position);
    }
}

void sc_distances_measure(ScDistances *distances, const ScRequest *requests, size_t count,
                          ScDistance *results)
{
    for (size_t i = 0; i < count; i++) {
        if (i + LOOKAHEAD < count)
            prefetch(distances, requests[i + LOOKAHEAD].id, requests[i + LOOKAHEAD / 2].id);
        measure(distances, &requests[i], &results[i]);
    }
}
