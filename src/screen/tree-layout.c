#include "src/screen/tree-layout.h"

#include "cache/key.h"
#include "src/util/text.h"

#include <string.h>

enum { MOST_NODES = 400, MOST_LEVELS = 100, CONTEXT_BELOW_FOCUS = 2 };

/* Tried in turn until the whole tree fits; failing that, one of them is used on a part of it. */
typedef struct {
    int label;  /* columns */
    int slack;  /* between a label and its corners, and between subtrees */
    bool uncut; /* use it only if every label can be a whole host and path */
} Style;

/* Below ten columns a label cannot be recognised, so it is better to fold the tree. */
static const Style styles[] = {
    {SC_NODE_COLUMNS, 1, true},
    {20, 1, false},
    {16, 1, false},
    {12, 1, false},
    {12, 0, false},
    {10, 1, false},
    {10, 0, false},
};

/* The columns that a subtree covers on each of its levels, from its root's middle. */
typedef struct {
    int levels;
    int left[MOST_LEVELS];
    int right[MOST_LEVELS];
} Outline;

typedef struct {
    const ScTreeLayoutOptions *options;
    ScTreeLayout *layout;
    bool one_host;
    Style style;
    bool cut; /* a label did not fit an uncut style */
    int levels;
    Outline *outlines;
    int parents[MOST_NODES];
    int offsets[MOST_NODES]; /* from the parent's middle */
} Work;

static ScPlacedNode *node_at(const Work *work, int index)
{
    return &g_array_index(work->layout->nodes, ScPlacedNode, index);
}

static void show_as_folded(const Work *work, ScPlacedNode *node, bool folded)
{
    const uint32_t below = folded ? work->options->sizes[node->slot] - 1 : 0;

    node->suffix[0] = '\0';
    if (below >= 10000)
        g_snprintf(node->suffix, sizeof node->suffix, "+%uk", below / 1000);
    else if (below > 0)
        g_snprintf(node->suffix, sizeof node->suffix, "+%u", below);
    node->width = (int)(sc_text_width(node->label) + strlen(node->suffix));
}

static void place_children(Work *work, const ScPlacedNode *node)
{
    const int left = node->child[SC_LEFT];
    const int right = node->child[SC_RIGHT];
    int to_left = node->width / 2 + 1 + work->style.slack;
    int to_right = node->width - node->width / 2 + work->style.slack;

    if (left != 0 && right != 0) {
        const Outline *a = &work->outlines[left];
        const Outline *b = &work->outlines[right];
        int apart = to_left + to_right;

        for (int level = 0; level < MIN(a->levels, b->levels); level++)
            apart = MAX(apart, a->right[level] - b->left[level] + 2 + work->style.slack);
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
    for (int side = SC_LEFT; side <= SC_RIGHT; side++) {
        if (node->child[side] == 0)
            continue;

        const Outline *below = &work->outlines[node->child[side]];
        const int offset = work->offsets[node->child[side]];
        (side == SC_LEFT ? outline->left : outline->right)[0] = offset;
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
    return work->layout->width <= work->options->width;
}

static const ScUrl *outermost(const ScTree *tree, ScSide side)
{
    ScSlot slot = tree->root;

    while (tree->nodes[slot].child[side] != SC_NO_SLOT)
        slot = tree->nodes[slot].child[side];
    return tree->urls[slot];
}

/* The keys are in order, so all have one host if the first and the last do. */
static bool has_one_host(const ScTree *tree)
{
    const ScUrl *first = outermost(tree, SC_LEFT);
    const ScUrl *last = outermost(tree, SC_RIGHT);
    ScUrlParts parts;

    return sc_key_split(first->text, first->url_length, &parts) &&
           parts.path < MIN(first->url_length, last->url_length) &&
           memcmp(first->text, last->text, parts.path + 1) == 0;
}

/* Where every URL has one host, naming it in each label would say nothing. */
static ScLabelStart label_start(const Work *work)
{
    return work->style.uncut ? SC_FROM_HOST : work->one_host ? SC_FROM_PATH : SC_FROM_SITE;
}

static int add_node(Work *work, ScSlot slot, int parent)
{
    const ScTreeLayoutOptions *options = work->options;
    const ScUrl *url = options->tree->urls[slot];
    const int index = (int)work->layout->nodes->len;
    ScPlacedNode node = {.slot = slot, .level = parent < 0 ? 0 : node_at(work, parent)->level + 1};
    const ScName name =
        sc_labels_get(options->labels, url, label_start(work), work->style.label, options->ascii);
    const char *end = NULL;

    work->cut |= work->style.uncut && !sc_url_fits(url, work->style.label, options->ascii);
    g_snprintf(node.label, sizeof node.label, url == options->boxed ? "%s[%s]" : "%s%s",
               url == options->victim ? "×" : "", name.text);
    g_utf8_validate(node.label, -1, &end);
    node.label[end - node.label] = '\0';
    show_as_folded(work, &node, true);
    g_array_append_val(work->layout->nodes, node);
    work->parents[index] = parent;
    outline_node(work, index);
    return index;
}

/* Shows the children of node @index, unless it is not to be opened. False when they do not fit. */
static bool open_node(Work *work, int index, bool on_the_way)
{
    const ScTreeLayoutOptions *options = work->options;
    const ScSlot slot = node_at(work, index)->slot;
    const guint count = work->layout->nodes->len;

    if (node_at(work, index)->suffix[0] == '\0' || node_at(work, index)->level + 1 >= work->levels)
        return true;
    if (!on_the_way && options->folded != NULL &&
        g_hash_table_contains(options->folded, options->tree->urls[slot]))
        return true;
    if (count + 2 > MOST_NODES)
        return false;
    for (int side = SC_LEFT; side <= SC_RIGHT; side++) {
        const ScSlot child = options->tree->nodes[slot].child[side];
        const int added = child != SC_NO_SLOT ? add_node(work, child, index) : 0;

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
static bool open_way(Work *work, const ScSlot *way, int above)
{
    int index = 0;

    g_array_set_size(work->layout->nodes, 0);
    measure(work, add_node(work, way[above], -1));
    for (; above > 0; above--) {
        const ScSlot next = way[above - 1];

        if (!open_node(work, index, true))
            return false;
        index = node_at(work, index)
                    ->child[work->options->tree->nodes[way[above]].child[SC_RIGHT] == next];
    }
    open_node(work, index, false);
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
                whole &= open_node(work, i, false);
    return whole;
}

/* Fills @way with the focus and its ancestors, and returns how many of those fit above it. */
static int find_way(const Work *work, ScSlot *way, uint32_t *depth)
{
    const ScTree *tree = work->options->tree;
    ScSlot slot = work->options->focus != SC_NO_SLOT ? work->options->focus : tree->root;

    for (*depth = 0; slot != tree->root; slot = tree->nodes[slot].parent, ++*depth)
        way[MIN(*depth, MOST_LEVELS)] = slot;
    way[MIN(*depth, MOST_LEVELS)] = slot;

    const uint32_t below = MIN(work->options->sizes[way[0]] - 1, CONTEXT_BELOW_FOCUS);
    return (int)MIN(*depth, (uint32_t)MAX(work->levels - 1 - (int)below, 0));
}

ScTreeLayout *sc_tree_layout_new(const ScTreeLayoutOptions *options)
{
    g_autofree Outline *outlines = g_new(Outline, MOST_NODES);
    Work work = {
        .options = options,
        .layout = g_new0(ScTreeLayout, 1),
        .one_host = has_one_host(options->tree),
        .levels = CLAMP(options->levels, 1, MOST_LEVELS),
        .outlines = outlines,
    };
    ScSlot way[MOST_LEVELS + 1];
    uint32_t depth = 0;
    int above = find_way(&work, way, &depth);
    bool whole = false;

    work.layout->nodes = g_array_new(FALSE, FALSE, sizeof(ScPlacedNode));
    for (size_t i = 0; i < G_N_ELEMENTS(styles) && !whole; i++) {
        work.style = styles[i];
        work.cut = false;
        whole = open_way(&work, way, above) && open_rest(&work, false) && !work.cut;
    }
    if (!whole) {
        work.style.label = options->width < 80 ? 10 : 14;
        while (!open_way(&work, way, above))
            above--;
        open_rest(&work, true);
    }
    for (int i = 1; i < (int)work.layout->nodes->len; i++)
        node_at(&work, i)->x = node_at(&work, work.parents[i])->x + work.offsets[i];
    work.layout->top_depth = depth - (uint32_t)above;
    return work.layout;
}

void sc_tree_layout_free(ScTreeLayout *layout)
{
    g_array_unref(layout->nodes);
    g_free(layout);
}
