/* The lessons' gate that is wrong on purpose (SC_FILTER_CLEARING). An eviction clears the bits of
 * its URL, though other URLs may need them too. The gate then says "definitely not" of a URL that
 * is cached: a false negative, which a Bloom filter must never give. */
#include "cache/visit.h"

bool sc_gate_is_wrong_about(const ScCacheVisit *visit)
{
    const ScCache *cache = visit->cache;
    const ScUrl *url = visit->request->url;

    return cache->config->gate.kind == SC_FILTER_CLEARING &&
           sc_cache_find(cache, url) != SC_NO_SLOT &&
           !sc_gate_passes(&cache->gate, sc_gate_hash(&cache->gate, url));
}

void sc_visit_mend_gate(ScCacheVisit *visit)
{
    ScCache *cache = visit->cache;
    const ScUrl *url = visit->request->url;

    sc_cache_show(cache, (ScStep){.kind = SC_STEP_PROBED, .url = url});
    sc_gate_restore(&cache->gate, url);
    visit->event->gate = sc_gate_count_miss(&cache->gate, url, false, true, cache->counters);
}

void sc_serve_false_negative(ScCacheVisit *visit)
{
    const ScSlot slot = sc_cache_find(visit->cache, visit->request->url);

    sc_visit_mend_gate(visit);
    sc_visit_fetch(visit);
    sc_visit_reuse(visit, slot, sc_size_after(visit->cache, slot, visit->request));
}
