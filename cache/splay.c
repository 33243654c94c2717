#include "cache/splay.h"

#include "cache/pool.h"

/* nodes[SC_NO_SLOT] is scratch. Writing a missing child's parent there, instead of testing for it,
 * leaves the rotations with no branch for the processor to guess wrong. */

enum { MAX_SHARED = 1024 };

void sc_tree_reserve(ScTree *tree, uint32_t slots)
{
    tree->nodes = sc_pool_grow(tree->nodes, tree->slots, slots, sizeof(ScNode));
    tree->nodes[SC_NO_SLOT] = (ScNode){.id = SC_NO_ID};
    tree->urls = g_renew(const ScUrl *, tree->urls, slots);
    tree->slots = slots;
}

void sc_tree_destroy(ScTree *tree)
{
    sc_pool_free(tree->nodes);
    g_free((void *)tree->urls);
}

void sc_tree_expect(ScTree *tree, const ScUrl *url)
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
        sc_excerpt_take(&tree->nodes[slot].excerpt, tree->urls[slot], tree->shared);
}

ScPlace sc_tree_search(ScTree *tree, const ScUrl *url)
{
    ScPlace place = {.node = tree->root};
    ScExcerpt excerpt;

    sc_tree_expect(tree, url);
    sc_excerpt_take(&excerpt, url, tree->shared);
    while (place.node != SC_NO_SLOT &&
           sc_tree_steer(tree, place.node, url, &excerpt, &place.side)) {
        place.parent = place.node;
        place.node = tree->nodes[place.node].child[place.side];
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
    sc_excerpt_take(&tree->nodes[slot].excerpt, url, tree->shared);
    adopt(tree->nodes, place.parent, place.side, slot);
    if (place.parent == SC_NO_SLOT)
        tree->root = slot;
}

/* A node x on its way up. Its own links are written once, when it stops. */
typedef struct {
    ScSlot left; /* x's subtrees so far */
    ScSlot right;
    ScSlot top;    /* the node whose place x has taken... */
    ScSlot parent; /* ...under this one */
} Climb;

/* `yes ? a : b`, spelt so that the compiler cannot make it a branch. */
static inline ScSlot choose(bool yes, ScSlot a, ScSlot b)
{
    return b ^ ((a ^ b) & -(ScSlot)yes);
}

/* The steps, each of which has a mirror image. A is x's outer subtree and B its inner one.
 *
 *       zig                  zig-zig                    zig-zag
 *
 *     p      x             g      x                 g
 *    / \    / \           / \    / \               / \           x
 *   x   C  A   p         p   D  A   p             D   p        /   \
 *  / \        / \       / \        / \               / \      g     p
 * A   B      B   C     x   C      B   g             x   C    / \   / \
 *                     / \            / \           / \      D   A B   C
 *                    A   B          C   D         A   B
 *
 * Zig-zig is all that sets splaying apart from rotating x to the root: it halves the depth of the
 * path. In every step p takes B and becomes x's inner subtree. */
static inline __attribute__((always_inline)) ScSplayStep step(ScNode *nodes, Climb *x)
{
    const ScSlot p = x->parent;
    const ScSlot g = nodes[p].parent;
    const bool side = nodes[p].child[SC_RIGHT] == x->top;
    const ScSlot c = nodes[p].child[!side];
    ScSlot a = choose(side, x->right, x->left);
    ScSplayStep kind = SC_ZIG;

    adopt(nodes, p, side, choose(side, x->left, x->right));
    x->top = p;
    x->parent = g;
    if (g != SC_NO_SLOT) {
        const bool side_of_p = nodes[g].child[SC_RIGHT] == p;
        const bool straight = side == side_of_p;

        x->top = g;
        x->parent = nodes[g].parent;
        adopt(nodes, g, side_of_p, choose(straight, c, a));
        adopt(nodes, p, !side, choose(straight, g, c));
        a = choose(straight, a, g);
        kind = straight ? SC_ZIG_ZIG : SC_ZIG_ZAG;
    }
    x->left = choose(side, p, a);
    x->right = choose(side, a, p);
    return kind;
}

static inline Climb start(const ScNode *nodes, ScSlot slot)
{
    return (Climb){nodes[slot].child[SC_LEFT], nodes[slot].child[SC_RIGHT], slot,
                   nodes[slot].parent};
}

static inline void stop(ScTree *tree, ScSlot slot, Climb x)
{
    adopt(tree->nodes, x.parent, tree->nodes[x.parent].child[SC_RIGHT] == x.top, slot);
    adopt(tree->nodes, slot, SC_LEFT, x.left);
    adopt(tree->nodes, slot, SC_RIGHT, x.right);
    if (x.parent == SC_NO_SLOT)
        tree->root = slot;
}

ScSplayStep sc_tree_splay_step(ScTree *tree, ScSlot slot)
{
    Climb x = start(tree->nodes, slot);
    const ScSplayStep kind = step(tree->nodes, &x);

    stop(tree, slot, x);
    return kind;
}

uint32_t sc_tree_splay(ScTree *tree, ScSlot slot)
{
    ScNode *nodes = tree->nodes;
    Climb x = start(nodes, slot);
    uint32_t rotations = 0;

    while (x.parent != SC_NO_SLOT)
        rotations += step(nodes, &x) == SC_ZIG ? 1 : 2;
    stop(tree, slot, x);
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

    nodes[slot].id = SC_NO_ID;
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

uint32_t sc_tree_depth(const ScTree *tree, ScSlot slot)
{
    uint32_t depth = 0;

    for (; slot != SC_NO_SLOT; slot = tree->nodes[slot].parent)
        depth++;
    return depth;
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
