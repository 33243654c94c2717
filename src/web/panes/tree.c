/* The tree: the nodes that fit, now and after each step of the last request. */
#include "src/screen/queries.h"
#include "src/session/label.h"
#include "src/web/output.h"

/* A longer splay than this is not watched to its end. */
enum { MOST_FRAMES = 40 };

static void write_node(const ScSketch *sketch, const ScTree *tree, const ScPlacedNode *node,
                       bool marked)
{
    const ScUrl *url = tree->urls[node->slot];
    ScJson *json = sketch->json;

    sc_json_begin_object(json, NULL);
    sc_write_url(sketch, url, 0);
    sc_json_string(json, "label", node->label);
    sc_json_string(json, "folded", node->suffix);
    sc_json_count(json, "columns", (uint64_t)node->width);
    sc_json_count(json, "level", (uint64_t)node->level);
    sc_json_count(json, "left", (uint64_t)node->child[SC_LEFT]);
    sc_json_count(json, "right", (uint64_t)node->child[SC_RIGHT]);
    sc_json_bool(json, "picked", url == sketch->view->node);
    sc_write_tone(json, marked ? sc_view_node_role(sketch->view, node) : SC_ROLE_PLAIN);
    sc_json_end_object(json);
}

/* @layout is NULL for an empty tree. */
static void write_layout(const ScSketch *sketch, const ScTree *tree, const ScTreeLayout *layout,
                         bool marked)
{
    ScJson *json = sketch->json;

    sc_json_count(json, "above", layout != NULL ? layout->top_depth : 0);
    sc_json_begin_array(json, "nodes");
    for (int i = 0; layout != NULL && i < (int)layout->nodes->len; i++)
        write_node(sketch, tree, sc_tree_layout_node(layout, i), marked);
    sc_json_end_array(json);
}

static void write_picture(const ScSketch *sketch)
{
    g_autoptr(ScTreeLayout) layout =
        sc_view_has_nodes(sketch->view)
            ? sc_view_tree_layout(sketch->view, sketch->room.columns, sketch->room.levels)
            : NULL;

    sc_json_begin_object(sketch->json, NULL);
    write_layout(sketch, sc_view_tree(sketch->view), layout, true);
    sc_json_end_object(sketch->json);
}

void sc_write_tree(const ScSketch *sketch)
{
    ScView *view = sketch->view;
    const uint32_t frames = sc_moments_count(sc_session_moments(view->session));

    sc_json_bool(sketch->json, "exists", sc_view_tree(view) != NULL);
    sc_json_begin_array(sketch->json, "pictures");
    if (sketch->room.glide && view->step == 0 && sc_view_request(view) != NULL &&
        frames <= MOST_FRAMES) {
        for (view->step = 1; view->step <= frames; view->step++)
            write_picture(sketch);
        view->step = 0;
    }
    write_picture(sketch);
    sc_json_end_array(sketch->json);
}

static void write_named_tree(const ScSketch *sketch, const char *name, const ScTree *tree)
{
    uint32_t height = 0;
    g_autofree uint32_t *sizes = tree->root != SC_NO_SLOT ? sc_tree_sizes(tree, &height) : NULL;
    const ScTreeLayoutOptions options = {.tree = tree,
                                         .sizes = sizes,
                                         .width = sketch->room.columns / 2,
                                         .levels = SC_PANE_ROWS - 1,
                                         .labels = sketch->view->labels};
    g_autoptr(ScTreeLayout) layout = sizes != NULL ? sc_tree_layout_new(&options) : NULL;

    sc_json_begin_object(sketch->json, NULL);
    sc_json_string(sketch->json, "name", name);
    sc_json_count(sketch->json, "height", height);
    write_layout(sketch, tree, layout, false);
    sc_json_end_object(sketch->json);
}

void sc_write_two_trees(const ScSketch *sketch)
{
    g_autoptr(ScRotated) rotated = sc_rotated_new(sketch->view->session, UINT64_MAX);

    sc_json_begin_array(sketch->json, "trees");
    write_named_tree(sketch, "Splaying", sc_view_tree(sketch->view));
    write_named_tree(sketch, "Only zigs", &rotated->tree);
    sc_json_end_array(sketch->json);
}
