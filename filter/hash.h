/* One hash of an item, from which all of its probes follow. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t h1;
    uint64_t h2;
} ScHash;

typedef enum {
    SC_HASH_MURMUR3,    /* the two halves of MurmurHash3 x64_128 */
    SC_HASH_FNV_MURMUR, /* 64-bit FNV-1a, and MurmurHash3 x86_32 */
} ScHashKind;

/* @length must fit 32 bits. */
ScHash sc_hash(ScHashKind kind, const void *bytes, size_t length, uint32_t seed);

#define SC_HASH_MIX_FIRST UINT64_C(0xff51afd7ed558ccd)
#define SC_HASH_MIX_SECOND UINT64_C(0xc4ceb9fe1a85ec53)

/* MurmurHash3's 64-bit finaliser: every bit of @x affects every bit of the result. */
static inline uint64_t sc_hash_mix(uint64_t x)
{
    x = (x ^ (x >> 33)) * SC_HASH_MIX_FIRST;
    x = (x ^ (x >> 33)) * SC_HASH_MIX_SECOND;
    return x ^ (x >> 33);
}

/* Maps all 64-bit values evenly onto 0 .. @range - 1, without a division. */
static inline uint64_t sc_hash_scale(uint64_t x, uint64_t range)
{
    return (uint64_t)(((__uint128_t)x * range) >> 64);
}

/* Probe @i of a murmur3 hash. Mixing each probe keeps two items that share one cell from sharing
 * the rest; plain double hashing costs small filters up to 2.5 times the false positives. */
static inline uint64_t sc_hash_probe(ScHash hash, uint32_t i, uint64_t cells)
{
    return sc_hash_scale(sc_hash_mix(hash.h1 + i * (hash.h2 | 1)), cells);
}
