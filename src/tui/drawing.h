/* Where the nodes of a tree go: as many of them as fit, each level on one row, with subtrees
 * pushed together until they almost touch (after Reingold and Tilford, 1981). */
#pragma once

#include "cache/splay.h"

#define SC_NODE_COLUMNS 24

typedef struct {
    const ScTree *tree;
    const uint32_t *sizes; /* from sc_tree_sizes() */
    int width;
    int levels;
    bool ascii;
    ScSlot focus;        /* is shown however deep it is; SC_NO_SLOT for the root */
    GHashTable *folded;  /* of ScUrls, or NULL */
    const ScUrl *boxed;  /* its label is in brackets; or NULL */
    const ScUrl *victim; /* its label has a cross; or NULL */
} ScDrawingOptions;

typedef struct {
    ScSlot slot;
    int x; /* of the label's middle */
    int level;
    int child[2]; /* indexes among the nodes; 0 for none */
    int width;    /* of the label and the suffix */
    char label[4 * SC_NODE_COLUMNS + 8];
    char suffix[16]; /* "+12" when that many nodes below it are not shown */
} ScDrawnNode;

typedef struct {
    GArray *nodes; /* parents before their children */
    int width;
    int levels;
    uint32_t top_depth; /* the levels above the first node */
} ScDrawing;

/* The tree must not be empty. */
ScDrawing *sc_drawing_new(const ScDrawingOptions *options);
void sc_drawing_free(ScDrawing *drawing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScDrawing, sc_drawing_free)

static inline const ScDrawnNode *sc_drawing_node(const ScDrawing *drawing, int index)
{
    return &g_array_index(drawing->nodes, ScDrawnNode, index);
}

/* The first column of @node's label. */
static inline int sc_drawn_start(const ScDrawnNode *node)
{
    return node->x - node->width / 2;
}
