/* Feeds the pipeline: one request, or many with their groundwork laid ahead. */
#include "cache/fast/prefetch.h"

/* In a smaller tree nothing misses the processor's cache, and trails soon go cold. */
enum { WORTH_SCOUTING = 256 };

/* Probes are worked out this many requests ahead, which gives their cells time to arrive. */
enum { PROBE_LEAD = 3, PROBE_RING = 4 };

void sc_cache_request(ScCache *cache, const ScRequest *request, ScEvent *event)
{
    ScProbes own;
    ScProbes victim;

    own.planned = victim.planned = 0;
    sc_cache_serve(cache, request, &(ScGroundwork){NULL, &own, &victim}, event);
    event->evicted = (const ScUrl *const *)cache->evicted->pdata;
    event->evicted_count = cache->evicted->len;
}

static void probe(const ScCache *cache, const ScRequest *requests, size_t i, ScProbes *ring)
{
    if (cache->has_gate)
        sc_gate_probe(&cache->gate, sc_gate_hash(&cache->gate, requests[i].url),
                      &ring[i % PROBE_RING]);
}

/* Scouts search for every request, so they stay home when the gate may save searches. */
static bool is_worth_scouting(const ScCache *cache)
{
    return cache->has_tree && cache->doorkeeper == NULL && cache->store.residents >= WORTH_SCOUTING;
}

static void count_fully(ScCache *cache, const ScRequest *requests, size_t count)
{
    ScTrail trails[SC_SCOUTS];
    ScProbes ring[PROBE_RING];
    ScProbes victim;
    bool scouted = false;

    victim.planned = 0;
    for (size_t i = 0; i < MIN(PROBE_LEAD, count); i++)
        probe(cache, requests, i, ring);
    for (size_t i = 0; i < count; i++) {
        ScEvent event;

        if (i % SC_SCOUTS == 0) {
            scouted = i + 1 < count && is_worth_scouting(cache);
            if (scouted)
                sc_scout(&cache->tree, &requests[i], MIN(SC_SCOUTS, count - i), trails);
        }
        if (i + PROBE_LEAD < count)
            probe(cache, requests, i + PROBE_LEAD, ring);
        sc_prefetch_requests(cache, &requests[i], count - i, false);

        const ScTrail *trail = scouted ? &trails[i % SC_SCOUTS] : NULL;
        sc_cache_serve(cache, &requests[i], &(ScGroundwork){trail, &ring[i % PROBE_RING], &victim},
                       &event);
    }
}

void sc_cache_count(ScCache *cache, const ScRequest *requests, size_t count)
{
    if (cache->has_gate || cache->has_tree || cache->doorkeeper != NULL ||
        cache->config->browser != NULL || cache->config->blocklist != NULL)
        count_fully(cache, requests, count);
    else
        sc_cache_count_bare(cache, requests, count);
}
