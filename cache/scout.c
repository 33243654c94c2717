#include "cache/scout.h"

/* A scout gives up here. The real search will splay such a path and shorten it, so that all the
 * scouts together would pay many times for what one search pays once. */
enum { DEEPEST = 64 };

typedef struct {
    ScExcerpt excerpt;
    ScSlot at;
    uint32_t id;
    ScSlot beside[2];
} Scout;

/* Takes each of the @count scouts in @walking one level down. Keeps there those that have not
 * arrived, and returns how many they are. */
static size_t descend(const ScTree *tree, const ScRequest *requests, const Scout *first,
                      Scout **walking, size_t count)
{
    const ScNode *nodes = tree->nodes;
    size_t still = 0;

    for (size_t i = 0; i < count; i++) {
        Scout *scout = walking[i];
        const ScSlot at = scout->at;
        const ScNode *node = &nodes[at];
        const uint32_t other = node->id ^ scout->id;
        int order = sc_excerpt_compare(&scout->excerpt, &node->excerpt);

        /* Products stand for "and" here and below, as "&&" would be a branch to guess. */
        if (G_UNLIKELY((uint32_t)(order == 0) * other != 0))
            order = sc_url_compare(requests[scout - first].url, tree->urls[at]);

        /* Both children: the splay will give the other one a new parent. */
        __builtin_prefetch(&nodes[node->child[SC_LEFT]]);
        __builtin_prefetch(&nodes[node->child[SC_RIGHT]]);

        const ScSlot next = node->child[order > 0];
        scout->beside[order <= 0] = at;
        scout->at = next;
        walking[still] = scout;
        still += (uint64_t)next * other != 0;
    }
    return still;
}

void sc_scout(ScTree *tree, const ScRequest *requests, size_t count, ScTrail *trails)
{
    _Alignas(64) Scout scouts[SC_SCOUTS];
    Scout *walking[SC_SCOUTS];
    size_t left = tree->root != SC_NO_SLOT ? count : 0;

    for (size_t i = 0; i < count; i++)
        sc_tree_expect(tree, requests[i].url);
    for (size_t i = 0; i < count; i++) {
        sc_excerpt_take(&scouts[i].excerpt, requests[i].url, tree->shared);
        scouts[i].at = tree->root;
        scouts[i].id = requests[i].id;
        scouts[i].beside[SC_LEFT] = scouts[i].beside[SC_RIGHT] = SC_NO_SLOT;
        walking[i] = &scouts[i];
    }
    for (uint32_t level = 0; left > 0 && level < DEEPEST; level++)
        left = descend(tree, requests, scouts, walking, left);
    for (size_t i = 0; i < left; i++)
        walking[i]->beside[SC_LEFT] = walking[i]->beside[SC_RIGHT] = SC_NO_SLOT;

    for (size_t i = 0; i < count; i++) {
        const ScSlot above = scouts[i].beside[SC_RIGHT];
        const bool found = tree->nodes[above].id == scouts[i].id;
        const ScSlot below = found ? above : scouts[i].beside[SC_LEFT];

        trails[i] = (ScTrail){{below, above}, {tree->nodes[below].id, tree->nodes[above].id}};
    }
}

bool sc_scout_follow(const ScTree *tree, const ScTrail *trail, ScPlace *place)
{
    const ScNode *nodes = tree->nodes;
    const ScSlot below = trail->beside[SC_LEFT];
    const ScSlot above = trail->beside[SC_RIGHT];

    if (nodes[below].id != trail->ids[SC_LEFT] || nodes[above].id != trail->ids[SC_RIGHT])
        return false;
    if (below == above) {
        *place = (ScPlace){.node = above};
        return above != SC_NO_SLOT;
    }

    /* Of two neighbours in order, just one has no child on the side that faces the other. */
    const bool under_below = below != SC_NO_SLOT && nodes[below].child[SC_RIGHT] == SC_NO_SLOT;
    *place = (ScPlace){.parent = under_below ? below : above, .side = under_below};
    return sc_tree_next(tree, below) == above;
}
