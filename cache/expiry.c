/* Entries that expire. Nothing sweeps them out: one stays, and takes up room, until it is evicted
 * or a request finds it too old. */
#include "cache/private.h"

static ScExpiry *expiry_of(ScCache *cache)
{
    if (cache->expiry == NULL) {
        cache->expiry = g_new0(ScExpiry, 1);
        cache->expiry->seen.sparse = cache->config->per_client;
        cache->expiry->deadlines = g_new(ScDeadline, cache->store.slots);
        for (ScSlot slot = 0; slot < cache->store.slots; slot++)
            cache->expiry->deadlines[slot] = (ScDeadline){INT64_MAX, INT64_MAX};
    }
    return cache->expiry;
}

/* Notes that key @id was asked for, and returns whether it had been before. A bit stands for each
 * key, 32 of them to a value of the map. */
static bool was_seen(ScExpiry *expiry, uint32_t id)
{
    const uint32_t bits = sc_id_map_get(&expiry->seen, id / 32);
    const uint32_t bit = UINT32_C(1) << id % 32;

    sc_id_map_set(&expiry->seen, id / 32, bits | bit);
    return (bits & bit) != 0;
}

void sc_expiry_count_miss(ScCache *cache, const ScRequest *request, bool expired)
{
    if (expired)
        cache->counters->expired++;
    else if (was_seen(expiry_of(cache), request->id))
        cache->counters->capacity_misses++;
    else
        cache->counters->first_time_misses++;
}

static int64_t deadline_after(const ScRequest *request, int64_t length)
{
    const bool never = !sc_is_lifetime(length) || request->time > INT64_MAX - length;

    return never ? INT64_MAX : request->time + length;
}

void sc_expiry_start(ScCache *cache, ScSlot slot, const ScRequest *request)
{
    expiry_of(cache)->deadlines[slot].by_age = deadline_after(request, sc_ttl_of(cache, request));
    sc_expiry_note_use(cache, slot, request);
}

void sc_expiry_note_use(ScCache *cache, ScSlot slot, const ScRequest *request)
{
    expiry_of(cache)->deadlines[slot].by_disuse = deadline_after(request, cache->config->inactive);
}
