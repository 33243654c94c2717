/* Where several panes go: strips above and below, and two columns between them. */
#include "src/screen/pane.h"

/* The panes above shrink until the columns have this many rows. */
enum { LEAST_COLUMN_ROWS = 6, LEAST_WIDTH_FOR_TWO_COLUMNS = 48 };

typedef struct {
    const ScPane *const *panes;
    GPtrArray *figures;
    int count;
    int in_place[SC_PLACE_BELOW + 1];
    int width;
    int split;              /* the column of the line between left and right, or -1 */
    int rows[SC_MAX_PANES]; /* rule included */
} Layout;

static bool in_column(const ScPane *pane)
{
    return pane->placement == SC_PLACE_LEFT || pane->placement == SC_PLACE_RIGHT;
}

static int left_edge(const Layout *layout, ScPlacement placement)
{
    return placement == SC_PLACE_RIGHT ? layout->split + 1 : 0;
}

static int right_edge(const Layout *layout, ScPlacement placement)
{
    return placement == SC_PLACE_LEFT && layout->split >= 0 ? layout->split : layout->width;
}

static bool has_rule(const Layout *layout, int index)
{
    return ((const ScFigure *)layout->figures->pdata[index])->title != NULL;
}

static Layout plan(const ScPane *const *panes, ScView *view, int width)
{
    Layout layout = {.panes = panes,
                     .figures = g_ptr_array_new_with_free_func((GDestroyNotify)sc_figure_free),
                     .width = width,
                     .split = -1};

    for (; panes[layout.count] != NULL && layout.count < SC_MAX_PANES; layout.count++)
        layout.in_place[panes[layout.count]->placement]++;
    if (layout.in_place[SC_PLACE_LEFT] > 0 && layout.in_place[SC_PLACE_RIGHT] > 0)
        layout.split =
            width < LEAST_WIDTH_FOR_TWO_COLUMNS ? width : width - CLAMP(width * 3 / 10, 25, 56);
    for (int i = 0; i < layout.count; i++) {
        const ScPlacement placement = panes[i]->placement;
        const int room = right_edge(&layout, placement) - left_edge(&layout, placement);

        g_ptr_array_add(layout.figures, sc_pane_figure(panes[i], view));
        layout.rows[i] = sc_figure_rows(layout.figures->pdata[i], room);
    }
    return layout;
}

static int rows_at(const Layout *layout, ScPlacement placement)
{
    int rows = 0;

    for (int i = 0; i < layout->count; i++)
        rows += layout->panes[i]->placement == placement ? layout->rows[i] : 0;
    return rows;
}

static void fit_column(Layout *layout, ScPlacement placement, int height)
{
    int left = height;
    int first = -1;

    for (int i = 0; i < layout->count; i++) {
        if (layout->panes[i]->placement != placement)
            continue;
        if (first < 0) {
            first = i;
            continue;
        }
        layout->rows[i] = MIN(layout->rows[i], height / layout->in_place[placement]);
        left -= layout->rows[i];
    }
    if (first >= 0)
        layout->rows[first] = left;
}

/* Returns the height of the columns. */
static int fit(Layout *layout, int height)
{
    const bool has_columns = layout->in_place[SC_PLACE_LEFT] + layout->in_place[SC_PLACE_RIGHT] > 0;
    const int below = rows_at(layout, SC_PLACE_BELOW);
    int left = height;
    int last_above = -1;

    for (int i = 0; i < layout->count; i++) {
        const bool is_above = layout->panes[i]->placement == SC_PLACE_ABOVE;
        const int reserved =
            i == 0 ? 0 : (has_columns ? LEAST_COLUMN_ROWS : 0) + (is_above ? below : 0);

        if (in_column(layout->panes[i]))
            continue;
        layout->rows[i] = CLAMP(left - reserved, 0, layout->rows[i]);
        if (layout->rows[i] == 1 && has_rule(layout, i))
            layout->rows[i] = 0;
        left -= layout->rows[i];
        last_above = is_above ? i : last_above;
    }
    if (!has_columns && last_above >= 0) {
        layout->rows[last_above] += left;
        return 0;
    }
    fit_column(layout, SC_PLACE_LEFT, left);
    fit_column(layout, SC_PLACE_RIGHT, left);
    return left;
}

/* The line between the columns meets the rule of each pane beside it. */
static void draw_split(const Layout *layout, ScArea area, int top, int height)
{
    static const gunichar joints[] = U"│┤├┼";

    for (int row = 0; row < height; row++) {
        int y[SC_PLACE_BELOW + 1] = {0};
        int joint = 0;

        for (int i = 0; i < layout->count; i++) {
            const ScPane *pane = layout->panes[i];

            if (in_column(pane) && has_rule(layout, i) && layout->rows[i] > 0 &&
                y[pane->placement] == row)
                joint |= pane->placement == SC_PLACE_LEFT ? 1 : 2;
            y[pane->placement] += layout->rows[i];
        }
        sc_area_put(area, layout->split, top + row, SC_ROLE_FAINT, row == 0 ? U'┬' : joints[joint]);
    }
}

static void print(Layout *layout, ScArea area)
{
    const int middle = fit(layout, area.height);
    const int top = rows_at(layout, SC_PLACE_ABOVE);
    int y[] = {[SC_PLACE_LEFT] = top, [SC_PLACE_RIGHT] = top, [SC_PLACE_BELOW] = top + middle};

    if (layout->split >= 0)
        draw_split(layout, area, top, middle);
    for (int i = 0; i < layout->count; i++) {
        const ScPlacement placement = layout->panes[i]->placement;
        const int x = left_edge(layout, placement);

        sc_figure_print(layout->figures->pdata[i],
                        sc_area_part(area, x, y[placement], right_edge(layout, placement) - x,
                                     layout->rows[i]));
        y[placement] += layout->rows[i];
    }
    g_ptr_array_unref(layout->figures);
}

void sc_panes_print(const ScPane *const *panes, ScView *view, ScArea area)
{
    Layout layout = plan(panes, view, area.width);

    print(&layout, area);
}

char *sc_panes_text(const ScPane *const *panes, ScView *view, int width, bool ascii)
{
    view->ascii = ascii;

    Layout layout = plan(panes, view, width);
    int middle = 0;

    /* No pane of a column gets more than an equal share, except the first. */
    for (int i = 0; i < layout.count; i++)
        if (in_column(panes[i]))
            middle = MAX(middle, MAX(layout.rows[i] * layout.in_place[panes[i]->placement],
                                     LEAST_COLUMN_ROWS));

    const int strips = rows_at(&layout, SC_PLACE_ABOVE) + rows_at(&layout, SC_PLACE_BELOW);
    g_autoptr(ScCanvas) canvas = sc_canvas_new(width, strips + middle, ascii);
    print(&layout, sc_canvas_area(canvas));
    return sc_canvas_text(canvas);
}

static double merit_of(const ScDrawing *drawing)
{
    return drawing->zoom * (drawing->is_cut ? 0.7 : 1);
}

/* Each pane gets the room that it likes; or they share the height, if they then come out larger. */
ScDrawing *sc_panes_draw(const ScPane *const *panes, ScView *view, ScSize room, double most_zoom)
{
    g_autoptr(ScFigure) all = sc_figure_new(&sc_kind_abreast);

    for (; *panes != NULL; panes++)
        sc_figure_add_part(all, sc_pane_figure(*panes, view));
    all->flows = true;

    g_autoptr(ScDrawing) flowing = sc_figure_fit(all, room, most_zoom);
    if (all->parts->len == 1)
        return g_steal_pointer(&flowing);
    all->kind = &sc_kind_stack;

    g_autoptr(ScDrawing) stacked = sc_figure_fit(all, room, most_zoom);
    return merit_of(stacked) > merit_of(flowing) ? g_steal_pointer(&stacked)
                                                 : g_steal_pointer(&flowing);
}
