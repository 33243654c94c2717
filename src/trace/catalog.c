#include "src/trace/stream.h"

#include "cache/key.h"
#include "filter/vector.h"

enum { GROUP = 512 };

ScCatalog *sc_catalog_new(bool raw_urls)
{
    ScCatalog *catalog = g_new0(ScCatalog, 1);

    catalog->urls = sc_urls_new();
    catalog->clients = sc_urls_new();
    catalog->raw_urls = raw_urls;
    return catalog;
}

void sc_catalog_free(ScCatalog *catalog)
{
    sc_urls_free(catalog->urls);
    sc_urls_free(catalog->clients);
    g_free(catalog);
}

/* For the few keys that are not the record's own bytes. Returns them, to be freed. */
static char *rewrite(const ScCatalog *catalog, const ScRecord *record, ScSpan *key)
{
    const size_t partition_length = record->partition != NULL ? strlen(record->partition) : 0;
    char *text = g_malloc(record->url_length + partition_length + 3);
    size_t length = record->url_length;

    if (catalog->raw_urls)
        memcpy(text, record->url, length);
    else
        length = sc_key_normalize(record->url, length, text);
    if (record->partition != NULL) {
        text[length++] = ' ';
        memcpy(text + length, record->partition, partition_length + 1);
        length += partition_length;
    }
    key->bytes = text;
    key->length = length;
    return text;
}

static void intern_keys(ScCatalog *catalog, const ScRecord *records, size_t count, ScUrl **urls)
{
    g_autoptr(GPtrArray) rewritten = g_ptr_array_new_with_free_func(g_free);
    ScSpan keys[GROUP];
    ScHash hashes[GROUP];

    g_assert(count > 0 && count <= GROUP);
    for (size_t i = 0; i < count; i++) {
        const ScRecord *record = &records[i];
        ScSpan *key = &keys[i];

        key->bytes = record->url;
        key->length = record->url_length;
        if (record->partition != NULL ||
            !(catalog->raw_urls || sc_key_is_normal(key->bytes, key->length)))
            g_ptr_array_add(rewritten, rewrite(catalog, record, key));
    }
    sc_hash_many(keys, count, 0, hashes);
    sc_urls_intern_many(catalog->urls, keys, hashes, count, urls);
}

static int64_t advance_clock(ScCatalog *catalog, int64_t time)
{
    if (time == SC_NO_TIME)
        return catalog->has_times ? catalog->clock : (catalog->clock += G_USEC_PER_SEC);

    catalog->earliest = catalog->has_times ? MIN(catalog->earliest, time) : time;
    catalog->latest = catalog->has_times ? MAX(catalog->latest, time) : time;
    catalog->has_times = true;
    return catalog->clock = time;
}

/* Requests with no client, in a trace where others have one, are one client of their own. */
static uint32_t client_of(ScCatalog *catalog, const ScRecord *record)
{
    if (catalog->skip_clients || (record->client_length == 0 && !catalog->has_clients))
        return 0;
    if (!catalog->has_clients && catalog->requests > 0)
        sc_urls_intern(catalog->clients, "", 0)->visits = catalog->requests;
    catalog->has_clients = true;

    const char *name = record->client_length > 0 ? record->client : "";
    ScUrl *client = sc_urls_intern(catalog->clients, name, record->client_length);
    client->visits++;
    return client->id;
}

static ScRequest count_request(ScCatalog *catalog, const ScRecord *record, ScUrl *url)
{
    const uint32_t client = client_of(catalog, record);

    if (record->partition != NULL && url->visits == 0) {
        url->url_length = url->length - (uint32_t)strlen(record->partition) - 1;
        catalog->partitioned = true;
    }
    if (record->size >= 0) {
        url->size = (uint64_t)record->size;
        catalog->has_sizes = true;
    }
    url->visits++;
    catalog->requests++;
    catalog->bytes_overflowed |= __builtin_add_overflow(catalog->bytes, url->size, &catalog->bytes);
    return (ScRequest){
        .url = url,
        .id = url->id,
        .client = client,
        .size = url->size,
        .time = advance_clock(catalog, record->time),
        .next = SC_NEVER,
        .http = record->http,
    };
}

void sc_catalog_add(ScCatalog *catalog, const ScRecord *records, size_t count, ScRequest *requests)
{
    for (size_t start = 0; start < count; start += GROUP) {
        const size_t group = MIN(GROUP, count - start);
        ScUrl *urls[GROUP];

        intern_keys(catalog, records + start, group, urls);
        for (size_t i = 0; i < group; i++)
            requests[start + i] = count_request(catalog, &records[start + i], urls[i]);
    }
}

const ScUrl *sc_catalog_key(ScCatalog *catalog, const char *url, size_t length)
{
    ScUrl *found;

    intern_keys(catalog, &(ScRecord){.url = url, .url_length = (uint32_t)length}, 1, &found);
    return found;
}

uint32_t sc_catalog_distinct_urls(const ScCatalog *catalog)
{
    if (!catalog->partitioned)
        return sc_urls_count(catalog->urls);

    g_autoptr(ScUrls) distinct = sc_urls_new();
    for (uint32_t id = 0; id < sc_urls_count(catalog->urls); id++) {
        const ScUrl *url = sc_urls_get(catalog->urls, id);
        sc_urls_intern(distinct, url->text, url->url_length);
    }
    return sc_urls_count(distinct);
}
