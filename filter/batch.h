/* Adding many items to a filter at once, on several threads. */
#pragma once

#include "filter/item.h"

#define SC_MAX_FILTER_THREADS 256

/* sc_filter_add() of each item, setting its place in @is_new. Returns how many it added, from the
 * first on: fewer than @count means an error. Threads change only which items meet a false
 * positive; an item that comes twice is still new at most once, the first time. */
size_t sc_filter_add_batch(ScFilter *filter, const ScItem *items, size_t count, uint32_t threads,
                           bool *is_new, GError **error);
