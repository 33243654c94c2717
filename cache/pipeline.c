/* One request's way through the cache:
 *
 *     key -> gate -> tree -> policy -> event
 *
 * The request arrives with its key made (key.c). sc_visit_look_up() asks the gate and then the
 * tree. A hit goes to sc_visit_reuse(), and a miss to sc_visit_fill(), where the policy picks who
 * leaves. serve(), near the end, puts those together: read it first.
 *
 * Two other files put the same steps together in their own way: by-headers.c where HTTP's rules
 * apply, and broken-gate.c for the lessons' filter that is wrong on purpose. */
#include "cache/entries.h"
#include "cache/visit.h"

/* The gate */

/* True: "maybe". False: "definitely not". */
static bool ask_gate(const ScCacheVisit *visit)
{
    const ScCache *cache = visit->cache;
    const ScUrl *url = visit->request->url;
    const bool maybe = sc_gate_passes(&cache->gate, sc_gate_hash(&cache->gate, url));

    sc_cache_show(cache, (ScStep){.kind = SC_STEP_PROBED, .url = url});
    return maybe;
}

static void add_to_gate(ScCacheVisit *visit, ScSlot slot)
{
    ScCache *cache = visit->cache;
    ScProbes probes;

    sc_gate_probe(&cache->gate, visit->request->url, &probes);
    cache->details[slot].hash = probes.hash;
    visit->event->collisions = sc_gate_add(&cache->gate, visit->request->url, &probes);
    cache->counters->collisions += visit->event->collisions;
    if (sc_cache_has_outgrown_gate(cache))
        sc_cache_grow_gate(cache);
}

static void remove_from_gate(ScGate *gate, const ScDetail *detail)
{
    ScProbes probes;

    probes.hash = detail->hash;
    sc_shape_probe_all(sc_gate_shape(gate), &probes, 1);
    sc_gate_remove(gate, detail->url, &probes);
}

/* The tree */

static ScSlot last_node_seen(const ScCacheVisit *visit)
{
    return visit->place.node != SC_NO_SLOT ? visit->place.node : visit->place.parent;
}

static void search(ScCacheVisit *visit)
{
    const ScTreeShortcuts *shortcuts = visit->cache->shortcuts;
    const ScUrl *url = visit->request->url;

    visit->place = shortcuts != NULL ? shortcuts->search(shortcuts->data, url)
                                     : sc_tree_search(&visit->cache->tree, url);
    visit->place_is_valid = visit->search_is_uncounted = true;
    sc_cache_show(visit->cache,
                  (ScStep){.kind = SC_STEP_SEARCHED, .slot = last_node_seen(visit), .url = url});
}

/* A request counts one search: the path from the root to its node, or to where that would go.
 * Returns the nodes on that path, or 0 if there is no search to count. */
static uint32_t count_search(ScCacheVisit *visit)
{
    if (!visit->search_is_uncounted)
        return 0;
    visit->search_is_uncounted = false;
    visit->event->nodes_visited = sc_tree_depth(&visit->cache->tree, last_node_seen(visit));
    visit->cache->counters->searches++;
    visit->cache->counters->nodes_visited += visit->event->nodes_visited;
    return visit->event->nodes_visited;
}

static void count_rotations(const ScCacheVisit *visit, uint32_t rotations)
{
    visit->event->rotations += rotations;
    visit->cache->counters->rotations += rotations;
}

static void splay(ScCacheVisit *visit, ScSlot slot)
{
    ScCache *cache = visit->cache;

    count_search(visit);
    if (cache->shortcuts != NULL) {
        count_rotations(visit, cache->shortcuts->splay(cache->shortcuts->data, slot));
        return;
    }
    while (cache->tree.root != slot) {
        const ScSplayStep step = sc_tree_splay_step(&cache->tree, slot);

        count_rotations(visit, step == SC_ZIG ? 1 : 2);
        sc_cache_show(cache, (ScStep){.kind = SC_STEP_SPLAYED,
                                      .slot = slot,
                                      .url = cache->tree.urls[slot],
                                      .splay = step});
    }
}

/* Counts a search that no splay has followed, if there was one, and shortens a path that is far too
 * long. A policy that reads the tree's shape must see the same shape with a gate and without one,
 * so under it nothing moves. */
void sc_visit_finish_search(ScCacheVisit *visit)
{
    const ScCache *cache = visit->cache;

    if (sc_tree_is_too_deep(count_search(visit), cache->store.residents) &&
        !(cache->policy->needs & SC_NEEDS_TREE))
        splay(visit, last_node_seen(visit));
}

/* Lookup: the gate and then, if it says "maybe", the tree. Returns the entry, or SC_NO_SLOT. */
ScSlot sc_visit_look_up(ScCacheVisit *visit)
{
    ScCache *cache = visit->cache;
    const ScUrl *url = visit->request->url;
    const bool maybe = !cache->has_gate || ask_gate(visit);
    ScSlot slot = SC_NO_SLOT;

    if (maybe && cache->has_tree) {
        search(visit);
        slot = visit->place.node;
    } else if (maybe) {
        slot = sc_cache_find(cache, url); /* --index hash */
    }

    /* The gate never turns away a cached key, and the tree holds just what the store does. */
    g_assert(slot == sc_cache_find(cache, url));

    if (cache->has_gate && slot != SC_NO_SLOT)
        visit->event->gate = SC_GATE_POSITIVE;
    else if (cache->has_gate)
        visit->event->gate = sc_gate_count_miss(&cache->gate, url, maybe, false, cache->counters);
    return slot;
}

/* The policy */

/* Takes an entry out of the store, the tree and the gate. */
void sc_visit_drop(ScCacheVisit *visit, ScSlot slot, bool victim)
{
    ScCache *cache = visit->cache;
    ScDetail *detail = &cache->details[slot];

    sc_entry_remove(cache, slot, victim);
    if (cache->has_tree) {
        const ScSlot moved = sc_tree_remove(&cache->tree, slot);

        /* A failed search stays good for the insertion, unless the node that it ended at moves. */
        if (visit->place.parent == slot || visit->place.parent == moved)
            visit->place_is_valid = false;
    }
    if (cache->has_gate)
        remove_from_gate(&cache->gate, detail);
    g_clear_pointer(&detail->stored, sc_stored_free);
    sc_cache_show(cache, (ScStep){.kind = SC_STEP_EVICTED, .slot = slot, .url = detail->url});
}

/* An entry leaves for lack of room: as the policy's @victim, or because it has outgrown the cache.
 */
static void evict(ScCacheVisit *visit, ScSlot slot, bool victim)
{
    ScCache *cache = visit->cache;

    cache->counters->evictions++;
    g_ptr_array_add(cache->evicted, (void *)cache->details[slot].url);
    sc_visit_drop(visit, slot, victim);
}

/* Evicts until @weight more fits; with 0, until what is there fits. Some policies, once they start,
 * go on to free a little extra. */
static void make_room(ScCacheVisit *visit, uint64_t weight)
{
    ScStore *store = &visit->cache->store;

    if (!sc_needs_room(store, weight))
        return;
    while (sc_needs_more_room(store, weight))
        evict(visit, visit->cache->policy->victim(store, visit->request->time), true);
}

/* A hit: the entry in @slot is used again, and is now @size bytes. */
void sc_visit_reuse(ScCacheVisit *visit, ScSlot slot, uint64_t size)
{
    ScCache *cache = visit->cache;
    const ScFit fit = sc_entry_use(cache, slot, visit->request, size);

    cache->details[slot].size = size;
    cache->details[slot].visits++;
    cache->details[slot].last_visit = visit->event->n;
    if (cache->has_tree)
        splay(visit, slot);

    visit->event->fate = fit == SC_NO_LONGER_FITS ? SC_TOO_LARGE : SC_KEPT;
    if (fit == SC_NO_LONGER_FITS)
        evict(visit, slot, false);
    else if (fit == SC_HAS_GROWN)
        make_room(visit, 0);
}

/* Fill: stores a miss of @size bytes, if it is admitted. Takes over the headers in @stored. */
void sc_visit_fill(ScCacheVisit *visit, uint64_t size, ScStored *stored)
{
    ScCache *cache = visit->cache;
    const ScRequest *request = visit->request;
    const uint64_t weight = sc_weight_of(&cache->store, size);

    visit->event->fate = sc_admit(cache, request, size);
    if (visit->event->fate != SC_STORED) {
        if (visit->event->fate == SC_NOT_STORED)
            visit->event->reason = SC_REASON_NOT_ADMITTED;
        g_clear_pointer(&stored, sc_stored_free);
        return;
    }

    /* The search that the gate skipped is needed after all, to find the new leaf's place. */
    if (cache->has_tree && !visit->place_is_valid)
        search(visit);

    const ScSlot slot = sc_entry_prepare(cache, request);
    make_room(visit, weight);

    /* An eviction may have moved that place. */
    if (cache->has_tree && !visit->place_is_valid)
        search(visit);

    sc_entry_store(cache, slot, request, weight);
    cache->details[slot] = (ScDetail){.url = request->url,
                                      .size = size,
                                      .visits = 1,
                                      .last_visit = visit->event->n,
                                      .stored = stored};
    if (cache->has_gate)
        add_to_gate(visit, slot);
    if (cache->has_tree)
        sc_tree_attach(&cache->tree, slot, request->url, visit->place);
    cache->policy->on_insert(&cache->store, slot, request);
    sc_cache_show(cache, (ScStep){.kind = SC_STEP_ATTACHED, .slot = slot, .url = request->url});
    if (cache->has_tree)
        splay(visit, slot);
}

/* The entry that the lookup found is too old. It leaves, and the request goes on as a miss. */
void sc_visit_expire(ScCacheVisit *visit, ScSlot slot)
{
    visit->event->expired = true;
    visit->event->reason = SC_REASON_EXPIRED;
    visit->cache->counters->unusable++;
    sc_visit_drop(visit, slot, false);
    if (visit->cache->has_tree)
        search(visit);
}

/* The event */

/* An error or a redirect is not the object, so the cache stays as it was. */
static void pass_by(ScCacheVisit *visit)
{
    ScEvent *event = visit->event;

    event->outcome = SC_MISS;
    event->gate = SC_GATE_BYPASSED;
    event->fate = SC_NOT_STORED;
    event->sent_on = true;
    event->reason = SC_REASON_STATUS;
    sc_count_fetch(visit->cache->counters, visit->request);
}

/* A miss goes on, to the next tier or the origin. */
void sc_visit_fetch(ScCacheVisit *visit)
{
    visit->event->outcome = SC_MISS;
    visit->event->sent_on = true;
    sc_count_fetch(visit->cache->counters, visit->request);
    if (sc_may_expire(visit->cache, visit->request))
        sc_expiry_count_miss(visit->cache, visit->request, visit->event->expired);
}

static void serve(ScCacheVisit *visit)
{
    ScCache *cache = visit->cache;
    const ScRequest *request = visit->request;
    ScEvent *event = visit->event;
    ScSlot slot = sc_visit_look_up(visit);

    if (slot != SC_NO_SLOT && sc_is_expired(cache, slot, request)) {
        sc_visit_expire(visit, slot);
        slot = SC_NO_SLOT;
    }
    if (slot != SC_NO_SLOT) {
        event->outcome = SC_HIT;
        sc_visit_reuse(visit, slot, sc_size_after(cache, slot, request));
        return;
    }

    sc_visit_fetch(visit);
    if (request->reply == SC_REPLY_RANGE) {
        event->fate = SC_NOT_STORED;
        event->reason = SC_REASON_RANGE;
        return;
    }
    sc_visit_fill(visit, request->size, NULL);
}

/* A request that the blocklist stops never reaches the gate. */
static bool is_blocked(const ScCache *cache, ScEvent *event)
{
    if (cache->config->blocklist == NULL)
        return false;

    const ScBlockAnswer answer = sc_blocklist_check(cache->config->blocklist, event->request->url);
    if (!sc_count_block_answer(cache->counters, answer))
        return false;

    event->outcome = SC_BLOCKED;
    event->gate = SC_GATE_BYPASSED;
    event->fate = SC_NOT_STORED;
    event->reason = sc_block_reason(answer);
    return true;
}

static void choose_way(ScCacheVisit *visit)
{
    if (sc_rules_for(visit->cache, visit->request) != NULL) {
        sc_serve_by_headers(visit);
        return;
    }

    sc_count_reply(visit->cache->counters, visit->request);
    if (visit->request->reply == SC_REPLY_UNCACHEABLE)
        pass_by(visit);
    else if (sc_gate_is_wrong_about(visit))
        sc_serve_false_negative(visit);
    else
        serve(visit);
}

void sc_cache_request(ScCache *cache, const ScRequest *request, ScEvent *event)
{
    ScCacheVisit visit = {.cache = cache, .request = request, .event = event};

    *event = (ScEvent){.n = sc_requests_served(cache->counters) + 1, .request = request};
    sc_cache_keep_details(cache);
    g_ptr_array_set_size(cache->evicted, 0);
    cache->now = request->time;

    if (!is_blocked(cache, event))
        choose_way(&visit);
    sc_visit_finish_search(&visit);
    g_assert(cache->store.used <= cache->store.capacity);

    event->evicted = (const ScUrl *const *)cache->evicted->pdata;
    event->evicted_count = cache->evicted->len;
    sc_count_outcome(cache->counters, request, event->outcome);
}

bool sc_cache_remove(ScCache *cache, const ScUrl *url)
{
    const ScSlot slot = sc_cache_find(cache, url);

    if (slot != SC_NO_SLOT)
        sc_visit_drop(&(ScCacheVisit){.cache = cache}, slot, false);
    return slot != SC_NO_SLOT;
}
