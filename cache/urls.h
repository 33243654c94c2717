/* Every distinct key of a run, stored once and numbered from 0 in order of first appearance. */
#pragma once

#include "filter/hash.h"
#include "filter/span.h"

#include <glib.h>
#include <stdbool.h>

/* Chromium's limit, and ours for a line, a URL or a JSON string. */
#define SC_MAX_URL_LENGTH (UINT32_C(2) << 20)

typedef struct {
    uint64_t visits; /* for the table's owner to keep */
    uint64_t size;   /* the last size known, likewise */
    uint32_t id;
    uint32_t length;     /* of the key */
    uint32_t url_length; /* of the URL at the key's start; a partition's name may follow it */
    char text[];         /* the key: any bytes, then a NUL */
} ScUrl;

/* The murmur3 hash of the key, with seed 0. */
ScHash sc_url_hash(const ScUrl *url);

typedef struct ScUrls ScUrls;

ScUrls *sc_urls_new(void);
void sc_urls_free(ScUrls *urls);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScUrls, sc_urls_free)

/* The record of the key @text, made if it is new. Records never move, and only visits and size
 * change, so other threads may read the rest while one thread goes on adding. */
ScUrl *sc_urls_intern(ScUrls *urls, const char *text, size_t length);

/* sc_urls_intern() of each of at most SC_INTERN_GROUP keys in turn; several times faster, as it
 * overlaps the memory reads. */
enum { SC_INTERN_GROUP = 512 };
void sc_urls_intern_many(ScUrls *urls, const ScSpan *keys, size_t count, ScUrl **records);

/* NULL when @text was never interned. */
const ScUrl *sc_urls_find(const ScUrls *urls, const char *text, size_t length);

uint32_t sc_urls_count(const ScUrls *urls);
const ScUrl *sc_urls_get(const ScUrls *urls, uint32_t id);

/* The (at most) @count most visited, as const ScUrl pointers; the first seen wins a tie. */
GPtrArray *sc_urls_top(const ScUrls *urls, uint32_t count);

/* Orders keys by their bytes, as memcmp() does; a prefix comes first. */
static inline int sc_url_compare(const ScUrl *a, const ScUrl *b)
{
    const int order = memcmp(a->text, b->text, MIN(a->length, b->length));

    return order != 0 ? order : (a->length > b->length) - (a->length < b->length);
}

typedef enum {
    SC_SORT_TEXT,    /* all keys by their bytes */
    SC_SORT_NUMBERS, /* whole numbers first, by value; then the rest by their bytes */
} ScKeyOrder;

/* The digits of @url without its leading zeroes. Absent unless the key is a whole number. */
ScSpan sc_url_number(const ScUrl *url);

/* Compares as strcmp() does, in @order. Equal numbers, such as 07 and 7, go by their bytes. */
int sc_url_compare_in(ScKeyOrder order, const ScUrl *a, const ScUrl *b);
