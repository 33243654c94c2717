/* The splay tree as a textbook has it. This is the code that the screen steps through; long replays
 * use a tuned version, cache/fast/tree.c, which is tested to leave the same tree. */
#include "cache/splay.h"

static ScSlot parent_of(const ScTree *tree, ScSlot node)
{
    return tree->nodes[node].parent;
}

static ScSlot child_of(const ScTree *tree, ScSlot node, ScSide side)
{
    return tree->nodes[node].child[side];
}

/* The side of its parent that @node hangs on. The root has no side, and any answer will do. */
static ScSide side_of(const ScTree *tree, ScSlot node)
{
    if (node == tree->root)
        return SC_LEFT;
    return child_of(tree, parent_of(tree, node), SC_RIGHT) == node ? SC_RIGHT : SC_LEFT;
}

/* Hangs the subtree @child, which may be empty, under @parent. With no parent it is the root. */
static void hang(ScTree *tree, ScSlot child, ScSlot parent, ScSide side)
{
    if (parent == SC_NO_SLOT)
        tree->root = child;
    else
        tree->nodes[parent].child[side] = child;
    if (child != SC_NO_SLOT)
        tree->nodes[child].parent = parent;
}

/* Hangs the subtree @heir where @node hangs now. */
static void replace(ScTree *tree, ScSlot node, ScSlot heir)
{
    hang(tree, heir, parent_of(tree, node), side_of(tree, node));
}

/* A rotation lifts x above its parent p, and keeps the keys in order: A, x, B, p, C. Like every
 * picture here, it has a mirror image.
 *
 *       p            x
 *      / \          / \
 *     x   C   ->   A   p
 *    / \              / \
 *   A   B            B   C
 */
void sc_tree_rotate(ScTree *tree, ScSlot x)
{
    const ScSlot p = parent_of(tree, x);
    const ScSide side = side_of(tree, x);
    const ScSide other_side = side == SC_LEFT ? SC_RIGHT : SC_LEFT;
    const ScSlot b = child_of(tree, x, other_side);

    replace(tree, p, x);
    hang(tree, b, p, side);
    hang(tree, p, x, other_side);
}

/* Zig: the parent is the root, so one rotation finishes the splay. */
static ScSplayStep zig(ScTree *tree, ScSlot x)
{
    sc_tree_rotate(tree, x);
    return SC_ZIG;
}

/* Zig-zig: x and p hang on the same side. The parent goes up first. That order is all that sets
 * splaying apart from rotating x to the root, and it about halves the depth of the whole path.
 *
 *         g                               x
 *        / \            p                / \
 *       p   D         /   \             A   p
 *      / \     ->    x     g     ->        / \
 *     x   C         / \   / \             B   g
 *    / \           A   B C   D               / \
 *   A   B                                   C   D
 */
static ScSplayStep zig_zig(ScTree *tree, ScSlot x)
{
    sc_tree_rotate(tree, parent_of(tree, x));
    sc_tree_rotate(tree, x);
    return SC_ZIG_ZIG;
}

/* Zig-zag: x and p hang on opposite sides, and x goes up twice.
 *
 *       g              g
 *      / \            / \             x
 *     p   D          x   D          /   \
 *    / \      ->    / \      ->    p     g
 *   A   x          p   C          / \   / \
 *      / \        / \            A   B C   D
 *     B   C      A   B
 */
static ScSplayStep zig_zag(ScTree *tree, ScSlot x)
{
    sc_tree_rotate(tree, x);
    sc_tree_rotate(tree, x);
    return SC_ZIG_ZAG;
}

ScSplayStep sc_tree_splay_step(ScTree *tree, ScSlot x)
{
    const ScSlot p = parent_of(tree, x);

    if (p == tree->root)
        return zig(tree, x);
    if (side_of(tree, x) == side_of(tree, p))
        return zig_zig(tree, x);
    return zig_zag(tree, x);
}

uint32_t sc_tree_splay(ScTree *tree, ScSlot x)
{
    uint32_t rotations = 0;

    while (x != tree->root)
        rotations += sc_tree_splay_step(tree, x) == SC_ZIG ? 1 : 2;
    return rotations;
}

/* Find: go left for a smaller key and right for a larger one, until the key or an empty link. */
ScPlace sc_tree_search(const ScTree *tree, const ScUrl *url)
{
    ScPlace place = {.node = tree->root};

    while (place.node != SC_NO_SLOT) {
        const int order = sc_url_compare_in(tree->order, url, tree->urls[place.node]);

        if (order == 0)
            break;
        place.parent = place.node;
        place.side = order < 0 ? SC_LEFT : SC_RIGHT;
        place.node = child_of(tree, place.parent, place.side);
    }
    return place;
}

/* Insert: the new key becomes a leaf, on the empty link where its search ended. */
void sc_tree_attach(ScTree *tree, ScSlot x, const ScUrl *url, ScPlace place)
{
    tree->urls[x] = url;
    tree->nodes[x] = (ScNode){0};
    hang(tree, x, place.parent, place.side);
}

static ScSlot leftmost(const ScTree *tree, ScSlot node)
{
    while (child_of(tree, node, SC_LEFT) != SC_NO_SLOT)
        node = child_of(tree, node, SC_LEFT);
    return node;
}

/* Remove: an only child takes x's place. Of two children neither can, so the next larger key does.
 * That successor has no left child, which makes it easy to take out of its own place.
 *
 * A book would splay here too. We do not, because being evicted says nothing about which keys will
 * be wanted next. */
ScSlot sc_tree_remove(ScTree *tree, ScSlot x)
{
    const ScSlot left = child_of(tree, x, SC_LEFT);
    const ScSlot right = child_of(tree, x, SC_RIGHT);

    if (left == SC_NO_SLOT || right == SC_NO_SLOT) {
        replace(tree, x, left != SC_NO_SLOT ? left : right);
        return SC_NO_SLOT;
    }

    const ScSlot successor = leftmost(tree, right);
    replace(tree, successor, child_of(tree, successor, SC_RIGHT));
    hang(tree, left, successor, SC_LEFT);

    /* Not `right`, which may have been the successor itself. */
    hang(tree, child_of(tree, x, SC_RIGHT), successor, SC_RIGHT);
    replace(tree, x, successor);
    return successor;
}

/* The rest only measures the tree, or looks after its memory. */

ScSlot sc_tree_next(const ScTree *tree, ScSlot x)
{
    const ScSlot below = x != SC_NO_SLOT ? child_of(tree, x, SC_RIGHT) : tree->root;

    if (below != SC_NO_SLOT)
        return leftmost(tree, below);
    while (x != tree->root && side_of(tree, x) == SC_RIGHT)
        x = parent_of(tree, x);
    return x != tree->root ? parent_of(tree, x) : SC_NO_SLOT;
}

uint32_t sc_tree_depth(const ScTree *tree, ScSlot x)
{
    uint32_t depth = 0;

    for (; x != SC_NO_SLOT; x = parent_of(tree, x))
        depth++;
    return depth;
}

uint32_t sc_tree_height(const ScTree *tree)
{
    uint32_t height = 0;
    uint32_t depth = 1;

    /* A walk with no stack: the node that we came from tells us where to go next. */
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

void sc_tree_reserve(ScTree *tree, uint32_t slots)
{
    tree->nodes = g_renew(ScNode, tree->nodes, slots);
    tree->nodes[SC_NO_SLOT] = (ScNode){0};
    tree->urls = g_renew(const ScUrl *, tree->urls, slots);
    while (tree->slots < slots)
        tree->urls[tree->slots++] = NULL;
}

void sc_tree_destroy(ScTree *tree)
{
    g_free(tree->nodes);
    g_free((void *)tree->urls);
}
