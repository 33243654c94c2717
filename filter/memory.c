#include "filter/memory.h"

#include "filter/error.h"

#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

enum { HUGE_PAGE = 2 << 20, NEVER_REFUSED = 1 << 20 };

static uint64_t memory_limit(void)
{
    const uint64_t physical = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    struct rlimit limit;

    return getrlimit(RLIMIT_AS, &limit) == 0 ? MIN(physical, limit.rlim_cur) : physical;
}

static void refuse(uint64_t bytes, const char *what, GError **error)
{
    g_autofree char *needed = g_format_size(bytes);
    g_autofree char *limit = g_format_size(memory_limit());

    g_set_error(error, SC_ERROR, SC_ERROR_LIMIT,
                "not enough memory: %s needs %s, and the limit here is %s in all", what, needed,
                limit);
}

bool sc_memory_check(uint64_t bytes, const char *what, GError **error)
{
    if (bytes <= NEVER_REFUSED || bytes <= memory_limit())
        return true;
    refuse(bytes, what, error);
    return false;
}

void *sc_memory_try_zeroed(uint64_t bytes, const char *what, GError **error)
{
    if (!sc_memory_check(bytes, what, error))
        return NULL;

    void *memory = g_try_malloc0(MAX(bytes, 1));
    if (memory == NULL)
        refuse(bytes, what, error);
    return memory;
}

void sc_memory_advise_random(void *memory G_GNUC_UNUSED, size_t bytes G_GNUC_UNUSED)
{
#ifdef MADV_HUGEPAGE
    if (bytes < HUGE_PAGE)
        return;

    const size_t slack = (uintptr_t)memory % (size_t)sysconf(_SC_PAGESIZE);
    madvise((char *)memory - slack, bytes + slack, MADV_HUGEPAGE);
#endif
}
