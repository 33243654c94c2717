/* The cache's splay tree, beside the tree that single rotations make of the same requests. */
#include "src/lesson/panes.h"

static void draw_tree(ScArea area, const char *name, const ScTree *tree)
{
    sc_area_fill(sc_area_part(area, 0, 0, area.width, 1), SC_ROLE_FAINT, U'─');
    sc_area_printf(area, sc_area_printf(area, 1, 0, SC_ROLE_TITLE, " %s ", name), 0, SC_ROLE_PLAIN,
                   "height %s ", sc_format_count(sc_tree_height(tree)).text);
    sc_tree_draw(tree, sc_area_part(area, 1, 1, area.width - 2, area.height), 1);
}

static void draw(ScView *view, ScArea area)
{
    g_autoptr(ScRotated) rotated = sc_rotated_new(view->session, UINT64_MAX);
    const int half = area.width / 2;

    draw_tree(sc_area_part(area, 0, 0, half, area.height), "Splaying", sc_view_tree(view));
    draw_tree(sc_area_part(area, half, 0, area.width, area.height), "Only zigs", &rotated->tree);
    sc_area_fill(sc_area_part(area, half, 1, 1, area.height), SC_ROLE_FAINT, U'│');
    sc_area_put(area, half, 0, SC_ROLE_FAINT, U'┬');
}

static int rows(ScView *view, G_GNUC_UNUSED int width)
{
    g_autoptr(ScRotated) rotated = sc_rotated_new(view->session, UINT64_MAX);
    const uint32_t height = MAX(sc_tree_height(sc_view_tree(view)), sc_tree_height(&rotated->tree));

    return (int)MIN(1 + height, SC_PANE_ROWS);
}

const ScPane sc_pane_two_trees = {
    .name = "two-trees",
    .placement = SC_PLACE_ABOVE,
    .rows = rows,
    .draw = draw,
};
