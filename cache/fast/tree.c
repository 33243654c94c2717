/* Splaying with no branch for the processor to guess wrong. It leaves the same tree as
 * cache/splay.c, which has the pictures that the letters here come from.
 *
 * nodes[SC_NO_SLOT] is scratch: a missing child's parent is written there, and not tested for. */
#include "cache/fast/tree.h"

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
    if (G_UNLIKELY(tally->costs != NULL))
        g_array_append_vals(tally->costs, &(ScSearchCost){nodes, rotations}, 1);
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

uint32_t sc_fast_splay(ScTree *tree, ScSlot x)
{
    return splay(tree, x);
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
    *tally = (ScTreeTally){.size = tally->size, .costs = tally->costs};
}
