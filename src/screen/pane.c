#include "src/screen/pane.h"

#include <string.h>

/* The panes above and below shrink until the columns have this many rows. */
enum { LEAST_COLUMN_ROWS = 6, LEAST_WIDTH_FOR_TWO_COLUMNS = 48 };

static const ScPane *const table[] = {
    &sc_pane_verdict, &sc_pane_filter,  &sc_pane_tree,  &sc_pane_entries,
    &sc_pane_owners,  &sc_pane_summary, &sc_pane_stats, &sc_pane_log,
    &sc_pane_race,    &sc_pane_policy,  &sc_pane_tiers,
};

const char *sc_pane_name(size_t index)
{
    return index < G_N_ELEMENTS(table) ? table[index]->name : NULL;
}

const ScPane *sc_pane_find(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(table); i++)
        if (strcmp(table[i]->name, name) == 0)
            return table[i];
    return NULL;
}

typedef struct {
    const ScPane *const *panes;
    ScView *view;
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

static Layout plan(const ScPane *const *panes, ScView *view, int width)
{
    Layout layout = {.panes = panes, .view = view, .width = width, .split = -1};

    for (; panes[layout.count] != NULL && layout.count < SC_MAX_PANES; layout.count++)
        layout.in_place[panes[layout.count]->placement]++;
    if (layout.in_place[SC_PLACE_LEFT] > 0 && layout.in_place[SC_PLACE_RIGHT] > 0)
        layout.split =
            width < LEAST_WIDTH_FOR_TWO_COLUMNS ? width : width - CLAMP(width * 3 / 10, 25, 56);
    for (int i = 0; i < layout.count; i++) {
        const ScPlacement placement = panes[i]->placement;
        const int room = right_edge(&layout, placement) - left_edge(&layout, placement);

        layout.rows[i] = panes[i]->rows(view, MAX(room, 1)) + (panes[i]->title != NULL);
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
    int left = height;
    int last_above = -1;

    for (int i = 0; i < layout->count; i++) {
        const int reserved = has_columns && i > 0 ? LEAST_COLUMN_ROWS : 0;

        if (in_column(layout->panes[i]))
            continue;
        layout->rows[i] = CLAMP(left - reserved, 0, layout->rows[i]);
        if (layout->rows[i] == 1 && layout->panes[i]->title != NULL)
            layout->rows[i] = 0;
        left -= layout->rows[i];
        last_above = layout->panes[i]->placement == SC_PLACE_ABOVE ? i : last_above;
    }
    if (!has_columns && last_above >= 0) {
        layout->rows[last_above] += left;
        return 0;
    }
    fit_column(layout, SC_PLACE_LEFT, left);
    fit_column(layout, SC_PLACE_RIGHT, left);
    return left;
}

static void draw_rule(const ScPane *pane, ScView *view, ScArea area)
{
    g_autoptr(GString) caption = g_string_new(NULL);
    const bool focused = view->focus == pane;

    sc_area_fill(area, SC_ROLE_FAINT, U'─');
    int x = sc_area_printf(area, 1, 0, focused ? SC_ROLE_CURRENT : SC_ROLE_TITLE,
                           focused ? "▸%s " : " %s ", pane->title);
    if (pane->caption != NULL)
        pane->caption(view, caption);

    g_auto(GStrv) parts = g_strsplit(caption->str, "\t", -1);
    if (parts[0] == NULL)
        return;
    if (parts[0][0] != '\0')
        x = sc_area_printf(area, x, 0, SC_ROLE_PLAIN, focused ? " %s " : "%s ", parts[0]);
    for (char **legend = &parts[1]; *legend != NULL && **legend != '\0'; legend++) {
        const int start = area.width - (int)sc_text_width(*legend) - 2;

        if (start >= x) {
            sc_area_printf(area, start, 0, SC_ROLE_FAINT, " %s ", *legend);
            return;
        }
    }
}

static ScArea draw_pane(const ScPane *pane, ScView *view, ScArea area)
{
    if (pane->title != NULL && area.height > 0 && area.width > 0) {
        draw_rule(pane, view, sc_area_part(area, 0, 0, area.width, 1));
        area = sc_area_part(area, 0, 1, area.width, area.height);
    }
    if (area.height > 0 && area.width > 0)
        pane->draw(view, area);
    return area;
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

            if (in_column(pane) && pane->title != NULL && layout->rows[i] > 0 &&
                y[pane->placement] == row)
                joint |= pane->placement == SC_PLACE_LEFT ? 1 : 2;
            y[pane->placement] += layout->rows[i];
        }
        sc_area_put(area, layout->split, top + row, SC_ROLE_FAINT, row == 0 ? U'┬' : joints[joint]);
    }
}

void sc_panes_draw(const ScPane *const *panes, ScView *view, ScArea area, ScArea *areas)
{
    Layout layout = plan(panes, view, area.width);
    const int middle = fit(&layout, area.height);
    const int top = rows_at(&layout, SC_PLACE_ABOVE);
    int y[] = {[SC_PLACE_LEFT] = top, [SC_PLACE_RIGHT] = top, [SC_PLACE_BELOW] = top + middle};

    if (layout.split >= 0)
        draw_split(&layout, area, top, middle);
    for (int i = 0; i < layout.count; i++) {
        const ScPlacement placement = panes[i]->placement;
        const int x = left_edge(&layout, placement);
        const ScArea drawn =
            draw_pane(panes[i], view,
                      sc_area_part(area, x, y[placement], right_edge(&layout, placement) - x,
                                   layout.rows[i]));

        y[placement] += layout.rows[i];
        if (areas != NULL)
            areas[i] = drawn;
    }
}

char *sc_panes_text(const ScPane *const *panes, ScView *view, int width, bool ascii)
{
    view->ascii = ascii;

    const Layout layout = plan(panes, view, width);
    int middle = 0;

    /* No pane of a column gets more than an equal share, except the first. */
    for (int i = 0; i < layout.count; i++)
        if (in_column(panes[i]))
            middle = MAX(middle, MAX(layout.rows[i] * layout.in_place[panes[i]->placement],
                                     LEAST_COLUMN_ROWS));

    const int strips = rows_at(&layout, SC_PLACE_ABOVE) + rows_at(&layout, SC_PLACE_BELOW);
    g_autoptr(ScCanvas) canvas = sc_canvas_new(width, strips + middle, ascii);
    sc_panes_draw(panes, view, sc_canvas_area(canvas), NULL);
    return sc_canvas_text(canvas);
}
