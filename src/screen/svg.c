#include "src/screen/svg.h"

#include "src/screen/filter-boxes.h"
#include "src/screen/pane.h"

/* Sizes are in pixels; the limits count what is drawn. */
enum { MARGIN = 20, COLUMN = 11, LEVEL = 56, NODE = 28, BOX = 32, BOX_ROW = 56 };
enum { TREE_COLUMNS = 240, TREE_LEVELS = 32, BOXES_A_ROW = 32, MOST_BOXES = 1024 };

#define INK "#1f2933"
#define MARK "#0072b2"

static void begin(FILE *file, int width, int height, const char *title)
{
    fprintf(file,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
            "viewBox=\"0 0 %d %d\" font-family=\"monospace\" font-size=\"16\" "
            "text-anchor=\"middle\" fill=\"" INK "\">\n<title>%s</title>\n"
            "<rect width=\"100%%\" height=\"100%%\" fill=\"white\"/>\n",
            width, height, width, height, title);
}

static void write_text(FILE *file, int x, int y, const char *style, const char *text)
{
    g_autofree char *escaped = g_markup_escape_text(text, -1);

    fprintf(file, "<text x=\"%d\" y=\"%d\"%s>%s</text>\n", x, y, style, escaped);
}

static bool refuse(const char *what, GError **error)
{
    g_set_error(error, SC_ERROR, SC_ERROR_INVALID, "There is no %s to draw.", what);
    return false;
}

static int node_x(const ScPlacedNode *node)
{
    return MARGIN + sc_placed_node_start(node) * COLUMN + node->width * COLUMN / 2;
}

static int node_y(const ScPlacedNode *node)
{
    return MARGIN + node->level * LEVEL + NODE / 2;
}

static bool is_marked(ScView *view, const ScPlacedNode *node)
{
    const ScUrl *url = sc_view_tree(view)->urls[node->slot];

    return url == sc_view_request(view) || sc_frames_on_path(sc_session_frames(view->session), url);
}

/* Parents come first, so each node is drawn over the ends of its edges. */
static void write_node(ScView *view, FILE *file, const ScTreeLayout *layout,
                       const ScPlacedNode *node)
{
    const bool marked = is_marked(view, node);
    g_autofree char *label = g_strconcat(node->label, node->suffix, NULL);

    for (int side = SC_LEFT; side <= SC_RIGHT; side++) {
        const ScPlacedNode *child = sc_tree_layout_node(layout, node->child[side]);
        const bool heavy = marked && is_marked(view, child);

        if (node->child[side] != 0)
            fprintf(file, "<path d=\"M%d %dL%d %d\" stroke=\"%s\" stroke-width=\"%d\"/>\n",
                    node_x(node), node_y(node), node_x(child), node_y(child), heavy ? MARK : INK,
                    heavy ? 4 : 1);
    }
    fprintf(file,
            "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" rx=\"8\" fill=\"%s\" stroke=\"%s\" "
            "stroke-width=\"%d\"/>\n",
            node_x(node) - node->width * COLUMN / 2 - 4, node_y(node) - NODE / 2,
            node->width * COLUMN + 8, NODE, marked ? "#dcefff" : "white", marked ? MARK : INK,
            marked ? 3 : 1);
    write_text(file, node_x(node), node_y(node) + 5, "", label);
}

bool sc_svg_tree(ScView *view, FILE *file, GError **error)
{
    if (!sc_view_has_nodes(view))
        return refuse("tree", error);

    g_autoptr(ScTreeLayout) layout = sc_view_tree_layout(view, TREE_COLUMNS, TREE_LEVELS);
    begin(file, 2 * MARGIN + layout->width * COLUMN,
          2 * MARGIN + (layout->levels - 1) * LEVEL + NODE, "Splay tree");
    for (int i = 0; i < (int)layout->nodes->len; i++)
        write_node(view, file, layout, sc_tree_layout_node(layout, i));
    fputs("</svg>\n", file);
    return true;
}

static void write_box(FILE *file, const ScGateBoxes *cells, const ScBox *box, int index,
                      double most)
{
    const int x = MARGIN + index % BOXES_A_ROW * BOX;
    const int y = MARGIN + BOX + index / BOXES_A_ROW * BOX_ROW;
    char text[32];

    fprintf(file,
            "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"#e69f00\" "
            "fill-opacity=\"%.2f\" stroke=\"%s\" stroke-width=\"%d\"/>\n",
            x + 2, y, BOX - 4, BOX - 4, box->collisions / MAX(most, 5),
            box->probed ? MARK : "#9aa5b1", box->probed ? 4 : 1);
    if (cells->per_box == 1)
        g_snprintf(text, sizeof text, "%u", box->value);
    else
        g_snprintf(text, sizeof text, "%.0f", 100 * box->fill);
    write_text(file, x + BOX / 2, y + 20,
               box->fill > 0 ? " font-weight=\"bold\"" : " fill=\"#7b8794\"", text);
    g_snprintf(text, sizeof text, "%" G_GUINT64_FORMAT, (uint64_t)index * cells->per_box);
    if (cells->per_box == 1 || index % 4 == 0)
        write_text(file, x + BOX / 2, y + BOX + 9, " font-size=\"10\"", text);
}

bool sc_svg_filter(ScView *view, FILE *file, GError **error)
{
    if (sc_view_gate(view) == NULL)
        return refuse("filter", error);

    const ScGateBoxes cells = sc_gate_boxes(view, MOST_BOXES);
    double most = 0;
    g_autofree ScBox *boxes = sc_gate_boxes_read(&cells, &most);
    g_autofree char *legend =
        g_strdup_printf("%s cells%s, k = %u. Thick frame: probe. Darker: more collisions.",
                        sc_format_count(cells.shape.cells).text,
                        cells.per_box > 1 ? " (% in use)" : "", cells.shape.hashes);

    begin(file, 2 * MARGIN + BOXES_A_ROW * BOX,
          2 * MARGIN + BOX + (((int)cells.boxes - 1) / BOXES_A_ROW + 1) * BOX_ROW, "Bloom filter");
    write_text(file, MARGIN, MARGIN + 14, " text-anchor=\"start\"", legend);
    for (uint32_t i = 0; i < cells.boxes; i++)
        write_box(file, &cells, &boxes[i], (int)i, most);
    fputs("</svg>\n", file);
    return true;
}
