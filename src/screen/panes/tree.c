/* The splay tree, with this request's node and the path of its search. */
#include "src/screen/pane.h"
#include "src/screen/queries.h"

/* A large tree is listed only near its focus, as no picture has room for more. */
enum { MOST_NODES = 500, MOST_ANCESTORS = 100, MOST_ROWS_ASKED = 24 };

typedef struct {
    ScView *view; /* NULL for a bare tree */
    const ScTree *tree;
    const uint32_t *sizes;
    ScFigure *figure;
    GArray *slots; /* of each piece */
} Listing;

static ScPiece *piece_at(const Listing *listing, guint index)
{
    return sc_piece_at(sc_figure_row_at(listing->figure, 0), index);
}

static void mark_step(const Listing *listing, const ScMoment *moment, ScSlot slot, ScPiece *piece)
{
    ScMoments *moments = sc_session_moments(listing->view->session);
    const ScUrl *url = listing->tree->urls[slot];
    const ScUrl *sought = sc_moments_url(moments);

    if (url == sought)
        piece->marks |= moment->is_split ? SC_AS_REMOVED : SC_AS_CURRENT;
    if (moment->step.kind == SC_STEP_PROBED) {
        piece->marks &= ~(uint32_t)SC_AS_CURRENT;
    } else if (moment->step.kind == SC_STEP_SPLAYED) {
        piece->marks |= url == moment->passed[0] || url == moment->passed[1] ? SC_AS_SEARCHED : 0;
        piece->marks |= slot == moment->risen ? SC_AS_RISEN : 0;
        piece->turned_right = moment->turned_right;
    } else if (url != sought && moment->step.kind < SC_STEP_SPLIT &&
               sc_moments_on_path(moments, url)) {
        piece->marks |= SC_AS_SEARCHED;
        piece->detail = sc_url_compare_in(listing->tree->order, sought, url) < 0 ? "<" : ">";
    }
}

static uint32_t add_node(const Listing *listing, ScSlot slot)
{
    ScView *view = listing->view;
    const ScUrl *url = listing->tree->urls[slot];
    ScPiece *piece = view != NULL
                         ? sc_view_add_key(view, listing->figure, url)
                         : sc_figure_add(listing->figure, SC_ROLE_PLAIN, "%s",
                                         sc_url_in_full(url, SC_LABEL_COLUMNS, false).text);

    piece->below = listing->sizes[slot] - 1;
    g_array_append_val(listing->slots, slot);
    if (view != NULL && sc_view_moment(view) != NULL)
        mark_step(listing, sc_view_moment(view), slot, piece);
    else if (view != NULL && sc_view_request(view) != NULL && url != sc_view_request(view) &&
             sc_moments_on_path(sc_session_moments(view->session), url))
        piece->marks |= SC_AS_SEARCHED;
    return listing->slots->len - 1;
}

static void add_children(const Listing *listing, guint index)
{
    const ScNode *node = &listing->tree->nodes[g_array_index(listing->slots, ScSlot, index)];
    ScPiece *piece = piece_at(listing, index);

    if (piece->child[SC_LEFT] != 0 || piece->child[SC_RIGHT] != 0)
        return;
    for (ScSide side = SC_LEFT; side <= SC_RIGHT; side++)
        if (node->child[side] != SC_NO_SLOT)
            piece->child[side] = add_node(listing, node->child[side]);
}

static bool is_folded(const Listing *listing, guint index)
{
    const ScUrl *url = listing->tree->urls[g_array_index(listing->slots, ScSlot, index)];

    return listing->view != NULL && g_hash_table_contains(listing->view->folded, url);
}

/* Lists the way down to @focus, and then the nodes around it, the nearest first. */
static void list_nodes(Listing *listing, ScSlot focus)
{
    const ScTree *tree = listing->tree;
    ScFigure *figure = listing->figure;
    g_autoptr(GArray) slots = listing->slots = g_array_new(FALSE, FALSE, sizeof(ScSlot));
    ScSlot way[MOST_ANCESTORS + 1] = {focus};
    uint32_t count = 0;

    for (; way[count] != tree->root && count < MOST_ANCESTORS; count++)
        way[count + 1] = tree->nodes[way[count]].parent;
    figure->above = sc_tree_depth(tree, way[count]) - 1;
    add_node(listing, way[count]);
    for (; count > 0; count--) {
        add_children(listing, figure->focus);
        figure->focus = piece_at(listing, figure->focus)
                            ->child[tree->nodes[way[count]].child[SC_RIGHT] == way[count - 1]];
    }

    const guint on_the_way = slots->len;
    for (guint i = 0; i < slots->len && slots->len < MOST_NODES; i++) {
        const guint index = i < on_the_way ? on_the_way - 1 - i : i;

        if (!is_folded(listing, index))
            add_children(listing, index);
    }
    listing->slots = NULL;
}

void sc_tree_show(const ScTree *tree, ScFigure *figure)
{
    uint32_t height = 0;
    g_autofree uint32_t *sizes = sc_tree_sizes(tree, &height);

    figure->kind = &sc_kind_tree;
    if (tree->root == SC_NO_SLOT)
        sc_figure_say(figure, "Empty.");
    else
        list_nodes(&(Listing){.tree = tree, .sizes = sizes, .figure = figure}, tree->root);
}

static ScSlot focus_of(ScView *view)
{
    const ScMoment *moment = sc_view_moment(view);

    if (view->focus == &sc_pane_tree || moment == NULL)
        return view->focus == &sc_pane_tree ? sc_view_cursor(view) : sc_view_tree(view)->root;
    if (moment->step.kind == SC_STEP_SPLAYED)
        return moment->risen;
    return moment->step.kind != SC_STEP_EVICTED && moment->step.slot != SC_NO_SLOT
               ? moment->step.slot
               : moment->tree->root;
}

static void make(ScView *view, ScFigure *figure)
{
    if (!sc_view_has_nodes(view)) {
        sc_figure_say(figure,
                      sc_view_tree(view) != NULL ? "Empty." : "None: the index is a hash table.");
        return;
    }
    list_nodes(&(Listing){view, sc_view_tree(view), sc_query_sizes(view), figure, NULL},
               focus_of(view));
    figure->spacious = view->roomy;
    figure->most_rows = (int)MIN(sc_query_height(view), MOST_ROWS_ASKED);
    figure->caption =
        sc_figure_text(figure, "height %s", sc_format_count(sc_query_height(view)).text);
}

const ScPane sc_pane_tree = {
    .name = "tree",
    .title = "Splay tree",
    .summary = "the tree, with the search and the rotations",
    .kind = &sc_kind_tree,
    .placement = SC_PLACE_LEFT,
    .make = make,
};
