/* The filter's cells, in bands: a ruler if there is room, the values, and under each value its
 * collisions as a bar and, for a probe, an arrow. */
#include "src/screen/filter-boxes.h"
#include "src/screen/pane.h"
#include "src/screen/queries.h"

#include <math.h>

enum { WIDEST_BOX = 4, MOST_BANDS = 2 };

/* In 80 columns, this many cells each have room for an arrow and a bar side by side. */
enum { MOST_WIDE_CELLS = 26 };

typedef struct {
    ScGateBoxes cells;
    int box_width;
    int per_band;
    int band_rows; /* 3 with a ruler */
} Grid;

static int usable(int width)
{
    return MAX(width - 2, 1);
}

static uint64_t bands_needed(ScView *view, int width)
{
    return (sc_gate_shape(sc_view_gate(view))->cells - 1) / (uint64_t)usable(width) + 1;
}

static int rows(ScView *view, int width)
{
    if (sc_view_gate(view) == NULL)
        return 1;

    const int bands = (int)MIN(bands_needed(view, width), MOST_BANDS);
    return bands * (bands == 1 || view->roomy || view->number_cells ? 3 : 2);
}

static Grid plan(ScView *view, ScArea area)
{
    const int room = usable(area.width);
    const bool ruled = bands_needed(view, area.width) <= (uint64_t)(area.height / 3) ||
                       (area.height >= 3 * MOST_BANDS);
    Grid grid = {.band_rows = ruled ? 3 : 2};
    const int bands = MAX(area.height / grid.band_rows, 1);

    grid.cells = sc_gate_boxes(view, (uint32_t)(room * bands));
    const int boxes = (int)grid.cells.boxes;
    const int fewest_per_band = (boxes - 1) / bands + 1;
    grid.box_width = CLAMP(room / fewest_per_band, 1, WIDEST_BOX);

    const int used_bands = (boxes - 1) / MAX(room / grid.box_width, 1) + 1;
    grid.per_band = (boxes - 1) / used_bands + 1;
    return grid;
}

static gunichar digit(double value)
{
    return value == 0 ? U'·' : value > 9 ? '+' : (gunichar)('0' + (int)value);
}

static gunichar face(const ScView *view, const Grid *grid, const ScBox *box, double most)
{
    static const gunichar shades[] = U"·░▒▓█";

    if (grid->cells.per_box > 1)
        return shades[(int)ceil(4 * (view->heat ? box->collisions / MAX(most, 1) : box->fill))];
    if (view->heat)
        return digit(box->collisions);
    return box->value == 0 && (box->probed || grid->box_width > 2) ? '0' : digit(box->value);
}

static void draw_box(ScView *view, ScArea area, const Grid *grid, const ScBox *box, double most)
{
    static const gunichar bars[] = U" ▁▂▃▄▅";
    static const ScRole heats[] = {SC_ROLE_PLAIN, SC_ROLE_WARM, SC_ROLE_WARM,
                                   SC_ROLE_HOT,   SC_ROLE_HOT,  SC_ROLE_HOTTEST};
    const int heat = view->hide_collisions ? 0 : (int)ceil(5 * box->collisions / MAX(most, 5));
    const int x = (grid->box_width - 1) / 2;

    if (box->probed)
        sc_area_fill(
            sc_area_part(area, x - (grid->box_width > 2), 0, grid->box_width > 2 ? 3 : 1, 1),
            SC_ROLE_CURRENT, ' ');
    sc_area_put(area, x, 0,
                box->probed     ? SC_ROLE_CURRENT
                : box->fill > 0 ? SC_ROLE_STRONG
                                : SC_ROLE_FAINT,
                face(view, grid, box, most));
    if (!box->probed)
        sc_area_put(area, x, 1, heats[heat], bars[heat]);
    else
        sc_area_put(area, x, 1, SC_ROLE_PATH, heat > 0 && grid->box_width < 3 ? U'◆' : U'▲');
    if (box->probed && grid->box_width >= 3)
        sc_area_put(area, x + 1, 1, heats[heat], bars[heat]);
}

/* Numbers every box, every fifth or every tenth: as many as stay apart. */
static int ruler_step(const Grid *grid)
{
    char last[24];
    const int width =
        1 + snprintf(last, sizeof last, "%" G_GUINT64_FORMAT, grid->cells.shape.cells - 1);

    if (width <= grid->box_width)
        return 1;
    return width <= 5 * grid->box_width && grid->box_width > 1 ? 5 : width <= 10 ? 10 : 20;
}

static void draw_ruler(ScArea area, const Grid *grid, int x, int y, int index)
{
    g_autofree char *number =
        g_strdup_printf("%" G_GUINT64_FORMAT, (uint64_t)index * grid->cells.per_box);

    x += (grid->box_width - 1) / 2;
    if (index % ruler_step(grid) == 0 && x + (int)strlen(number) <= area.width)
        sc_area_write(area, x, y, SC_ROLE_FAINT, number);
}

static void draw(ScView *view, ScArea area)
{
    if (sc_view_gate(view) == NULL) {
        sc_area_write(area, 1, 0, SC_ROLE_FAINT, "None: every request is looked up.");
        return;
    }

    const Grid grid = plan(view, area);
    double most = 0;
    g_autofree ScBox *boxes = sc_gate_boxes_read(&grid.cells, &most);

    view->cell_by = grid.cells.per_box;
    view->cell_up = grid.cells.per_box * (uint64_t)grid.per_band;
    for (int i = 0; i < (int)grid.cells.boxes; i++) {
        const int x = 1 + i % grid.per_band * grid.box_width;
        const int y = (i / grid.per_band + 1) * grid.band_rows - 2;
        const ScArea place = sc_area_part(area, x, y, grid.box_width, 2);

        if (grid.band_rows == 3)
            draw_ruler(area, &grid, x, y - 1, i);
        draw_box(view, place, &grid, &boxes[i], most);
        if (view->cell != SC_NO_CELL && view->cell / grid.cells.per_box == (uint64_t)i)
            sc_area_put(place, (grid.box_width - 1) / 2, 1, SC_ROLE_SELECTED, U'↑');
    }
}

static void caption(ScView *view, GString *out)
{
    const ScGate *gate = sc_view_gate(view);

    if (gate == NULL)
        return;

    const ScShape *shape = sc_gate_shape(gate);
    g_string_printf(
        out, "%s, %s cells, %u hash%s",
        gate->config->kind == SC_FILTER_BLOOM ? "plain" : sc_filter_kind_name(gate->config->kind),
        sc_format_count(shape->cells).text, shape->hashes, shape->hashes == 1 ? "" : "es");
    if (view->heat)
        g_string_append(out, ": collisions by cell");
    else if (view->frame == 0)
        g_string_append_printf(out, ", %.0f%% full", 100 * sc_query_fill(view));
    if (!gate->config->count_by_cell || view->hide_collisions)
        g_string_append(out, "\t▲ probe");
    else if (shape->cells <= MOST_WIDE_CELLS)
        g_string_append(out, "\t▲ probe  ▁▃▅ collisions");
    else
        g_string_append(out, "\t▲ probe  ▁▃▅ collisions  ◆ both\t▲ probe  ▃◆ collisions");
}

static void click(ScView *view, ScArea area, int x, int y)
{
    if (sc_view_gate(view) == NULL)
        return;

    const Grid grid = plan(view, area);
    const int column = CLAMP((x - 1) / grid.box_width, 0, grid.per_band - 1);
    const int box = MIN(y / grid.band_rows * grid.per_band + column, (int)grid.cells.boxes - 1);
    view->cell = (uint64_t)box * grid.cells.per_box;
}

const ScPane sc_pane_filter = {
    .name = "filter",
    .title = "Bloom filter",
    .placement = SC_PLACE_ABOVE,
    .rows = rows,
    .caption = caption,
    .draw = draw,
    .click = click,
};
