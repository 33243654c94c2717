/* What vector.c and the files for each instruction set share. */
#pragma once

#include "filter/vector.h"

/* MurmurHash3 x64_128's two multipliers. */
#define SC_MURMUR_FIRST UINT64_C(0x87c37b91114253d5)
#define SC_MURMUR_SECOND UINT64_C(0x4cf5ad432745937f)

/* Asks the memory for later ones of the @known @items while this group is hashed: for the bytes of
 * those a little ahead, and for the records of those far ahead. */
static inline __attribute__((always_inline)) void sc_prefetch_items(const ScItem *items,
                                                                    size_t known)
{
    enum { NEAR = 32, FAR = 320 };

    if (known >= FAR + SC_VECTOR_GROUP) {
        __builtin_prefetch(&items[FAR]);
        __builtin_prefetch(&items[FAR + SC_VECTOR_GROUP / 2]);
    }
    if (known < NEAR + SC_VECTOR_GROUP)
        return;
#pragma GCC unroll 8
    for (size_t i = NEAR; i < NEAR + SC_VECTOR_GROUP; i++) {
        __builtin_prefetch(items[i].bytes);
        __builtin_prefetch((const void *)((uintptr_t)items[i].bytes + items[i].length));
    }
}

#ifdef __x86_64__
extern const ScVectorPath sc_vector_avx2;
extern const ScVectorPath sc_vector_avx512;

static inline bool sc_avx512_is_usable(void)
{
    return __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw") &&
           __builtin_cpu_supports("bmi2");
}

void sc_avx512_probe_all(const ScShape *shape, ScProbes *items, size_t count);
#endif
