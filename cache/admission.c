/* Which misses are worth storing. */
#include "cache/entries.h"
#include "filter/random.h"

static bool is_second_visit(ScCache *cache, ScHash hash, uint64_t size)
{
    sc_doorkeeper_offer(cache->doorkeeper, size);
    if (sc_doorkeeper_knows(cache->doorkeeper, hash))
        return true;
    if (cache->error == NULL)
        sc_doorkeeper_note(cache->doorkeeper, hash, sc_cache_expected_entries(cache),
                           &cache->error);
    return false;
}

/* The draw follows from the seed and the request's number, so that clients' caches differ. */
static bool is_lucky(const ScCache *cache)
{
    ScRandom random = {sc_hash_mix(cache->config->seed) + sc_requests_served(cache->counters)};

    return sc_random_unit(&random) < cache->config->admit_value;
}

ScFate sc_admit(ScCache *cache, const ScRequest *request, uint64_t size)
{
    const ScAdmit rule = cache->config->admit;

    if (sc_weight_of(&cache->store, size) > cache->store.largest) {
        cache->counters->too_large++;
        return SC_TOO_LARGE;
    }
    if (rule == SC_ADMIT_SECOND_VISIT && !is_second_visit(cache, sc_url_hash(request->url), size)) {
        cache->counters->first_visits++;
        return SC_FIRST_VISIT;
    }
    if ((rule == SC_ADMIT_SIZE && (double)size >= cache->config->admit_value) ||
        (rule == SC_ADMIT_CHANCE && !is_lucky(cache))) {
        cache->counters->not_admitted++;
        return SC_NOT_STORED;
    }
    return SC_STORED;
}
