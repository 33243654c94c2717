/* Where the nodes of a tree go: as many of them as fit, each level on one row, with subtrees
 * pushed together until they almost touch (after Reingold and Tilford, 1981). Widths are in columns
 * of letters. */
#pragma once

#include "src/figure/figure.h"

typedef struct {
    const ScFigure *figure; /* a tree with nodes */
    int width;
    int levels;
    bool has_corners; /* edges leave a node sideways, so its children must be beyond its ends */
    int (*columns)(const ScPiece *node);
} ScTreeRoom;

typedef struct {
    const ScPiece *piece;
    int x; /* of its middle */
    int level;
    int child[2];    /* indexes among the nodes; 0 for none */
    int width;       /* with the suffix */
    char suffix[16]; /* "+12" when that many nodes below it are not shown */
} ScPlacedNode;

typedef struct {
    GArray *nodes; /* parents before their children */
    int width;
    int levels;
    uint32_t above; /* the levels above the first node */
} ScTreeLayout;

ScTreeLayout *sc_tree_layout_new(const ScTreeRoom *room);
void sc_tree_layout_free(ScTreeLayout *layout);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScTreeLayout, sc_tree_layout_free)

static inline ScPlacedNode *sc_tree_layout_node(const ScTreeLayout *layout, int index)
{
    return &g_array_index(layout->nodes, ScPlacedNode, index);
}
