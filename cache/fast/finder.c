#include "cache/fast/finder.h"

#include "cache/fast/excerpt.h"
#include "cache/pool.h"

enum { HINTS = 1024 };

struct ScFinder {
    const ScStore *store;
    const ScTree *tree;
    ScExcerptFrame frame;
    ScExcerpt *excerpts; /* by slot */
    uint32_t room;
    ScSlot hints[HINTS]; /* by id, modulo HINTS: the node that came before the key in rehearsal */
};

ScFinder *sc_finder_new(const ScStore *store)
{
    ScFinder *finder = g_new0(ScFinder, 1);

    finder->store = store;
    finder->tree = store->tree;
    return finder;
}

void sc_finder_free(ScFinder *finder)
{
    sc_pool_free(finder->excerpts);
    g_free(finder);
}

void sc_finder_add(ScFinder *finder, ScSlot slot, const ScUrl *url)
{
    if (finder->room < finder->tree->slots) {
        finder->excerpts =
            sc_pool_grow(finder->excerpts, finder->room, finder->tree->slots, sizeof(ScExcerpt));
        finder->room = finder->tree->slots;
    }
    sc_excerpt_take(&finder->excerpts[slot], url, &finder->frame);
}

/* Takes the excerpt of a key that may be new. The others are seldom taken again: only when the
 * prefix that all keys share gets shorter, or the first number comes. */
static void take_excerpt(ScFinder *finder, ScExcerpt *excerpt, const ScUrl *url)
{
    const ScTree *tree = finder->tree;

    if (sc_excerpt_frame_widen(&finder->frame, url, tree->order)) {
        for (ScSlot x = sc_tree_next(tree, SC_NO_SLOT); x != SC_NO_SLOT; x = sc_tree_next(tree, x))
            sc_finder_add(finder, x, finder->excerpts[x].url);
    }
    sc_excerpt_take(excerpt, url, &finder->frame);
}

static inline bool is_before(const ScFinder *finder, ScSlot node, const ScExcerpt *key)
{
    return sc_excerpt_is_before(finder->frame.order, &finder->excerpts[node], key);
}

ScPlace sc_finder_place(ScFinder *finder, const ScUrl *url)
{
    const ScTree *tree = finder->tree;
    const ScSlot hint = finder->hints[url->id % HINTS];
    ScPlace place = {0};
    ScExcerpt key;

    take_excerpt(finder, &key, url);
    if (finder->store->entries[hint].resident && is_before(finder, hint, &key)) {
        const ScSlot next = sc_tree_next(tree, hint);

        /* Of two neighbours in order, just one has no child on the side that faces the other. */
        if (next == SC_NO_SLOT || !is_before(finder, next, &key))
            return tree->nodes[hint].child[SC_RIGHT] == SC_NO_SLOT
                       ? (ScPlace){.parent = hint, .side = SC_RIGHT}
                       : (ScPlace){.parent = next, .side = SC_LEFT};
    }
    for (ScSlot at = tree->root; at != SC_NO_SLOT; at = tree->nodes[at].child[place.side]) {
        place.parent = at;
        place.side = is_before(finder, at, &key) ? SC_RIGHT : SC_LEFT;
    }
    return place;
}

/* Unless it is inlined at once, GCC sees a function with no effect and drops the call. */
static inline __attribute__((always_inline)) void prefetch_node(const ScStore *store, ScSlot slot)
{
    __builtin_prefetch(&store->tree->nodes[slot]);
    if (store->heights != NULL)
        __builtin_prefetch(&store->heights[slot]);
}

/* A hit needs no search, but its splay will climb to the root. This brings the paths from the
 * @count nodes in @at into the processor's cache, a step of each in turn. */
static void rehearse_climbs(const ScStore *store, ScSlot *at, size_t count)
{
    const ScNode *nodes = store->tree->nodes;

    while (count > 0) {
        size_t going = 0;

        for (size_t i = 0; i < count; i++) {
            const ScSlot parent = nodes[at[i]].parent;

            prefetch_node(store, parent);
            at[going] = parent;
            going += parent != SC_NO_SLOT;
        }
        count = going;
    }
}

/* Searches for each of the @count @keys, a step of each in turn, and leaves their hints. */
static void rehearse_searches(ScFinder *finder, const ScExcerpt *keys, size_t count)
{
    const ScNode *nodes = finder->tree->nodes;
    ScSlot at[SC_REHEARSED];
    ScSlot passed[SC_REHEARSED][2] = {0}; /* by ScSide: the last node at which it went that way */
    uint32_t unfinished[SC_REHEARSED];

    for (uint32_t i = 0; i < count; i++) {
        at[i] = finder->tree->root;
        unfinished[i] = i;
    }
    for (size_t left = count, going; left > 0; left = going) {
        going = 0;
        for (size_t turn = 0; turn < left; turn++) {
            const uint32_t i = unfinished[turn];
            const bool side = is_before(finder, at[i], &keys[i]);
            const ScSlot next = nodes[at[i]].child[side];

            prefetch_node(finder->store, next);
            __builtin_prefetch(&finder->excerpts[next]);
            __builtin_prefetch(&finder->excerpts[next].url);
            passed[i][side] = at[i];
            at[i] = next;
            unfinished[going] = i;
            going += next != SC_NO_SLOT;
        }
    }
    for (size_t i = 0; i < count; i++) {
        finder->hints[keys[i].url->id % HINTS] = passed[i][SC_RIGHT];
        __builtin_prefetch(&finder->store->entries[passed[i][SC_RIGHT]]);
    }
}

void sc_finder_rehearse(ScFinder *finder, const ScRequest *requests)
{
    ScSlot hits[SC_REHEARSED];
    ScExcerpt misses[SC_REHEARSED];
    size_t hit_count = 0;
    size_t miss_count = 0;

    if (finder->tree->root == SC_NO_SLOT)
        return;
    for (size_t i = 0; i < SC_REHEARSED; i++) {
        hits[hit_count] = sc_store_find_resident(finder->store, requests[i].id);
        if (hits[hit_count] != SC_NO_SLOT)
            prefetch_node(finder->store, hits[hit_count++]);
        else
            take_excerpt(finder, &misses[miss_count++], requests[i].url);
    }
    rehearse_climbs(finder->store, hits, hit_count);
    rehearse_searches(finder, misses, miss_count);
}
