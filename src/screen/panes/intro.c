/* What the screen is about, shown beside the first few requests. */
#include "src/screen/private.h"
#include "src/screen/queries.h"

/* The rows that the other panes and this one take from a small screen. */
enum { MOST_ACTIONS = 12, ROWS_TAKEN = 21 };

static const char text[] =
    "Each URL asks the Bloom filter first; only \"maybe\" searches the tree. A visited URL is "
    "splayed up to the root. A full cache evicts one to make room.";

bool sc_intro_is_due(ScView *view, int height)
{
    return view->welcome != NULL && view->frame == 0 && sc_view_gate(view) != NULL &&
           sc_view_tree(view) != NULL && sc_session_lanes(view->session) == 1 &&
           sc_session_goal(view->session) <= MOST_ACTIONS &&
           (int)MAX(sc_query_height(view), 1) <= height - ROWS_TAKEN;
}

static int rows(ScView *view, int width)
{
    (void)view;
    return sc_wrapped_rows(text, MAX(width - 2, 1));
}

static void draw(ScView *view, ScArea area)
{
    (void)view;
    sc_area_wrap(sc_area_part(area, 1, 0, area.width - 2, area.height), 0, SC_ROLE_PLAIN, text);
}

/* Before the first request, the welcome says this. */
static void caption(ScView *view, GString *out)
{
    if (sc_session_turn(view->session) != NULL)
        g_string_append(out, "\tto learn more: splaycache lesson");
}

const ScPane sc_pane_intro = {
    .name = "intro",
    .title = "How it works",
    .placement = SC_PLACE_LEFT,
    .rows = rows,
    .caption = caption,
    .draw = draw,
};
