#include "cache/splay.h"

#include "filter/memory.h"

/* nodes[SC_NO_SLOT] is scratch. Writing a missing child's parent there, instead of testing for it,
 * leaves the rotations with no branch for the processor to guess wrong. */

enum { MAX_SHARED = 1024 };

typedef __uint128_t Abbreviation;

void sc_tree_reserve(ScTree *tree, uint32_t slots)
{
    ScNode *nodes = g_aligned_alloc(slots, sizeof(ScNode), sizeof(ScNode));

    sc_memory_advise_random(nodes, slots * sizeof(ScNode));
    nodes[SC_NO_SLOT] = (ScNode){0};
    if (tree->slots > 0)
        memcpy(nodes, tree->nodes, tree->slots * sizeof(ScNode));
    g_aligned_free(tree->nodes);
    tree->nodes = nodes;
    tree->urls = g_renew(const ScUrl *, tree->urls, slots);
    tree->slots = slots;
}

void sc_tree_destroy(ScTree *tree)
{
    g_aligned_free(tree->nodes);
    g_free((void *)tree->urls);
}

/* Keys are compared by 16 bytes that each node carries, read as one number. Only a tie sends the
 * search to the keys themselves. The 16 start after the prefix that all keys share. */

static Abbreviation abbreviate(const ScTree *tree, const ScUrl *url)
{
    uint64_t words[2] = {0, 0};
    const size_t rest = url->length - tree->shared;

    if (rest >= sizeof words)
        memcpy(words, url->text + tree->shared, sizeof words);
    else
        memcpy(words, url->text + tree->shared, rest);
    return (Abbreviation)GUINT64_FROM_BE(words[0]) << 64 | GUINT64_FROM_BE(words[1]);
}

static void set_abbreviation(ScTree *tree, ScSlot slot)
{
    const Abbreviation abbreviation = abbreviate(tree, tree->urls[slot]);

    tree->nodes[slot].abbreviation[0] = (uint64_t)(abbreviation >> 64);
    tree->nodes[slot].abbreviation[1] = (uint64_t)abbreviation;
}

static void narrow_shared_prefix(ScTree *tree, const ScUrl *url)
{
    if (tree->sample == NULL) {
        tree->sample = url;
        tree->shared = MIN(url->length, MAX_SHARED);
    }
    if (url->length >= tree->shared && memcmp(url->text, tree->sample->text, tree->shared) == 0)
        return;

    tree->shared = 0;
    while (tree->shared < url->length &&
           url->text[tree->shared] == tree->sample->text[tree->shared])
        tree->shared++;
    for (ScSlot slot = sc_tree_next(tree, SC_NO_SLOT); slot; slot = sc_tree_next(tree, slot))
        set_abbreviation(tree, slot);
}

ScPlace sc_tree_search(ScTree *tree, const ScUrl *url)
{
    narrow_shared_prefix(tree, url);

    const ScNode *nodes = tree->nodes;
    const Abbreviation sought = abbreviate(tree, url);
    ScPlace place = {.node = tree->root};

    while (place.node != SC_NO_SLOT) {
        const ScNode *node = &nodes[place.node];
        const Abbreviation here = (Abbreviation)node->abbreviation[0] << 64 | node->abbreviation[1];
        bool right = sought > here;

        __builtin_prefetch(&nodes[node->child[SC_LEFT]]);
        __builtin_prefetch(&nodes[node->child[SC_RIGHT]]);
        place.visited++;
        if (sought == here) {
            if (node->id == url->id)
                break;
            right = sc_url_compare(url, tree->urls[place.node]) > 0;
        }
        place.parent = place.node;
        place.side = right;
        place.node = node->child[right];
    }
    return place;
}

static inline void adopt(ScNode *nodes, ScSlot parent, ScSide side, ScSlot child)
{
    nodes[parent].child[side] = child;
    nodes[child].parent = parent;
}

static inline ScSide side_of(const ScNode *nodes, ScSlot slot)
{
    return nodes[nodes[slot].parent].child[SC_RIGHT] == slot;
}

void sc_tree_attach(ScTree *tree, ScSlot slot, const ScUrl *url, ScPlace place)
{
    tree->urls[slot] = url;
    tree->nodes[slot] = (ScNode){.id = url->id};
    set_abbreviation(tree, slot);
    adopt(tree->nodes, place.parent, place.side, slot);
    if (place.parent == SC_NO_SLOT)
        tree->root = slot;
}

/*       p            x
 *      / \          / \
 *     x   C   ->   A   p
 *    / \              / \
 *   A   B            B   C      and its mirror image
 */
static inline void rotate(ScNode *nodes, ScSlot x)
{
    const ScSlot p = nodes[x].parent;
    const ScSide side = side_of(nodes, x);

    adopt(nodes, nodes[p].parent, side_of(nodes, p), x);
    adopt(nodes, p, side, nodes[x].child[!side]);
    adopt(nodes, x, !side, p);
}

static inline ScSplayStep step(ScNode *nodes, ScSlot x)
{
    const ScSlot p = nodes[x].parent;

    if (nodes[p].parent == SC_NO_SLOT) {
        rotate(nodes, x);
        return SC_ZIG;
    }

    /* In a straight line the parent goes first. That is what halves the depth of the path, and
     * all that sets splaying apart from rotating a node to the root. */
    const bool straight = side_of(nodes, x) == side_of(nodes, p);
    rotate(nodes, straight ? p : x);
    rotate(nodes, x);
    return straight ? SC_ZIG_ZIG : SC_ZIG_ZAG;
}

ScSplayStep sc_tree_splay_step(ScTree *tree, ScSlot slot)
{
    const ScSplayStep kind = step(tree->nodes, slot);

    if (tree->nodes[slot].parent == SC_NO_SLOT)
        tree->root = slot;
    return kind;
}

uint32_t sc_tree_splay(ScTree *tree, ScSlot slot)
{
    ScNode *nodes = tree->nodes;
    uint32_t rotations = 0;

    while (nodes[slot].parent != SC_NO_SLOT)
        rotations += step(nodes, slot) == SC_ZIG ? 1 : 2;
    tree->root = slot;
    return rotations;
}

static ScSlot leftmost(const ScNode *nodes, ScSlot slot)
{
    while (nodes[slot].child[SC_LEFT] != SC_NO_SLOT)
        slot = nodes[slot].child[SC_LEFT];
    return slot;
}

/* Hangs the subtree @heir where @slot hangs now. */
static void replace(ScTree *tree, ScSlot slot, ScSlot heir)
{
    adopt(tree->nodes, tree->nodes[slot].parent, side_of(tree->nodes, slot), heir);
    if (tree->root == slot)
        tree->root = heir;
}

ScSlot sc_tree_remove(ScTree *tree, ScSlot slot)
{
    ScNode *nodes = tree->nodes;
    const ScSlot left = nodes[slot].child[SC_LEFT];
    const ScSlot right = nodes[slot].child[SC_RIGHT];

    if (left == SC_NO_SLOT || right == SC_NO_SLOT) {
        replace(tree, slot, left != SC_NO_SLOT ? left : right);
        return SC_NO_SLOT;
    }

    const ScSlot successor = leftmost(nodes, right);
    replace(tree, successor, nodes[successor].child[SC_RIGHT]);
    adopt(nodes, successor, SC_LEFT, left);
    adopt(nodes, successor, SC_RIGHT, nodes[slot].child[SC_RIGHT]);
    replace(tree, slot, successor);
    return successor;
}

ScSlot sc_tree_next(const ScTree *tree, ScSlot slot)
{
    const ScNode *nodes = tree->nodes;
    const ScSlot below = slot != SC_NO_SLOT ? nodes[slot].child[SC_RIGHT] : tree->root;

    if (below != SC_NO_SLOT)
        return leftmost(nodes, below);
    while (slot != SC_NO_SLOT && slot != tree->root && side_of(nodes, slot) == SC_RIGHT)
        slot = nodes[slot].parent;
    return slot != SC_NO_SLOT ? nodes[slot].parent : SC_NO_SLOT;
}

uint32_t sc_tree_height(const ScTree *tree)
{
    uint32_t height = 0;
    uint32_t depth = 1;

    /* Round the outside of the tree: where to go next follows from where we came from. */
    for (ScSlot at = tree->root, from = SC_NO_SLOT; at != SC_NO_SLOT;) {
        const ScNode *node = &tree->nodes[at];
        ScSlot to = node->parent;

        if (from == node->parent && node->child[SC_LEFT] != SC_NO_SLOT)
            to = node->child[SC_LEFT];
        else if (from != node->child[SC_RIGHT] && node->child[SC_RIGHT] != SC_NO_SLOT)
            to = node->child[SC_RIGHT];
        height = MAX(height, depth);
        depth = to == node->parent ? depth - 1 : depth + 1;
        from = at;
        at = to;
    }
    return height;
}
