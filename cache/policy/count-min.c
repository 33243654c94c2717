#include "cache/policy/count-min.h"

#include "filter/hash.h"

#include <glib.h>

#define ROWS 4
#define MAX_COUNT UINT64_C(15)

typedef struct {
    uint64_t *word;
    uint32_t shift;
} Counter;

/* A key's counters share a block of 64 bytes, in which each row has two words. */
static inline Counter locate(const ScCountMin *sketch, uint64_t hash, uint32_t row)
{
    const uint64_t block = (hash >> 24) & (sketch->room - 1) & ~UINT64_C(7);
    const uint32_t choice = (uint32_t)(hash >> (5 * row));

    return (Counter){&sketch->words[block + 2 * row + (choice & 1)], (choice >> 1 & 15) * 4};
}

ScCountMin sc_count_min_new(uint64_t room)
{
    return (ScCountMin){.words = g_new0(uint64_t, room), .room = room};
}

void sc_count_min_add(ScCountMin *sketch, uint32_t id)
{
    const uint64_t hash = sc_hash_mix(id);

#pragma GCC unroll 4
    for (uint32_t row = 0; row < ROWS; row++) {
        const Counter counter = locate(sketch, hash, row);
        const uint64_t has_room = (*counter.word >> counter.shift & MAX_COUNT) != MAX_COUNT;

        *counter.word += has_room << counter.shift;
    }
}

uint32_t sc_count_min_estimate(const ScCountMin *sketch, uint32_t id)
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

void sc_count_min_age(ScCountMin *sketch)
{
    for (uint64_t i = 0; i < sketch->room; i++)
        sketch->words[i] = sketch->words[i] >> 1 & UINT64_C(0x7777777777777777);
}
