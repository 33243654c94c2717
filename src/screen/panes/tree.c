/* The splay tree, with this request's node in brackets and its search path in heavy lines. */
#include "src/screen/pane.h"
#include "src/screen/queries.h"
#include "src/screen/tree-layout.h"

enum { MOST_ROWS_ASKED = 24, MOST_KEYS_CHECKED = 100, LONGEST_NUMBER = 6 };

typedef struct {
    ScArea area;
    ScView *view; /* NULL for a bare tree */
    const ScTree *tree;
    const ScTreeLayout *layout;
    ScSlot cursor;
    int x; /* of the tree in the area */
    int y;
    int pitch; /* rows a level */
} Sheet;

static bool is_on_path(const Sheet *sheet, const ScPlacedNode *node)
{
    const ScUrl *url = sheet->tree->urls[node->slot];
    const ScFrame *frame = sheet->view != NULL ? sc_view_frame(sheet->view) : NULL;

    if (sheet->view == NULL || sc_view_request(sheet->view) == NULL)
        return false;
    if (frame != NULL && frame->step.kind == SC_STEP_PROBED)
        return false;
    if (url == sc_view_request(sheet->view))
        return true;
    if (frame != NULL && frame->step.kind == SC_STEP_SPLAYED)
        return url == frame->passed[0] || url == frame->passed[1];
    return sc_frames_on_path(sc_session_frames(sheet->view->session), url);
}

static ScRole role_of(const Sheet *sheet, const ScPlacedNode *node)
{
    ScView *view = sheet->view;

    if (view == NULL)
        return SC_ROLE_PLAIN;
    if (view->focus == &sc_pane_tree && node->slot == sheet->cursor)
        return SC_ROLE_SELECTED;
    if (is_on_path(sheet, node))
        return sheet->tree->urls[node->slot] == sc_view_request(view) ? SC_ROLE_CURRENT
                                                                      : SC_ROLE_PATH;
    return g_str_has_prefix(node->label, "×") ? SC_ROLE_BAD : SC_ROLE_PLAIN;
}

ScRole sc_view_node_role(ScView *view, const ScPlacedNode *node)
{
    return role_of(&(Sheet){.view = view, .tree = sc_view_tree(view)}, node);
}

static void draw_edge(const Sheet *sheet, const ScPlacedNode *node, ScSide side)
{
    static const gunichar lines[2][4] = {{U'┌', U'┐', U'─', U'│'}, {U'┏', U'┓', U'━', U'┃'}};
    const ScPlacedNode *child = sc_tree_layout_node(sheet->layout, node->child[side]);
    const bool heavy = is_on_path(sheet, node) && is_on_path(sheet, child);
    const ScRole role = heavy ? SC_ROLE_PATH : SC_ROLE_PLAIN;
    const int y = sheet->y + node->level * sheet->pitch;

    for (int x = MIN(node->x, child->x); x < MAX(node->x, child->x); x++)
        sc_area_put(sheet->area, sheet->x + x, y, role, lines[heavy][2]);
    sc_area_put(sheet->area, sheet->x + child->x, y, role, lines[heavy][side]);
    if (sheet->pitch > 1)
        sc_area_put(sheet->area, sheet->x + child->x, y + 1, role, lines[heavy][3]);
}

static void draw_nodes(const Sheet *sheet)
{
    for (int i = 0; i < (int)sheet->layout->nodes->len; i++) {
        const ScPlacedNode *node = sc_tree_layout_node(sheet->layout, i);
        const int y = sheet->y + node->level * sheet->pitch;

        for (ScSide side = SC_LEFT; side <= SC_RIGHT; side++)
            if (node->child[side] != 0)
                draw_edge(sheet, node, side);

        const int x = sc_area_write(sheet->area, sheet->x + sc_placed_node_start(node), y,
                                    role_of(sheet, node), node->label);
        sc_area_write(sheet->area, x, y, SC_ROLE_WARM, node->suffix);
    }
}

ScTreeLayout *sc_view_tree_layout(ScView *view, int width, int levels)
{
    const ScTree *tree = sc_view_tree(view);
    const ScFrame *frame = sc_view_frame(view);
    const bool probing = frame != NULL && frame->step.kind == SC_STEP_PROBED;
    ScTreeLayoutOptions options = {
        .tree = tree,
        .sizes = sc_query_sizes(view),
        .width = width,
        .levels = levels,
        .ascii = view->ascii,
        .labels = view->labels,
        .folded = view->folded,
        .boxed = probing ? NULL : sc_view_request(view),
        .victim = frame == NULL ? sc_query_victim(view) : NULL,
    };

    if (view->focus == &sc_pane_tree)
        options.focus = sc_view_cursor(view);
    else if (frame != NULL && !probing && frame->step.kind != SC_STEP_EVICTED)
        options.focus = frame->step.slot;
    return sc_tree_layout_new(&options);
}

static Sheet sheet_for(ScView *view, ScArea area, const ScTreeLayout *layout)
{
    const int y = view->roomy && layout->levels < area.height;

    return (Sheet){
        .area = area,
        .view = view,
        .tree = sc_view_tree(view),
        .layout = layout,
        .cursor = sc_view_cursor(view),
        /* The root stays in the middle for as long as it can, so that the tree does not jump. */
        .x = CLAMP(area.width / 2 - sc_tree_layout_node(layout, 0)->x, 0,
                   MAX(area.width - layout->width, 0)),
        .y = y,
        .pitch = y + 2 * layout->levels - 1 <= area.height ? 2 : 1,
    };
}

static void draw(ScView *view, ScArea area)
{
    if (!sc_view_has_nodes(view)) {
        sc_area_write(area, 1, 0, SC_ROLE_FAINT,
                      sc_view_tree(view) != NULL ? "Empty." : "None: the index is a hash table.");
        return;
    }

    g_autoptr(ScTreeLayout) layout = sc_view_tree_layout(view, area.width, area.height);
    const Sheet sheet = sheet_for(view, area, layout);
    draw_nodes(&sheet);
    if (layout->top_depth > 0) {
        const ScPlacedNode *top = sc_tree_layout_node(layout, 0);
        g_autofree char *note =
            g_strdup_printf("↑ %s above", sc_format_count(layout->top_depth).text);

        if (sheet.x + top->x > area.width / 2)
            sc_area_write(area, 1, 0, SC_ROLE_WARM, note);
        else
            sc_area_write_before(area, area.width, 0, SC_ROLE_WARM, note);
    }
}

static int rows(ScView *view, int width)
{
    (void)width;
    return sc_view_has_nodes(view) ? (int)MIN(sc_query_height(view), MOST_ROWS_ASKED) : 1;
}

static bool is_number(const ScUrl *url)
{
    return url->length <= LONGEST_NUMBER && strspn(url->text, "0123456789") == url->length;
}

/* Warns when the tree has numbers in an order that a student would not expect. */
static bool explain_order(const ScTree *tree, GString *out)
{
    const ScUrl *before = NULL;
    ScSlot slot = sc_tree_next(tree, SC_NO_SLOT);

    for (int i = 0; i < MOST_KEYS_CHECKED && slot != SC_NO_SLOT;
         i++, slot = sc_tree_next(tree, slot)) {
        const ScUrl *url = tree->urls[slot];

        if (!is_number(url))
            continue;
        if (before != NULL &&
            g_ascii_strtoull(before->text, NULL, 10) > g_ascii_strtoull(url->text, NULL, 10)) {
            g_string_append_printf(out, "; keys sort as text: %s < %s", before->text, url->text);
            return true;
        }
        before = url;
    }
    return false;
}

static void caption(ScView *view, GString *out)
{
    if (!sc_view_has_nodes(view))
        return;
    g_string_printf(out, "height %s", sc_format_count(sc_query_height(view)).text);
    if (!explain_order(sc_view_tree(view), out) && !view->roomy)
        g_string_append_printf(out, ", mean depth %.1f", sc_query_mean_depth(view));
    g_string_append(out, "\t━ searched");
    if (view->roomy)
        g_string_append(out, "  [ ] this request  × next out  +n folded");
}

static void click(ScView *view, ScArea area, int x, int y)
{
    if (!sc_view_has_nodes(view))
        return;

    g_autoptr(ScTreeLayout) layout = sc_view_tree_layout(view, area.width, area.height);
    const Sheet sheet = sheet_for(view, area, layout);
    for (int i = 0; i < (int)layout->nodes->len; i++) {
        const ScPlacedNode *node = sc_tree_layout_node(layout, i);
        const int along = x - sheet.x - sc_placed_node_start(node);

        if (y == sheet.y + node->level * sheet.pitch && along >= 0 && along < node->width)
            view->node = sheet.tree->urls[node->slot];
    }
}

void sc_tree_draw(const ScTree *tree, ScArea area, int pitch)
{
    if (tree->root == SC_NO_SLOT || area.width == 0 || area.height == 0)
        return;

    uint32_t height = 0;
    g_autofree uint32_t *sizes = sc_tree_sizes(tree, &height);
    g_autoptr(ScLabels) labels = sc_labels_new();
    g_autoptr(ScTreeLayout) layout =
        sc_tree_layout_new(&(ScTreeLayoutOptions){.tree = tree,
                                                  .sizes = sizes,
                                                  .width = area.width,
                                                  .levels = (area.height + pitch - 1) / pitch,
                                                  .ascii = area.canvas->ascii,
                                                  .labels = labels});

    draw_nodes(&(Sheet){.area = area, .tree = tree, .layout = layout, .pitch = pitch});
}

char *sc_tree_text(const ScTree *tree, int width, bool ascii)
{
    g_autoptr(ScCanvas) canvas = sc_canvas_new(width, 2 * (int)sc_tree_height(tree), ascii);

    sc_tree_draw(tree, sc_canvas_area(canvas), 2);
    return sc_canvas_text(canvas);
}

const ScPane sc_pane_tree = {
    .name = "tree",
    .title = "Splay tree",
    .placement = SC_PLACE_LEFT,
    .rows = rows,
    .caption = caption,
    .draw = draw,
    .click = click,
};
