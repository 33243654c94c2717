/* The cache's splay tree, beside the tree that single rotations make of the same requests. */
#include "src/lesson/panes.h"

static void add_tree(ScFigure *figure, const char *title, const ScTree *tree)
{
    ScFigure *part = sc_figure_add_part(figure, sc_figure_new(&sc_kind_tree));
    const int height = (int)sc_tree_height(tree);

    sc_tree_show(tree, part);
    part->title = title;
    part->caption = sc_figure_text(part, "height %s", sc_format_count((uint64_t)height).text);
    figure->most_rows = MIN(MAX(figure->most_rows, 1 + height), SC_PANE_ROWS);
}

static void make(ScView *view, ScFigure *figure)
{
    g_autoptr(ScRotated) rotated = sc_rotated_new(view->session, UINT64_MAX);

    add_tree(figure, "Splaying", sc_view_tree(view));
    add_tree(figure, "Only zigs", &rotated->tree);
}

const ScPane sc_pane_two_trees = {.name = "two-trees", .kind = &sc_kind_abreast, .make = make};
