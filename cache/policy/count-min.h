/* How often each key was seen lately: a count-min sketch (Cormode and Muthukrishnan, 2005) of 4-bit
 * counters. An estimate is never too low until it reaches 15. */
#pragma once

#include <stdint.h>

typedef struct {
    uint64_t *words;
    uint64_t room; /* keys that it is sized for, and words */
} ScCountMin;

/* @room is a power of two from 8 up. Free `words` with g_free(). */
ScCountMin sc_count_min_new(uint64_t room);

void sc_count_min_add(ScCountMin *sketch, uint32_t id);
uint32_t sc_count_min_estimate(const ScCountMin *sketch, uint32_t id);

/* Halves every count. */
void sc_count_min_age(ScCountMin *sketch);
