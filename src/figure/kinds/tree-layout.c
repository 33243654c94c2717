#include "src/figure/kinds/tree-layout.h"

#include <string.h>

enum { MOST_NODES = 400, MOST_LEVELS = 100, CONTEXT_BELOW_FOCUS = 2 };

/* The columns that a subtree covers on each of its levels, from its root's middle. */
typedef struct {
    int levels;
    int left[MOST_LEVELS];
    int right[MOST_LEVELS];
} Outline;

typedef struct {
    const ScTreeRoom *room;
    const ScPieces *pieces;
    ScTreeLayout *layout;
    int slack; /* between a label and its corners, and between subtrees */
    int levels;
    Outline *outlines;
    int parents[MOST_NODES];
    int offsets[MOST_NODES]; /* from the parent's middle */
} Work;

static ScPlacedNode *node_at(const Work *work, int index)
{
    return sc_tree_layout_node(work->layout, index);
}

static void show_as_folded(const Work *work, ScPlacedNode *node, bool folded)
{
    const uint32_t below = folded ? node->piece->below : 0;

    node->suffix[0] = '\0';
    if (below >= 10000)
        g_snprintf(node->suffix, sizeof node->suffix, "+%uk", below / 1000);
    else if (below > 0)
        g_snprintf(node->suffix, sizeof node->suffix, "+%u", below);
    node->width =
        MIN(work->room->columns(node->piece) + (int)strlen(node->suffix), work->room->width);
}

static void place_children(Work *work, const ScPlacedNode *node)
{
    const int left = node->child[0];
    const int right = node->child[1];
    int to_left = node->width / 2 + 1 + work->slack;
    int to_right = node->width - node->width / 2 + work->slack;

    if (!work->room->has_corners)
        to_left = to_right = MAX(node->width / 3, 2) + work->slack;
    if (left != 0 && right != 0) {
        const Outline *a = &work->outlines[left];
        const Outline *b = &work->outlines[right];
        int apart = to_left + to_right;

        for (int level = 0; level < MIN(a->levels, b->levels); level++)
            apart = MAX(apart, a->right[level] - b->left[level] + 2 + work->slack);
        to_left += (apart - to_left - to_right) / 2;
        to_right = apart - to_left;
    }
    work->offsets[left] = -to_left;
    work->offsets[right] = to_right;
}

static void outline_node(Work *work, int index)
{
    const ScPlacedNode *node = node_at(work, index);
    Outline *outline = &work->outlines[index];

    outline->levels = 1;
    outline->left[0] = -(node->width / 2);
    outline->right[0] = outline->left[0] + node->width - 1;
    place_children(work, node);
    for (int side = 0; side <= 1; side++) {
        if (node->child[side] == 0)
            continue;

        const Outline *below = &work->outlines[node->child[side]];
        const int offset = work->offsets[node->child[side]];
        (side == 0 ? outline->left : outline->right)[0] = offset;
        for (int level = 1; level <= below->levels; level++) {
            if (level >= outline->levels)
                outline->left[level] = below->left[level - 1] + offset;
            outline->right[level] = below->right[level - 1] + offset;
        }
        outline->levels = MAX(outline->levels, below->levels + 1);
    }
}

/* Outlines node @index and all above it again, and says whether the tree fits. */
static bool measure(Work *work, int index)
{
    const Outline *whole = &work->outlines[0];
    int left = 0;
    int right = 0;

    for (; index >= 0; index = work->parents[index])
        outline_node(work, index);
    for (int level = 0; level < whole->levels; level++) {
        left = MIN(left, whole->left[level]);
        right = MAX(right, whole->right[level]);
    }
    node_at(work, 0)->x = -left;
    work->layout->width = right - left + 1;
    work->layout->levels = whole->levels;
    return work->layout->width <= work->room->width;
}

static int add_node(Work *work, uint32_t piece, int parent)
{
    const int index = (int)work->layout->nodes->len;
    ScPlacedNode node = {.piece = sc_piece_at(work->pieces, piece),
                         .level = parent < 0 ? 0 : node_at(work, parent)->level + 1};

    show_as_folded(work, &node, true);
    g_array_append_val(work->layout->nodes, node);
    work->parents[index] = parent;
    outline_node(work, index);
    return index;
}

/* Shows the children of node @index, if the figure lists any. False when they do not fit. */
static bool open_node(Work *work, int index)
{
    const ScPiece *piece = node_at(work, index)->piece;
    const guint count = work->layout->nodes->len;

    if (node_at(work, index)->suffix[0] == '\0' ||
        node_at(work, index)->level + 1 >= work->levels || piece->child[0] + piece->child[1] == 0)
        return true;
    if (count + 2 > MOST_NODES)
        return false;
    for (int side = 0; side < 2; side++) {
        const int added = piece->child[side] != 0 ? add_node(work, piece->child[side], index) : 0;

        node_at(work, index)->child[side] = added;
    }
    show_as_folded(work, node_at(work, index), false);
    if (measure(work, index))
        return true;
    g_array_set_size(work->layout->nodes, count);
    memset(node_at(work, index)->child, 0, sizeof node_at(work, index)->child);
    show_as_folded(work, node_at(work, index), true);
    measure(work, index);
    return false;
}

/* Starts the layout again with @way[@above] at its top, and unfolds each node down to @way[0]. */
static bool open_way(Work *work, const uint32_t *way, int above)
{
    int index = 0;

    g_array_set_size(work->layout->nodes, 0);
    measure(work, add_node(work, way[above], -1));
    for (; above > 0; above--) {
        if (!open_node(work, index))
            return false;
        index =
            node_at(work, index)->child[node_at(work, index)->piece->child[1] == way[above - 1]];
    }
    open_node(work, index);
    return true;
}

/* Opens the rest, level by level. False when some did not fit, at which point it gives up unless
 * it is to @persist. */
static bool open_rest(Work *work, bool persist)
{
    bool whole = true;

    for (int level = 0; level < work->layout->levels; level++)
        for (int i = 0; i < (int)work->layout->nodes->len && (whole || persist); i++)
            if (node_at(work, i)->level == level)
                whole &= open_node(work, i);
    return whole;
}

/* The focus and its ancestors, up to the figure's top node. Parents are listed first. */
static GArray *find_way(const ScPieces *pieces, uint32_t focus)
{
    GArray *way = g_array_new(FALSE, FALSE, sizeof focus);

    g_array_append_val(way, focus);
    for (uint32_t i = focus; i-- > 0;) {
        if (sc_piece_at(pieces, i)->child[0] == focus ||
            sc_piece_at(pieces, i)->child[1] == focus) {
            focus = i;
            g_array_append_val(way, focus);
        }
    }
    return way;
}

ScTreeLayout *sc_tree_layout_new(const ScTreeRoom *room)
{
    g_autofree Outline *outlines = g_new(Outline, MOST_NODES);
    Work work = {
        .room = room,
        .pieces = sc_figure_row_at(room->figure, 0),
        .layout = g_new0(ScTreeLayout, 1),
        .slack = 1,
        .levels = CLAMP(room->levels, 1, MOST_LEVELS),
        .outlines = outlines,
    };
    g_autoptr(GArray) found = find_way(work.pieces, room->figure->focus);
    const uint32_t *way = (const uint32_t *)(void *)found->data;
    const int depth = (int)found->len - 1;
    const int below = (int)MIN(sc_piece_at(work.pieces, way[0])->below, CONTEXT_BELOW_FOCUS);
    int above = MIN(depth, MAX(work.levels - 1 - (depth < work.levels ? 0 : below), 0));

    work.layout->nodes = g_array_new(FALSE, FALSE, sizeof(ScPlacedNode));
    if (!open_way(&work, way, above) || !open_rest(&work, false)) {
        work.slack = 0;
        while (!open_way(&work, way, above))
            above--;
        open_rest(&work, true);
    }
    for (int i = 1; i < (int)work.layout->nodes->len; i++)
        node_at(&work, i)->x = node_at(&work, work.parents[i])->x + work.offsets[i];
    work.layout->above = room->figure->above + (uint32_t)(depth - above);
    return work.layout;
}

void sc_tree_layout_free(ScTreeLayout *layout)
{
    g_array_unref(layout->nodes);
    g_free(layout);
}
