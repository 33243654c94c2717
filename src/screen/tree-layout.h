/* Where the nodes of a tree go: as many of them as fit, each level on one row, with subtrees
 * pushed together until they almost touch (after Reingold and Tilford, 1981). */
#pragma once

#include "cache/splay.h"
#include "src/session/label.h"

#define SC_NODE_COLUMNS 24

typedef struct {
    const ScTree *tree;
    const uint32_t *sizes; /* from sc_tree_sizes() */
    int width;
    int levels;
    bool ascii;
    ScLabels *labels;
    ScSlot focus;        /* is shown however deep it is; SC_NO_SLOT for the root */
    GHashTable *folded;  /* of ScUrls, or NULL */
    const ScUrl *boxed;  /* its label is in brackets; or NULL */
    const ScUrl *victim; /* its label has a cross; or NULL */
} ScTreeLayoutOptions;

typedef struct {
    ScSlot slot;
    int x; /* of the label's middle */
    int level;
    int child[2]; /* indexes among the nodes; 0 for none */
    int width;    /* of the label and the suffix */
    char label[4 * SC_NODE_COLUMNS + 8];
    char suffix[16]; /* "+12" when that many nodes below it are not shown */
} ScPlacedNode;

typedef struct {
    GArray *nodes; /* parents before their children */
    int width;
    int levels;
    uint32_t top_depth; /* the levels above the first node */
} ScTreeLayout;

/* The tree must not be empty. */
ScTreeLayout *sc_tree_layout_new(const ScTreeLayoutOptions *options);
void sc_tree_layout_free(ScTreeLayout *layout);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScTreeLayout, sc_tree_layout_free)

static inline const ScPlacedNode *sc_tree_layout_node(const ScTreeLayout *layout, int index)
{
    return &g_array_index(layout->nodes, ScPlacedNode, index);
}

/* The first column of @node's label. */
static inline int sc_placed_node_start(const ScPlacedNode *node)
{
    return node->x - node->width / 2;
}
