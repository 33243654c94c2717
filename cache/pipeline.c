/* One request's way through the cache: blocklist, gate, tree, HTTP's rules, policy. */
#include "cache/private.h"

#include "cache/fast/prefetch.h"

/* These functions are compiled twice. With `bare` constant and true (no gate, tree, browser,
 * blocklist, doorkeeper or observer) all but the policy's work folds away. */
#define STAGE static inline __attribute__((always_inline))

typedef struct {
    ScCache *cache;
    const ScRequest *request;
    ScEvent *event;
    bool bare;
    ScGroundwork ahead;
    ScPlace place;
    bool placed;    /* `place` is where the tree has, or would put, the key */
    bool uncounted; /* there was a search, which is not in the counters yet */
} Visit;

STAGE bool has_gate(const Visit *visit)
{
    return !visit->bare && visit->cache->has_gate;
}

STAGE bool has_tree(const Visit *visit)
{
    return !visit->bare && visit->cache->has_tree;
}

STAGE void observe(const Visit *visit, ScStep step)
{
    const ScCache *cache = visit->cache;

    if (!visit->bare && G_UNLIKELY(cache->observer != NULL))
        cache->observer(cache, &step, cache->observer_data);
}

STAGE void search(Visit *visit)
{
    ScTree *tree = &visit->cache->tree;
    const ScUrl *url = visit->request->url;
    ScPlace place;

    if (visit->ahead.trail == NULL || !sc_scout_follow(tree, visit->ahead.trail, &place))
        place = sc_tree_search(tree, url);
    visit->place = place;
    visit->placed = visit->uncounted = true;
    observe(visit, (ScStep){SC_STEP_SEARCHED, place.node ? place.node : place.parent, url, SC_ZIG});
}

/* A request has one search: the path from the root to its node, or to where that is attached. */
STAGE void count_search(Visit *visit, uint32_t nodes)
{
    visit->uncounted = false;
    visit->event->nodes_visited = nodes;
    visit->cache->counters->searches++;
    visit->cache->counters->nodes_visited += nodes;
}

/* For a search that no splay follows. */
STAGE void count_idle_search(Visit *visit)
{
    const ScSlot last = visit->place.node != SC_NO_SLOT ? visit->place.node : visit->place.parent;

    if (G_UNLIKELY(visit->uncounted))
        count_search(visit, sc_tree_depth(&visit->cache->tree, last));
}

STAGE void splay(Visit *visit, ScSlot slot)
{
    ScCache *cache = visit->cache;
    uint32_t rotations = 0;

    if (cache->observer == NULL)
        rotations = sc_tree_splay(&cache->tree, slot);
    while (cache->tree.root != slot) {
        const ScSplayStep step = sc_tree_splay_step(&cache->tree, slot);

        rotations += step == SC_ZIG ? 1 : 2;
        observe(visit, (ScStep){SC_STEP_SPLAYED, slot, visit->request->url, step});
    }
    visit->event->rotations += rotations;
    cache->counters->rotations += rotations;
    if (visit->uncounted)
        count_search(visit, rotations + (visit->place.node != SC_NO_SLOT));
}

STAGE void drop(Visit *visit, ScSlot slot, bool evicted)
{
    ScCache *cache = visit->cache;
    ScStore *store = &cache->store;
    const uint64_t weight = store->entries[slot].weight;
    const bool ghost = cache->policy->on_evict(store, slot, evicted);

    store->entries[slot].resident = false;
    store->used -= weight;
    store->residents--;
    if (!ghost)
        sc_store_forget(store, slot);
    if (visit->bare)
        return;

    ScDetail *detail = &cache->details[slot];
    if (cache->has_tree) {
        /* A failed search stays good for the insertion unless the node that it ended at moves. */
        const ScSlot moved = sc_tree_remove(&cache->tree, slot);
        visit->placed &= visit->place.parent != slot && visit->place.parent != moved;
    }
    if (cache->has_gate) {
        ScProbes *probes = visit->ahead.victim;

        if (!sc_gate_is_current(&cache->gate, probes) ||
            memcmp(&probes->hash, &detail->hash, sizeof(ScHash)) != 0)
            sc_gate_probe(&cache->gate, detail->hash, probes);
        sc_gate_remove(&cache->gate, detail->url, probes);
    }
    g_clear_pointer(&detail->stored, sc_stored_free);
    observe(visit, (ScStep){SC_STEP_EVICTED, slot, detail->url, SC_ZIG});
}

STAGE void evict(Visit *visit, ScSlot slot, bool chosen)
{
    ScCache *cache = visit->cache;
    const ScSlot next = cache->store.entries[slot].newer;

    cache->counters->evictions++;
    if (!visit->bare)
        g_ptr_array_add(cache->evicted, (void *)cache->details[slot].url);
    drop(visit, slot, chosen);
    if (!visit->bare)
        sc_prefetch_victim(cache, next, visit->ahead.victim);
}

STAGE void make_room(Visit *visit, uint64_t weight)
{
    ScCache *cache = visit->cache;
    ScStore *store = &cache->store;

    if (store->used + weight <= store->high_water)
        return;
    while (store->residents > 0 && store->used + weight > store->low_water)
        evict(visit, cache->policy->victim(store, visit->request->time), true);
}

STAGE uint64_t weight_of(const ScStore *store, uint64_t size)
{
    return store->in_bytes ? size : 1;
}

/* The entry in @slot is used again, and is now @size bytes. */
STAGE void touch(Visit *visit, ScSlot slot, uint64_t size)
{
    ScCache *cache = visit->cache;
    ScStore *store = &cache->store;
    const uint64_t weight = weight_of(store, size);
    const uint64_t old_weight = store->entries[slot].weight;
    const bool fits = weight <= store->largest;

    if (G_UNLIKELY(weight != old_weight) && fits) {
        store->entries[slot].weight = weight;
        store->used += weight - old_weight;
        if (cache->policy->on_resize != NULL)
            cache->policy->on_resize(store, slot, old_weight);
    }
    if (cache->policy->on_hit != NULL)
        cache->policy->on_hit(store, slot, visit->request);
    if (!visit->bare) {
        cache->details[slot].size = size;
        cache->details[slot].visits++;
        cache->details[slot].last_visit = visit->event->n;
    }
    if (has_tree(visit))
        splay(visit, slot);

    visit->event->fate = fits ? SC_KEPT : SC_TOO_LARGE;
    if (G_UNLIKELY(!fits))
        evict(visit, slot, false);
    else if (G_UNLIKELY(weight > old_weight))
        make_room(visit, 0);
}

STAGE ScFate admit(Visit *visit, uint64_t size)
{
    ScCache *cache = visit->cache;

    if (G_UNLIKELY(weight_of(&cache->store, size) > cache->store.largest)) {
        cache->counters->too_large++;
        return SC_TOO_LARGE;
    }
    if (visit->bare || cache->doorkeeper == NULL)
        return SC_STORED;

    const ScHash hash = visit->request->url->hash;
    cache->offered++;
    cache->offered_bytes += size;
    if (sc_doorkeeper_knows(cache->doorkeeper, hash))
        return SC_STORED;
    if (cache->error == NULL)
        sc_doorkeeper_note(cache->doorkeeper, hash, sc_cache_expected_entries(cache),
                           &cache->error);
    cache->counters->first_visits++;
    return SC_FIRST_VISIT;
}

/* Puts the new resident in @slot into the gate and the tree. */
STAGE void index_entry(Visit *visit, ScSlot slot)
{
    ScCache *cache = visit->cache;
    const ScUrl *url = visit->request->url;

    if (has_gate(visit)) {
        cache->details[slot].hash = visit->ahead.probes->hash;
        visit->event->collisions = sc_gate_add(&cache->gate, url, visit->ahead.probes);
        cache->counters->collisions += visit->event->collisions;
        if (G_UNLIKELY(cache->store.residents > cache->gate.planned))
            sc_cache_grow_gate(cache);
    }
    if (has_tree(visit))
        sc_tree_attach(&cache->tree, slot, url, visit->place);
}

/* Stores a key that is not resident, if it is admitted. Takes over @stored. */
STAGE void insert(Visit *visit, uint64_t size, ScStored *stored)
{
    ScCache *cache = visit->cache;
    ScStore *store = &cache->store;
    const ScRequest *request = visit->request;
    const uint64_t weight = weight_of(store, size);

    visit->event->fate = admit(visit, size);
    if (visit->event->fate != SC_STORED) {
        g_clear_pointer(&stored, sc_stored_free);
        return;
    }

    /* The search that the gate skipped is needed after all, to find the new leaf's place. */
    if (has_tree(visit) && !visit->placed)
        search(visit);

    ScSlot slot = sc_store_find(store, request->id);
    if (slot == SC_NO_SLOT) {
        if (G_UNLIKELY(sc_store_is_full(store)))
            sc_cache_grow(cache);
        slot = sc_store_add(store, request->id);
    }
    if (cache->policy->on_miss != NULL)
        cache->policy->on_miss(store, slot, request);
    make_room(visit, weight);
    if (has_tree(visit) && G_UNLIKELY(!visit->placed))
        search(visit);

    store->entries[slot].resident = true;
    store->entries[slot].weight = weight;
    store->used += weight;
    store->residents++;
    if (!visit->bare)
        cache->details[slot] = (ScDetail){.url = request->url,
                                          .size = size,
                                          .visits = 1,
                                          .last_visit = visit->event->n,
                                          .stored = stored};
    index_entry(visit, slot);
    cache->policy->on_insert(store, slot, request);
    observe(visit, (ScStep){SC_STEP_ATTACHED, slot, request->url, SC_ZIG});
    if (has_tree(visit))
        splay(visit, slot);
}

STAGE ScSlot find(Visit *visit)
{
    if (!has_tree(visit))
        return sc_store_find_resident(&visit->cache->store, visit->request->id);
    search(visit);
    return visit->place.node;
}

STAGE ScGateAnswer count_answer(Visit *visit, bool passed, ScSlot slot)
{
    ScGate *gate = &visit->cache->gate;
    ScCounters *counters = visit->cache->counters;

    if (passed && slot != SC_NO_SLOT)
        return SC_GATE_POSITIVE;

    counters->predicted_false_positives += sc_gate_predict(gate);
    if (!passed) {
        counters->negatives++;
        counters->false_negatives += slot != SC_NO_SLOT;
        return slot != SC_NO_SLOT ? SC_GATE_FALSE_NEGATIVE : SC_GATE_NEGATIVE;
    }

    const bool stale = sc_gate_is_stale(gate, visit->request->url);
    counters->false_positives++;
    counters->stale_positives += stale;
    return stale ? SC_GATE_STALE_POSITIVE : SC_GATE_FALSE_POSITIVE;
}

/* Asks the gate and then, if it lets us, the index. Returns the resident entry. */
STAGE ScSlot look_up(Visit *visit)
{
    if (!has_gate(visit))
        return find(visit);

    ScCache *cache = visit->cache;
    const bool passed = sc_gate_ask(&cache->gate, visit->ahead.probes);
    ScSlot slot = SC_NO_SLOT;

    observe(visit, (ScStep){SC_STEP_PROBED, SC_NO_SLOT, visit->request->url, SC_ZIG});
    if (passed) {
        slot = find(visit);
    } else if (G_UNLIKELY(cache->config->gate.kind == SC_FILTER_CLEARING)) {
        /* This gate lies. The page is fetched again, and its bits are set again. */
        slot = sc_cache_find(cache, visit->request->url);
        if (slot != SC_NO_SLOT)
            sc_gate_restore(&cache->gate, visit->ahead.probes->hash);
    }
    visit->event->gate = count_answer(visit, passed, slot);
    return slot;
}

/* With no browser profile, whatever is cached is good for ever. */
STAGE void serve_plainly(Visit *visit)
{
    const ScSlot slot = look_up(visit);

    if (slot != SC_NO_SLOT) {
        visit->event->outcome = visit->event->gate == SC_GATE_FALSE_NEGATIVE ? SC_MISS : SC_HIT;
        touch(visit, slot, visit->request->size);
    } else {
        visit->event->outcome = SC_MISS;
        insert(visit, visit->request->size, NULL);
        count_idle_search(visit);
    }
}

static void serve_as_browser(Visit *visit)
{
    ScCache *cache = visit->cache;
    ScVerdict *verdict = cache->verdict;

    /* A request that bypasses the lookup may still replace or invalidate the entry. */
    const ScSlot slot = sc_cache_find(cache, visit->request->url);
    ScStored *before = slot != SC_NO_SLOT ? cache->details[slot].stored : NULL;

    *verdict = (ScVerdict){0};
    sc_browser_decide(cache->config->browser, visit->request, before, verdict);
    sc_count_verdict(cache->counters, verdict, slot != SC_NO_SLOT);
    visit->event->outcome = verdict->outcome;
    visit->event->reason = verdict->reason;
    visit->event->fate = SC_NOT_STORED;
    if (verdict->bypassed)
        visit->event->gate = SC_GATE_BYPASSED;
    else
        look_up(visit);

    if (slot == SC_NO_SLOT) {
        if (verdict->stored != NULL)
            insert(visit, verdict->size, verdict->stored);
    } else if (verdict->stored == NULL) {
        count_idle_search(visit);
        drop(visit, slot, false);
    } else if (verdict->stored != before || !verdict->bypassed) {
        if (verdict->stored != before)
            sc_stored_free(before);
        cache->details[slot].stored = verdict->stored;
        touch(visit, slot, verdict->size);
    }
    count_idle_search(visit);
}

static bool is_blocked(const ScCache *cache, ScEvent *event)
{
    const ScBlockAnswer answer = sc_blocklist_check(cache->config->blocklist, event->request->url);

    cache->counters->false_alarms += answer == SC_BLOCK_FALSE_ALARM;
    if (answer != SC_BLOCK_LISTED && answer != SC_BLOCK_PROBABLE)
        return false;

    event->outcome = SC_BLOCKED;
    event->gate = SC_GATE_BYPASSED;
    event->fate = SC_NOT_STORED;
    event->reason = answer == SC_BLOCK_LISTED ? "on the blocklist" : "probably on the blocklist";
    return true;
}

STAGE void serve(ScCache *cache, const ScRequest *request, ScGroundwork ahead, ScEvent *event,
                 bool bare)
{
    ScCounters *counters = cache->counters;
    Visit visit = {
        .cache = cache, .request = request, .event = event, .bare = bare, .ahead = ahead};

    *event = (ScEvent){.n = ++counters->requests, .request = request};
    if (!bare) {
        cache->now = request->time;
        cache->evicted->len = 0;
    }
    if (has_gate(&visit) && G_UNLIKELY(!sc_gate_is_current(&cache->gate, ahead.probes)))
        sc_gate_probe(&cache->gate, sc_gate_hash(&cache->gate, request->url), ahead.probes);

    if (!bare && G_UNLIKELY(cache->config->blocklist != NULL) && is_blocked(cache, event)) {
        counters->blocked++;
    } else if (!bare && G_UNLIKELY(cache->config->browser != NULL)) {
        Visit own = visit; /* so that `visit` itself can stay in registers */
        serve_as_browser(&own);
        counters->revalidated += event->outcome == SC_REVALIDATED;
    } else {
        serve_plainly(&visit);
    }

    counters->hits += event->outcome == SC_HIT;
    counters->misses += event->outcome == SC_MISS;
    counters->bytes_requested += request->size;
    counters->bytes_hit += event->outcome == SC_HIT ? request->size : 0;
}

void sc_cache_serve(ScCache *cache, const ScRequest *request, const ScGroundwork *ahead,
                    ScEvent *event)
{
    serve(cache, request, *ahead, event, false);
}

void sc_cache_count_bare(ScCache *cache, const ScRequest *requests, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        ScEvent event;

        sc_prefetch_requests(cache, &requests[i], count - i, true);
        serve(cache, &requests[i], (ScGroundwork){0}, &event, true);
    }
}

bool sc_cache_remove(ScCache *cache, const ScUrl *url)
{
    const ScSlot slot = sc_cache_find(cache, url);
    ScProbes probes = {.planned = 0};

    if (slot != SC_NO_SLOT)
        drop(&(Visit){.cache = cache, .ahead = {.victim = &probes}}, slot, false);
    return slot != SC_NO_SLOT;
}
