#include "cache/by-hand.h"

#include "cache/private.h"

static void tell_policy(ScCache *cache)
{
    if (cache->policy->on_reshape != NULL)
        cache->policy->on_reshape(&cache->store);
}

void sc_cache_plant(ScCache *cache, const ScRequest *requests, size_t count, int64_t now)
{
    const ScCounters before = *cache->counters;
    ScEvent event;

    for (size_t i = 0; i < count; i++) {
        ScRequest request = requests[i];

        request.time = now;
        sc_cache_request(cache, &request, &event);
    }
    *cache->counters = before;
    if (!cache->has_tree)
        return;

    cache->tree.root = SC_NO_SLOT;
    for (size_t i = 0; i < count; i++) {
        const ScUrl *url = requests[i].url;
        const ScSlot slot = sc_cache_find(cache, url);

        if (slot != SC_NO_SLOT)
            sc_tree_attach(&cache->tree, slot, url, sc_tree_search(&cache->tree, url));
    }
    tell_policy(cache);
}

/* Splays @x until it is a child of @above; with SC_NO_SLOT, until it is the root. */
static void splay_below(ScCache *cache, ScSlot x, ScSlot above)
{
    ScTree *tree = &cache->tree;

    while (tree->nodes[x].parent != above) {
        ScSplayStep step = SC_ZIG;

        if (tree->nodes[tree->nodes[x].parent].parent == above)
            sc_tree_rotate(tree, x);
        else
            step = sc_tree_splay_step(tree, x);
        sc_cache_show(
            cache,
            (ScStep){.kind = SC_STEP_SPLAYED, .slot = x, .url = tree->urls[x], .splay = step});
    }
}

/* Splay x to the root. Without it there are two trees, L and R. Splay the largest key of L, m, to
 * the top of L. Then m has no right child, so R can hang there.
 *
 *       x              x              m
 *      / \            / \            / \
 *     L   R    ->    m   R    ->    L'  R
 *                   /
 *                  L'
 */
bool sc_cache_delete(ScCache *cache, const ScUrl *url)
{
    ScTree *tree = &cache->tree;
    const ScSlot x = sc_cache_find(cache, url);

    if (x == SC_NO_SLOT || !cache->has_tree)
        return sc_cache_remove(cache, url);

    sc_cache_show(cache, (ScStep){.kind = SC_STEP_SEARCHED, .slot = x, .url = url});
    splay_below(cache, x, SC_NO_SLOT);
    sc_cache_show(cache, (ScStep){.kind = SC_STEP_SPLIT, .slot = x, .url = url});

    ScSlot m = tree->nodes[x].child[SC_LEFT];
    if (m != SC_NO_SLOT) {
        while (tree->nodes[m].child[SC_RIGHT] != SC_NO_SLOT)
            m = tree->nodes[m].child[SC_RIGHT];
        splay_below(cache, m, x);

        /* This leaves x with R as its only child, which then takes its place. */
        sc_tree_rotate(tree, m);
    }
    tell_policy(cache);

    const ScObserver observer = cache->observer;
    cache->observer = NULL; /* this is no eviction */
    sc_cache_remove(cache, url);
    cache->observer = observer;
    sc_cache_show(cache, (ScStep){.kind = SC_STEP_JOINED, .slot = m, .url = url});
    return true;
}
