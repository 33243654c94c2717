/* The false-positive rate against the number of hashes, for this filter's cells and URLs. */
#include "src/screen/pane.h"

enum { LEAST_HASHES_SHOWN = 12, ROWS_ASKED = 12 };

static void make(ScView *view, ScFigure *figure)
{
    const ScGate *gate = sc_view_gate(view);

    if (gate == NULL || gate->held == 0) {
        sc_figure_say(figure, "There is no filter with URLs in it.");
        return;
    }

    ScShape shape = *sc_gate_shape(gate);
    const uint32_t chosen = shape.hashes;
    const uint32_t most = (uint32_t)MIN(
        MAX(2.5 * (double)shape.cells / (double)gate->held, LEAST_HASHES_SHOWN), SC_MAX_HASHES);

    figure->most_rows = ROWS_ASKED;
    figure->caption = sc_figure_text(figure, "m = %s, n = %s", sc_format_count(shape.cells).text,
                                     sc_format_count(gate->held).text);
    figure->chart = sc_chart_new(figure->title, NULL, (ScAxis){.title = "k, the hashes"},
                                 (ScAxis){.title = "p", .unit = SC_UNIT_SHARE});

    ScSeries *now = sc_chart_add(
        figure->chart,
        sc_label("k = %u: %s", chosen, sc_format_percent(sc_shape_predict(&shape, gate->held)).text)
            .text,
        SC_SERIES_BOUND);
    ScSeries *curve = sc_chart_add(figure->chart, "formula", SC_SERIES_MEASURED);

    sc_series_add(now, chosen, sc_shape_predict(&shape, gate->held));
    curve->unmarked = true;
    for (shape.hashes = 1; shape.hashes <= MAX(most, chosen); shape.hashes++)
        sc_series_add(curve, shape.hashes, sc_shape_predict(&shape, gate->held));
}

const ScPane sc_pane_rates = {
    .name = "rates",
    .title = "False positives",
    .summary = "the curve of p against k",
    .kind = &sc_kind_chart,
    .make = make,
};
