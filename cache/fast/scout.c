#include "cache/fast/scout.h"

/* A scout gives up here. The real search will splay such a path and shorten it, so that all the
 * scouts together would pay many times for what one search pays once. */
enum { DEEPEST = 64 };

typedef struct {
    ScExcerpt excerpt;
    const ScUrl *url;
    ScSlot turned[2]; /* by ScSide: the last node at which it went that way */
    ScSlot at;
} Scout;

/* Takes each scout from @walking up to @end one level down. Keeps there those that have not
 * arrived, and returns their new end. */
static Scout **descend(const ScTree tree, Scout **walking, Scout **end)
{
    Scout **still = walking;

    for (; walking < end; walking++) {
        Scout *scout = *walking;
        const ScSlot at = scout->at;
        const ScSlot *children = tree.nodes[at].child;
        ScSide side;

        /* Both children: the splay will give the other one a new parent. */
        __builtin_prefetch(&tree.nodes[children[SC_LEFT]]);
        __builtin_prefetch(&tree.nodes[children[SC_RIGHT]]);
        if (!sc_tree_steer(&tree, at, scout->url, &scout->excerpt, &side)) {
            scout->turned[SC_LEFT] = scout->turned[SC_RIGHT] = at;
            continue;
        }

        const ScSlot next = children[side];
        scout->turned[side] = at;
        scout->at = next;
        *still = scout;
        still += next != SC_NO_SLOT;
    }
    return still;
}

void sc_scout(ScTree *tree, const ScRequest *requests, size_t count, ScTrail *trails)
{
    Scout scouts[SC_SCOUTS];
    Scout *walking[SC_SCOUTS];
    Scout **end = tree->root != SC_NO_SLOT ? walking + count : walking;

    for (size_t i = 0; i < count; i++)
        sc_tree_expect(tree, requests[i].url);
    for (size_t i = 0; i < count; i++) {
        sc_excerpt_take(&scouts[i].excerpt, requests[i].url, tree->shared);
        scouts[i].url = requests[i].url;
        scouts[i].turned[SC_LEFT] = scouts[i].turned[SC_RIGHT] = SC_NO_SLOT;
        scouts[i].at = tree->root;
        walking[i] = &scouts[i];
    }
    for (uint32_t level = 0; end > walking && level < DEEPEST; level++)
        end = descend(*tree, walking, end);
    for (Scout **lost = walking; lost < end; lost++)
        (*lost)->turned[SC_LEFT] = (*lost)->turned[SC_RIGHT] = SC_NO_SLOT;

    for (size_t i = 0; i < count; i++) {
        const ScSlot below = scouts[i].turned[SC_RIGHT];
        const ScSlot above = scouts[i].turned[SC_LEFT];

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
