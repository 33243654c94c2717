/* Looking around: the focus, the cursors, and what the panes show. */
#include "src/screen/private.h"
#include "src/screen/queries.h"

enum { PAGE = 10 };

static const ScPane *const zoomable[] = {&sc_pane_filter, &sc_pane_tree, &sc_pane_entries,
                                         &sc_pane_stats,  &sc_pane_log,  &sc_pane_policy};
static const ScPane *const focusable[] = {NULL, &sc_pane_entries, &sc_pane_tree, &sc_pane_filter};

static bool is_key(const ScScreen *screen, const char *name)
{
    return strcmp(screen->key, name) == 0;
}

const ScUrl *sc_screen_selection(ScScreen *screen)
{
    ScView *view = &screen->view;

    if (view->focus == &sc_pane_tree && sc_view_has_nodes(view))
        return sc_view_tree(view)->urls[sc_view_cursor(view)];
    if (view->focus != &sc_pane_entries || sc_query_matches(view) == 0)
        return NULL;
    return sc_query_entry(view, MIN(view->row, sc_query_matches(view) - 1))->url;
}

static size_t focus_index(const ScPane *pane)
{
    for (size_t i = 0; i < G_N_ELEMENTS(focusable); i++)
        if (focusable[i] == pane)
            return i;
    return 0;
}

void sc_screen_focus(ScScreen *screen, const ScPane *pane)
{
    ScView *view = &screen->view;
    uint32_t count = 0;
    const ScProbe *probes = sc_frames_probes(sc_session_frames(view->session), &count);

    view->focus = focusable[focus_index(pane)];
    view->cell = pane != &sc_pane_filter ? SC_NO_CELL : count > 0 ? probes[0].cell : 0;
    g_clear_pointer(&view->suspect, g_free);
    if (screen->zoom != pane)
        screen->zoom = NULL;
}

void sc_do_focus(ScScreen *screen)
{
    const size_t count = G_N_ELEMENTS(focusable);
    const size_t step = is_key(screen, "BackTab") ? count - 1 : 1;

    sc_screen_focus(screen, focusable[(focus_index(screen->view.focus) + step) % count]);
}

void sc_do_zoom(ScScreen *screen)
{
    const ScPane *pane = zoomable[screen->key[0] - '1'];

    screen->zoom = screen->zoom == pane ? NULL : pane;
    sc_screen_focus(screen, screen->zoom);
}

void sc_do_escape(ScScreen *screen)
{
    ScView *view = &screen->view;

    if (view->frame > 0 || view->suspect != NULL) {
        sc_view_return(view);
    } else if (view->search != NULL) {
        g_clear_pointer(&view->search, g_free);
    } else {
        sc_screen_focus(screen, NULL);
    }
}

/* Where the key takes a cursor among @count things: @by apart along a row, and @up between rows. */
static uint64_t moved(const ScScreen *screen, uint64_t at, uint64_t count, uint64_t by, uint64_t up)
{
    const bool sideways = is_key(screen, "Left") || is_key(screen, "Right");
    const bool paging = g_str_has_prefix(screen->key, "Pg");
    const uint64_t step = sideways ? by : paging ? PAGE * up : up;

    if (count == 0 || is_key(screen, "Home"))
        return 0;
    if (is_key(screen, "End"))
        return count - 1;
    at = MIN(at, count - 1);
    if (is_key(screen, "Left") || g_str_has_suffix(screen->key, "Up"))
        return at - MIN(step, at);
    return MIN(at + step, count - 1);
}

static ScSlot step_in_tree(const ScScreen *screen, const ScTree *tree, ScSlot slot)
{
    const ScNode *node = &tree->nodes[slot];

    if (g_str_has_suffix(screen->key, "Up") || is_key(screen, "Home"))
        return slot != tree->root ? node->parent : SC_NO_SLOT;
    if (is_key(screen, "Left") || is_key(screen, "Right"))
        return node->child[is_key(screen, "Right")];
    return node->child[node->child[SC_LEFT] == SC_NO_SLOT];
}

static void move_in_tree(ScScreen *screen)
{
    ScView *view = &screen->view;
    const ScTree *tree = sc_view_tree(view);
    uint32_t steps = is_key(screen, "Home") || is_key(screen, "End") ? UINT32_MAX
                     : g_str_has_prefix(screen->key, "Pg")           ? PAGE
                                                                     : 1;
    ScSlot slot = sc_view_cursor(view);

    for (; steps > 0 && step_in_tree(screen, tree, slot) != SC_NO_SLOT; steps--)
        slot = step_in_tree(screen, tree, slot);
    view->node = tree->urls[slot];
}

void sc_do_move(ScScreen *screen)
{
    ScView *view = &screen->view;

    if (view->focus == &sc_pane_entries)
        view->row = (uint32_t)moved(screen, view->row, sc_query_matches(view), 1, 1);
    else if (view->focus == &sc_pane_tree && sc_view_has_nodes(view))
        move_in_tree(screen);
    else if (view->focus == &sc_pane_filter && sc_view_gate(view) != NULL)
        view->cell = moved(screen, view->cell, sc_gate_shape(sc_view_gate(view))->cells,
                           MAX(view->cell_by, 1), view->cell_up);
}

void sc_do_fold(ScScreen *screen)
{
    if (screen->view.focus != &sc_pane_tree)
        sc_screen_focus(screen, &sc_pane_tree);

    const ScUrl *url = sc_screen_selection(screen);
    if (url != NULL && !g_hash_table_remove(screen->view.folded, url))
        g_hash_table_add(screen->view.folded, (void *)url);
}

void sc_do_sort(ScScreen *screen)
{
    screen->view.order = screen->view.order == SC_BY_RECENCY ? SC_BY_VISITS : SC_BY_RECENCY;
    screen->view.row = 0;
    sc_screen_say(screen, SC_ROLE_STRONG, "Entries are listed %s first.",
                  screen->view.order == SC_BY_VISITS ? "most visited" : "most recent");
}

static bool search(ScScreen *screen, const char *text, GError **error)
{
    (void)error;
    g_free(screen->view.search);
    screen->view.search = text[0] != '\0' ? g_strdup(text) : NULL;
    screen->view.row = 0;
    sc_screen_focus(screen, &sc_pane_entries);
    return true;
}

void sc_do_search(ScScreen *screen)
{
    sc_screen_ask(screen, "Search", "part of a cached URL", search);
}

void sc_do_heat(ScScreen *screen)
{
    screen->view.heat = !screen->view.heat;
}

void sc_do_suspect(ScScreen *screen)
{
    sc_play_halt(screen);
    sc_screen_focus(screen, NULL);
    if (sc_view_gate(&screen->view) == NULL)
        sc_screen_say(screen, SC_ROLE_STRONG, "There is no filter to fool.");
    else if (!sc_view_find_suspect(&screen->view))
        sc_screen_say(screen, SC_ROLE_STRONG,
                      "None found: the filter is too empty. Visit more URLs.");
}

void sc_do_mouse(ScScreen *screen)
{
    screen->mouse = !screen->mouse || screen->front_end.use_mouse == NULL;
    if (screen->front_end.use_mouse != NULL)
        screen->front_end.use_mouse(screen->mouse);
    sc_screen_say(screen, SC_ROLE_STRONG,
                  screen->mouse ? "Click a cell, a node or an entry."
                                : "The mouse selects text again.");
}

void sc_screen_click(ScScreen *screen, int x, int y)
{
    if (screen->mode != SC_MODE_KEYS && screen->mode != SC_MODE_BAR)
        return;
    sc_screen_focus_bar(screen, y == SC_BAR_ROW);
    for (size_t i = 0; screen->panes[i] != NULL; i++) {
        const ScPane *pane = screen->panes[i];
        const ScArea area = screen->areas[i];

        if (pane->click == NULL || x < area.x || x >= area.x + area.width || y < area.y ||
            y >= area.y + area.height)
            continue;
        pane->click(&screen->view, area, x - area.x, y - area.y);

        const uint64_t cell = screen->view.cell;
        sc_screen_focus(screen, pane);
        if (pane == &sc_pane_filter)
            screen->view.cell = cell;
    }
}
