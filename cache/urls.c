#include "cache/urls.h"

#include "filter/memory.h"

/* Records are packed into chunks that never move, and named by a 32-bit reference: the chunk, then
 * the offset in words. A chunk is large enough for the longest key. */
enum { WORD = 8, OFFSET_BITS = 19, CHUNK_BYTES = WORD << OFFSET_BITS };
enum { MAX_CHUNKS = 1 << (32 - OFFSET_BITS), FIRST_BUCKET_BITS = 6 };

typedef struct {
    uint32_t tag;       /* the top of the hash, which also gives the home bucket */
    uint32_t reference; /* 0 in an empty bucket */
} Bucket;

struct ScUrls {
    Bucket *buckets; /* linear probing, at most half full */
    uint32_t bucket_bits;
    GArray *references; /* by id */
    GPtrArray *chunks;
    uint32_t chunk_used; /* words */
};

ScUrls *sc_urls_new(void)
{
    ScUrls *urls = g_new0(ScUrls, 1);

    urls->bucket_bits = FIRST_BUCKET_BITS;
    urls->buckets = g_new0(Bucket, 1 << FIRST_BUCKET_BITS);
    urls->references = g_array_new(false, false, sizeof(uint32_t));
    urls->chunks = g_ptr_array_new_with_free_func(g_aligned_free);
    return urls;
}

void sc_urls_free(ScUrls *urls)
{
    g_free(urls->buckets);
    g_array_unref(urls->references);
    g_ptr_array_unref(urls->chunks);
    g_free(urls);
}

static ScUrl *record_at(const ScUrls *urls, uint32_t reference)
{
    uint64_t *chunk = urls->chunks->pdata[reference >> OFFSET_BITS];

    return (ScUrl *)(chunk + (reference & ((1U << OFFSET_BITS) - 1)));
}

static uint32_t tag_of(ScHash hash)
{
    return (uint32_t)(hash.h1 >> 32);
}

static Bucket *home_of(const ScUrls *urls, uint32_t tag)
{
    return &urls->buckets[tag >> (32 - urls->bucket_bits)];
}

/* From @bucket on, the first that is empty or has @tag. */
static inline Bucket *seek(const ScUrls *urls, Bucket *bucket, uint32_t tag)
{
    const Bucket *end = urls->buckets + ((size_t)1 << urls->bucket_bits);

    for (;; bucket++) {
        if (bucket == end)
            bucket = urls->buckets;
        if (bucket->tag == tag || bucket->reference == 0)
            return bucket;
    }
}

/* The bucket of @key, or the empty one where it belongs. */
static inline Bucket *locate(const ScUrls *urls, ScSpan key, ScHash hash)
{
    const uint32_t tag = tag_of(hash);

    for (Bucket *bucket = home_of(urls, tag);; bucket++) {
        bucket = seek(urls, bucket, tag);
        if (bucket->reference == 0)
            return bucket;

        const ScUrl *url = record_at(urls, bucket->reference);
        if (url->length == key.length && memcmp(url->text, key.bytes, key.length) == 0)
            return bucket;
    }
}

static void grow(ScUrls *urls)
{
    const size_t old_count = (size_t)1 << urls->bucket_bits++;
    g_autofree Bucket *old = urls->buckets;

    urls->buckets = g_new0(Bucket, 2 * old_count);
    sc_memory_advise_random(urls->buckets, 2 * old_count * sizeof(Bucket));
    for (size_t i = 0; i < old_count; i++) {
        if (old[i].reference == 0)
            continue;

        Bucket *bucket = seek(urls, home_of(urls, old[i].tag), old[i].tag);
        while (bucket->reference != 0)
            bucket = seek(urls, bucket + 1, old[i].tag);
        *bucket = old[i];
    }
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

static ScUrl *add(ScUrls *urls, Bucket *bucket, ScSpan key, ScHash hash)
{
    const uint32_t reference =
        allocate(urls, (uint32_t)(offsetof(ScUrl, text) + key.length + WORD) / WORD);
    ScUrl *url = record_at(urls, reference);

    url->hash = hash;
    url->visits = url->size = 0;
    url->id = urls->references->len;
    url->length = url->url_length = (uint32_t)key.length;
    memcpy(url->text, key.bytes, key.length);
    url->text[key.length] = '\0';

    *bucket = (Bucket){.tag = tag_of(hash), .reference = reference};
    g_array_append_val(urls->references, reference);
    if (urls->references->len >> (urls->bucket_bits - 1) != 0)
        grow(urls);
    return url;
}

static inline ScUrl *intern(ScUrls *urls, ScSpan key, ScHash hash)
{
    Bucket *bucket = locate(urls, key, hash);

    return bucket->reference != 0 ? record_at(urls, bucket->reference)
                                  : add(urls, bucket, key, hash);
}

static ScHash hash_of(const char *text, size_t length)
{
    return sc_hash(SC_HASH_MURMUR3, text, length, 0);
}

ScUrl *sc_urls_intern(ScUrls *urls, const char *text, size_t length)
{
    return intern(urls, (ScSpan){text, length}, hash_of(text, length));
}

static inline __attribute__((always_inline)) void prefetch_record(const ScUrls *urls, ScSpan key,
                                                                  ScHash hash)
{
    const uint32_t tag = tag_of(hash);
    const uint32_t reference = seek(urls, home_of(urls, tag), tag)->reference;

    if (reference != 0) {
        const ScUrl *url = record_at(urls, reference);
        __builtin_prefetch(url);
        __builtin_prefetch((const char *)url + 64);
        __builtin_prefetch(url->text + key.length);
    }
}

void sc_urls_intern_many(ScUrls *urls, const ScSpan *keys, const ScHash *hashes, size_t count,
                         ScUrl **records)
{
    /* A lookup is two cache misses, the bucket and then the record. Ask for each well ahead. */
    const size_t lead = 16;

    for (size_t i = 0; i < count + 2 * lead; i++) {
        if (i < count)
            __builtin_prefetch(home_of(urls, tag_of(hashes[i])));
        if (i >= lead && i - lead < count)
            prefetch_record(urls, keys[i - lead], hashes[i - lead]);
        if (i >= 2 * lead)
            records[i - 2 * lead] = intern(urls, keys[i - 2 * lead], hashes[i - 2 * lead]);
    }
}

const ScUrl *sc_urls_find(const ScUrls *urls, const char *text, size_t length)
{
    const uint32_t reference =
        locate(urls, (ScSpan){text, length}, hash_of(text, length))->reference;

    return reference != 0 ? record_at(urls, reference) : NULL;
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

int sc_url_compare(const ScUrl *a, const ScUrl *b)
{
    const int order = memcmp(a->text, b->text, MIN(a->length, b->length));

    return order != 0 ? order : (a->length > b->length) - (a->length < b->length);
}
