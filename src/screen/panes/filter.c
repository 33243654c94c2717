/* The filter's cells, with this request's probes and the collisions so far. */
#include "src/screen/narrate.h"
#include "src/screen/pane.h"
#include "src/screen/queries.h"

/* Of a very large filter, each piece stands for many cells, and is judged by a sample of them. */
enum { MOST_PIECES = 1024, MOST_CELLS_READ = 256 };

static void add_cells(ScView *view, ScFigure *figure, const ScGate *gate, uint64_t first)
{
    const uint64_t size = MIN(figure->step, sc_gate_shape(gate)->cells - first);
    const uint64_t sample = MIN(size, MOST_CELLS_READ);
    const bool counted = gate->config->count_by_cell && !view->hide_collisions;
    uint64_t named = first;
    uint64_t used = 0;
    uint64_t collisions = 0;

    for (uint64_t cell = first; cell < first + sample; cell++) {
        const uint64_t own = counted ? sc_gate_cell_collisions(gate, cell) : 0;

        if ((view->heat ? own : sc_gate_cell(gate, cell)) != 0 && used++ == 0)
            named = cell;
        collisions += own;
    }

    ScPiece *piece = sc_figure_add(figure, SC_ROLE_PLAIN, "%" G_GUINT64_FORMAT,
                                   view->heat ? collisions : sc_gate_cell(gate, named));
    piece->fill = (double)used / (double)sample;
    piece->collisions = (double)collisions * (double)size / (double)sample;
    piece->action = sc_figure_text(figure, "cell=%" G_GUINT64_FORMAT, named);
}

static void mark(ScFigure *figure, uint64_t cell, uint32_t marks)
{
    ScPiece *piece = sc_piece_at(sc_figure_row_at(figure, 0), (guint)(cell / figure->step));

    piece->marks |= marks;
    piece->action = sc_figure_text(figure, "cell=%" G_GUINT64_FORMAT, cell);
}

/* Whether @cell held 0 when it was probed. */
static bool was_empty(ScView *view, uint64_t cell)
{
    uint32_t count = 0;
    const ScProbe *probes = sc_moments_probes(sc_session_moments(view->session), &count);

    if (view->suspect != NULL)
        return sc_gate_cell(sc_view_gate(view), cell) == 0;
    for (uint32_t i = 0; i < count; i++)
        if (probes[i].cell == cell)
            return probes[i].value == 0;
    return false;
}

static void make(ScView *view, ScFigure *figure)
{
    const ScGate *gate = sc_view_gate(view);

    if (gate == NULL) {
        sc_figure_say(figure, "None: every request is looked up.");
        return;
    }

    const ScShape *shape = sc_gate_shape(gate);
    uint64_t probes[SC_MAX_HASHES];

    figure->most_rows = view->roomy ? 6 : 4;
    figure->step = (shape->cells - 1) / MOST_PIECES + 1;
    for (uint64_t cell = 0; cell < shape->cells; cell += figure->step)
        add_cells(view, figure, gate, cell);
    for (uint32_t i = sc_view_probes(view, probes); i-- > 0;)
        mark(figure, probes[i], SC_AS_PROBE | (was_empty(view, probes[i]) ? SC_AS_ZERO : 0));
    if (view->cell < shape->cells)
        mark(figure, view->cell, SC_AS_PICKED);
    figure->caption = sc_figure_text(
        figure, "%s, %s cells, %u hash%s%s",
        gate->config->kind == SC_FILTER_BLOOM ? "plain" : sc_filter_kind_name(gate->config->kind),
        sc_format_count(shape->cells).text, shape->hashes, shape->hashes == 1 ? "" : "es",
        view->heat ? ": collisions by cell" : "");
    figure->note = sc_figure_text(figure, "%.0f%% full", 100 * sc_query_fill(view));
}

const ScPane sc_pane_filter = {
    .name = "filter",
    .title = "Bloom filter",
    .summary = "the cells, the probes and the collisions",
    .kind = &sc_kind_cells,
    .make = make,
};
