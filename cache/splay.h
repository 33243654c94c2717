/* A splay tree (Sleator and Tarjan, 1985), ordered by key bytes and splayed bottom-up.
 *
 * Nodes live in one array and are named by their index, which the caller chooses. Nothing here
 * recurses: a sorted trace makes the tree one path as long as the cache. */
#pragma once

#include "cache/fast/excerpt.h"

/* An index into the arrays of entries and nodes. Slot 0 is no entry. */
typedef uint32_t ScSlot;
#define SC_NO_SLOT UINT32_C(0)

typedef enum { SC_LEFT, SC_RIGHT } ScSide;

typedef enum { SC_ZIG, SC_ZIG_ZIG, SC_ZIG_ZAG } ScSplayStep;

/* One line of the processor's cache. */
typedef struct {
    ScExcerpt excerpt; /* from where the tree's keys begin to differ */
    ScSlot child[2];
    ScSlot parent;
    uint32_t id; /* of its key; SC_NO_ID once it is removed */
} ScNode;

#define SC_NO_ID UINT32_MAX

typedef struct {
    ScNode *nodes;
    const ScUrl **urls; /* by slot */
    ScSlot root;
    const ScUrl *sample; /* every key seen so far starts with the first `shared` bytes of this */
    uint32_t shared;
    uint32_t slots;
} ScTree;

/* Where a search ended: at @node, or (node being SC_NO_SLOT) at the empty @side of @parent. */
typedef struct {
    ScSlot node;
    ScSlot parent;
    ScSide side;
} ScPlace;

/* A zeroed ScTree is empty. This makes room for slots below @slots. */
void sc_tree_reserve(ScTree *tree, uint32_t slots);
void sc_tree_destroy(ScTree *tree);

/* Shortens the shared prefix to one that @url has too. Searching does this itself. */
void sc_tree_expect(ScTree *tree, const ScUrl *url);

/* One step of a search for @url, whose @excerpt is given: false if @slot is its node, or else the
 * @side on which to go on. */
static inline bool sc_tree_steer(const ScTree *tree, ScSlot slot, const ScUrl *url,
                                 const ScExcerpt *excerpt, ScSide *side)
{
    const ScNode *node = &tree->nodes[slot];
    const size_t at = sc_excerpt_mismatch(excerpt, &node->excerpt);

    if (G_LIKELY(at < SC_EXCERPT_BYTES)) {
        *side = excerpt->bytes[at] > node->excerpt.bytes[at];
        return true;
    }
    if (node->id == url->id)
        return false;
    *side = sc_url_compare(url, tree->urls[slot]) > 0;
    return true;
}

/* Searches from the root. The shape does not change. */
ScPlace sc_tree_search(ScTree *tree, const ScUrl *url);

/* Hangs @url, as the leaf @slot, at the @place where the search for it failed. */
void sc_tree_attach(ScTree *tree, ScSlot slot, const ScUrl *url, ScPlace place);

/* Lifts @slot, which is not the root, by one level (zig) or two. */
ScSplayStep sc_tree_splay_step(ScTree *tree, ScSlot slot);

/* Lifts @slot to the root, and returns the rotations that took. */
uint32_t sc_tree_splay(ScTree *tree, ScSlot slot);

/* Unlinks @slot without splaying. When it has two children its successor takes its place, and is
 * returned; otherwise SC_NO_SLOT is. */
ScSlot sc_tree_remove(ScTree *tree, ScSlot slot);

/* In key order: sc_tree_next(tree, SC_NO_SLOT) is the first, and SC_NO_SLOT follows the last. */
ScSlot sc_tree_next(const ScTree *tree, ScSlot slot);

/* The nodes from the root to @slot, both included; 0 for SC_NO_SLOT. */
uint32_t sc_tree_depth(const ScTree *tree, ScSlot slot);

/* The nodes on the longest path from the root. Walks the whole tree. */
uint32_t sc_tree_height(const ScTree *tree);
