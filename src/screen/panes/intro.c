/* What the screen is about, shown beside the first few requests. */
#include "src/screen/private.h"
#include "src/screen/queries.h"

/* The rows that the other panes and this one take from a small screen. */
enum { MOST_ACTIONS = 12, ROWS_TAKEN = 21 };

bool sc_intro_is_due(ScView *view, int height)
{
    return view->welcome != NULL && view->step == 0 && sc_view_gate(view) != NULL &&
           sc_view_tree(view) != NULL && sc_session_lanes(view->session) == 1 &&
           sc_session_goal(view->session) <= MOST_ACTIONS &&
           (int)MAX(sc_query_height(view), 1) <= height - ROWS_TAKEN;
}

static void make(G_GNUC_UNUSED ScView *view, ScFigure *figure)
{
    figure->note = "to learn more: splaycache lesson";
    sc_figure_add(
        figure, SC_ROLE_PLAIN,
        "Each URL asks the Bloom filter first; only \"maybe\" searches the tree. A visited "
        "URL is splayed up to the root. A full cache evicts one to make room.");
}

const ScPane sc_pane_intro = {
    .name = "intro",
    .title = "How it works",
    .kind = &sc_kind_words,
    .placement = SC_PLACE_LEFT,
    .make = make,
};
