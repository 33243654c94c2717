/* A request's way through the cache where HTTP's rules (cache/http/) decide what an entry is good
 * for. They give a verdict, and the steps of pipeline.c carry it out. */
#include "cache/visit.h"

void sc_serve_by_headers(ScCacheVisit *visit)
{
    ScCache *cache = visit->cache;
    const ScRequest *request = visit->request;
    ScEvent *event = visit->event;
    ScVerdict *verdict = cache->verdict;

    /* A request that bypasses the lookup may still replace or invalidate the entry. */
    ScSlot slot = sc_cache_find(cache, request->url);
    const bool expired = slot != SC_NO_SLOT && sc_is_expired(cache, slot, request);
    ScStored *before = slot != SC_NO_SLOT && !expired ? cache->details[slot].stored : NULL;

    *verdict = (ScVerdict){0};
    sc_browser_decide(sc_rules_for(cache, request), request, before, verdict);
    sc_count_verdict(cache->counters, verdict, before != NULL);
    event->outcome = verdict->outcome;
    event->sent_on = verdict->used_network;
    event->reason = verdict->reason;
    event->fate = SC_NOT_STORED;
    if (verdict->bypassed)
        event->gate = SC_GATE_BYPASSED;
    else if (sc_gate_is_wrong_about(visit))
        sc_visit_mend_gate(visit);
    else
        sc_visit_look_up(visit);

    if (expired && verdict->bypassed)
        sc_visit_drop(visit, slot, false);
    else if (expired)
        sc_visit_expire(visit, slot);
    if (event->outcome == SC_MISS && sc_may_expire(cache, request) && before == NULL &&
        !verdict->bypassed)
        sc_expiry_count_miss(cache, request, expired);

    /* The verdict says what the entry is to hold now: a new response, nothing, or the same. */
    if (slot == SC_NO_SLOT || expired) {
        if (verdict->stored != NULL)
            sc_visit_fill(visit, verdict->size, verdict->stored);
    } else if (verdict->stored == NULL) {
        sc_visit_finish_search(visit);
        sc_visit_drop(visit, slot, false);
    } else if (verdict->stored != before || !verdict->bypassed) {
        if (verdict->stored != before)
            sc_stored_free(before);
        if (verdict->stored != before && cache->expiry != NULL)
            sc_expiry_start(cache, slot, request);
        cache->details[slot].stored = verdict->stored;
        sc_visit_reuse(visit, slot, verdict->size);
    }
}
