/* Arrays indexed by slot: aligned to the processor's cache lines and, when large, to huge pages. */
#pragma once

#include <stddef.h>

/* An array of @count items of @size that begins with the first @kept of @pool, which it frees.
 * The other items are not initialised. */
void *sc_pool_grow(void *pool, size_t kept, size_t count, size_t size);

void sc_pool_free(void *pool);
