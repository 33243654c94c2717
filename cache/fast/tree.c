/* Splaying with no branch for the processor to guess wrong. It leaves the same tree as
 * cache/splay.c, which has the pictures that the letters here come from.
 *
 * nodes[SC_NO_SLOT] is scratch: a missing child's parent is written there, and not tested for. */
#include "cache/fast/tree.h"

#include "cache/pool.h"

/* The nodes that a change starts from are fetched from memory this many changes ahead. */
enum { LEAD = 6 };

static inline void adopt(ScNode *nodes, ScSlot parent, ScSide side, ScSlot child)
{
    nodes[parent].child[side] = child;
    nodes[child].parent = parent;
}

/* sc_tree_splay(). The links of x itself are written once, when it has reached the root. */
SC_STAGE uint32_t splay(ScTree *tree, ScSlot x)
{
    ScNode *const nodes = tree->nodes;
    ScSlot left = nodes[x].child[SC_LEFT]; /* x's subtrees so far */
    ScSlot right = nodes[x].child[SC_RIGHT];
    ScSlot top = x; /* the node whose place x has taken, under p */
    uint32_t rotations = 0;

    for (ScSlot p = nodes[x].parent; p != SC_NO_SLOT;) {
        const ScSlot g = nodes[p].parent;
        const bool side = nodes[p].child[SC_RIGHT] == top;
        const ScSlot sibling = nodes[p].child[!side];
        ScSlot outer = sc_choose(side, right, left);
        ScSlot next = SC_NO_SLOT;

        /* In every step, p takes x's inner subtree and then becomes it. */
        adopt(nodes, p, side, sc_choose(side, left, right));
        rotations++;
        if (g != SC_NO_SLOT) {
            const bool side_of_p = nodes[g].child[SC_RIGHT] == p;
            const bool zig_zig = side == side_of_p;

            next = nodes[g].parent;
            adopt(nodes, g, side_of_p, sc_choose(zig_zig, sibling, outer));
            adopt(nodes, p, !side, sc_choose(zig_zig, g, sibling));
            outer = sc_choose(zig_zig, outer, g);
            top = g;
            rotations++;
        }
        left = sc_choose(side, p, outer);
        right = sc_choose(side, outer, p);
        p = next;
    }
    adopt(nodes, x, SC_LEFT, left);
    adopt(nodes, x, SC_RIGHT, right);
    nodes[x].parent = SC_NO_SLOT;
    tree->root = x;
    return rotations;
}

/* Hangs @heir, which may be no node, where @x was. */
static inline void replace(ScTree *tree, ScSlot x, ScSlot heir)
{
    const ScSlot parent = tree->nodes[x].parent;

    adopt(tree->nodes, parent, tree->nodes[parent].child[SC_RIGHT] == x, heir);
    if (G_UNLIKELY(parent == SC_NO_SLOT))
        tree->root = heir;
}

/* sc_tree_remove(). */
static inline void take_out(ScTree *tree, ScSlot x)
{
    ScNode *const nodes = tree->nodes;
    const ScSlot left = nodes[x].child[SC_LEFT];
    ScSlot heir = nodes[x].child[SC_RIGHT];

    if (MIN(left, heir) == SC_NO_SLOT) {
        replace(tree, x, left | heir);
        return;
    }
    while (nodes[heir].child[SC_LEFT] != SC_NO_SLOT)
        heir = nodes[heir].child[SC_LEFT];
    replace(tree, heir, nodes[heir].child[SC_RIGHT]);
    adopt(nodes, heir, SC_LEFT, left);
    adopt(nodes, heir, SC_RIGHT, nodes[x].child[SC_RIGHT]);
    replace(tree, x, heir);
}

static inline void count_search(ScTreeTally *tally, uint32_t nodes, uint32_t rotations)
{
    tally->searches++;
    tally->nodes_visited += nodes;
    tally->rotations += rotations;
}

/* A search that ended at @last, with nothing stored. */
static void count_failure(ScTree *tree, ScSlot last, ScTreeTally *tally)
{
    const uint32_t depth = sc_tree_depth(tree, last);

    count_search(tally, depth,
                 sc_tree_is_too_deep(depth, tally->size) ? sc_tree_splay(tree, last) : 0);
}

/* A search for a hit would end at a slot that is known already, after passing as many nodes as the
 * splay then lifts it past. So none is made, and only a miss has a @place. */
SC_STAGE void change(ScTree *tree, ScChangeKind kind, ScSlot x, ScPlace place, ScTreeTally *tally)
{
    if (kind == SC_CHANGE_REMOVAL) {
        take_out(tree, x);
        tally->size--;
    } else if (G_UNLIKELY(kind == SC_CHANGE_REFUSAL)) {
        count_failure(tree, place.parent, tally);
    } else {
        if (kind == SC_CHANGE_STORE) {
            tree->nodes[x] = (ScNode){0};
            adopt(tree->nodes, place.parent, place.side, x);
            tally->size++;
        }

        const uint32_t rotations = splay(tree, x);
        count_search(tally, rotations + (kind == SC_CHANGE_HIT), rotations);
    }
}

/* Of two neighbours in order, just one has no child on the side that faces the other. */
static inline ScPlace place_between(const ScNode *nodes, ScNeighbours neighbours)
{
    const ScSlot smaller = neighbours.of[SC_LEFT];
    const bool under_smaller =
        (smaller != SC_NO_SLOT) & (nodes[smaller].child[SC_RIGHT] == SC_NO_SLOT);

    return (ScPlace){.parent = sc_choose(under_smaller, smaller, neighbours.of[SC_RIGHT]),
                     .side = under_smaller};
}

void sc_fast_change(ScTree *tree, const ScTreeChanges *changes, const ScNeighbours *neighbours,
                    ScTreeTally *tally)
{
    /* Copies, so that nothing written here shares a cache line with another thread's memory. */
    const ScTreeChanges list = *changes;
    const ScNeighbours *const end = neighbours + list.url_count;
    ScTree own = {.nodes = tree->nodes, .root = tree->root};
    ScTreeTally sums = *tally;

    for (size_t at = 0; at < list.count; at++) {
        const ScChangeKind kind = list.kinds[at];
        ScPlace place = {0};

        __builtin_prefetch(&own.nodes[list.slots[MIN(at + LEAD, list.count - 1)]]);
        if (kind >= SC_CHANGE_STORE) {
            const ScNeighbours *later =
                end - neighbours > LEAD / 2 ? neighbours + LEAD / 2 : neighbours;

            __builtin_prefetch(&own.nodes[later->of[SC_LEFT]]);
            __builtin_prefetch(&own.nodes[later->of[SC_RIGHT]]);
            place = place_between(own.nodes, *neighbours++);
        }
        change(&own, kind, list.slots[at], place, &sums);
    }
    tree->root = own.root;
    *tally = sums;
}

void sc_fast_change_one(ScTree *tree, const ScChange *one, ScTreeTally *tally)
{
    change(tree, one->kind, one->slot,
           one->kind >= SC_CHANGE_STORE ? sc_tree_search(tree, one->url) : (ScPlace){0}, tally);
}

void sc_tree_tally_move(ScTreeTally *tally, ScCounters *counters)
{
    counters->searches += tally->searches;
    counters->nodes_visited += tally->nodes_visited;
    counters->rotations += tally->rotations;
    *tally = (ScTreeTally){.size = tally->size};
}

/* Sees to it that the excerpts suit @url too. They are seldom taken again: only when the prefix
 * that all keys share gets shorter, or the first number comes. */
static void widen_frame(ScFastCache *fast, const ScUrl *url)
{
    const ScTree *tree = &fast->cache->tree;

    if (!sc_excerpt_frame_widen(&fast->frame, url, tree->order))
        return;
    for (ScSlot x = sc_tree_next(tree, SC_NO_SLOT); x != SC_NO_SLOT; x = sc_tree_next(tree, x))
        sc_excerpt_take(&fast->excerpts[x], tree->urls[x], &fast->frame);
}

/* The store knows where a cached key is. For any other, the search compares excerpts, which lie
 * in one array, where the keys' own text is spread over all of memory. */
static ScPlace search_by_excerpts(void *data, const ScUrl *url)
{
    ScFastCache *fast = data;
    const ScTree *tree = &fast->cache->tree;
    ScPlace place = {.node = sc_store_find_resident(&fast->cache->store, url->id)};
    ScExcerpt key;

    if (place.node != SC_NO_SLOT)
        return place;
    widen_frame(fast, url);
    sc_excerpt_take(&key, url, &fast->frame);
    for (ScSlot at = tree->root; at != SC_NO_SLOT;) {
        const ScSlot left = tree->nodes[at].child[SC_LEFT];
        const ScSlot right = tree->nodes[at].child[SC_RIGHT];

        place.parent = at;
        place.side = sc_excerpt_is_before(fast->frame.order, &fast->excerpts[at], &key);
        at = sc_choose(place.side, right, left);
    }
    return place;
}

/* Goes up from each of the @count nodes in @at to the root, a step of each in turn. */
static void rehearse_climbs(const ScTree *tree, ScSlot *at, size_t count)
{
    while (count > 0) {
        size_t going = 0;

        for (size_t i = 0; i < count; i++) {
            at[going] = tree->nodes[at[i]].parent;
            __builtin_prefetch(&tree->nodes[at[going]]);
            going += at[going] != SC_NO_SLOT;
        }
        count = going;
    }
}

/* Searches for each of the @count @keys, a step of each in turn. A tie ends a search. */
static void rehearse_searches(const ScFastCache *fast, const ScExcerpt *keys, size_t count)
{
    const ScTree *tree = &fast->cache->tree;
    struct {
        ScSlot at;
        uint32_t key;
    } searches[SC_REHEARSED];

    for (uint32_t i = 0; i < count; i++) {
        searches[i].at = tree->root;
        searches[i].key = i;
    }
    while (count > 0) {
        size_t going = 0;

        for (size_t i = 0; i < count; i++) {
            const ScExcerpt *here = &fast->excerpts[searches[i].at];
            const uint32_t key = searches[i].key;
            const uint32_t goes_right = sc_excerpt_borrow(here, &keys[key]) & 1;
            const ScSlot next = tree->nodes[searches[i].at].child[goes_right];

            if (G_UNLIKELY(sc_excerpts_tie(here, &keys[key]))) {
                __builtin_prefetch(&here->url->length);
                __builtin_prefetch((const void *)((uintptr_t)here->url->text + SC_EXCERPT_BYTES));
                continue;
            }
            __builtin_prefetch(&tree->nodes[next]);
            __builtin_prefetch(&fast->excerpts[next]);
            __builtin_prefetch(&fast->excerpts[next].url);
            searches[going].at = next;
            searches[going].key = key;
            going += next != SC_NO_SLOT;
        }
        count = going;
    }
}

void sc_fast_rehearse(const ScFastCache *fast, const ScRequest *requests, size_t count)
{
    const ScCache *cache = fast->cache;
    ScSlot hits[SC_REHEARSED];
    ScExcerpt misses[SC_REHEARSED];
    size_t hit_count = 0;
    size_t miss_count = 0;

    if (fast->excerpts == NULL || cache->tree.root == SC_NO_SLOT)
        return;
    for (size_t i = 0; i < count; i++) {
        hits[hit_count] = sc_store_find_resident(&cache->store, requests[i].id);
        if (hits[hit_count] != SC_NO_SLOT)
            hit_count++;
        else if (requests[i].url->length >= fast->frame.shared)
            sc_excerpt_take(&misses[miss_count++], requests[i].url, &fast->frame);
    }
    rehearse_climbs(&cache->tree, hits, hit_count);
    rehearse_searches(fast, misses, miss_count);
}

/* Every new leaf is splayed at once, so this is where its excerpt is taken. */
static uint32_t splay_and_take_excerpt(void *data, ScSlot x)
{
    ScFastCache *fast = data;
    ScTree *tree = &fast->cache->tree;

    if (G_UNLIKELY(fast->excerpt_room < tree->slots)) {
        fast->excerpts =
            sc_pool_grow(fast->excerpts, fast->excerpt_room, tree->slots, sizeof(ScExcerpt));
        fast->excerpt_room = tree->slots;
    }
    if (fast->cache->details[x].visits == 1)
        sc_excerpt_take(&fast->excerpts[x], tree->urls[x], &fast->frame);
    return splay(tree, x);
}

void sc_fast_lend_shortcuts(ScFastCache *fast)
{
    fast->shortcuts = (ScTreeShortcuts){
        .search = search_by_excerpts, .splay = splay_and_take_excerpt, .data = fast};
    fast->cache->shortcuts = &fast->shortcuts;
}
