/* Our prediction for each recent request, beside what the real browser did. */
#include "cache/http/exchange.h"
#include "src/screen/pane.h"

enum { MOST_LISTED = 60, ROWS_ASKED = 10 };

static const ScOutcome outcomes[] = {
    [SC_SEEN_HIT] = SC_HIT,
    [SC_SEEN_REVALIDATED] = SC_REVALIDATED,
    [SC_SEEN_MISS] = SC_MISS,
};

static void add_receipt(ScView *view, ScFigure *figure, const ScReceipt *receipt)
{
    const ScRequest *request = &receipt->action.request;
    const ScSeen seen = request->http != NULL ? request->http->seen : SC_SEEN_NOTHING;

    sc_figure_row(figure, NULL);
    sc_figure_add(figure, SC_ROLE_PLAIN, "%s", sc_outcome_name(receipt->outcome));
    if (seen == SC_SEEN_NOTHING)
        sc_figure_add(figure, SC_ROLE_FAINT, "not seen");
    else if (outcomes[seen] == receipt->outcome)
        sc_figure_add(figure, SC_ROLE_PLAIN, "%s", sc_outcome_name(outcomes[seen]));
    else
        sc_figure_add(figure, SC_ROLE_ODD_BADGE, "%s!", sc_outcome_name(outcomes[seen]));
    sc_figure_add(figure, SC_ROLE_PLAIN, "%s", sc_view_label(view, request->url).text);
}

static void make(ScView *view, ScFigure *figure)
{
    const ScCounters *counters = sc_view_counters(view);
    const uint32_t lane = sc_session_lane(view->session);

    sc_figure_column(figure, (ScTableColumn){.title = "predicted"});
    sc_figure_column(figure, (ScTableColumn){.title = "browser"});
    sc_figure_column(figure, (ScTableColumn){.title = "URL", .stretches = true});
    for (uint64_t age = 0; age < MOST_LISTED && sc_view_receipt(view, lane, age) != NULL; age++)
        if (sc_view_receipt(view, lane, age)->action.kind == SC_ACTION_VISIT)
            add_receipt(view, figure, sc_view_receipt(view, lane, age));
    figure->note = sc_figure_text(figure, "%s of %s agree", sc_format_count(counters->agreed).text,
                                  sc_format_count(counters->recorded).text);
    figure->least_rows = figure->most_rows = view->roomy ? ROWS_ASKED : ROWS_ASKED / 2;
}

static bool is_watching(ScView *view)
{
    return sc_script_is_open(sc_session_script(view->session)) &&
           sc_view_counters(view)->recorded > 0;
}

const ScPane sc_pane_witness = {
    .name = "witness",
    .title = "The real browser",
    .summary = "our prediction beside what the real browser did",
    .kind = &sc_kind_table,
    .make = make,
    .is_due = is_watching,
};
