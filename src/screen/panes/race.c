/* Several policies on the same requests: a row each, with its latest outcomes. */
#include "src/screen/narrate.h"
#include "src/screen/pane.h"

enum { MOST_OUTCOMES = 160, MOST_NAME_COLUMNS = 20 };

/* Where the policies agree an outcome is faint, and in lower case. */
static void add_outcome(ScView *view, ScFigure *figure, uint32_t lane, uint64_t age)
{
    const ScReceipt *receipt = sc_view_receipt(view, lane, age);
    const char letter = sc_outcome_name(receipt->outcome)[0];

    if (receipt->action.kind != SC_ACTION_VISIT)
        sc_figure_add(figure, SC_ROLE_FAINT, "│");
    else if (sc_session_lanes_differ(view->session, age + (sc_view_moment(view) != NULL)))
        sc_figure_add(figure, receipt->outcome == SC_MISS ? SC_ROLE_BAD_BADGE : SC_ROLE_GOOD_BADGE,
                      "%c", g_ascii_toupper(letter))
            ->marks = SC_AS_DIFFERENT;
    else
        sc_figure_add(figure, SC_ROLE_FAINT, "%c", letter);
}

static void add_lane(ScView *view, ScFigure *figure, uint32_t lane)
{
    const ScSimulation *simulation = sc_session_simulation(view->session, lane);
    const ScReceipt *unfinished =
        sc_view_moment(view) != NULL
            ? sc_journal_receipt(sc_session_journal(view->session, lane), 0)
            : NULL;
    const bool is_early = unfinished != NULL && unfinished->action.kind == SC_ACTION_VISIT &&
                          !unfinished->action.request.warming;
    const uint64_t hits =
        sc_simulation_counters(simulation)->hits - (is_early && unfinished->outcome == SC_HIT);
    const uint64_t requests = sc_simulation_counters(simulation)->requests - is_early;
    const bool shown = lane == sc_session_lane(view->session);
    g_autofree char *name = sc_text_shorten(
        sc_view_escape(view, figure, sc_simulation_config(simulation)->policy.label),
        MOST_NAME_COLUMNS);
    uint64_t age = 0;

    sc_figure_row(figure, NULL);
    sc_figure_add(figure, shown ? SC_ROLE_PATH : SC_ROLE_PLAIN, "%s%s", shown ? "▸" : " ", name)
        ->action = sc_figure_text(figure, "lane=%u", lane + 1);
    sc_figure_add(figure, SC_ROLE_STRONG, "%s", sc_counted(hits, "hit").text);
    sc_figure_add(figure, SC_ROLE_PLAIN, "%.1f%% ",
                  100.0 * (double)hits / (double)MAX(requests, 1));
    while (age < MOST_OUTCOMES && sc_view_receipt(view, lane, age) != NULL)
        age++;
    while (age-- > 0)
        add_outcome(view, figure, lane, age);
}

static void make(ScView *view, ScFigure *figure)
{
    figure->caption = "on the same requests";
    figure->note = "h hit  m miss";
    figure->fixed = 3;
    for (uint32_t lane = 0; lane < sc_session_lanes(view->session); lane++)
        add_lane(view, figure, lane);
}

static bool is_due(ScView *view)
{
    return sc_session_lanes(view->session) > 1;
}

const ScPane sc_pane_race = {
    .name = "race",
    .title = "Race",
    .summary = "several policies on the same requests",
    .kind = &sc_kind_grid,
    .make = make,
    .is_due = is_due,
};
