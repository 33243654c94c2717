/* The policy's share of a batch, and the choice among the paths. */
#include "cache/entries.h"
#include "cache/fast/backlog.h"
#include "cache/fast/event-log.h"
#include "cache/fast/excerpt.h"
#include "cache/fast/lru-tape.h"
#include "cache/fast/tree.h"

/* Reaching an entry is a chain of cache misses: its slot, then the entry. Each is asked for this
 * many requests ahead. */
enum { SLOT_LEAD = 32, ENTRY_LEAD = 12 };

/* A map of this many ids is small whatever the cache; and how many it may have for each slot. */
enum { SMALL_MAP = 1 << 16, IDS_A_SLOT = 16 };

/* Whether the tree is changed at once, because the policy reads it. */
SC_STAGE bool is_in_step(const ScChanges *changes)
{
    return changes != NULL && changes->is_in_step;
}

SC_STAGE void note_fate(const ScChanges *changes, ScFate fate)
{
    if (sc_changes_event(changes) != NULL)
        sc_changes_event(changes)->fate = fate;
}

/* Splays @slot, and counts the search that would have come first. That passes as many nodes as the
 * splay lifts @slot over, and for a hit the node itself. */
static void splay(ScCache *cache, ScEvent *event, ScSlot slot, bool is_hit)
{
    const uint32_t rotations = sc_fast_splay(&cache->tree, slot);

    if (event != NULL) {
        event->nodes_visited = rotations + is_hit;
        event->rotations = rotations;
    }
    cache->counters->searches++;
    cache->counters->nodes_visited += rotations + is_hit;
    cache->counters->rotations += rotations;
}

/* The tree's array of keys is left to changes.c, whose gate still needs the slot's old key. */
static void attach(ScFastCache *fast, ScSlot slot, const ScUrl *url)
{
    ScTree *tree = &fast->cache->tree;

    sc_tree_attach(tree, slot, tree->urls[slot], sc_finder_place(fast->finder, url));
    sc_finder_add(fast->finder, slot, url);
}

static void refuse(ScCache *cache, ScChanges *changes, const ScUrl *url)
{
    ScChange change = {.kind = SC_CHANGE_REFUSAL, .url = url};

    if (changes != NULL && changes->is_in_step)
        change.slot =
            sc_tree_depth(&cache->tree, sc_finder_place(changes->fast->finder, url).parent);
    sc_changes_note(changes, change);
}

SC_STAGE void drop(ScCache *cache, ScChanges *changes, ScSlot slot, bool victim)
{
    sc_entry_remove(cache, slot, victim);
    if (is_in_step(changes))
        sc_tree_remove(&cache->tree, slot);
    sc_changes_note(changes, (ScChange){.kind = SC_CHANGE_REMOVAL, .slot = slot});
}

/* Most policies take victims from a queue, so the entry behind this one is likely to go next. */
SC_STAGE void prefetch_next_victim(const ScStore *store, ScSlot victim)
{
    const ScEntry *next = &store->entries[MIN(store->entries[victim].newer, store->slots - 1)];

    __builtin_prefetch(&store->entries[MIN(next->newer, store->slots - 1)]);
    sc_id_map_prefetch(&store->slot_of, next->id);
}

SC_STAGE void make_room(ScCache *cache, ScChanges *changes, uint64_t weight, int64_t now)
{
    ScStore *store = &cache->store;

    if (!sc_needs_room(store, weight))
        return;
    while (sc_needs_more_room(store, weight)) {
        const ScSlot victim = cache->policy->victim(store, now);

        prefetch_next_victim(store, victim);
        cache->counters->evictions++;
        drop(cache, changes, victim, true);
    }
}

SC_STAGE void reuse(ScCache *cache, ScChanges *changes, ScSlot slot, const ScRequest *request)
{
    const uint64_t size =
        request->reply == SC_REPLY_RANGE ? cache->store.entries[slot].weight : request->size;
    const ScFit fit = sc_entry_use(cache, slot, request, size);

    if (is_in_step(changes))
        splay(cache, sc_changes_event(changes), slot, true);
    else if (cache->has_tree)
        sc_changes_note(changes, (ScChange){.kind = SC_CHANGE_HIT, .slot = slot});
    if (G_UNLIKELY(fit == SC_NO_LONGER_FITS)) {
        note_fate(changes, SC_TOO_LARGE);
        cache->counters->evictions++;
        drop(cache, changes, slot, false);
    } else if (G_UNLIKELY(fit == SC_HAS_GROWN)) {
        make_room(cache, changes, 0, request->time);
    }
}

SC_STAGE void fill(ScCache *cache, ScChanges *changes, const ScRequest *request)
{
    const uint64_t weight = sc_weight_of(&cache->store, request->size);
    ScFate fate = SC_STORED;

    if (G_UNLIKELY(request->reply == SC_REPLY_RANGE))
        fate = SC_NOT_STORED;
    else if (G_UNLIKELY(weight > cache->store.largest || cache->config->admit != SC_ADMIT_ALL))
        fate = sc_admit(cache, request, request->size);
    note_fate(changes, fate);
    if (G_UNLIKELY(fate != SC_STORED)) {
        refuse(cache, changes, request->url);
        return;
    }

    if (changes != NULL && G_UNLIKELY(sc_entry_needs_growth(cache, request)))
        sc_fast_cache_grow(changes->fast);

    const ScSlot slot = sc_entry_prepare(cache, request);
    make_room(cache, changes, weight, request->time);
    if (is_in_step(changes))
        attach(changes->fast, slot, request->url);
    sc_entry_store(cache, slot, request, weight);
    cache->policy->on_insert(&cache->store, slot, request);
    if (is_in_step(changes))
        splay(cache, sc_changes_event(changes), slot, false);
    sc_changes_note(changes,
                    (ScChange){.kind = SC_CHANGE_STORE, .url = request->url, .slot = slot});
    if (changes != NULL && G_UNLIKELY(sc_cache_has_outgrown_gate(cache))) {
        sc_changes_apply(changes);
        sc_cache_grow_gate(cache);
    }
}

SC_STAGE ScOutcome serve(ScCache *cache, ScChanges *changes, const ScRequest *request)
{
    if (G_UNLIKELY(request->reply != SC_REPLY_WHOLE)) {
        sc_count_reply(cache->counters, request);
        if (request->reply == SC_REPLY_UNCACHEABLE) {
            sc_count_fetch(cache->counters, request);
            return SC_MISS;
        }
    }

    const ScSlot slot = sc_store_find_resident(&cache->store, request->id);
    if (slot != SC_NO_SLOT && G_LIKELY(!sc_is_expired(cache, slot, request))) {
        reuse(cache, changes, slot, request);
        return SC_HIT;
    }
    if (G_UNLIKELY(slot != SC_NO_SLOT)) {
        if (sc_changes_event(changes) != NULL)
            sc_changes_event(changes)->expired = true;
        cache->counters->unusable++;
        drop(cache, changes, slot, false);
    } else if (cache->has_gate) {
        sc_changes_note(changes, (ScChange){.kind = SC_CHANGE_LOOKUP, .url = request->url});
    }
    if (G_UNLIKELY(sc_may_expire(cache, request)))
        sc_expiry_count_miss(cache, request, slot != SC_NO_SLOT);
    sc_count_fetch(cache->counters, request);
    fill(cache, changes, request);
    return SC_MISS;
}

SC_STAGE void prefetch_entries(const ScStore *store, const ScRequest *requests, size_t count)
{
    if (count <= SLOT_LEAD || store->slot_of.sparse)
        return;
    sc_id_map_prefetch(&store->slot_of, requests[SLOT_LEAD].id);
    __builtin_prefetch(&store->entries[sc_store_find(store, requests[ENTRY_LEAD].id)]);
}

/* Called before each request, with the @count that are left. */
static void look_ahead(const ScFastCache *fast, const ScRequest *requests, size_t count)
{
    const ScStore *store = &fast->cache->store;

    if (count > 2 * SC_REHEARSED) {
        const ScRequest *later = &requests[2 * SC_REHEARSED];

        sc_id_map_prefetch(&store->slot_of, later->id);
        __builtin_prefetch(&later->url->length);
        __builtin_prefetch((const void *)((uintptr_t)later->url->text + SC_EXCERPT_BYTES));
        __builtin_prefetch(&store->entries[sc_store_find(store, requests[SC_REHEARSED].id)]);
    }
    if (count % SC_REHEARSED == 0 && fast->finder != NULL)
        sc_finder_rehearse(fast->finder, requests);
}

/* The answer for a key never changes, so it is remembered where there is the memory. */
static bool is_blocked(ScFastCache *fast, const ScRequest *request, ScEvent *event)
{
    uint32_t known = sc_id_map_get(&fast->block_answers, request->id);

    if (known == 0) {
        known = 1 + sc_blocklist_check(fast->cache->config->blocklist, request->url);
        if (fast->lags)
            sc_id_map_set(&fast->block_answers, request->id, known);
    }
    if (!sc_count_block_answer(fast->cache->counters, (ScBlockAnswer)(known - 1)))
        return false;
    if (event != NULL)
        event->reason = sc_block_reason((ScBlockAnswer)(known - 1));
    return true;
}

SC_STAGE size_t serve_all(ScFastCache *fast, ScChanges *changes, const ScRequest *requests,
                          size_t count, ScRequest *onward)
{
    ScCache *const cache = fast->cache;
    const bool has_blocklist = cache->config->blocklist != NULL;
    size_t sent = 0;

    for (size_t i = 0; i < count; i++) {
        prefetch_entries(&cache->store, &requests[i], count - i);
        if (is_in_step(changes))
            look_ahead(fast, &requests[i], count - i);
        if (has_blocklist)
            sc_id_map_prefetch(&fast->block_answers, requests[MIN(i + SLOT_LEAD, count - 1)].id);
        if (changes != NULL)
            changes->request = (uint16_t)i;

        ScEvent *event = sc_changes_event(changes);
        const ScOutcome outcome = has_blocklist && is_blocked(fast, &requests[i], event)
                                      ? SC_BLOCKED
                                      : serve(cache, changes, &requests[i]);
        sc_count_outcome(cache->counters, &requests[i], outcome);
        if (event != NULL)
            event->outcome = outcome;
        if (G_UNLIKELY(onward != NULL) && outcome == SC_MISS)
            onward[sent++] = requests[i];
    }
    return sent;
}

static size_t serve_indexed(ScFastCache *fast, const ScRequest *requests, size_t count,
                            ScRequest *onward)
{
    ScChanges changes; /* with no initialiser, which would clear the whole list */

    changes.fast = fast;
    changes.count = 0;
    changes.events = fast->log != NULL ? sc_event_log_begin(fast, requests, count) : NULL;
    changes.tree_size = fast->cache->store.residents;
    changes.is_in_step = fast->cache->policy->needs & SC_NEEDS_TREE;
    changes.turned_away = false;

    const size_t sent = fast->tape != NULL
                            ? sc_lru_tape_serve(fast, &changes, requests, count, onward)
                            : serve_all(fast, &changes, requests, count, onward);
    sc_changes_apply(&changes);
    return sent;
}

/* Whether there is more to decide than hit or miss, or the tuned paths lack what they need. */
static bool needs_pipeline(const ScFastCache *fast, const ScRequest *first)
{
    const ScCache *cache = fast->cache;
    const ScCacheConfig *config = cache->config;

    return cache->details != NULL || (fast->log != NULL && !cache->has_gate && !cache->has_tree) ||
           ((cache->policy->needs & SC_NEEDS_TREE) && fast->finder == NULL) ||
           config->gate.kind == SC_FILTER_CLEARING || sc_rules_for(cache, first) != NULL;
}

static void prefetch_for_pipeline(const ScFastCache *fast, const ScRequest *requests, size_t count)
{
    const ScCache *cache = fast->cache;

    look_ahead(fast, requests, count);
    if (count > ENTRY_LEAD && cache->details != NULL)
        __builtin_prefetch(&cache->details[sc_store_find(&cache->store, requests[ENTRY_LEAD].id)]);
}

static size_t serve_one_by_one(const ScFastCache *fast, const ScRequest *requests, size_t count,
                               ScRequest *onward)
{
    size_t sent = 0;

    for (size_t i = 0; i < count; i++) {
        ScEvent event;

        prefetch_for_pipeline(fast, &requests[i], count - i);
        sc_cache_request(fast->cache, &requests[i], &event);
        event.passed = event.sent_on;
        if (fast->log != NULL)
            fast->log->taker.take(&event, fast->log->taker.data);
        if (onward != NULL && event.sent_on)
            onward[sent++] = requests[i];
    }
    return sent;
}

/* A tape serves from the first request, until there is one that may expire. */
static void choose_store(ScFastCache *fast, const ScRequest *requests, size_t count)
{
    ScCache *cache = fast->cache;
    bool has_ttl = false;

    if (fast->tape == NULL && (cache->store.next_unused > 1 || !sc_lru_tape_suits(fast)))
        return;
    for (size_t i = 0; i < count; i++)
        has_ttl |= sc_may_expire(cache, &requests[i]);
    if (!has_ttl && fast->tape == NULL)
        fast->tape = sc_lru_tape_new();
    else if (has_ttl && fast->tape != NULL)
        sc_lru_tape_give_way(fast);
    cache->store_is_away = fast->tape != NULL;
}

size_t sc_fast_cache_serve(ScFastCache *fast, const ScRequest *requests, size_t count,
                           ScRequest *onward)
{
    ScCache *cache = fast->cache;
    ScStore *store = &cache->store;

    if (cache->config->one_of_many && !store->slot_of.sparse &&
        store->slot_of.room > MAX(SMALL_MAP, (uint64_t)IDS_A_SLOT * store->slots))
        sc_id_map_make_sparse(&store->slot_of);

    if (count == 0)
        return 0;
    if (needs_pipeline(fast, requests))
        return serve_one_by_one(fast, requests, count, onward);
    choose_store(fast, requests, count);
    if (cache->has_gate || cache->has_tree)
        return serve_indexed(fast, requests, count, onward);
    if (fast->tape != NULL)
        return sc_lru_tape_serve(fast, NULL, requests, count, onward);
    return serve_all(fast, NULL, requests, count, onward);
}

size_t sc_cache_serve_many(ScCache *cache, const ScRequest *requests, size_t count,
                           ScRequest *onward)
{
    return sc_fast_cache_serve(&(ScFastCache){.cache = cache}, requests, count, onward);
}

/* The pipeline's two shortcuts. The store knows where a cached key is, so that takes no search. */

static ScPlace search_quickly(void *data, const ScUrl *url)
{
    const ScFastCache *fast = data;
    const ScSlot slot = sc_store_find_resident(&fast->cache->store, url->id);

    return slot != SC_NO_SLOT ? (ScPlace){.node = slot} : sc_finder_place(fast->finder, url);
}

static uint32_t splay_quickly(void *data, ScSlot slot)
{
    const ScFastCache *fast = data;
    const ScDetail *detail = &fast->cache->details[slot];

    /* Every new node is splayed at once, so this is where the finder hears of it. */
    if (detail->visits == 1)
        sc_finder_add(fast->finder, slot, detail->url);
    return sc_fast_splay(&fast->cache->tree, slot);
}

ScFastCache *sc_fast_cache_new(ScCache *cache)
{
    ScFastCache *fast = g_new0(ScFastCache, 1);

    fast->cache = cache;
    fast->lags = cache->config->may_lag;
    if (cache->has_tree && cache->store.residents == 0) {
        fast->finder = sc_finder_new(&cache->store);
        fast->shortcuts =
            (ScTreeShortcuts){.search = search_quickly, .splay = splay_quickly, .data = fast};
        cache->shortcuts = &fast->shortcuts;
    }
    return fast;
}

void sc_fast_cache_tell(ScFastCache *fast, ScEventTaker taker)
{
    g_assert(fast->lags && fast->cache->store.next_unused == 1);
    fast->log = sc_event_log_new(taker);
}

void sc_fast_cache_free(ScFastCache *fast)
{
    fast->cache->shortcuts = NULL;
    g_clear_pointer(&fast->backlog, sc_backlog_free);
    g_clear_pointer(&fast->tape, sc_lru_tape_free);
    g_clear_pointer(&fast->log, sc_event_log_free);
    sc_id_map_destroy(&fast->block_answers);
    g_clear_pointer(&fast->finder, sc_finder_free);
    g_free(fast->hashes);
    g_free(fast);
}

static void wait_for_tree(ScFastCache *fast)
{
    if (fast->backlog != NULL)
        sc_backlog_clear(fast->backlog, fast->cache->counters);
    fast->cache->tree_is_behind = false;
}

void sc_fast_cache_catch_up(ScFastCache *fast)
{
    wait_for_tree(fast);
    if (fast->log != NULL)
        sc_event_log_hand_over(fast->log);
}

void sc_fast_cache_grow(ScFastCache *fast)
{
    wait_for_tree(fast);
    sc_cache_grow(fast->cache);
    if (fast->hashes != NULL)
        fast->hashes = g_renew(ScHash, fast->hashes, fast->cache->store.slots);
}
