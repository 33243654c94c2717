#include "cache/policy/running-sums.h"

/* A node's sums cover its subtree, so when they go out of date, so do those of all its ancestors.
 */
static void mark_stale(ScRunningSumsNode *nodes, ScSlot slot)
{
    for (; slot != SC_NO_SLOT && nodes[slot].peak_slot != SC_NO_SLOT; slot = nodes[slot].parent)
        nodes[slot].peak_slot = SC_NO_SLOT;
}

static ScSlot *link_to(ScRunningSumsNode *nodes, ScRunningSums *sums, ScSlot slot)
{
    ScRunningSumsNode *parent = &nodes[nodes[slot].parent];

    return slot == sums->root ? &sums->root : &parent->child[parent->child[SC_RIGHT] == slot];
}

/* Lifts @slot over its parent, which is stale. */
static void rotate(ScRunningSumsNode *nodes, ScRunningSums *sums, ScSlot slot)
{
    const ScSlot parent = nodes[slot].parent;
    const bool side = nodes[parent].child[SC_RIGHT] == slot;
    const ScSlot inner = nodes[slot].child[!side];

    *link_to(nodes, sums, parent) = slot;
    nodes[slot].parent = nodes[parent].parent;
    nodes[slot].child[!side] = parent;
    nodes[slot].peak_slot = SC_NO_SLOT;
    nodes[parent].parent = slot;
    nodes[parent].child[side] = inner;
    nodes[inner].parent = parent;
}

void sc_running_sums_insert(ScStore *store, ScRunningSums *sums, ScSlot slot, ScSlot neighbour,
                            ScSide side)
{
    ScRunningSumsNode *nodes = store->extras;

    nodes[slot] = (ScRunningSumsNode){.priority = (uint32_t)sc_hash_mix(slot)};
    if (neighbour == SC_NO_SLOT) {
        sc_queue_push(store, &sums->order, slot);
        sums->root = slot;
        return;
    }

    /* Of two neighbours, one always has a free link towards the other. */
    const ScSlot opposite = sc_running_sums_beside(store, neighbour, side);
    const bool is_free = nodes[neighbour].child[side] == SC_NO_SLOT;
    const ScSlot parent = is_free ? neighbour : opposite;

    sc_queue_link(store, &sums->order, slot, side == SC_LEFT ? opposite : neighbour,
                  side == SC_LEFT ? neighbour : opposite);
    nodes[parent].child[is_free ? side : !side] = slot;
    nodes[slot].parent = parent;
    mark_stale(nodes, parent);
    while (slot != sums->root && nodes[slot].priority > nodes[nodes[slot].parent].priority)
        rotate(nodes, sums, slot);
}

void sc_running_sums_remove(ScStore *store, ScRunningSums *sums, ScSlot slot)
{
    ScRunningSumsNode *nodes = store->extras;
    const ScSlot *child = nodes[slot].child;

    mark_stale(nodes, slot);
    while (child[SC_LEFT] != SC_NO_SLOT && child[SC_RIGHT] != SC_NO_SLOT)
        rotate(nodes, sums,
               child[nodes[child[SC_RIGHT]].priority > nodes[child[SC_LEFT]].priority]);

    const ScSlot heir = child[SC_LEFT] | child[SC_RIGHT];

    *link_to(nodes, sums, slot) = heir;
    nodes[heir].parent = nodes[slot].parent;
    sc_queue_remove(store, &sums->order, slot);
}

void sc_running_sums_add(ScStore *store, ScSlot slot, int32_t change)
{
    ScRunningSumsNode *nodes = store->extras;

    if (slot == SC_NO_SLOT || change == 0)
        return;
    nodes[slot].step += change;
    mark_stale(nodes, slot);
}

/* Recurses as deep as the treap, which is balanced by chance whatever the order of the keys. */
static void mend(ScRunningSumsNode *nodes, ScSlot slot)
{
    ScRunningSumsNode *node = &nodes[slot];
    const ScRunningSumsNode *left = &nodes[node->child[SC_LEFT]];
    const ScRunningSumsNode *right = &nodes[node->child[SC_RIGHT]];
    int32_t sum = 0;
    int32_t peak = 0;
    ScSlot peak_slot = slot;

    if (node->child[SC_LEFT] != SC_NO_SLOT) {
        if (left->peak_slot == SC_NO_SLOT)
            mend(nodes, node->child[SC_LEFT]);
        sum = left->sum;
        peak = MAX(left->peak, sum);
        peak_slot = left->peak >= sum ? left->peak_slot : slot;
    }
    sum += node->step;
    if (node->child[SC_RIGHT] != SC_NO_SLOT) {
        if (right->peak_slot == SC_NO_SLOT)
            mend(nodes, node->child[SC_RIGHT]);
        peak_slot = sum + right->peak > peak ? right->peak_slot : peak_slot;
        peak = MAX(sum + right->peak, peak);
        sum += right->sum;
    }
    node->sum = sum;
    node->peak = peak;
    node->peak_slot = peak_slot;
}

ScSlot sc_running_sums_peak(ScStore *store, const ScRunningSums *sums)
{
    ScRunningSumsNode *nodes = store->extras;

    mend(nodes, sums->root);
    return nodes[sums->root].peak_slot;
}
