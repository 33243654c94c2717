/* A splay tree (Sleator and Tarjan, 1985): a binary search tree that lifts each node to the root
 * when it is used, so that popular keys stay near the top.
 *
 * Nodes live in one array, and a link is an index into it. Nothing here recurses, because a sorted
 * trace makes the tree one path as long as the cache. */
#pragma once

#include "cache/urls.h"

/* An index into the arrays of entries and nodes. Slot 0 stands for no entry, as NULL would. */
typedef uint32_t ScSlot;
#define SC_NO_SLOT UINT32_C(0)

typedef enum { SC_LEFT, SC_RIGHT } ScSide;

typedef enum { SC_ZIG, SC_ZIG_ZIG, SC_ZIG_ZAG } ScSplayStep;

typedef struct {
    ScSlot child[2]; /* by ScSide */
    ScSlot parent;
} ScNode;

/* Zeroed, it is empty. */
typedef struct {
    ScNode *nodes;      /* by slot */
    const ScUrl **urls; /* by slot: each node's key */
    ScSlot root;
    uint32_t slots;
    ScKeyOrder order;
} ScTree;

/* Where a search ended: at @node, or (node being SC_NO_SLOT) at the empty @side of @parent. */
typedef struct {
    ScSlot node;
    ScSlot parent;
    ScSide side;
} ScPlace;

/* Makes room for slots below @slots. */
void sc_tree_reserve(ScTree *tree, uint32_t slots);
void sc_tree_destroy(ScTree *tree);

/* Lifts @x, which is not the root, above its parent. */
void sc_tree_rotate(ScTree *tree, ScSlot x);

/* Lifts @x, which is not the root, by one level (zig) or by two. */
ScSplayStep sc_tree_splay_step(ScTree *tree, ScSlot x);

/* Lifts @x to the root, and returns the rotations that took. */
uint32_t sc_tree_splay(ScTree *tree, ScSlot x);

/* A book's "find" is this search and then a splay. Its "insert" is a search, an attach and a splay.
 * They are separate calls so that the screen can stop between them. */
ScPlace sc_tree_search(const ScTree *tree, const ScUrl *url);

/* Hangs @url, as the leaf @x, at the @place where the search for it failed. */
void sc_tree_attach(ScTree *tree, ScSlot x, const ScUrl *url, ScPlace place);

/* Unlinks @x without splaying. When it has two children its successor takes its place, and is
 * returned; otherwise SC_NO_SLOT is. */
ScSlot sc_tree_remove(ScTree *tree, ScSlot x);

/* In key order: sc_tree_next(tree, SC_NO_SLOT) is the first, and SC_NO_SLOT follows the last. */
ScSlot sc_tree_next(const ScTree *tree, ScSlot x);

/* The nodes from the root to @x, both included; 0 for SC_NO_SLOT. */
uint32_t sc_tree_depth(const ScTree *tree, ScSlot x);

/* The nodes on the longest path from the root. Walks the whole tree. */
uint32_t sc_tree_height(const ScTree *tree);

/* Whether a failed search that passed @depth of a tree's @size nodes is to splay the last of them.
 * Most do not, so that a miss leaves the tree alone. But a path far longer than log n must be cut
 * short, or every later miss could walk it again. */
static inline bool sc_tree_is_too_deep(uint32_t depth, uint32_t size)
{
    return depth > 32 + 4 * g_bit_storage(size);
}
