#include "cache/fast/changes.h"

#include "cache/fast/backlog.h"
#include "cache/fast/event-log.h"
#include "cache/fast/tree.h"
#include "filter/vector.h"

/* The probes of this many changes are worked out together, so that their cells arrive together. */
enum { GROUP = 48 };

/* A filter of this many counters stays in the processor's cache by itself. */
enum { ALWAYS_NEAR = 1 << 16 };

/* What is kept by slot is fetched from memory this many changes ahead. */
enum { LEAD = 32 };

/* Does the gate's share of @change, whose key has these @probes, and returns whether the tree has a
 * share. The gate has no false negatives, so it need not be asked about a hit. */
static inline bool pass_gate(ScChanges *changes, ScCache *cache, const ScChange *change,
                             const ScProbes *probes)
{
    ScGate *gate = &cache->gate;

    switch (change->kind) {
    case SC_CHANGE_LOOKUP: {
        const bool maybe = sc_gate_ask(gate, probes);
        const ScGateAnswer answer =
            sc_gate_count_miss(gate, change->url, maybe, false, cache->counters);

        if (G_UNLIKELY(changes->events != NULL))
            changes->events[change->request].gate = answer;
        changes->turned_away = !maybe;
        return false;
    }
    case SC_CHANGE_REMOVAL:
        sc_gate_remove(gate, change->url, probes);
        return true;
    case SC_CHANGE_STORE: {
        const uint32_t collisions = sc_gate_add(gate, change->url, probes);

        if (G_UNLIKELY(changes->events != NULL))
            changes->events[change->request].collisions = collisions;
        cache->counters->collisions += collisions;
        changes->turned_away = false;
        return true;
    }
    case SC_CHANGE_REFUSAL: {
        const bool searched = !changes->turned_away;

        changes->turned_away = false;
        return searched;
    }
    default:
        return true;
    }
}

static void apply_one_by_one(ScChanges *changes, ScCache *cache)
{
    ScTreeTally tally = {.size = changes->tree_size};
    const ScUrl *probed = NULL;
    ScProbes probes[2]; /* a removal's, and then those of `probed` */

    for (ScChange *change = changes->list; change < changes->list + changes->count; change++) {
        const bool leaves = change->kind == SC_CHANGE_REMOVAL;

        if (leaves)
            change->url = cache->tree.urls[change->slot];
        if (cache->has_gate && change->url != NULL && (leaves || change->url != probed))
            sc_gate_probe(&cache->gate, change->url, &probes[!leaves]);
        probed = leaves ? probed : change->url;
        if ((!cache->has_gate || pass_gate(changes, cache, change, &probes[!leaves])) &&
            cache->has_tree)
            sc_fast_change_one(&cache->tree, change, &tally);
        if (change->kind == SC_CHANGE_STORE)
            cache->tree.urls[change->slot] = change->url;
    }
    changes->tree_size = tally.size;
    sc_tree_tally_move(&tally, cache->counters);
}

/* Hashes the keys of the lookups, in order. */
static void hash_lookups(const ScChanges *changes, const ScGate *gate, ScHash *hashes)
{
    const ScUrl *urls[SC_MAX_CHANGES];
    ScSpan keys[SC_MAX_CHANGES];
    size_t count = 0;

    for (size_t at = 0; at < changes->count; at++) {
        urls[count] = changes->list[at].url;
        count += changes->list[at].kind == SC_CHANGE_LOOKUP;
    }
    for (size_t i = 0; i < count; i++) {
        __builtin_prefetch(&urls[MIN(i + LEAD, count - 1)]->length);
        keys[i] = (ScSpan){urls[i]->text, urls[i]->length};
    }
    if (sc_gate_shape(gate)->kind == SC_HASH_MURMUR3) {
        sc_hash_many(keys, count, 0, hashes);
        return;
    }
    for (size_t i = 0; i < count; i++)
        hashes[i] = sc_gate_hash(gate, urls[i]);
}

/* The probes of a group of changes. A store shares those of its lookup. */
typedef struct {
    const ScProbes *of[GROUP];
    ScProbes probes[GROUP];
    const ScHash *next_hash; /* from hash_lookups() */
} Group;

/* For the changes from @first up to @end. It also keeps the keys and hashes by slot up to date. */
static void probe_group(const ScChanges *changes, ScCache *cache, ScChange *first,
                        const ScChange *end, Group *group)
{
    const ScShape *shape = sc_gate_shape(&cache->gate);
    const ScChange *const last = &changes->list[changes->count - 1];
    const ScUrl **const urls = cache->tree.urls;
    ScHash *const hashes = changes->fast->hashes;
    ScProbes *next = group->probes;
    const ScProbes *looked_up = NULL;

    for (ScChange *change = first; change < end; change++) {
        group->of[change - first] = next;
        if (change->kind == SC_CHANGE_LOOKUP) {
            const ScSlot later = last - change > LEAD ? change[LEAD].slot : SC_NO_SLOT;

            __builtin_prefetch(&hashes[later]);
            __builtin_prefetch(&urls[later]);
            looked_up = next;
            next++->hash = *group->next_hash++;
        } else if (change->kind == SC_CHANGE_REMOVAL) {
            change->url = urls[change->slot];
            next++->hash = hashes[change->slot];
        } else if (change->kind == SC_CHANGE_STORE) {
            if (G_UNLIKELY(looked_up == NULL)) {
                looked_up = next;
                next++->hash = sc_gate_hash(&cache->gate, change->url);
            }
            group->of[change - first] = looked_up;
            urls[change->slot] = change->url;
            hashes[change->slot] = looked_up->hash;
            looked_up = NULL;
        } else {
            looked_up = NULL;
        }
    }
    sc_shape_probe_all(shape, group->probes, (size_t)(next - group->probes));
    if (cache->gate.config->kind != SC_FILTER_COUNTING || shape->cells <= ALWAYS_NEAR)
        return;
    for (const ScProbes *probes = group->probes; probes < next; probes++) {
        for (uint32_t i = 0; i < shape->hashes; i++)
            __builtin_prefetch(&cache->gate.counting.counts[probes->cells[i]], 1);
    }
}

/* Does the gate's share of @changes, and keeps only those in which the tree has one. */
static void pass_gate_in_groups(ScChanges *changes, ScCache *cache)
{
    const ScGate *gate = &cache->gate;
    ScChange *const end = changes->list + changes->count;
    ScChange *kept = changes->list;
    ScHash hashes[SC_MAX_CHANGES];
    Group group;

    hash_lookups(changes, gate, hashes);
    group.next_hash = hashes;
    for (ScChange *change = changes->list; change < end;) {
        const ScChange *const group_end = change + MIN(GROUP, end - change);

        probe_group(changes, cache, change, group_end, &group);
        for (size_t i = 0; change < group_end; change++, i++) {
            if (pass_gate(changes, cache, change, group.of[i]))
                *kept++ = *change;
        }
    }
    changes->count = (size_t)(kept - changes->list);
}

static void keep_keys(ScChanges *changes, ScTree *tree)
{
    for (ScChange *change = changes->list; change < changes->list + changes->count; change++) {
        if (change->kind == SC_CHANGE_STORE)
            tree->urls[change->slot] = change->url;
        else if (change->kind == SC_CHANGE_REMOVAL)
            change->url = tree->urls[change->slot];
    }
}

/* A key that is not stored was searched for only if the gate let it by, which is known only now. */
static void count_refusals(const ScChanges *changes, ScCounters *counters)
{
    for (size_t i = 0; i < changes->count; i++) {
        if (changes->list[i].kind == SC_CHANGE_REFUSAL) {
            counters->searches++;
            counters->nodes_visited += changes->list[i].slot;
        }
    }
}

static void apply_in_bulk(ScChanges *changes, ScCache *cache)
{
    ScFastCache *fast = changes->fast;

    if (cache->has_gate && fast->hashes == NULL)
        fast->hashes = g_new(ScHash, cache->tree.slots);
    if (cache->has_gate)
        pass_gate_in_groups(changes, cache);
    else
        keep_keys(changes, &cache->tree);
    if (fast->log != NULL)
        sc_event_log_follow(fast->log, changes);

    if (changes->is_in_step) {
        count_refusals(changes, cache->counters);
    } else if (cache->has_tree) {
        if (fast->backlog == NULL)
            fast->backlog = sc_backlog_new(&cache->tree, cache->config->tree_has_thread,
                                           fast->log != NULL ? fast->log->costs : NULL);
        cache->tree_is_behind = true;
        sc_backlog_add(fast->backlog, changes->list, changes->count);
    }
}

void sc_changes_apply(ScChanges *changes)
{
    if (changes->fast->lags || changes->is_in_step)
        apply_in_bulk(changes, changes->fast->cache);
    else
        apply_one_by_one(changes, changes->fast->cache);
    changes->count = 0;
}
