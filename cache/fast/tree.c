#include "cache/fast/tree.h"

#include "cache/pool.h"

enum { MAX_SHARED = 1024 };

/* A scout gives up at this depth. The real search will splay such a path and shorten it, so all the
 * scouts together would pay many times for what one search pays once. */
enum { DEEPEST = 64 };

static void take_excerpts(const ScTree *tree, ScSearchAids *aids)
{
    for (ScSlot x = SC_NO_SLOT; (x = aids->nodes[x].beside[SC_RIGHT]) != SC_NO_SLOT;)
        sc_excerpt_take(&aids->nodes[x].excerpt, tree->urls[x], aids->shared);
}

/* Shortens the shared prefix to one that @url has too, and returns whether that changed it. */
static inline bool share_prefix(ScSearchAids *aids, const ScUrl *url)
{
    const char *sample = aids->sample->text;

    if (url->length >= aids->shared && memcmp(url->text, sample, aids->shared) == 0)
        return false;
    aids->shared = 0;
    while (aids->shared < url->length && url->text[aids->shared] == sample[aids->shared])
        aids->shared++;
    return true;
}

static inline void join(ScNodeAid *nodes, ScSlot smaller, ScSlot larger)
{
    nodes[smaller].beside[SC_RIGHT] = larger;
    nodes[larger].beside[SC_LEFT] = smaller;
}

ScSearchAids *sc_search_aids_new(const ScTree *tree)
{
    ScSearchAids *aids = g_new0(ScSearchAids, 1);
    ScSlot last = SC_NO_SLOT;

    sc_search_aids_reserve(aids, 0, tree->slots);
    aids->nodes[SC_NO_SLOT] = (ScNodeAid){.id = SC_NO_ID};
    aids->sample = tree->urls[tree->root];
    aids->shared = MIN(aids->sample->length, MAX_SHARED);
    for (ScSlot x; (x = sc_tree_next(tree, last)) != SC_NO_SLOT; last = x) {
        aids->nodes[x].id = tree->urls[x]->id;
        join(aids->nodes, last, x);
        share_prefix(aids, tree->urls[x]);
    }
    join(aids->nodes, last, SC_NO_SLOT);
    take_excerpts(tree, aids);
    return aids;
}

void sc_search_aids_free(ScSearchAids *aids)
{
    sc_pool_free(aids->nodes);
    g_free(aids);
}

void sc_search_aids_reserve(ScSearchAids *aids, uint32_t in_use, uint32_t slots)
{
    aids->nodes = sc_pool_grow(aids->nodes, in_use, slots, sizeof(ScNodeAid));
}

/* The side of node @x on which the key of @scout lies. A key that is still in the tree, because it
 * leaves before its request's turn, goes left. */
static inline ScSide steer(const ScTree *tree, const ScNodeAid *nodes, ScSlot x,
                           const ScScout *scout)
{
    const size_t at = sc_excerpt_mismatch(&scout->excerpt, &nodes[x].excerpt);

    if (G_LIKELY(at < SC_EXCERPT_BYTES))
        return scout->excerpt.bytes[at] > nodes[x].excerpt.bytes[at];
    return sc_url_compare(scout->url, tree->urls[x]) > 0;
}

/* Takes @scout one level down, and returns whether it has further to go. */
static inline bool descend(const ScTree *tree, const ScNodeAid *nodes, ScScout *scout)
{
    const ScSlot x = scout->at;
    const ScSide side = steer(tree, nodes, x, scout);

    scout->beside[!side] = x;
    scout->at = tree->nodes[x].child[side];
    return scout->at != SC_NO_SLOT;
}

static void start(const ScTree *tree, ScScout *scout)
{
    scout->beside[SC_LEFT] = scout->beside[SC_RIGHT] = SC_NO_SLOT;
    scout->at = tree->root;
}

void sc_scouts_send(const ScTree *tree, ScSearchAids *aids, ScScout *scouts, size_t count)
{
    const ScTree shape = *tree;
    const ScNodeAid *nodes = aids->nodes;
    ScScout *walking[SC_SCOUTS];
    size_t left = tree->root != SC_NO_SLOT ? count : 0;
    bool shortened = false;

    for (size_t i = 0; i < count; i++)
        shortened |= share_prefix(aids, scouts[i].url);
    if (shortened)
        take_excerpts(tree, aids);
    for (size_t i = 0; i < count; i++) {
        sc_excerpt_take(&scouts[i].excerpt, scouts[i].url, aids->shared);
        start(tree, &scouts[i]);
        walking[i] = &scouts[i];
    }
    for (uint32_t level = 0; left > 0 && level < DEEPEST; level++) {
        size_t still = 0;

        for (size_t i = 0; i < left; i++) {
            ScScout *scout = walking[i];
            const ScSlot *children = shape.nodes[scout->at].child;

            /* Both children: the splay will give the other one a new parent. */
            __builtin_prefetch(&shape.nodes[children[SC_LEFT]]);
            __builtin_prefetch(&shape.nodes[children[SC_RIGHT]]);
            walking[still] = scout;
            still += descend(&shape, nodes, scout);
            __builtin_prefetch(&nodes[scout->at]);
        }
        left = still;
    }
    for (size_t i = 0; i < count; i++) {
        scouts[i].ids[SC_LEFT] = nodes[scouts[i].beside[SC_LEFT]].id;
        scouts[i].ids[SC_RIGHT] = nodes[scouts[i].beside[SC_RIGHT]].id;
    }
}

/* Whether the scout's two nodes still hold the keys that they did, with none between them. */
static inline bool is_still_good(const ScNodeAid *nodes, const ScScout *scout)
{
    const ScNodeAid *smaller = &nodes[scout->beside[SC_LEFT]];

    return smaller->id == scout->ids[SC_LEFT] &&
           smaller->beside[SC_RIGHT] == scout->beside[SC_RIGHT] &&
           nodes[scout->beside[SC_RIGHT]].id == scout->ids[SC_RIGHT];
}

/* Where the key of @scout goes. This brings its `beside` up to date. */
static inline ScPlace place_of(const ScTree *tree, const ScSearchAids *aids, ScScout *scout)
{
    if (G_UNLIKELY(!is_still_good(aids->nodes, scout))) {
        start(tree, scout);
        while (scout->at != SC_NO_SLOT)
            descend(tree, aids->nodes, scout);
    }

    /* Of two neighbours in order, just one has no child on the side that faces the other. */
    const ScSlot smaller = scout->beside[SC_LEFT];
    const bool under_smaller =
        (smaller != SC_NO_SLOT) & (tree->nodes[smaller].child[SC_RIGHT] == SC_NO_SLOT);

    return (ScPlace){.parent = sc_choose(under_smaller, smaller, scout->beside[SC_RIGHT]),
                     .side = under_smaller};
}

void sc_fast_attach(ScTree *tree, ScSearchAids *aids, ScSlot x, ScScout *scout)
{
    const ScPlace place = place_of(tree, aids, scout);

    tree->urls[x] = scout->url;
    tree->nodes[x] = (ScNode){0};
    sc_adopt(tree->nodes, place.parent, place.side, x);
    if (G_UNLIKELY(place.parent == SC_NO_SLOT))
        tree->root = x;
    aids->nodes[x].excerpt = scout->excerpt;
    aids->nodes[x].id = scout->url->id;
    join(aids->nodes, scout->beside[SC_LEFT], x);
    join(aids->nodes, x, scout->beside[SC_RIGHT]);
}

static inline void replace(ScTree *tree, ScSlot x, ScSlot heir)
{
    const ScSlot parent = tree->nodes[x].parent;

    sc_adopt(tree->nodes, parent, tree->nodes[parent].child[SC_RIGHT] == x, heir);
    if (G_UNLIKELY(parent == SC_NO_SLOT))
        tree->root = heir;
}

void sc_fast_remove(ScTree *tree, ScSearchAids *aids, ScSlot x)
{
    ScNode *nodes = tree->nodes;
    const ScSlot left = nodes[x].child[SC_LEFT];
    const ScSlot right = nodes[x].child[SC_RIGHT];
    const ScSlot successor = aids->nodes[x].beside[SC_RIGHT];

    aids->nodes[x].id = SC_NO_ID;
    join(aids->nodes, aids->nodes[x].beside[SC_LEFT], successor);
    if (left == SC_NO_SLOT || right == SC_NO_SLOT) {
        replace(tree, x, left | right);
        return;
    }
    replace(tree, successor, nodes[successor].child[SC_RIGHT]);
    sc_adopt(nodes, successor, SC_LEFT, left);
    sc_adopt(nodes, successor, SC_RIGHT, nodes[x].child[SC_RIGHT]);
    replace(tree, x, successor);
}

void sc_fetch_paths(const ScTree *tree, ScSlot *slots, size_t count)
{
    const ScNode *nodes = tree->nodes;

    for (uint32_t level = 0; count > 0 && level < DEEPEST; level++) {
        size_t still = 0;

        for (size_t i = 0; i < count; i++) {
            const ScNode *node = &nodes[slots[i]];

            __builtin_prefetch(&nodes[node->parent]);
            __builtin_prefetch(&nodes[node->child[SC_LEFT]]);
            __builtin_prefetch(&nodes[node->child[SC_RIGHT]]);
            slots[still] = node->parent;
            still += node->parent != SC_NO_SLOT;
        }
        count = still;
    }
}
