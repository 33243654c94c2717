/* A binary tree. An edge is heavy where the search went along it. */
#include "src/figure/marks.h"

#include <math.h>

#define COLUMN_WIDTH 7.83 /* of a letter in a node */
enum { LEAST_PITCH = 33, USUAL_PITCH = 50, HEADROOM = 4, ARROW_ROOM = 16 };

/* Where the nodes go: as many of them as fit, each level on one row, with subtrees pushed together
 * until they almost touch (after Reingold and Tilford, 1981). Widths are in columns of letters. */

enum { MOST_NODES = 400, MOST_LEVELS = 100, CONTEXT_BELOW_FOCUS = 2 };

typedef struct {
    const ScFigure *figure; /* a tree with nodes */
    int width;
    int levels;
    bool has_corners; /* edges leave a node sideways, so its children must be beyond its ends */
    int (*columns)(const ScPiece *node);
} Room;

typedef struct {
    const ScPiece *piece;
    int x; /* of its middle */
    int level;
    int child[2];    /* indexes among the nodes; 0 for none */
    int width;       /* with the suffix */
    char suffix[16]; /* "+12" when that many nodes below it are not shown */
} Node;

/* The columns that a subtree covers on each of its levels, from its root's middle. */
typedef struct {
    int levels;
    int left[MOST_LEVELS];
    int right[MOST_LEVELS];
} Outline;

typedef struct {
    Node nodes[MOST_NODES]; /* parents before their children */
    int count;
    int width;
    int levels;
    uint32_t above; /* the levels above the first node */

    /* While it is being worked out. */
    Room room;
    const ScPieces *pieces;
    int slack; /* between a label and its corners, and between subtrees */
    Outline outlines[MOST_NODES];
    int parents[MOST_NODES];
    int offsets[MOST_NODES]; /* from the parent's middle */
} Layout;

static void show_as_folded(const Layout *layout, Node *node, bool folded)
{
    const uint32_t below = folded ? node->piece->below : 0;

    node->suffix[0] = '\0';
    if (below >= 10000)
        g_snprintf(node->suffix, sizeof node->suffix, "+%uk", below / 1000);
    else if (below > 0)
        g_snprintf(node->suffix, sizeof node->suffix, "+%u", below);
    node->width =
        MIN(layout->room.columns(node->piece) + (int)strlen(node->suffix), layout->room.width);
}

static void place_children(Layout *layout, const Node *node)
{
    const int left = node->child[0];
    const int right = node->child[1];
    int to_left = node->width / 2 + 1 + layout->slack;
    int to_right = node->width - node->width / 2 + layout->slack;

    if (!layout->room.has_corners)
        to_left = to_right = MAX(node->width / 3, 2) + layout->slack;
    if (left != 0 && right != 0) {
        const Outline *a = &layout->outlines[left];
        const Outline *b = &layout->outlines[right];
        int apart = to_left + to_right;

        for (int level = 0; level < MIN(a->levels, b->levels); level++)
            apart = MAX(apart, a->right[level] - b->left[level] + 2 + layout->slack);
        to_left += (apart - to_left - to_right) / 2;
        to_right = apart - to_left;
    }
    layout->offsets[left] = -to_left;
    layout->offsets[right] = to_right;
}

static void outline_node(Layout *layout, int index)
{
    const Node *node = &layout->nodes[index];
    Outline *outline = &layout->outlines[index];

    outline->levels = 1;
    outline->left[0] = -(node->width / 2);
    outline->right[0] = outline->left[0] + node->width - 1;
    place_children(layout, node);
    for (int side = 0; side <= 1; side++) {
        if (node->child[side] == 0)
            continue;

        const Outline *below = &layout->outlines[node->child[side]];
        const int offset = layout->offsets[node->child[side]];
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
static bool measure(Layout *layout, int index)
{
    const Outline *whole = &layout->outlines[0];
    int left = 0;
    int right = 0;

    for (; index >= 0; index = layout->parents[index])
        outline_node(layout, index);
    for (int level = 0; level < whole->levels; level++) {
        left = MIN(left, whole->left[level]);
        right = MAX(right, whole->right[level]);
    }
    layout->nodes[0].x = -left;
    layout->width = right - left + 1;
    layout->levels = whole->levels;
    return layout->width <= layout->room.width;
}

static int add_node(Layout *layout, uint32_t piece, int parent)
{
    const int index = layout->count++;

    layout->nodes[index] = (Node){.piece = sc_piece_at(layout->pieces, piece),
                                  .level = parent < 0 ? 0 : layout->nodes[parent].level + 1};
    show_as_folded(layout, &layout->nodes[index], true);
    layout->parents[index] = parent;
    outline_node(layout, index);
    return index;
}

/* Shows the children of node @index, if the figure lists any. False when they do not fit. */
static bool open_node(Layout *layout, int index)
{
    Node *node = &layout->nodes[index];
    const uint32_t *children = node->piece->child;
    const int count = layout->count;

    if (node->suffix[0] == '\0' || node->level + 1 >= layout->room.levels ||
        children[0] + children[1] == 0)
        return true;
    if (count + 2 > MOST_NODES)
        return false;
    for (int side = 0; side < 2; side++)
        node->child[side] = children[side] != 0 ? add_node(layout, children[side], index) : 0;
    show_as_folded(layout, node, false);
    if (measure(layout, index))
        return true;
    layout->count = count;
    node->child[0] = node->child[1] = 0;
    show_as_folded(layout, node, true);
    measure(layout, index);
    return false;
}

/* Starts the layout again with @way[@above] at its top, and unfolds each node down to @way[0]. */
static bool open_way(Layout *layout, const uint32_t *way, int above)
{
    int index = 0;

    layout->count = 0;
    measure(layout, add_node(layout, way[above], -1));
    for (; above > 0; above--) {
        if (!open_node(layout, index))
            return false;
        index = layout->nodes[index].child[layout->nodes[index].piece->child[1] == way[above - 1]];
    }
    open_node(layout, index);
    return true;
}

/* Opens the rest, level by level. False when some did not fit, at which point it gives up unless
 * it is to @persist. */
static bool open_rest(Layout *layout, bool persist)
{
    bool whole = true;

    for (int level = 0; level < layout->levels; level++)
        for (int i = 0; i < layout->count && (whole || persist); i++)
            if (layout->nodes[i].level == level)
                whole &= open_node(layout, i);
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

/* Free it with g_free(). */
static Layout *lay_out(Room room)
{
    Layout *layout = g_new(Layout, 1);

    room.levels = CLAMP(room.levels, 1, MOST_LEVELS);
    layout->room = room;
    layout->pieces = sc_figure_row_at(room.figure, 0);
    layout->slack = 1;

    g_autoptr(GArray) found = find_way(layout->pieces, room.figure->focus);
    const uint32_t *way = (const uint32_t *)(void *)found->data;
    const int depth = (int)found->len - 1;
    const int below = (int)MIN(sc_piece_at(layout->pieces, way[0])->below, CONTEXT_BELOW_FOCUS);
    int above = MIN(depth, MAX(room.levels - 1 - (depth < room.levels ? 0 : below), 0));

    if (!open_way(layout, way, above) || !open_rest(layout, false)) {
        layout->slack = 0;
        while (!open_way(layout, way, above))
            above--;
        open_rest(layout, true);
    }
    for (int i = 1; i < layout->count; i++)
        layout->nodes[i].x = layout->nodes[layout->parents[i]].x + layout->offsets[i];
    layout->above = room.figure->above + (uint32_t)(depth - above);
    return layout;
}

static bool is_heavy(const Node *parent, const Node *child)
{
    const uint32_t passed = SC_AS_SEARCHED | SC_AS_CURRENT;

    return (parent->piece->marks & passed) && (child->piece->marks & passed);
}

static ScLabel levels_above(const Layout *layout)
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

static void print_edge(ScArea area, const Node *node, const Node *child, int pitch)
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

static void print_node(ScArea area, const Node *node, int y)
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
    g_autofree Layout *layout = lay_out(
        (Room){figure, area.width, area.height, .has_corners = true, .columns = printed_columns});
    const int top = figure->spacious && layout->levels < area.height;
    const int pitch = top + 2 * layout->levels - 1 <= area.height ? 2 : 1;
    const int root = layout->nodes[0].x;

    /* The root stays in the middle for as long as it can, so that the tree does not jump. */
    const int left =
        figure->flush ? 0 : CLAMP(area.width / 2 - root, 0, MAX(area.width - layout->width, 0));
    const ScArea sheet = sc_area_part(area, left, top, area.width, area.height);

    for (int i = 0; i < layout->count; i++) {
        const Node *node = &layout->nodes[i];

        for (int side = 0; side < 2; side++)
            if (node->child[side] != 0)
                print_edge(sheet, node, &layout->nodes[node->child[side]], pitch);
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

static ScRect box_of(const Node *node, double top, double pitch)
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

static void draw_node(ScDrawing *drawing, const Node *node, ScRect box)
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

static void draw_edge(ScDrawing *drawing, const Node *node, const Node *child, double top,
                      double pitch)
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
    g_autofree Layout *layout =
        lay_out((Room){figure, (int)fmax((room.width - 4) / COLUMN_WIDTH, 3),
                       1 + (int)fmax(spare / LEAST_PITCH, 0), .columns = drawn_columns});
    const double pitch = CLAMP(spare / MAX(layout->levels - 1, 1), LEAST_PITCH, USUAL_PITCH);

    for (int i = 0; i < layout->count; i++) {
        const Node *node = &layout->nodes[i];

        for (int side = 0; side < 2; side++)
            if (node->child[side] != 0)
                draw_edge(drawing, node, &layout->nodes[node->child[side]], top, pitch);
    }
    for (int i = 0; i < layout->count; i++) {
        const Node *node = &layout->nodes[i];

        draw_node(drawing, node, box_of(node, top, pitch));
        if (node->piece->detail != NULL)
            draw_comparison(drawing, node->piece, box_of(node, top, pitch));
    }
    drawing->size = (ScSize){layout->width * COLUMN_WIDTH + 4,
                             top + (layout->levels - 1) * pitch + SC_CHIP_HEIGHT + 7};
    if (layout->above > 0) {
        const ScRect root = box_of(&layout->nodes[0], top, pitch);
        const bool at_left = root.x > 80;

        sc_drawing_text(
            drawing, (ScPoint){at_left ? root.x - 10 : root.x + root.width + 10, middle_of(root).y},
            (ScFont){.size = 11, .ink = SC_INK_ODD, .align = at_left}, levels_above(layout).text);
        drawing->is_cut = true;
    }
}

const ScFigureKind sc_kind_tree = {.print = print, .draw = draw};
