/* A request's way through the caches to the origin, and where the last one stopped: as tiers with
 * their counts, or as the plain path from the browser to the network. */
#include "src/screen/narrate.h"
#include "src/screen/pane.h"

enum { MOST_NAMED = 4 };

/* Starts the box of tier @index; the origin comes after the last. */
static void begin_box(ScView *view, ScFigure *figure, const char *name, uint32_t index)
{
    const ScReceipt *receipt = sc_session_receipt(view->session);
    ScPieces *box = sc_figure_row(figure, name);

    if (sc_view_request(view) != NULL && sc_view_moment(view) == NULL && !view->hide_answerer &&
        receipt->outcome != SC_BLOCKED)
        box->marks = index < receipt->passed    ? SC_AS_SEARCHED
                     : index == receipt->passed ? SC_AS_CURRENT
                                                : 0;
}

static void add_contents(ScView *view, ScFigure *figure, const ScCache *cache)
{
    const uint32_t count = sc_cache_store(cache)->residents;
    g_autoptr(GString) names = g_string_new(NULL);

    for (ScSlot slot = sc_cache_next(cache, SC_NO_SLOT); slot && count <= MOST_NAMED;
         slot = sc_cache_next(cache, slot))
        g_string_append_printf(names, "%s%s", names->len > 0 ? ", " : "",
                               sc_view_label(view, sc_cache_detail(cache, slot)->url).text);
    if (count <= MOST_NAMED)
        sc_figure_add(figure, SC_ROLE_PATH, "holds %s", count > 0 ? names->str : "nothing");
}

static void make_tiers(ScView *view, ScFigure *figure)
{
    const ScSimulation *first =
        sc_session_simulation(view->session, sc_session_lane(view->session));
    const ScTraffic origin = sc_simulation_origin(first);
    uint32_t index = 0;

    for (const ScSimulation *tier = first; tier != NULL; tier = sc_simulation_next(tier), index++) {
        const ScCounters *counters =
            index == 0 ? sc_view_counters(view) : sc_simulation_counters(tier);
        g_autoptr(GString) settings = g_string_new(NULL);

        begin_box(view, figure, sc_label("Tier %u", index + 1).text, index);
        add_contents(view, figure,
                     index == 0 ? sc_view_cache(view)
                                : sc_simulation_cache((ScSimulation *)tier, 0));
        sc_figure_add(figure, SC_ROLE_PLAIN, "%s", sc_counted(counters->requests, "request").text);
        sc_figure_add(figure, SC_ROLE_STRONG, "%s, %.1f%%", sc_counted(counters->hits, "hit").text,
                      100 * sc_hit_ratio(counters));
        sc_narrate_config(sc_simulation_config(tier), view->ascii, settings);
        sc_figure_add(figure, SC_ROLE_FAINT, "%s", settings->str);
    }
    begin_box(view, figure, "Origin", index);
    sc_figure_add(figure, SC_ROLE_PLAIN, "%s", sc_counted(origin.requests, "request").text);
    if (origin.bytes > 0)
        sc_figure_add(figure, SC_ROLE_STRONG, "%s", sc_format_bytes(origin.bytes).text);
}

static bool has_tiers(ScView *view)
{
    return sc_session_config(view->session)->then_count > 0;
}

const ScPane sc_pane_tiers = {
    .name = "tiers",
    .title = "Tiers",
    .summary = "each cache behind the first, and the origin",
    .kind = &sc_kind_flow,
    .make = make_tiers,
    .is_due = has_tiers,
};

static void make_path(ScView *view, ScFigure *figure)
{
    const ScCounters *counters = sc_view_counters(view);
    const ScUrl *request = view->hide_answerer ? NULL : sc_view_request(view);

    sc_figure_row(figure, "Browser")->marks = request != NULL ? SC_AS_SEARCHED : 0;
    if (request != NULL)
        sc_figure_add(figure, SC_ROLE_PATH, "asks for %s", sc_view_label(view, request).text);
    sc_figure_add(figure, SC_ROLE_PLAIN, "%s", sc_counted(counters->requests, "request").text);
    begin_box(view, figure, "Cache", 0);
    add_contents(view, figure, sc_view_cache(view));
    sc_figure_add(figure, SC_ROLE_PLAIN, "%s", sc_counted(counters->hits, "hit").text);
    begin_box(view, figure, "Network", 1);
    sc_figure_add(figure, SC_ROLE_FAINT, "slow");
    sc_figure_add(figure, SC_ROLE_PLAIN, "%s miss%s", sc_format_count(counters->misses).text,
                  counters->misses == 1 ? "" : "es");
}

const ScPane sc_pane_path = {
    .name = "path",
    .title = "Who answers",
    .summary = "the browser, its cache and the network",
    .kind = &sc_kind_flow,
    .make = make_path,
};
