/* Each tier of caches and the origin behind them: what reached it, and where the last request
 * stopped. */
#include "src/screen/narrate.h"
#include "src/screen/pane.h"

enum { LAST_COLUMNS = 8, HITS_COLUMNS = 21 };

static int rows(ScView *view, int width)
{
    (void)width;
    return (int)sc_session_config(view->session)->then_count + 2;
}

/* Writes the figures of tier @index from the right, and returns the room that is left. */
static ScArea draw_figures(ScView *view, ScArea line, uint32_t index, uint64_t requests,
                           const char *detail)
{
    const ScTurn *turn = sc_session_turn(view->session);
    const bool is_origin = index > sc_session_config(view->session)->then_count;
    const int last = line.width - LAST_COLUMNS;
    const int x = sc_area_write_before(
        line, last - HITS_COLUMNS, 0, SC_ROLE_PLAIN,
        sc_label("%s request%-1s", sc_format_count(requests).text, sc_plural(requests)).text);

    sc_area_write_before(line, last - 1, 0, SC_ROLE_STRONG, detail);
    if (turn != NULL && turn->action.kind == SC_ACTION_VISIT && turn->outcome != SC_BLOCKED) {
        if (index < turn->passed)
            sc_area_write(line, last + 1, 0, SC_ROLE_BAD, "↓");
        else if (index == turn->passed)
            sc_area_write(line, last + 1, 0, is_origin ? SC_ROLE_BAD : SC_ROLE_GOOD, "SERVED");
    }
    return sc_area_part(line, 0, 0, x - 1, 1);
}

static void draw_tier(ScView *view, ScArea line, uint32_t index, const ScSimulation *tier)
{
    const ScCacheConfig *config = sc_simulation_config(tier);
    const ScCounters *counters = sc_simulation_counters(tier);
    const ScLabel hits = sc_label("%s hit%-1s %5.1f%%", sc_format_count(counters->hits).text,
                                  sc_plural(counters->hits), 100 * sc_hit_ratio(counters));
    g_autoptr(GString) name = g_string_new(NULL);

    sc_narrate_config(config, view->ascii, name);
    sc_area_printf(draw_figures(view, line, index, counters->requests, hits.text), 1, 0,
                   SC_ROLE_PLAIN, "%u %s", index + 1, name->str);
}

static void draw(ScView *view, ScArea area)
{
    const ScSimulation *first =
        sc_session_simulation(view->session, sc_session_lane(view->session));
    const ScTraffic origin = sc_simulation_origin(first);
    uint32_t index = 0;

    for (const ScSimulation *tier = first; tier != NULL; tier = sc_simulation_next(tier), index++)
        draw_tier(view, sc_area_part(area, 0, (int)index, area.width, 1), index, tier);
    sc_area_write(draw_figures(view, sc_area_part(area, 0, (int)index, area.width, 1), index,
                               origin.requests,
                               origin.bytes > 0 ? sc_format_bytes(origin.bytes).text : ""),
                  3, 0, SC_ROLE_PLAIN, "origin");
}

static void caption(ScView *view, GString *out)
{
    (void)view;
    g_string_assign(out, "the other panes show the first\t↓ sent on");
}

const ScPane sc_pane_tiers = {
    .name = "tiers",
    .title = "Tiers",
    .placement = SC_PLACE_ABOVE,
    .rows = rows,
    .caption = caption,
    .draw = draw,
};
