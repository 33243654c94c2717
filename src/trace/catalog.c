#include "src/trace/catalog.h"

#include "cache/http/exchange.h"
#include "src/trace/keys.h"

enum { GROUP = SC_INTERN_GROUP };

bool sc_trace_options_agree(const ScTraceOptions *a, const ScTraceOptions *b)
{
    return a->raw_urls == b->raw_urls && a->reader.keeps_order == b->reader.keeps_order &&
           g_strcmp0(a->ignored_query, b->ignored_query) == 0 &&
           (a->reader.http && !a->reader.keep_plain) == (b->reader.http && !b->reader.keep_plain) &&
           a->reader.partition == b->reader.partition && a->reader.keying == b->reader.keying &&
           a->warm_up.requests == b->warm_up.requests && a->warm_up.time == b->warm_up.time &&
           a->warm_up.share == b->warm_up.share && a->sample == b->sample &&
           memcmp(&a->cached_statuses, &b->cached_statuses, sizeof a->cached_statuses) == 0;
}

ScCatalog *sc_catalog_new(const ScTraceOptions *options)
{
    ScCatalog *catalog = g_new0(ScCatalog, 1);

    catalog->urls = sc_urls_new();
    catalog->clients = sc_urls_new();
    catalog->options = *options;
    catalog->pilots = options->sample > 0 ? sc_pilots_new(options->sample) : NULL;
    return catalog;
}

void sc_catalog_free(ScCatalog *catalog)
{
    sc_urls_free(catalog->urls);
    sc_urls_free(catalog->clients);
    g_free(catalog->pilots);
    g_free(catalog);
}

/* The record of a key, or NULL if it is not in the sample. A URL is in it under all of its
 * partitions or none, so that a shared tier sees it whole: @hash becomes that of the URL alone. */
static ScUrl *intern_sampled(ScCatalog *catalog, const ScRecord *record, ScSpan key, ScHash *hash)
{
    if (record->partition != NULL)
        *hash = sc_hash(SC_HASH_MURMUR3, key.bytes, key.length - strlen(record->partition) - 1, 0);
    return sc_is_sampled(*hash, catalog->options.sample)
               ? sc_urls_intern(catalog->urls, key.bytes, key.length)
               : NULL;
}

static inline void advance_clock(ScCatalog *catalog, int64_t time)
{
    if (time == SC_NO_TIME) {
        catalog->clock += catalog->has_times ? 0 : G_USEC_PER_SEC;
        return;
    }
    catalog->first_time = catalog->has_times ? catalog->first_time : time;
    catalog->earliest = catalog->has_times ? MIN(catalog->earliest, time) : time;
    catalog->latest = catalog->has_times ? MAX(catalog->latest, time) : time;
    catalog->has_times = true;
    catalog->clock = catalog->latest; /* it never runs back */
}

/* Where times matter, rows with none that come before the first time take that time. */
static void start_clock(ScCatalog *catalog, const ScRecord *records, size_t count)
{
    if (!catalog->options.needs_times && !catalog->has_ttls)
        return;
    for (size_t i = 0; i < count && !catalog->has_times; i++) {
        if (records[i].time != SC_NO_TIME)
            advance_clock(catalog, records[i].time);
    }
}

/* Requests with no client, in a trace where others have one, are one client of their own. */
static uint32_t client_of(ScCatalog *catalog, const ScRecord *record)
{
    if (catalog->options.skip_clients || (record->client_length == 0 && !catalog->has_clients))
        return 0;
    if (!catalog->has_clients && catalog->records > 1)
        sc_urls_intern(catalog->clients, "", 0)->visits = catalog->records - 1;
    catalog->has_clients = true;

    const char *name = record->client_length > 0 ? record->client : "";
    ScUrl *client = sc_urls_intern(catalog->clients, name, record->client_length);
    client->visits++;
    return client->id;
}

/* Whether the next record, whose time is on the clock, is part of the warm-up. */
static bool is_warming(const ScCatalog *catalog)
{
    const ScWarmUp *warm_up = &catalog->options.warm_up;

    return catalog->warm_up == catalog->records &&
           (catalog->records < warm_up->requests ||
            (warm_up->time > 0 &&
             (!catalog->has_times || catalog->clock - catalog->first_time < warm_up->time)));
}

/* A TTL means nothing without times. In a trace that has TTLs, a row with none never expires. */
static int64_t ttl_of(ScCatalog *catalog, const ScRecord *record)
{
    catalog->has_ttls |= record->ttl > 0;
    if (G_LIKELY(!catalog->has_ttls) || !catalog->has_times)
        return 0;
    return record->ttl > 0 ? MIN(record->ttl, SC_NO_EXPIRY) : SC_NO_EXPIRY;
}

static void leave_out(ScCatalog *catalog, const ScRecord *record, bool warming)
{
    if (!warming && record->size > 0)
        catalog->bytes_overflowed |= __builtin_add_overflow(
            catalog->bytes_left_out, (uint64_t)record->size, &catalog->bytes_left_out);
    if (record->http != NULL)
        sc_exchange_free(record->http);
}

static inline ScReplyKind reply_of(const ScStatusSet *cached, uint32_t status)
{
    const bool is_whole = cached->is_given ? (cached->bits[status / 8] >> status % 8 & 1) != 0
                                           : status == 200 || status == 203 || status == 304;

    if (is_whole || status == SC_NO_STATUS)
        return SC_REPLY_WHOLE;
    return status == 206 ? SC_REPLY_RANGE : SC_REPLY_UNCACHEABLE;
}

/* The size of a range, a redirect or an error page is not that of the object. */
static inline bool tells_size(uint32_t status)
{
    return status == SC_NO_STATUS || status == 200 || status == 203;
}

static inline ScRequest make_request(ScCatalog *catalog, const ScRecord *record, ScUrl *url,
                                     bool warming)
{
    if (record->partition != NULL && url->url_length == url->length) {
        url->url_length = url->length - (uint32_t)strlen(record->partition) - 1;
        catalog->partitioned = true;
    }

    const uint64_t size = record->size >= 0 ? (uint64_t)record->size : url->size;
    if (tells_size(record->status))
        url->size = size;
    if (G_LIKELY(!warming)) {
        url->visits++;
        catalog->requests++;
        catalog->bytes_recalled += record->size < 0 ? url->size : 0;
        catalog->bytes_overflowed |= __builtin_add_overflow(catalog->bytes, size, &catalog->bytes);
    }
    return (ScRequest){
        .url = url,
        .id = url->id,
        .client = client_of(catalog, record),
        .size = size,
        .time = catalog->clock,
        .next = SC_NEVER,
        .http = record->http,
        .ttl = (uint64_t)ttl_of(catalog, record) & (2 * SC_NO_EXPIRY - 1),
        .observed = record->observed & 3U,
        .warming = warming,
        .reply = reply_of(&catalog->options.cached_statuses, record->status) & 3U,
    };
}

/* Moves the catalog on to @record, and returns whether that is part of the warm-up. */
static inline bool take(ScCatalog *catalog, const ScRecord *record)
{
    advance_clock(catalog, record->time);

    const bool warming = is_warming(catalog);
    catalog->records++;
    catalog->warm_up += warming;
    /* A log with no sizes at all still gives its errors 0 bytes. */
    catalog->has_sizes |= record->size > 0 || (record->size == 0 && tells_size(record->status));
    return warming;
}

static size_t add_sampled(ScCatalog *catalog, const ScRecord *records, const ScKeys *keys,
                          size_t count, ScRequest *requests)
{
    size_t made = 0;

    for (size_t i = 0; i < count; i++) {
        const bool warming = take(catalog, &records[i]);
        ScUrl *url = intern_sampled(catalog, &records[i], keys->keys[i], &keys->hashes[i]);

        sc_pilots_see(catalog->pilots, keys->hashes[i], !warming);
        if (url != NULL)
            requests[made++] = make_request(catalog, &records[i], url, warming);
        else
            leave_out(catalog, &records[i], warming);
    }
    return made;
}

/* take() and make_request(), tuned for the records that give a size and little else. It stops at
 * any other, and returns how many it made. */
static size_t add_simple(ScCatalog *catalog, const ScRecord *records, ScUrl *const *urls,
                         size_t count, ScRequest *requests)
{
    const int64_t tick = catalog->has_times ? 0 : G_USEC_PER_SEC;
    int64_t clock = catalog->clock;
    uint64_t bytes = catalog->bytes;
    size_t i = 0;

    if (is_warming(catalog) || catalog->has_ttls || catalog->has_clients || !catalog->has_sizes)
        return 0;
    for (; i < count; i++) {
        const ScRecord *record = &records[i];
        const uint64_t size = (uint64_t)record->size;
        ScUrl *url = urls[i];

        if (G_UNLIKELY(
                record->size < 0 || bytes + size < size || !tells_size(record->status) ||
                (record->client_length > 0 && !catalog->options.skip_clients) || record->ttl > 0 ||
                record->partition != NULL ||
                (record->time != SC_NO_TIME && (tick != 0 || record->time < catalog->latest))))
            break;
        if (record->time == SC_NO_TIME)
            clock += tick;
        else
            clock = catalog->latest = record->time;
        bytes += size;
        url->size = size;
        url->visits++;
        requests[i] =
            (ScRequest){.url = url,
                        .id = url->id,
                        .size = size,
                        .time = clock,
                        .next = SC_NEVER,
                        .http = record->http,
                        .observed = record->observed & 3U,
                        .reply = reply_of(&catalog->options.cached_statuses, record->status) & 3U};
    }
    catalog->clock = clock;
    catalog->bytes = bytes;
    catalog->records += i;
    catalog->requests += i;
    return i;
}

size_t sc_catalog_add_keyed(ScCatalog *catalog, const ScRecord *records, const ScKeys *keys,
                            size_t count, ScRequest *requests)
{
    ScUrl *urls[GROUP];

    start_clock(catalog, records, count);
    if (catalog->pilots != NULL)
        return add_sampled(catalog, records, keys, count, requests);
    for (size_t start = 0; start < count; start += GROUP) {
        const size_t group = MIN(GROUP, count - start);

        sc_urls_intern_many(catalog->urls, &keys->keys[start], group, urls);
        for (size_t i = add_simple(catalog, &records[start], urls, group, &requests[start]);
             i < group; i++) {
            const ScRecord *record = &records[start + i];

            requests[start + i] = make_request(catalog, record, urls[i], take(catalog, record));
        }
    }
    return count;
}

size_t sc_catalog_add(ScCatalog *catalog, const ScRecord *records, size_t count,
                      ScRequest *requests)
{
    ScSpan spans[GROUP];
    ScHash hashes[GROUP];
    ScKeys keys = {.keys = spans, .hashes = hashes};
    size_t made = 0;

    for (size_t start = 0; start < count; start += GROUP) {
        const size_t group = MIN(GROUP, count - start);

        sc_keys_make(&keys, &catalog->options, records + start, group);
        made += sc_catalog_add_keyed(catalog, records + start, &keys, group, requests + made);
    }
    sc_keys_clear(&keys);
    return made;
}

const ScUrl *sc_catalog_key(ScCatalog *catalog, const char *url, size_t length)
{
    ScKeys keys = {.keys = &(ScSpan){0}, .hashes = &(ScHash){0}};

    sc_keys_make(&keys, &catalog->options, &(ScRecord){.url = url, .url_length = (uint32_t)length},
                 1);

    const ScUrl *found = sc_urls_intern(catalog->urls, keys.keys->bytes, keys.keys->length);
    sc_keys_clear(&keys);
    return found;
}

static uint64_t count_urls(const ScCatalog *catalog, bool only_visited)
{
    g_autoptr(ScUrls) distinct = sc_urls_new();
    uint32_t count = sc_urls_count(catalog->urls);

    if (catalog->partitioned || only_visited) {
        count = 0;
        for (uint32_t id = 0; id < sc_urls_count(catalog->urls); id++) {
            const ScUrl *url = sc_urls_get(catalog->urls, id);

            if (only_visited && url->visits == 0)
                continue;
            count += !catalog->partitioned ||
                     sc_urls_intern(distinct, url->text, url->url_length)->id == count;
        }
    }
    return MIN(sc_scale_up(count, catalog->options.sample),
               MAX(count, catalog->records - (only_visited ? catalog->warm_up : 0)));
}

uint64_t sc_catalog_distinct_urls(const ScCatalog *catalog)
{
    return count_urls(catalog, false);
}

uint64_t sc_catalog_counted_urls(const ScCatalog *catalog)
{
    return count_urls(catalog, catalog->warm_up > 0);
}

ScSampling sc_catalog_sampling(const ScCatalog *catalog)
{
    const double rate = catalog->options.sample;
    ScSampling sampling = {
        .rate = rate,
        .requests = catalog->records - catalog->warm_up,
        .bytes = catalog->bytes + catalog->bytes_left_out - catalog->bytes_recalled +
                 sc_scale_up(catalog->bytes_recalled, rate),
    };

    if (catalog->pilots != NULL)
        sc_pilots_report(catalog->pilots, &sampling);
    return sampling;
}
