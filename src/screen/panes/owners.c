/* Who set a cell: the one under the filter's cursor, or each cell of the suspect. */
#include "src/screen/narrate.h"
#include "src/screen/pane.h"
#include "src/screen/queries.h"
#include "src/session/label.h"

enum { NAME_COLUMNS = 24 };

static uint32_t cells_asked_about(ScView *view, uint64_t *cells)
{
    const ScGate *gate = sc_view_gate(view);

    if (gate == NULL)
        return 0;
    if (view->suspect != NULL) {
        sc_view_probe(view, sc_gate_shape(gate), view->suspect, cells);
        return sc_gate_shape(gate)->hashes;
    }
    cells[0] = view->cell;
    return view->cell < sc_gate_shape(gate)->cells;
}

static int rows(ScView *view, int width)
{
    uint64_t cells[SC_MAX_HASHES];
    const uint32_t count = cells_asked_about(view, cells);

    (void)width;
    if (count == 1 && view->suspect == NULL)
        return 1 + (int)MIN(sc_query_owners(view, cells, 1)->count, SC_OWNERS_NAMED);
    return (int)MAX(count, 1);
}

static const char *state_of(ScView *view, const ScUrl *url)
{
    return sc_gate_is_stale(sc_view_gate(view), url) ? " (evicted)" : "";
}

static void draw_in_a_row(ScView *view, ScArea area, int x, int y, const ScOwners *owners)
{
    for (uint64_t i = 0; i < owners->count; i++) {
        const ScUrl *url = owners->urls[MIN(i, SC_OWNERS_NAMED - 1)];
        g_autofree char *text = g_strconcat(
            i > 0 ? ", " : "", sc_view_label(view, url, SC_FROM_HOST, NAME_COLUMNS).text,
            state_of(view, url), NULL);
        const int reserve = i + 1 < owners->count ? (int)strlen(" +99") : 0;

        if (i == SC_OWNERS_NAMED ||
            (i > 0 && x + (int)sc_text_width(text) + reserve > area.width)) {
            sc_area_printf(area, x, y, SC_ROLE_FAINT, " +%s",
                           sc_format_count(owners->count - i).text);
            return;
        }
        x = sc_area_write(area, x, y, SC_ROLE_PLAIN, text);
    }
}

static void draw_one_cell(ScView *view, ScArea area, uint64_t cell, const ScOwners *owners)
{
    const ScGate *gate = sc_view_gate(view);
    const uint64_t room = (uint64_t)MIN(area.height - 1, SC_OWNERS_NAMED);
    const uint64_t listed = owners->count <= room ? owners->count : MAX(room, 1) - 1;
    const int x = sc_area_printf(
        area, 1, 0, SC_ROLE_STRONG, "Cell %" G_GUINT64_FORMAT " is %u, set by %s URL%s", cell,
        sc_gate_cell(gate, cell), sc_format_count(owners->count).text, sc_plural(owners->count));

    if (gate->config->count_by_cell) {
        const uint64_t collisions = sc_gate_cell_collisions(gate, cell);

        sc_area_printf(area, x, 0, SC_ROLE_PLAIN, "; %s collision%s so far",
                       sc_format_count(collisions).text, sc_plural(collisions));
    }
    for (uint64_t i = 0; i < listed; i++) {
        const char *state = state_of(view, owners->urls[i]);
        const int width = area.width - 4 - (int)strlen(state);

        sc_area_printf(area, 3, 1 + (int)i, SC_ROLE_PLAIN, "%s%s",
                       sc_url_in_full(owners->urls[i], width, view->ascii).text, state);
    }
    if (listed < owners->count && room > 0)
        sc_area_printf(area, 3, 1 + (int)listed, SC_ROLE_FAINT, "and %s more",
                       sc_format_count(owners->count - listed).text);
}

static void draw(ScView *view, ScArea area)
{
    uint64_t cells[SC_MAX_HASHES];
    const uint32_t count = cells_asked_about(view, cells);

    if (count == 0) {
        sc_area_write(area, 1, 0, SC_ROLE_FAINT, "No cell is picked.");
        return;
    }

    const ScOwners *owners = sc_query_owners(view, cells, count);
    if (view->suspect == NULL) {
        draw_one_cell(view, area, cells[0], owners);
        return;
    }

    const int digits =
        snprintf(NULL, 0, "%" G_GUINT64_FORMAT, sc_gate_shape(sc_view_gate(view))->cells - 1);
    for (uint32_t i = 0; i < count; i++) {
        const int x = sc_area_printf(area, 1, (int)i, SC_ROLE_PATH, "cell %*" G_GUINT64_FORMAT,
                                     digits, cells[i]);

        draw_in_a_row(view, area, x + 2, (int)i, &owners[i]);
    }
}

const ScPane sc_pane_owners = {
    .name = "owners",
    .title = "Who set the cells",
    .placement = SC_PLACE_LEFT,
    .rows = rows,
    .draw = draw,
};
