#include "cache/urls.h"

#include "cache/pool.h"
#include "cache/tag.h"
#include "filter/memory.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

/* Records are packed into chunks that never move, and named by a 32-bit reference: the chunk, then
 * the offset in words. A chunk is large enough for the longest key. */
enum { WORD = 8, OFFSET_BITS = 19, CHUNK_BYTES = WORD << OFFSET_BITS };
enum { MAX_CHUNKS = 1 << (32 - OFFSET_BITS), FIRST_BUCKET_BITS = 3 };

/* One line of the processor's cache, filled from its first place on. A key whose home bucket is
 * full goes to the next. The table doubles when it is seven eighths full. */
enum { PLACES = 8 };

typedef struct {
    uint32_t tags[PLACES]; /* whose top bits also give the home bucket; 0 if empty */
    uint32_t references[PLACES];
} Bucket;

struct ScUrls {
    Bucket *buckets;
    uint32_t bucket_bits;
    GArray *references; /* by id */
    GPtrArray *chunks;
    uint32_t chunk_used; /* words */
};

static Bucket *new_buckets(uint32_t bits)
{
    return memset(sc_pool_grow(NULL, 0, (size_t)1 << bits, sizeof(Bucket)), 0,
                  sizeof(Bucket) << bits);
}

ScUrls *sc_urls_new(void)
{
    ScUrls *urls = g_new0(ScUrls, 1);

    urls->bucket_bits = FIRST_BUCKET_BITS;
    urls->buckets = new_buckets(FIRST_BUCKET_BITS);
    urls->references = g_array_new(false, false, sizeof(uint32_t));
    urls->chunks = g_ptr_array_new_with_free_func(g_aligned_free);
    return urls;
}

void sc_urls_free(ScUrls *urls)
{
    sc_pool_free(urls->buckets);
    g_array_unref(urls->references);
    g_ptr_array_unref(urls->chunks);
    g_free(urls);
}

static ScUrl *record_at(const ScUrls *urls, uint32_t reference)
{
    uint64_t *chunk = urls->chunks->pdata[reference >> OFFSET_BITS];

    return (ScUrl *)(chunk + (reference & ((1U << OFFSET_BITS) - 1)));
}

static Bucket *home_of(const ScUrls *urls, uint32_t tag)
{
    return &urls->buckets[tag >> (32 - urls->bucket_bits)];
}

static Bucket *next_bucket(const ScUrls *urls, const Bucket *bucket)
{
    return &urls->buckets[(size_t)(bucket - urls->buckets + 1) &
                          (((size_t)1 << urls->bucket_bits) - 1)];
}

static bool is_full(const Bucket *bucket)
{
    return bucket->tags[PLACES - 1] != 0;
}

/* A bit for each place of @bucket that has @tag. */
static inline uint32_t places_of(const Bucket *bucket, uint32_t tag)
{
#ifdef __SSE2__
    const __m128i *tags = (const __m128i *)bucket->tags;
    const __m128i wanted = _mm_set1_epi32((int)tag);
    const __m128i equal =
        _mm_packs_epi32(_mm_cmpeq_epi32(tags[0], wanted), _mm_cmpeq_epi32(tags[1], wanted));

    return (uint32_t)_mm_movemask_epi8(_mm_packs_epi16(equal, _mm_setzero_si128()));
#else
    uint32_t places = 0;

    for (uint32_t i = 0; i < PLACES; i++)
        places |= (uint32_t)(bucket->tags[i] == tag) << i;
    return places;
#endif
}

static inline bool has_key(const ScUrl *url, ScSpan key)
{
    return url->length == key.length && memcmp(url->text, key.bytes, key.length) == 0;
}

static ScUrl *find(const ScUrls *urls, ScSpan key, uint32_t tag)
{
    for (const Bucket *bucket = home_of(urls, tag);; bucket = next_bucket(urls, bucket)) {
        for (uint32_t places = places_of(bucket, tag); places != 0; places &= places - 1) {
            ScUrl *url = record_at(urls, bucket->references[__builtin_ctz(places)]);

            if (has_key(url, key))
                return url;
        }
        if (!is_full(bucket))
            return NULL;
    }
}

static void put(const ScUrls *urls, uint32_t tag, uint32_t reference)
{
    Bucket *bucket = home_of(urls, tag);

    while (is_full(bucket))
        bucket = next_bucket(urls, bucket);

    const int place = __builtin_ctz(places_of(bucket, 0));
    bucket->tags[place] = tag;
    bucket->references[place] = reference;
}

static void grow(ScUrls *urls)
{
    Bucket *old = urls->buckets;
    const Bucket *end = old + ((size_t)1 << urls->bucket_bits);

    urls->buckets = new_buckets(++urls->bucket_bits);
    for (const Bucket *bucket = old; bucket < end; bucket++) {
        for (uint32_t i = 0; i < PLACES && bucket->tags[i] != 0; i++)
            put(urls, bucket->tags[i], bucket->references[i]);
    }
    sc_pool_free(old);
}

static uint32_t allocate(ScUrls *urls, uint32_t words)
{
    if (urls->chunks->len == 0 || urls->chunk_used + words > CHUNK_BYTES / WORD) {
        if (urls->chunks->len == MAX_CHUNKS)
            g_error("the distinct URLs are past the limit of 32 GiB");

        /* The first chunk keeps small pages, so that a small table stays small. */
        const bool first = urls->chunks->len == 0;
        void *chunk = g_aligned_alloc(1, CHUNK_BYTES, first ? WORD : CHUNK_BYTES / 2);
        if (!first)
            sc_memory_advise_random(chunk, CHUNK_BYTES);
        g_ptr_array_add(urls->chunks, chunk);
        urls->chunk_used = 1;
    }

    const uint32_t reference = (urls->chunks->len - 1) << OFFSET_BITS | urls->chunk_used;
    urls->chunk_used += words;
    return reference;
}

static ScUrl *add(ScUrls *urls, ScSpan key, uint32_t tag)
{
    const uint32_t reference =
        allocate(urls, (uint32_t)(offsetof(ScUrl, text) + key.length + WORD) / WORD);
    ScUrl *url = record_at(urls, reference);

    url->visits = url->size = 0;
    url->id = urls->references->len;
    url->length = url->url_length = (uint32_t)key.length;
    memcpy(url->text, key.bytes, key.length);
    url->text[key.length] = '\0';

    put(urls, tag, reference);
    g_array_append_val(urls->references, reference);
    if (urls->references->len >> urls->bucket_bits == PLACES - 1)
        grow(urls);
    return url;
}

static ScUrl *intern(ScUrls *urls, ScSpan key, uint32_t tag)
{
    ScUrl *url = find(urls, key, tag);

    return url != NULL ? url : add(urls, key, tag);
}

ScHash sc_url_hash(const ScUrl *url)
{
    return sc_hash(SC_HASH_MURMUR3, url->text, url->length, 0);
}

ScUrl *sc_urls_intern(ScUrls *urls, const char *text, size_t length)
{
    return intern(urls, (ScSpan){text, length}, sc_tag_of((ScSpan){text, length}));
}

/* The first record with @tag, which is nearly always that of the key, or NULL. */
static inline ScUrl *guess(const ScUrls *urls, uint32_t tag)
{
    const Bucket *bucket = home_of(urls, tag);
    uint32_t places;

    while (G_UNLIKELY((places = places_of(bucket, tag)) == 0)) {
        if (!is_full(bucket))
            return NULL;
        bucket = next_bucket(urls, bucket);
    }
    return record_at(urls, bucket->references[__builtin_ctz(places)]);
}

/* To the second-level cache, which can wait for more at once than the first. */
static inline __attribute__((always_inline)) void fetch(const void *start, size_t offset)
{
    __builtin_prefetch((const void *)((uintptr_t)start + offset), 0, 2);
}

void sc_urls_intern_many(ScUrls *urls, const ScSpan *keys, size_t count, ScUrl **records)
{
    /* A lookup is two cache misses, the bucket and then the record. Ask for each well ahead. */
    enum { LEAD = 40, LINE = 64 };
    uint32_t tags[SC_INTERN_GROUP];

    for (size_t i = 0; i < count; i++) {
        fetch(keys[MIN(i + LEAD, count - 1)].bytes, 0);
        fetch(keys[MIN(i + LEAD, count - 1)].bytes, LINE);
        fetch(home_of(urls, tags[i] = sc_tag_of(keys[i])), 0);
    }
    for (size_t i = 0; i < count; i++)
        records[i] = guess(urls, tags[i]);
    for (size_t i = 0; i < count + LEAD; i++) {
        const size_t due = i - LEAD;

        if (i < count) {
            const size_t end = offsetof(ScUrl, text) + keys[i].length - 1;

            fetch(records[i], 0);
            fetch(records[i], MIN(LINE, end));
            fetch(records[i], end);
        }
        if (due < count && (records[due] == NULL || !has_key(records[due], keys[due])))
            records[due] = intern(urls, keys[due], tags[due]);
    }
}

const ScUrl *sc_urls_find(const ScUrls *urls, const char *text, size_t length)
{
    return find(urls, (ScSpan){text, length}, sc_tag_of((ScSpan){text, length}));
}

uint32_t sc_urls_count(const ScUrls *urls)
{
    return urls->references->len;
}

const ScUrl *sc_urls_get(const ScUrls *urls, uint32_t id)
{
    return record_at(urls, g_array_index(urls->references, uint32_t, id));
}

static int by_visits(const void *a, const void *b)
{
    const ScUrl *first = *(const ScUrl *const *)a;
    const ScUrl *second = *(const ScUrl *const *)b;

    if (first->visits != second->visits)
        return first->visits > second->visits ? -1 : 1;
    return first->id < second->id ? -1 : 1;
}

static void keep_best(GPtrArray *top, uint32_t count)
{
    g_ptr_array_sort(top, by_visits);
    if (top->len > count)
        g_ptr_array_remove_range(top, count, top->len - count);
}

GPtrArray *sc_urls_top(const ScUrls *urls, uint32_t count)
{
    GPtrArray *top = g_ptr_array_new();
    uint64_t to_beat = 0;

    for (uint32_t id = 0; id < sc_urls_count(urls) && count > 0; id++) {
        const ScUrl *url = sc_urls_get(urls, id);
        if (url->visits <= to_beat)
            continue;

        g_ptr_array_add(top, (void *)url);
        if (top->len / 2 >= count) {
            keep_best(top, count);
            to_beat = ((const ScUrl *)top->pdata[count - 1])->visits;
        }
    }
    keep_best(top, count);
    return top;
}

ScSpan sc_url_number(const ScUrl *url)
{
    ScSpan digits = {url->text, url->length};

    for (size_t i = 0; i < url->length; i++) {
        if (url->text[i] < '0' || url->text[i] > '9')
            return (ScSpan){0};
    }
    while (digits.length > 1 && digits.bytes[0] == '0')
        digits = sc_span_after(digits, 1);
    return digits.length > 0 ? digits : (ScSpan){0};
}

int sc_url_compare_in(ScKeyOrder order, const ScUrl *a, const ScUrl *b)
{
    if (order == SC_SORT_TEXT)
        return sc_url_compare(a, b);

    const ScSpan first = sc_url_number(a);
    const ScSpan second = sc_url_number(b);

    if (first.bytes == NULL && second.bytes == NULL)
        return sc_url_compare(a, b);
    if (first.bytes == NULL || second.bytes == NULL)
        return first.bytes != NULL ? -1 : 1;
    if (first.length != second.length)
        return first.length < second.length ? -1 : 1;

    const int by_value = memcmp(first.bytes, second.bytes, first.length);
    return by_value != 0 ? by_value : sc_url_compare(a, b);
}
