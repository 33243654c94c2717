/* The two functions of libmurmurhash that filter/hash.c calls, written from Austin Appleby's
 * MurmurHash3. tests/unit/murmurhash.c compares them with the library's. */
#include "filter/fallback/murmurhash.h"

#include <glib.h>
#include <string.h>

static uint32_t rotate32(uint32_t bits, int by)
{
    return bits << by | bits >> (32 - by);
}

static uint64_t rotate64(uint64_t bits, int by)
{
    return bits << by | bits >> (64 - by);
}

/* Up to eight bytes from @at on, lowest first; zeros past @length. */
static uint64_t word_at(const uint8_t *bytes, size_t at, size_t length)
{
    uint64_t word = 0;

    if (at + sizeof word <= length)
        memcpy(&word, bytes + at, sizeof word);
    else if (at < length)
        memcpy(&word, bytes + at, length - at);
    return GUINT64_FROM_LE(word);
}

void lmmh_x86_32(const void *addr, unsigned int len, uint32_t seed, uint32_t out[1])
{
    uint32_t hash = seed;

    for (size_t at = 0; at < len; at += 4) {
        hash ^= rotate32((uint32_t)word_at(addr, at, len) * 0xcc9e2d51, 15) * 0x1b873593;
        if (at + 4 <= len)
            hash = rotate32(hash, 13) * 5 + 0xe6546b64;
    }
    hash ^= len;
    hash = (hash ^ hash >> 16) * 0x85ebca6b;
    hash = (hash ^ hash >> 13) * 0xc2b2ae35;
    out[0] = hash ^ hash >> 16;
}

static uint64_t finish(uint64_t hash)
{
    hash = (hash ^ hash >> 33) * UINT64_C(0xff51afd7ed558ccd);
    hash = (hash ^ hash >> 33) * UINT64_C(0xc4ceb9fe1a85ec53);
    return hash ^ hash >> 33;
}

void lmmh_x64_128(const void *addr, unsigned int len, uint32_t seed, uint64_t out[2])
{
    const uint64_t c1 = UINT64_C(0x87c37b91114253d5);
    const uint64_t c2 = UINT64_C(0x4cf5ad432745937f);
    uint64_t h1 = seed;
    uint64_t h2 = seed;

    for (size_t at = 0; at < len; at += 16) {
        const gboolean whole_block = at + 16 <= len;

        h1 ^= rotate64(word_at(addr, at, len) * c1, 31) * c2;
        if (whole_block)
            h1 = (rotate64(h1, 27) + h2) * 5 + 0x52dce729;
        h2 ^= rotate64(word_at(addr, at + 8, len) * c2, 33) * c1;
        if (whole_block)
            h2 = (rotate64(h2, 31) + h1) * 5 + 0x38495ab5;
    }
    h1 = (h1 ^ len) + (h2 ^ len);
    h2 = finish((h2 ^ len) + h1);
    out[0] = finish(h1) + h2;
    out[1] = out[0] + h2;
}
