#include "src/screen/pane.h"

#include "src/screen/narrate.h"

/* A row for each pane: NAME is sc_pane_NAME, from panes/. The keys 1 to 9 show the first nine. */
/* clang-format off */
#define EACH_PANE(ROW) \
    ROW(filter) \
    ROW(tree) \
    ROW(entries) \
    ROW(stats) \
    ROW(log) \
    ROW(policy) \
    ROW(frames) \
    ROW(network) \
    ROW(freshness) \
    ROW(headers) \
    ROW(page) \
    ROW(verdict) \
    ROW(owners) \
    ROW(summary) \
    ROW(race) \
    ROW(tiers) \
    ROW(path) \
    ROW(rates) \
    ROW(story) \
    ROW(witness)
/* clang-format on */

#define DECLARE(name) extern const ScPane sc_pane_##name;
#define LIST(name) &sc_pane_##name,

EACH_PANE(DECLARE)
static const ScPane *const table[] = {EACH_PANE(LIST)};

enum { MOST_STEPS_IN_A_ROW = 40 };

const ScPane *sc_pane_at(size_t index)
{
    return index < G_N_ELEMENTS(table) ? table[index] : NULL;
}

const char *sc_pane_name(size_t index)
{
    return index < G_N_ELEMENTS(table) ? table[index]->name : NULL;
}

const ScPane *sc_pane_find(const char *name, GError **error)
{
    size_t index = 0;

    return sc_names_find(sc_pane_name, "pane", name, &index, error) ? table[index] : NULL;
}

ScFigure *sc_pane_figure(const ScPane *pane, ScView *view)
{
    ScFigure *figure = sc_figure_new(pane->kind);

    figure->title = pane->title;
    figure->focused = view->focus == pane;
    pane->make(view, figure);
    return figure;
}

ScFigure *sc_pane_steps(const ScPane *pane, ScView *view)
{
    ScFigure *row = sc_figure_new(&sc_kind_abreast);
    const uint32_t shown = view->step;

    row->flows = true;
    view->step = 0;
    while (row->parts->len < MOST_STEPS_IN_A_ROW &&
           (view->step = sc_view_next_step(view, true)) != 0) {
        g_autoptr(GString) sentence = g_string_new(NULL);
        ScFigure *step = sc_figure_add_part(row, sc_pane_figure(pane, view));

        step->title = sc_figure_text(step, "%u. %s", row->parts->len,
                                     sc_narrate_step(view, sc_view_moment(view), sentence));
        step->caption = step->note = NULL;
        if (sc_view_moment(view)->rotation > 0 && sc_view_moment(view)->passed[1] != NULL)
            step->caption = sc_figure_text(step, "%u of 2", sc_view_moment(view)->rotation);
    }
    view->step = 0;
    if (row->parts->len == 0 || row->parts->len == MOST_STEPS_IN_A_ROW)
        sc_figure_add_part(row, sc_pane_figure(pane, view));
    view->step = shown;
    return row;
}
