/* Any policy's insides, as it describes them; and below them how the last victim was chosen. */
#include "cache/describe.h"
#include "src/screen/narrate.h"
#include "src/screen/pane.h"
#include "src/screen/queries.h"

enum { STORY_ROWS = 2, USUAL_ROWS = 4, ROOMY_ROWS = 8, MOST_LISTED = 2 * SC_MOST_ENTRIES_PICTURED };

static void add_entry(ScView *view, ScFigure *lists, const ScPolicyState *state,
                      const ScListedEntry *entry, bool ghost)
{
    const ScUrl *url = sc_view_key(view, entry->id);
    const ScMoment *moment = sc_view_moment(view);
    ScPiece *piece =
        url != NULL ? sc_view_add_key(view, lists, url) : sc_figure_add(lists, SC_ROLE_PLAIN, "?");

    if (ghost || entry->slot == SC_NO_SLOT)
        piece->marks = SC_AS_GHOST;
    if (entry->slot != SC_NO_SLOT && entry->slot == state->hand)
        piece->marks |= SC_AS_HAND;
    if (moment != NULL && moment->remark != NULL && moment->remark->id == entry->id)
        piece->role = SC_ROLE_ODD;
    if (!isnan(entry->mark))
        piece->detail = sc_figure_text(
            lists, entry->mark == floor(entry->mark) || fabs(entry->mark) >= 100 ? "%.0f" : "%.3g",
            entry->mark);
}

static void add_lists(ScView *view, ScFigure *lists, const ScPolicyState *state)
{
    for (guint i = 0; i < state->lists->len; i++) {
        const ScPolicyList *list = sc_state_list(state, i);
        const bool is_cut = list->entries->len > MOST_LISTED;

        sc_figure_row(lists, sc_figure_text(lists, "%s%s", is_cut ? "start of " : "",
                                            sc_view_escape(view, lists, list->name)))
            ->marks = list->ghosts ? SC_AS_GHOST : 0;
        for (guint j = 0; j < MIN(list->entries->len, MOST_LISTED); j++)
            add_entry(view, lists, state, sc_list_entry(list, j), list->ghosts);
    }
    if (state->lists->len == 1 && strcmp(sc_state_list(state, 0)->name, "ring") == 0)
        lists->kind = &sc_kind_ring;
    lists->least_rows = 1;
}

/* The other policies of a race, as they stand. */
static void add_rivals(ScView *view, ScFigure *figure)
{
    for (uint32_t lane = 0; lane < sc_session_lanes(view->session); lane++) {
        ScSimulation *rival = (ScSimulation *)sc_session_simulation(view->session, lane);

        if (lane == sc_session_lane(view->session) || sc_simulation_config(rival)->per_client)
            continue;

        g_autoptr(ScPolicyState) state = sc_cache_describe(sc_simulation_cache(rival, 0));
        ScFigure *lists = sc_figure_add_part(figure, sc_figure_new(&sc_kind_queues));

        add_lists(view, lists, state);
        lists->title = sc_view_escape(view, lists, sc_simulation_config(rival)->policy.label);
        for (guint i = 0; i < lists->rows->len; i++)
            for (guint j = 0; j < sc_figure_row_at(lists, i)->pieces->len; j++)
                sc_piece_at(sc_figure_row_at(lists, i), j)->marks &=
                    ~(uint32_t)(SC_AS_NEXT_OUT | SC_AS_EVICTED);
    }
}

static void make(ScView *view, ScFigure *figure)
{
    const ScPolicyState *state = sc_query_policy(view);
    ScFigure *story = sc_figure_new(&sc_kind_words);

    add_lists(view, sc_figure_add_part(figure, sc_figure_new(&sc_kind_queues)), state);
    sc_narrate_choice(view, STORY_ROWS, sc_figure_add_part(figure, story));
    if (view->shows_rivals && sc_view_moment(view) == NULL)
        add_rivals(view, figure);
    story->most_rows = STORY_ROWS;
    if (sc_view_counters(view)->evictions > 0 || sc_view_is_full(view))
        story->least_rows = STORY_ROWS;
    figure->most_rows =
        MAX(view->roomy ? ROOMY_ROWS : USUAL_ROWS, (int)state->lists->len + 1) + story->least_rows;
    figure->caption = sc_figure_text(
        figure, "%s%s%s",
        sc_view_escape(view, figure, sc_session_config(view->session)->policy.policy->name),
        state->note[0] != '\0' ? ", " : "", sc_view_escape(view, figure, state->note));
    figure->note = sc_view_escape(view, figure, state->legend);
}

/* The list of entries already shows LRU's order, and the tree shows that of policy splay. */
static bool is_due(ScView *view)
{
    const ScPolicy *policy = sc_session_config(view->session)->policy.policy;

    return strcmp(policy->name, "lru") != 0 && !(policy->needs & SC_NEEDS_TREE) &&
           !sc_session_obeys_headers(view->session) &&
           sc_cache_store(sc_view_cache(view))->residents <= SC_MOST_ENTRIES_PICTURED;
}

const ScPane sc_pane_policy = {
    .name = "policy",
    .title = "Policy",
    .summary = "the policy's own lists, bits and hand",
    .kind = &sc_kind_stack,
    .make = make,
    .is_due = is_due,
};
