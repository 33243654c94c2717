/* Hints to the processor about memory that the pipeline will soon need. None changes a result. */
#pragma once

#include "cache/private.h"

/* Reaching an entry is a chain of cache misses: its slot, the entry, its neighbours in a queue.
 * Each is asked for this many requests ahead. */
enum { URL_LEAD = 2 * SC_SCOUTS, SLOT_LEAD = 32, ENTRY_LEAD = 12, NEIGHBOUR_LEAD = 3 };

/* For the @count requests that are next. A @bare run needs nothing but the entries. */
static inline __attribute__((always_inline)) void
sc_prefetch_requests(const ScCache *cache, const ScRequest *requests, size_t count, bool bare)
{
    const ScIdMap *slot_of = &cache->store.slot_of;
    const ScEntry *entries = cache->store.entries;

    if (count <= SLOT_LEAD || slot_of->sparse)
        return;
    sc_id_map_prefetch(slot_of, requests[SLOT_LEAD].id);

    const ScSlot slot = sc_id_map_get(slot_of, requests[ENTRY_LEAD].id);
    __builtin_prefetch(&entries[slot]);
    if (bare)
        return;

    const ScEntry *near = &entries[sc_id_map_get(slot_of, requests[NEIGHBOUR_LEAD].id)];
    const char *url = (const char *)requests[MIN(URL_LEAD, count - 1)].url;
    __builtin_prefetch(&cache->details[slot].visits);
    __builtin_prefetch(&entries[MIN(near->older, cache->store.slots - 1)]);
    __builtin_prefetch(&entries[MIN(near->newer, cache->store.slots - 1)]);
    __builtin_prefetch(url);
    if (cache->has_tree) {
        __builtin_prefetch(url + 64);
        __builtin_prefetch(url + 104);
    }
}

/* Most policies take victims from a queue, so the one behind the last is likely to be @next. All
 * that belongs to it has gone cold, and there is time to fetch it. A wrong guess costs nothing. */
static inline __attribute__((always_inline)) void sc_prefetch_victim(const ScCache *cache,
                                                                     ScSlot next, ScProbes *probes)
{
    const ScEntry *entries = cache->store.entries;

    if (next >= cache->store.slots || !entries[next].resident)
        return;

    const ScSlot later = MIN(entries[next].newer, cache->store.slots - 1);
    __builtin_prefetch(&entries[later]);
    __builtin_prefetch(&cache->details[later]);
    __builtin_prefetch(&cache->details[later].stored);
    sc_id_map_prefetch(&cache->store.slot_of, entries[next].id);
    if (cache->has_gate)
        sc_gate_probe(&cache->gate, cache->details[next].hash, probes);
    if (cache->has_tree) {
        const ScNode *nodes = cache->tree.nodes;
        __builtin_prefetch(&nodes[later]);
        __builtin_prefetch(&cache->tree.urls[next]);
        __builtin_prefetch(&nodes[nodes[next].parent]);
        __builtin_prefetch(&nodes[nodes[next].child[SC_LEFT]]);
        __builtin_prefetch(&nodes[nodes[next].child[SC_RIGHT]]);
    }
}
