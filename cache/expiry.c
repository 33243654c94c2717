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

/* Why an object is absent. Two bits hold this for each key, 16 keys to a value of the map. */
typedef enum { NEVER_CAME, NO_ROOM, EXPIRED } Absence;

void sc_expiry_count_miss(ScCache *cache, const ScRequest *request, bool expired)
{
    ScExpiry *expiry = expiry_of(cache);
    const uint32_t shift = request->id % 16 * 2;
    const uint32_t bits = sc_id_map_get(&expiry->seen, request->id / 16);
    const Absence absence = expired ? EXPIRED : (Absence)(bits >> shift & 3);

    if (absence == EXPIRED)
        cache->counters->expired++;
    else if (absence == NO_ROOM)
        cache->counters->capacity_misses++;
    else
        cache->counters->first_time_misses++;

    /* A range is not stored, so the next miss has the same cause. */
    const uint32_t next = request->reply == SC_REPLY_RANGE ? absence : NO_ROOM;
    sc_id_map_set(&expiry->seen, request->id / 16,
                  (bits & ~(UINT32_C(3) << shift)) | next << shift);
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
