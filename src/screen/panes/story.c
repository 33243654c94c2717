/* The filter and the tree as one picture of the request's way. */
#include "src/screen/pane.h"

static void add_answer(ScView *view, ScFigure *figure, const ScReceipt *receipt)
{
    const ScMoment *moment = sc_view_moment(view);
    const bool is_known = moment == NULL; /* whether the filter was right shows only later */
    ScPieces *row = sc_figure_row(figure, NULL);

    if (receipt == NULL || receipt->gate == SC_GATE_BYPASSED)
        return;
    if (receipt->gate == SC_GATE_NEGATIVE || receipt->gate == SC_GATE_FALSE_NEGATIVE) {
        sc_figure_add(figure, SC_ROLE_BAD, "definitely not");
        return;
    }
    row->marks = SC_AS_SEARCHED;
    if (receipt->gate == SC_GATE_POSITIVE || (receipt->gate != SC_GATE_NONE && !is_known))
        sc_figure_add(figure, SC_ROLE_PATH, "maybe");
    else if (receipt->gate != SC_GATE_NONE)
        sc_figure_add(figure, SC_ROLE_ODD, "maybe (wrong)");
}

static void add_network(ScView *view, ScFigure *figure, const ScReceipt *receipt)
{
    const ScMoment *moment = sc_view_moment(view);
    const bool is_too_soon = moment != NULL && moment->step.kind == SC_STEP_PROBED &&
                             receipt != NULL && receipt->gate != SC_GATE_NEGATIVE;

    sc_figure_row(figure, NULL);
    if (receipt == NULL || is_too_soon || receipt->outcome == SC_HIT ||
        receipt->outcome == SC_BLOCKED)
        sc_figure_add(figure, SC_ROLE_FAINT, "network");
    else if (receipt->outcome == SC_REVALIDATED)
        sc_figure_add(figure, SC_ROLE_PATH, "304");
    else
        sc_figure_add(figure, SC_ROLE_BAD, "network");
}

static void make(ScView *view, ScFigure *figure)
{
    const ScUrl *request = sc_view_request(view);
    const ScReceipt *receipt = request != NULL ? sc_session_receipt(view->session) : NULL;
    const ScUrl *evicted[SC_RECEIPT_EVICTED];
    const uint32_t count = sc_view_evicted(view, evicted);

    sc_figure_add_part(figure, sc_pane_figure(&sc_pane_filter, view))->caption =
        "a quick guess: can it be here?";
    sc_figure_add_part(figure, sc_pane_figure(&sc_pane_tree, view))->caption =
        "the cache itself, sorted by URL";
    sc_figure_row(figure, NULL);
    if (request != NULL)
        sc_view_add_key(view, figure, request)->marks = SC_AS_CURRENT;
    add_answer(view, figure, receipt);
    add_network(view, figure, receipt);
    sc_figure_row(figure, NULL);
    for (uint32_t i = 0; i < count; i++)
        sc_view_add_key(view, figure, evicted[i])->marks = SC_AS_EVICTED;
}

const ScPane sc_pane_story = {
    .name = "story",
    .summary = "the filter and the tree, with the request's way through them",
    .kind = &sc_kind_story,
    .make = make,
};
