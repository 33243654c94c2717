#include "cache/fast/tree.h"

#include "cache/fast/splay.h"

/* The nodes that a change starts from are fetched from memory this many changes ahead. */
enum { LEAD = 6 };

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
        sc_fast_remove(tree, x);
        tally->size--;
    } else if (G_UNLIKELY(kind == SC_CHANGE_REFUSAL)) {
        count_failure(tree, place.parent, tally);
    } else {
        if (kind == SC_CHANGE_STORE) {
            tree->nodes[x] = (ScNode){0};
            sc_adopt(tree->nodes, place.parent, place.side, x);
            tally->size++;
        }

        const uint32_t rotations = sc_fast_splay(tree, x);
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
