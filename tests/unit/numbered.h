/* Distinct items for the tests of filters. */
#pragma once

#include "filter/hash.h"
#include "filter/splaycache-filter.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct {
    char text[64];
    size_t length;
} Numbered;

static inline Numbered numbered(uint64_t number)
{
    Numbered url;

    url.length = (size_t)sprintf(url.text, "https://example.org/page/%" PRIu64, number);
    return url;
}

static inline ScHash numbered_hash(ScHashKind kind, uint64_t number)
{
    const Numbered url = numbered(number);

    return sc_hash(kind, url.text, url.length, 0);
}

/* @count items from number @first on, with their text, in one block for g_free(). */
static inline ScItem *numbered_items(uint64_t first, size_t count)
{
    ScItem *items = g_malloc_n(count, sizeof(ScItem) + sizeof(Numbered));
    Numbered *urls = (Numbered *)(items + count);

    for (size_t i = 0; i < count; i++) {
        urls[i] = numbered(first + i);
        items[i] = (ScItem){urls[i].text, urls[i].length};
    }
    return items;
}

static inline size_t count_true(const bool *flags, size_t count)
{
    size_t total = 0;

    for (size_t i = 0; i < count; i++)
        total += flags[i];
    return total;
}

/* How many of @items the filter says that it has. */
static inline size_t count_found(const ScFilter *filter, const ScItem *items, size_t count)
{
    g_autofree bool *found = g_new(bool, count);

    sc_filter_contains_many(filter, items, count, found);
    return count_true(found, count);
}
