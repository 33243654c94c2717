#include "cache/fast/changes.h"

#include "cache/fast/tree.h"

/* In a smaller tree, searches are too short to be worth the aids' memory. */
enum { WORTH_SCOUTING = 100 };

/* Reaching an entry's cells is a chain of cache misses: its slot, its URL, the cells. Each is
 * asked for this many changes ahead. */
enum { SLOT_LEAD = 36, URL_LEAD = 18, PROBE_LEAD = 4, PROBE_RING = 8 };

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
    const ScCounting *counting = &gate->counting;

    if (probed->url == url)
        return &probed->probes;
    probed->url = url;
    sc_gate_probe(gate, url, &probed->probes);
    for (uint32_t i = 0; counting->shape.cells > ALWAYS_NEAR && i < counting->shape.hashes; i++)
        __builtin_prefetch(&counting->counts[probed->probes.cells[i]]);
    return &probed->probes;
}

static inline void probe_ahead(Work *work, size_t at)
{
    const ScChange *change = &work->changes->list[at];
    const ScUrl *url = url_of(work->cache, change);

    if (change->kind != SC_CHANGE_STORE && url != NULL)
        probe(&work->cache->gate, url, &work->probed[at % PROBE_RING]);
}

static inline void look_up(Work *work, const ScUrl *url, Probed *probed)
{
    ScGate *gate = &work->cache->gate;
    const bool maybe = sc_gate_ask(gate, probe(gate, url, probed));

    sc_gate_count_miss(gate, url, maybe, false, work->cache->counters);
    work->changes->turned_away = !maybe;
    work->looked_up = probed;
}

static inline void add_to_gate(Work *work, const ScUrl *url)
{
    ScGate *gate = &work->cache->gate;

    work->cache->counters->collisions += sc_gate_add(gate, url, probe(gate, url, work->looked_up));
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
    const ScChange *far = &work->changes->list[at + SLOT_LEAD];
    const ScChange *near = &work->changes->list[at + URL_LEAD];
    const char *url = (const char *)url_of(cache, near);

    __builtin_prefetch(&cache->tree.urls[far->slot]);
    __builtin_prefetch(url);
    if (cache->aids != NULL) {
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
            add_to_gate(work, url);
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

void sc_changes_apply(ScChanges *changes, ScCache *cache)
{
    Work work;

    if (cache->aids == NULL && cache->has_tree && !cache->config->per_client &&
        changes->tree_size >= WORTH_SCOUTING)
        cache->aids = sc_search_aids_new(&cache->tree);
    work.cache = cache;
    work.changes = changes;
    work.looked_up = work.probed;
    work.scouts_used = work.scouts_sent = 0;
    for (size_t i = 0; i < PROBE_RING; i++)
        work.probed[i].url = NULL;

    for (size_t at = 0; at < changes->count; at++) {
        if (at + SLOT_LEAD < changes->count)
            prefetch(&work, at);
        if (cache->has_gate && at + PROBE_LEAD < changes->count)
            probe_ahead(&work, at + PROBE_LEAD);
        apply(&work, at);
    }
    changes->count = 0;
}
