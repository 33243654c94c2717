#include "cache/fast/changes.h"

#include "cache/fast/tree.h"
#include "filter/vector.h"

/* In a smaller cache nothing is slow enough to be worth more memory. */
enum { WORTH_AIDS = 32 };

/* A tree of this many nodes no longer stays in the processor's cache by itself. */
enum { FAR_TREE = 8192 };

/* How many changes ahead an entry's memory is asked for, and then what that links to. */
enum { FAR_LEAD = 40, NEAR_LEAD = 16 };

/* Probes are worked out this many changes ahead, which gives their cells time to arrive. */
enum { PROBE_LEAD = 7, PROBE_RING = 16 };

/* The paths of hits are fetched for this many changes at a time. */
enum { GROUP = 32 };

/* A filter of this many counters stays in the processor's cache by itself. */
enum { ALWAYS_NEAR = 1 << 16 };

typedef struct {
    const ScUrl *url;
    ScProbes probes;
} Probed;

typedef struct {
    ScCache *cache;
    ScChanges *changes;
    Probed probed[PROBE_RING]; /* by the number of the change */
    Probed *looked_up;         /* the last lookup's */
    ScScout scouts[SC_SCOUTS];
    size_t scouts_used;
    size_t scouts_sent;
} Work;

/* Until a removal's turn comes this may be another entry's URL, or NULL. */
static inline const ScUrl *url_of(const ScCache *cache, const ScChange *change)
{
    return change->kind == SC_CHANGE_REMOVAL ? cache->tree.urls[change->slot] : change->url;
}

/* The gate. It has no false negatives, so it need not be asked about a hit. */

static inline const ScProbes *probe(const ScGate *gate, const ScUrl *url, Probed *probed)
{
    if (G_UNLIKELY(probed->url != url)) {
        probed->url = url;
        sc_gate_probe(gate, url, &probed->probes);
    }
    return &probed->probes;
}

static inline void probe_ahead(Work *work, size_t at)
{
    const ScCache *cache = work->cache;
    const ScChange *change = &work->changes->list[at];
    const ScShape *shape = sc_gate_shape(&cache->gate);
    Probed *probed = &work->probed[at % PROBE_RING];
    const ScUrl *url = url_of(cache, change);

    if (change->kind > SC_CHANGE_REMOVAL || url == NULL)
        return;
    if (change->kind == SC_CHANGE_REMOVAL)
        probed->probes.hash = cache->hashes[change->slot];
    else if (change->hash->h1 != 0 && shape->kind == SC_HASH_MURMUR3)
        probed->probes.hash = *change->hash;
    else
        probed->probes.hash = sc_gate_hash(&cache->gate, url);
    probed->url = url;
    sc_shape_probe_all(shape, probed->probes.hash, probed->probes.cells);
    for (uint32_t i = 0; cache->gate.counting.shape.cells > ALWAYS_NEAR && i < shape->hashes; i++)
        __builtin_prefetch(&cache->gate.counting.counts[probed->probes.cells[i]], 1);
}

static inline void look_up(Work *work, const ScUrl *url, Probed *probed)
{
    ScGate *gate = &work->cache->gate;
    const bool maybe = sc_gate_ask(gate, probe(gate, url, probed));

    sc_gate_count_miss(gate, url, maybe, false, work->cache->counters);
    work->changes->turned_away = !maybe;
    work->looked_up = probed;
}

static inline void add_to_gate(Work *work, const ScChange *change)
{
    ScCache *cache = work->cache;
    const ScProbes *probes = probe(&cache->gate, change->url, work->looked_up);

    cache->counters->collisions += sc_gate_add(&cache->gate, change->url, probes);
    if (cache->hashes != NULL)
        cache->hashes[change->slot] = probes->hash;
}

/* The tree. A search for a hit would end at a slot that is known already, after passing as many
 * nodes as the splay then lifts it past, so only misses are searched for. */

static inline void count_search(ScCounters *counters, uint32_t nodes, uint32_t rotations)
{
    counters->searches++;
    counters->nodes_visited += nodes;
    counters->rotations += rotations;
}

/* Sends scouts for the stores from change number @at on. */
static void send_scouts(Work *work, size_t at)
{
    const ScChanges *changes = work->changes;
    size_t sent = 0;

    for (; at < changes->count && sent < SC_SCOUTS; at++) {
        work->scouts[sent].url = changes->list[at].url;
        sent += changes->list[at].kind == SC_CHANGE_STORE;
    }
    for (size_t next = at; next < MIN(at + 3 * SC_SCOUTS, changes->count); next++) {
        if (changes->list[next].kind == SC_CHANGE_STORE)
            sc_scout_prefetch(work->cache->aids, changes->list[next].url);
    }
    sc_scouts_send(&work->cache->tree, work->cache->aids, work->scouts, sent);
    work->scouts_used = 0;
    work->scouts_sent = sent;
}

static inline void add_to_tree(Work *work, size_t at)
{
    const ScChange *change = &work->changes->list[at];
    ScTree *tree = &work->cache->tree;
    ScSearchAids *aids = work->cache->aids;

    if (aids == NULL) {
        sc_tree_attach(tree, change->slot, change->url, sc_tree_search(tree, change->url));
    } else {
        if (work->scouts_used == work->scouts_sent)
            send_scouts(work, at);
        sc_fast_attach(tree, aids, change->slot, &work->scouts[work->scouts_used++]);
    }

    const uint32_t rotations = sc_fast_splay(tree, change->slot);
    count_search(work->cache->counters, rotations, rotations);
}

/* For the group of changes from number @first on. */
static void fetch_paths_of_hits(const Work *work, size_t first)
{
    ScSlot slots[GROUP];
    size_t count = 0;

    for (size_t at = first; at < MIN(first + GROUP, work->changes->count); at++) {
        const ScChange *change = &work->changes->list[at];

        slots[count] = change->slot;
        count += (change->kind == SC_CHANGE_HIT) & (work->cache->tree.urls[change->slot] != NULL);
    }
    sc_fetch_paths(&work->cache->tree, slots, count);
}

static inline void remove_from_tree(ScCache *cache, ScSlot slot)
{
    if (cache->aids == NULL)
        sc_tree_remove(&cache->tree, slot);
    else
        sc_fast_remove(&cache->tree, cache->aids, slot);
}

static void search_in_vain(const Work *work, const ScUrl *url)
{
    ScTree *tree = &work->cache->tree;
    const ScSlot last = sc_tree_search(tree, url).parent;
    const uint32_t depth = sc_tree_depth(tree, last);

    count_search(work->cache->counters, depth,
                 sc_tree_is_too_deep(depth, work->changes->tree_size) ? sc_tree_splay(tree, last)
                                                                      : 0);
}

/* Unless it is inlined at once, GCC sees a function with no effect and drops the call. */
static inline __attribute__((always_inline)) void prefetch(const Work *work, size_t at)
{
    const ScCache *cache = work->cache;
    const ScChange *far = &work->changes->list[at + FAR_LEAD];
    const ScChange *near = &work->changes->list[at + NEAR_LEAD];

    __builtin_prefetch(&cache->tree.urls[far->slot]);
    if (cache->hashes != NULL)
        __builtin_prefetch(&cache->hashes[far->slot]);
    if (cache->aids != NULL && work->changes->tree_size >= FAR_TREE) {
        const ScNodeAid *aid = &cache->aids->nodes[near->slot];

        __builtin_prefetch(&cache->tree.nodes[far->slot]);
        __builtin_prefetch(&cache->aids->nodes[far->slot]);
        if (near->kind == SC_CHANGE_REMOVAL) {
            __builtin_prefetch(&cache->aids->nodes[MIN(aid->beside[SC_LEFT], cache->tree.slots)]);
            __builtin_prefetch(&cache->aids->nodes[MIN(aid->beside[SC_RIGHT], cache->tree.slots)]);
        }
    }
}

static inline void apply(Work *work, size_t at)
{
    ScCache *cache = work->cache;
    ScChanges *changes = work->changes;
    const ScChange *change = &changes->list[at];
    const ScUrl *url = url_of(cache, change);
    Probed *probed = &work->probed[at % PROBE_RING];

    switch (change->kind) {
    case SC_CHANGE_HIT: {
        const uint32_t rotations = sc_fast_splay(&cache->tree, change->slot);

        count_search(cache->counters, rotations + 1, rotations);
        break;
    }
    case SC_CHANGE_LOOKUP:
        look_up(work, url, probed);
        break;
    case SC_CHANGE_REMOVAL:
        if (cache->has_gate)
            sc_gate_remove(&cache->gate, url, probe(&cache->gate, url, probed));
        if (cache->has_tree)
            remove_from_tree(cache, change->slot);
        changes->tree_size--;
        break;
    case SC_CHANGE_STORE:
        if (cache->has_gate)
            add_to_gate(work, change);
        if (cache->has_tree)
            add_to_tree(work, at);
        cache->tree.urls[change->slot] = url;
        changes->tree_size++;
        changes->turned_away = false;
        break;
    case SC_CHANGE_REFUSAL:
        if (cache->has_tree && !changes->turned_away)
            search_in_vain(work, url);
        changes->turned_away = false;
        break;
    }
}

/* Gives a cache that has grown large enough the memory that speeds it up. */
static void add_aids(ScCache *cache)
{
    if (cache->has_tree)
        cache->aids = sc_search_aids_new(&cache->tree);
    if (!cache->has_gate)
        return;
    cache->hashes = g_new(ScHash, cache->tree.slots);
    for (ScSlot slot = 0; slot < cache->tree.slots; slot++) {
        if (cache->tree.urls[slot] != NULL)
            cache->hashes[slot] = sc_gate_hash(&cache->gate, cache->tree.urls[slot]);
    }
}

void sc_changes_apply(ScChanges *changes, ScCache *cache)
{
    Work work;

    if (cache->aids == NULL && cache->hashes == NULL && !cache->config->per_client &&
        changes->tree_size >= WORTH_AIDS)
        add_aids(cache);
    work.cache = cache;
    work.changes = changes;
    work.looked_up = work.probed;
    work.scouts_used = work.scouts_sent = 0;
    for (size_t i = 0; i < PROBE_RING; i++)
        work.probed[i].url = NULL;

    for (size_t at = 0; at < changes->count; at++) {
        if (at + FAR_LEAD < changes->count)
            prefetch(&work, at);
        if (cache->hashes != NULL && at + PROBE_LEAD < changes->count)
            probe_ahead(&work, at + PROBE_LEAD);
        if (at % GROUP == 0 && changes->tree_size >= FAR_TREE && cache->has_tree)
            fetch_paths_of_hits(&work, at + GROUP);
        apply(&work, at);
    }
    changes->count = 0;
}
