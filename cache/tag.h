/* The hash by which the table of keys finds one. No result depends on it, so it is chosen for speed
 * alone: a multiplication for every 16 bytes, and few branches on the length. */
#pragma once

#include "filter/hash.h"
#include "filter/span.h"

static inline uint64_t sc_tag_word(const char *bytes)
{
    uint64_t word;

    memcpy(&word, bytes, sizeof word);
    return word;
}

/* Both halves of a product. */
static inline uint64_t sc_tag_fold(uint64_t a, uint64_t b)
{
    const __uint128_t product = (__uint128_t)a * b;

    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

/* Each block is mixed with a different @salt, so that their order matters. */
static inline uint64_t sc_tag_block(const char *bytes, uint64_t salt)
{
    return sc_tag_fold(sc_tag_word(bytes) ^ salt, sc_tag_word(bytes + 8) ^ SC_HASH_MIX_SECOND);
}

/* Takes in the first @length bytes, from 16 to 64, as four blocks that may overlap. */
static inline __attribute__((always_inline)) uint64_t
sc_tag_blocks(uint64_t hash, const char *bytes, size_t length)
{
    const size_t last = length - 16;

    return sc_tag_block(bytes, hash) + sc_tag_block(bytes + MIN(16, last), hash * 3) +
           sc_tag_block(bytes + MIN(32, last), hash * 5) + sc_tag_block(bytes + last, hash * 9);
}

/* Never 0. */
static inline __attribute__((always_inline)) uint32_t sc_tag_of(ScSpan key)
{
    const size_t length = key.length;
    uint64_t hash = SC_HASH_MIX_FIRST * (length + 1);

    if (length >= 64) {
        for (size_t at = 0; at + 64 < length; at += 64)
            hash = sc_tag_blocks(hash, key.bytes + at, 64);
        hash = sc_tag_blocks(hash, key.bytes + length - 64, 64);
    } else if (length >= 16) {
        hash = sc_tag_blocks(hash, key.bytes, length);
    } else if (length >= 4) {
        const size_t step = length / 8 * 4;
        uint32_t parts[4];

        memcpy(&parts[0], key.bytes, 4);
        memcpy(&parts[1], key.bytes + step, 4);
        memcpy(&parts[2], key.bytes + length - 4 - step, 4);
        memcpy(&parts[3], key.bytes + length - 4, 4);
        hash = sc_tag_fold(((uint64_t)parts[0] << 32 | parts[1]) ^ hash,
                           ((uint64_t)parts[2] << 32 | parts[3]) ^ SC_HASH_MIX_SECOND);
    } else {
        for (size_t i = 0; i < length; i++)
            hash ^= (uint64_t)(uint8_t)key.bytes[i] << 8 * i;
    }
    return (uint32_t)sc_tag_fold(hash, SC_HASH_MIX_FIRST) | 1;
}
