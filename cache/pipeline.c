/* One request's way through the cache, from top to bottom:
 *
 *     key -> gate -> tree -> policy -> event
 *
 * The request arrives with its key made (key.c). look_up() asks the gate and then the tree. A hit
 * goes to reuse(), and a miss to fill(), where the policy picks who leaves. sc_cache_request(), at
 * the end, puts those together and gives out the event. It calls serve(), which is the one to read
 * first, or serve_by_headers() where HTTP's rules apply. */
#include "cache/entries.h"

/* One request in progress. */
typedef struct {
    ScCache *cache;
    const ScRequest *request;
    ScEvent *event;
    ScPlace place; /* where the tree has the key, or would put it */
    bool place_is_valid;
    bool search_is_uncounted;
} Visit;

/* Lets the screen look at the cache between two steps. */
static void observe(const ScCache *cache, ScStep step)
{
    if (cache->observer != NULL)
        cache->observer(cache, &step, cache->observer_data);
}

/* The gate */

/* True: "maybe". False: "definitely not". */
static bool ask_gate(const Visit *visit)
{
    const ScCache *cache = visit->cache;
    const ScUrl *url = visit->request->url;
    const bool maybe = sc_gate_passes(&cache->gate, sc_gate_hash(&cache->gate, url));

    observe(cache, (ScStep){.kind = SC_STEP_PROBED, .url = url});
    return maybe;
}

static void add_to_gate(Visit *visit, ScSlot slot)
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

static ScSlot last_node_seen(const Visit *visit)
{
    return visit->place.node != SC_NO_SLOT ? visit->place.node : visit->place.parent;
}

static void search(Visit *visit)
{
    const ScUrl *url = visit->request->url;

    visit->place = sc_tree_search(&visit->cache->tree, url);
    visit->place_is_valid = visit->search_is_uncounted = true;
    observe(visit->cache,
            (ScStep){.kind = SC_STEP_SEARCHED, .slot = last_node_seen(visit), .url = url});
}

/* A request counts one search: the path from the root to its node, or to where that would go.
 * Returns the nodes on that path, or 0 if there is no search to count. */
static uint32_t count_search(Visit *visit)
{
    if (!visit->search_is_uncounted)
        return 0;
    visit->search_is_uncounted = false;
    visit->event->nodes_visited = sc_tree_depth(&visit->cache->tree, last_node_seen(visit));
    visit->cache->counters->searches++;
    visit->cache->counters->nodes_visited += visit->event->nodes_visited;
    return visit->event->nodes_visited;
}

static void splay(Visit *visit, ScSlot slot)
{
    ScCache *cache = visit->cache;

    count_search(visit);
    while (cache->tree.root != slot) {
        const ScSplayStep step = sc_tree_splay_step(&cache->tree, slot);
        const uint32_t rotations = step == SC_ZIG ? 1 : 2;

        visit->event->rotations += rotations;
        cache->counters->rotations += rotations;
        observe(cache, (ScStep){.kind = SC_STEP_SPLAYED,
                                .slot = slot,
                                .url = cache->tree.urls[slot],
                                .splay = step});
    }
}

/* Counts a search that no splay has followed, if there was one, and shortens a path that is far too
 * long. A policy that reads the tree's shape must see the same shape with a gate and without one,
 * so under it nothing moves. */
static void finish_search(Visit *visit)
{
    const ScCache *cache = visit->cache;

    if (sc_tree_is_too_deep(count_search(visit), cache->store.residents) &&
        !(cache->policy->needs & SC_NEEDS_TREE))
        splay(visit, last_node_seen(visit));
}

/* Lookup: the gate and then, if it says "maybe", the tree. Returns the entry, or SC_NO_SLOT. */
static ScSlot look_up(Visit *visit)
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
    } else if (cache->config->gate.kind == SC_FILTER_CLEARING) {
        /* The lessons' broken gate may be wrong. The page is fetched, and its bits set, again. */
        slot = sc_cache_find(cache, url);
        if (slot != SC_NO_SLOT)
            sc_gate_restore(&cache->gate, url);
    }

    if (cache->has_gate && maybe && slot != SC_NO_SLOT)
        visit->event->gate = SC_GATE_POSITIVE;
    else if (cache->has_gate)
        visit->event->gate =
            sc_gate_count_miss(&cache->gate, url, maybe, slot != SC_NO_SLOT, cache->counters);
    return slot;
}

/* The policy */

/* Takes an entry out of the store, the tree and the gate. */
static void drop(Visit *visit, ScSlot slot, bool victim)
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
    observe(cache, (ScStep){.kind = SC_STEP_EVICTED, .slot = slot, .url = detail->url});
}

/* An entry leaves for lack of room: as the policy's @victim, or because it has outgrown the cache.
 */
static void evict(Visit *visit, ScSlot slot, bool victim)
{
    ScCache *cache = visit->cache;

    cache->counters->evictions++;
    g_ptr_array_add(cache->evicted, (void *)cache->details[slot].url);
    drop(visit, slot, victim);
}

/* Evicts until @weight more fits; with 0, until what is there fits. Some policies, once they start,
 * go on to free a little extra. */
static void make_room(Visit *visit, uint64_t weight)
{
    ScStore *store = &visit->cache->store;

    if (!sc_needs_room(store, weight))
        return;
    while (sc_needs_more_room(store, weight))
        evict(visit, visit->cache->policy->victim(store, visit->request->time), true);
}

/* A hit: the entry in @slot is used again, and is now @size bytes. */
static void reuse(Visit *visit, ScSlot slot, uint64_t size)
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
static void fill(Visit *visit, uint64_t size, ScStored *stored)
{
    ScCache *cache = visit->cache;
    const ScRequest *request = visit->request;
    const uint64_t weight = sc_weight_of(&cache->store, size);

    visit->event->fate = sc_admit(cache, request, size);
    if (visit->event->fate != SC_STORED) {
        if (visit->event->fate == SC_NOT_STORED)
            visit->event->reason = "not admitted";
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
    observe(cache, (ScStep){.kind = SC_STEP_ATTACHED, .slot = slot, .url = request->url});
    if (cache->has_tree)
        splay(visit, slot);
}

/* The entry that the lookup found is too old. It leaves, and the request goes on as a miss. */
static void expire(Visit *visit, ScSlot slot)
{
    visit->event->expired = true;
    visit->event->reason = "expired";
    visit->cache->counters->unusable++;
    drop(visit, slot, false);
    if (visit->cache->has_tree)
        search(visit);
}

/* The event */

/* An error or a redirect is not the object, so the cache stays as it was. */
static void pass_by(Visit *visit)
{
    ScEvent *event = visit->event;

    event->outcome = SC_MISS;
    event->gate = SC_GATE_BYPASSED;
    event->fate = SC_NOT_STORED;
    event->sent_on = true;
    event->reason = "its status is not cached";
    sc_count_fetch(visit->cache->counters, visit->request);
}

static void serve(Visit *visit)
{
    ScCache *cache = visit->cache;
    const ScRequest *request = visit->request;
    ScEvent *event = visit->event;

    sc_count_reply(cache->counters, request);
    if (request->reply == SC_REPLY_UNCACHEABLE) {
        pass_by(visit);
        return;
    }

    ScSlot slot = look_up(visit);
    const bool found = slot != SC_NO_SLOT && event->gate != SC_GATE_FALSE_NEGATIVE;
    const bool is_range = request->reply == SC_REPLY_RANGE;

    if (found && sc_is_expired(cache, slot, request)) {
        expire(visit, slot);
        slot = SC_NO_SLOT;
    }
    event->outcome = found && !event->expired ? SC_HIT : SC_MISS;
    event->sent_on = event->outcome == SC_MISS;
    if (event->outcome == SC_MISS)
        sc_count_fetch(cache->counters, request);
    if (event->outcome == SC_MISS && sc_may_expire(cache, request))
        sc_expiry_count_miss(cache, request, event->expired);

    if (slot != SC_NO_SLOT) {
        reuse(visit, slot, is_range ? cache->details[slot].size : request->size);
    } else if (is_range) {
        event->fate = SC_NOT_STORED;
        event->reason = "a range is not stored";
    } else {
        fill(visit, request->size, NULL);
    }
}

/* The same where HTTP's rules (cache/http/) decide what an entry is good for. */
static void serve_by_headers(Visit *visit)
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
    else
        look_up(visit);

    if (expired && verdict->bypassed)
        drop(visit, slot, false);
    else if (expired)
        expire(visit, slot);
    if (event->outcome == SC_MISS && sc_may_expire(cache, request) && before == NULL &&
        !verdict->bypassed)
        sc_expiry_count_miss(cache, request, expired);

    /* The verdict says what the entry is to hold now: a new response, nothing, or the same. */
    if (slot == SC_NO_SLOT || expired) {
        if (verdict->stored != NULL)
            fill(visit, verdict->size, verdict->stored);
    } else if (verdict->stored == NULL) {
        finish_search(visit);
        drop(visit, slot, false);
    } else if (verdict->stored != before || !verdict->bypassed) {
        if (verdict->stored != before)
            sc_stored_free(before);
        if (verdict->stored != before && cache->expiry != NULL)
            sc_expiry_start(cache, slot, request);
        cache->details[slot].stored = verdict->stored;
        reuse(visit, slot, verdict->size);
    }
}

static bool is_blocked(const ScCache *cache, ScEvent *event)
{
    if (cache->config->blocklist == NULL)
        return false;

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

void sc_cache_request(ScCache *cache, const ScRequest *request, ScEvent *event)
{
    Visit visit = {.cache = cache, .request = request, .event = event};

    *event = (ScEvent){.n = sc_requests_served(cache->counters) + 1, .request = request};
    sc_cache_keep_details(cache);
    g_ptr_array_set_size(cache->evicted, 0);
    cache->now = request->time;

    if (!is_blocked(cache, event)) {
        if (sc_rules_for(cache, request) != NULL)
            serve_by_headers(&visit);
        else
            serve(&visit);
        finish_search(&visit);
    }

    event->evicted = (const ScUrl *const *)cache->evicted->pdata;
    event->evicted_count = cache->evicted->len;
    sc_count_outcome(cache->counters, request, event->outcome);
}

bool sc_cache_remove(ScCache *cache, const ScUrl *url)
{
    const ScSlot slot = sc_cache_find(cache, url);

    if (slot != SC_NO_SLOT)
        drop(&(Visit){.cache = cache}, slot, false);
    return slot != SC_NO_SLOT;
}
