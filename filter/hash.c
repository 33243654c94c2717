#include "filter/hash.h"

#include <murmurhash.h>

static uint64_t fnv1a(const uint8_t *bytes, size_t length)
{
    uint64_t hash = UINT64_C(0xcbf29ce484222325);

    for (size_t i = 0; i < length; i++)
        hash = (hash ^ bytes[i]) * UINT64_C(0x100000001b3);
    return hash;
}

ScHash sc_hash(ScHashKind kind, const void *bytes, size_t length, uint32_t seed)
{
    if (kind == SC_HASH_FNV_MURMUR) {
        uint32_t murmur;
        lmmh_x86_32(bytes, (unsigned int)length, seed, &murmur);
        return (ScHash){.h1 = fnv1a(bytes, length), .h2 = murmur};
    }

    uint64_t halves[2];
    lmmh_x64_128(bytes, (unsigned int)length, seed, halves);
    return (ScHash){.h1 = halves[0], .h2 = halves[1]};
}
