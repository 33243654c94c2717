/* A binary tree. An edge is heavy where the search went along it. */
#include "src/figure/kinds/tree-layout.h"
#include "src/figure/marks.h"

#include <math.h>

#define COLUMN_WIDTH 7.83 /* of a letter in a node */
enum { LEAST_PITCH = 33, USUAL_PITCH = 50, HEADROOM = 4, ARROW_ROOM = 16 };

static bool is_heavy(const ScPlacedNode *parent, const ScPlacedNode *child)
{
    const uint32_t passed = SC_AS_SEARCHED | SC_AS_CURRENT;

    return (parent->piece->marks & passed) && (child->piece->marks & passed);
}

static ScLabel levels_above(const ScTreeLayout *layout)
{
    return sc_label("↑ %s above", sc_format_count(layout->above).text);
}

/* In characters. */

/* The pick has only its colour here: a sign would make the whole tree shift under the cursor. */
static ScPiece printed(const ScPiece *node, char **text)
{
    ScPiece piece = *node;

    *text = g_strdup_printf(node->marks & SC_AS_CURRENT ? "[%s]" : "%s", node->text);
    piece.text = *text;
    piece.detail = NULL;
    piece.role = sc_piece_role(node);
    piece.marks &= node->marks & SC_AS_PICKED ? 0 : UINT32_MAX;
    return piece;
}

static int printed_columns(const ScPiece *node)
{
    ScPiece unpicked = *node;
    g_autofree char *text = NULL;

    unpicked.marks &= ~(uint32_t)SC_AS_PICKED;
    unpicked = printed(&unpicked, &text);
    return sc_piece_columns(&unpicked);
}

static void print_edge(ScArea area, const ScPlacedNode *node, const ScPlacedNode *child, int pitch)
{
    static const gunichar lines[2][4] = {{U'┌', U'┐', U'─', U'│'}, {U'┏', U'┓', U'━', U'┃'}};
    const bool heavy = is_heavy(node, child);
    const ScRole role = heavy ? SC_ROLE_PATH : SC_ROLE_PLAIN;
    const int y = node->level * pitch;

    for (int x = MIN(node->x, child->x); x < MAX(node->x, child->x); x++)
        sc_area_put(area, x, y, role, lines[heavy][2]);
    sc_area_put(area, child->x, y, role, lines[heavy][child->x > node->x]);
    if (pitch > 1)
        sc_area_put(area, child->x, y + 1, role, lines[heavy][3]);
    area.canvas->marks |= heavy ? SC_AS_SEARCHED : 0;
}

static void print_node(ScArea area, const ScPlacedNode *node, int y)
{
    g_autofree char *text = NULL;
    const ScPiece piece = printed(node->piece, &text);
    const int suffix = (int)strlen(node->suffix);
    const ScArea place = sc_area_part(area, node->x - node->width / 2, y, node->width, 1);

    sc_area_fill(place, SC_ROLE_PLAIN, ' ');
    sc_piece_print(&piece, sc_area_part(place, 0, 0, node->width - suffix, 1), 0, 0);
    sc_area_write_before(place, node->width, 0, SC_ROLE_WARM, node->suffix);
    area.canvas->marks |= (node->piece->marks & SC_AS_CURRENT) | (suffix > 0 ? SC_AS_FOLDED : 0);
}

static int print(const ScFigure *figure, ScArea area)
{
    g_autoptr(ScTreeLayout) layout = sc_tree_layout_new(&(ScTreeRoom){
        figure, area.width, area.height, .has_corners = true, .columns = printed_columns});
    const int top = figure->spacious && layout->levels < area.height;
    const int pitch = top + 2 * layout->levels - 1 <= area.height ? 2 : 1;
    const int root = sc_tree_layout_node(layout, 0)->x;

    /* The root stays in the middle for as long as it can, so that the tree does not jump. */
    const int left =
        figure->flush ? 0 : CLAMP(area.width / 2 - root, 0, MAX(area.width - layout->width, 0));
    const ScArea sheet = sc_area_part(area, left, top, area.width, area.height);

    for (int i = 0; i < (int)layout->nodes->len; i++) {
        const ScPlacedNode *node = sc_tree_layout_node(layout, i);

        for (int side = 0; side < 2; side++)
            if (node->child[side] != 0)
                print_edge(sheet, node, sc_tree_layout_node(layout, node->child[side]), pitch);
        print_node(sheet, node, node->level * pitch);
    }
    if (layout->above > 0 && left + root > area.width / 2)
        sc_area_write(area, 1, 0, SC_ROLE_WARM, levels_above(layout).text);
    else if (layout->above > 0)
        sc_area_write_before(area, area.width, 0, SC_ROLE_WARM, levels_above(layout).text);
    return top + (layout->levels - 1) * pitch + 1;
}

/* As a drawing. */

static int drawn_columns(const ScPiece *node)
{
    return MAX((int)sc_text_width(node->text) + 1, 3);
}

static ScRect box_of(const ScPlacedNode *node, double top, double pitch)
{
    const int start = node->x - node->width / 2;
    const double width = fmax(node->width * COLUMN_WIDTH + 2, SC_CHIP_HEIGHT);

    return (ScRect){(start + node->width / 2.0) * COLUMN_WIDTH + 2 - width / 2,
                    top + node->level * pitch, width, SC_CHIP_HEIGHT};
}

static ScPoint middle_of(ScRect box)
{
    return (ScPoint){box.x + box.width / 2, box.y + box.height / 2};
}

/* An arc over the node, which points the way that the tree has turned. */
static void draw_turn(ScDrawing *drawing, ScRect box, bool right)
{
    enum { POINTS = 9 };
    const ScPoint middle = middle_of(box);
    ScPoint arc[POINTS];

    for (int i = 0; i < POINTS; i++) {
        const double angle = (right ? 1 : -1) * (2.4 * i / (POINTS - 1) - 1.2);

        arc[i] = (ScPoint){middle.x + 26 * sin(angle), box.y + 2 - 14 * cos(angle)};
    }
    sc_drawing_arrow(drawing, arc, POINTS, (ScPen){.stroke = SC_INK_HEAT, .width = 2.2});
}

static void draw_node(ScDrawing *drawing, const ScPlacedNode *node, ScRect box)
{
    ScPiece piece = *node->piece;
    g_autofree char *text = g_strconcat(piece.text, node->suffix, NULL);

    sc_drawing_begin(drawing, box, piece.text, piece.action, piece.marks);
    piece.text = text;
    piece.detail = NULL;
    piece.marks |= node->suffix[0] != '\0' ? SC_AS_FOLDED : 0;
    sc_piece_draw(&piece, drawing, box, SC_CHIP_HEIGHT / 2);
    sc_drawing_end(drawing);
    drawing->is_cut |= node->suffix[0] != '\0' && node->piece->child[0] + node->piece->child[1] > 0;
    if (piece.marks & SC_AS_RISEN)
        draw_turn(drawing, box, piece.turned_right);
}

/* A node's detail says how the request compared with it: "<" sends the search to the left. */
static void draw_comparison(ScDrawing *drawing, const ScPiece *piece, ScRect box)
{
    const ScRect badge = {piece->detail[0] == '<' ? box.x - 9 : box.x + box.width - 7,
                          box.y + box.height - 9, 16, 16};

    sc_drawing_box(drawing, badge, 8, (ScPen){SC_INK_PAPER, SC_INK_HEAT, 1.6, SC_SOLID});
    sc_drawing_text(drawing, middle_of(badge),
                    (ScFont){.size = 12, .ink = SC_INK_ODD, .bold = true, .align = 0.5},
                    piece->detail);
}

static void draw_edge(ScDrawing *drawing, const ScPlacedNode *node, const ScPlacedNode *child,
                      double top, double pitch)
{
    const bool heavy = is_heavy(node, child);
    const ScStroke style = node->piece->marks & SC_AS_REMOVED ? SC_DOTTED : SC_SOLID;
    g_autofree char *name = g_strconcat("to ", child->piece->text, NULL);

    sc_drawing_begin(drawing, (ScRect){0}, name, NULL, 0);
    sc_drawing_rule(
        drawing, middle_of(box_of(node, top, pitch)), middle_of(box_of(child, top, pitch)),
        (ScPen){SC_INK_NONE, heavy ? SC_INK_ACCENT : SC_INK_EDGE, heavy ? 3 : 1.4, style});
    sc_drawing_end(drawing);
}

static void draw(const ScFigure *figure, ScDrawing *drawing, ScSize room)
{
    const bool turns = sc_piece_at(sc_figure_row_at(figure, 0), figure->focus)->marks & SC_AS_RISEN;
    const double top = turns ? ARROW_ROOM : HEADROOM;
    const double spare = room.height - top - SC_CHIP_HEIGHT - 7;
    g_autoptr(ScTreeLayout) layout = sc_tree_layout_new(
        &(ScTreeRoom){figure, (int)fmax((room.width - 4) / COLUMN_WIDTH, 3),
                      1 + (int)fmax(spare / LEAST_PITCH, 0), .columns = drawn_columns});
    const double pitch = CLAMP(spare / MAX(layout->levels - 1, 1), LEAST_PITCH, USUAL_PITCH);

    for (int i = 0; i < (int)layout->nodes->len; i++) {
        const ScPlacedNode *node = sc_tree_layout_node(layout, i);

        for (int side = 0; side < 2; side++)
            if (node->child[side] != 0)
                draw_edge(drawing, node, sc_tree_layout_node(layout, node->child[side]), top,
                          pitch);
    }
    for (int i = 0; i < (int)layout->nodes->len; i++) {
        const ScPlacedNode *node = sc_tree_layout_node(layout, i);

        draw_node(drawing, node, box_of(node, top, pitch));
        if (node->piece->detail != NULL)
            draw_comparison(drawing, node->piece, box_of(node, top, pitch));
    }
    drawing->size = (ScSize){layout->width * COLUMN_WIDTH + 4,
                             top + (layout->levels - 1) * pitch + SC_CHIP_HEIGHT + 7};
    if (layout->above > 0) {
        const ScRect root = box_of(sc_tree_layout_node(layout, 0), top, pitch);
        const bool at_left = root.x > 80;

        sc_drawing_text(
            drawing, (ScPoint){at_left ? root.x - 10 : root.x + root.width + 10, middle_of(root).y},
            (ScFont){.size = 11, .ink = SC_INK_ODD, .align = at_left}, levels_above(layout).text);
        drawing->is_cut = true;
    }
}

const ScFigureKind sc_kind_tree = {.print = print, .draw = draw};
