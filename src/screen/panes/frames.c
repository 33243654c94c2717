/* The frames table of the requests so far. */
#include "src/screen/narrate.h"
#include "src/screen/pane.h"

/* The table is worked out from the first request on, so it is for short traces and small caches. */
enum { MOST_COLUMNS = 200, MOST_ACTIONS = 200000 };

ScFrameTable *sc_view_frame_table(ScView *view, uint32_t most_columns)
{
    const uint64_t end = sc_session_position(view->session) - (sc_view_moment(view) != NULL);
    ScCacheConfig config = *sc_session_config(view->session);
    ScFrameTable *table = sc_frame_table_new(0);

    /* Neither the gate nor the tree changes what is cached. */
    config.gate.kind = SC_FILTER_NONE;
    config.index = SC_INDEX_HASH;
    config.then_count = 0;

    g_autoptr(ScSimulation) simulation = sc_simulation_new(&config, NULL);
    const uint32_t client =
        end > 0 ? sc_script_get(sc_session_script(view->session), end - 1).request.client : 0;

    for (uint64_t i = 0; i < end; i++) {
        const ScAction action = sc_script_get(sc_session_script(view->session), i);
        ScEvent event;

        if (config.per_client && action.request.client != client)
            continue;
        table->most_columns = end - i <= most_columns ? most_columns : 0;
        sc_action_run(&action, simulation, &event);
        sc_frame_table_add(table, sc_simulation_cache(simulation, client),
                           action.kind == SC_ACTION_VISIT ? &event : NULL);
    }
    return table;
}

static const char *label_of(ScFigure *figure, const ScUrl *url, void *view)
{
    return sc_figure_text(figure, "%s", sc_view_label(view, url).text);
}

static void make(ScView *view, ScFigure *figure)
{
    const ScCacheConfig *config = sc_session_config(view->session);
    const uint64_t frames = config->capacity.in_bytes
                                ? sc_cache_store(sc_view_cache(view))->residents
                                : config->capacity.amount;

    if (frames > SC_MOST_FRAMES_SHOWN || sc_session_position(view->session) > MOST_ACTIONS) {
        sc_figure_say(figure, "A frames table is for at most 24 entries and 200,000 requests.");
        return;
    }

    g_autoptr(ScFrameTable) table = sc_view_frame_table(view, MOST_COLUMNS);
    sc_frame_table_show(table, (uint32_t)frames, label_of, view, figure);
    if (strcmp(config->policy.policy->name, "clock") == 0)
        figure->note = "each page with its use bit";
    figure->caption = sc_figure_text(
        figure, "%s: %s in %s requests", sc_view_escape(view, figure, config->policy.label),
        sc_counted(table->faults, "page fault").text, sc_format_count(table->requests).text);
}

const ScPane sc_pane_frames = {
    .name = "frames",
    .title = "Frames",
    .summary = "the textbook's table: a column for each request",
    .kind = &sc_kind_grid,
    .make = make,
};
