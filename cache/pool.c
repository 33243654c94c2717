#include "cache/pool.h"

#include "filter/memory.h"

enum { SMALL = 4096, LINE = 64, HUGE_PAGE = 2 << 20 };

void *sc_pool_grow(void *pool, size_t kept, size_t count, size_t size)
{
    /* Alignment wastes memory, which tells when there is a small cache for each client. */
    const size_t bytes = count * size;
    const size_t alignment = bytes >= HUGE_PAGE ? HUGE_PAGE
                             : bytes >= SMALL   ? LINE
                                                : _Alignof(max_align_t);
    void *grown = g_aligned_alloc(count, size, alignment);

    /* An array that is made to grow while all but empty is not in use, and needs no huge page. */
    if (kept == 0 || kept >= count / 8)
        sc_memory_advise_random(grown, bytes);
    if (kept > 0)
        memcpy(grown, pool, kept * size);
    sc_pool_free(pool);
    return grown;
}

void sc_pool_free(void *pool)
{
    g_aligned_free(pool);
}
