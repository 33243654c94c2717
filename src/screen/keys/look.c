/* Looking around: the focus, the cursors, and what the panes show. */
#include "src/screen/private.h"
#include "src/screen/queries.h"

#include <stdlib.h>

enum { PAGE = 10 };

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
    return sc_query_entry(view, sc_query_row_of(view, view->picked))->url;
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
    const ScProbe *probes = sc_moments_probes(sc_session_moments(view->session), &count);

    view->focus = focusable[focus_index(pane)];
    view->cell = pane != &sc_pane_filter ? SC_NO_CELL : count > 0 ? probes[0].cell : 0;
    g_clear_pointer(&view->suspect, g_free);
    if (view->focus == NULL || view->focus == &sc_pane_filter)
        view->picked = NULL;
    if (screen->zoom != pane)
        screen->zoom = NULL;
}

void sc_do_focus(ScScreen *screen)
{
    const size_t count = G_N_ELEMENTS(focusable);
    const size_t step = is_key(screen, "BackTab") ? count - 1 : 1;

    sc_screen_focus(screen, focusable[(focus_index(screen->view.focus) + step) % count]);
}

static void zoom(ScScreen *screen, const ScPane *pane)
{
    screen->zoom = screen->zoom == pane ? NULL : pane;
    sc_screen_focus(screen, screen->zoom);
}

void sc_do_zoom(ScScreen *screen)
{
    zoom(screen, sc_pane_at((size_t)(screen->key[0] - '1')));
}

static bool zoom_by_name(ScScreen *screen, const char *name, GError **error)
{
    const ScPane *pane = sc_pane_find(name, error);
    const ScUrl *picked = screen->view.picked;

    if (pane != NULL)
        zoom(screen, pane);
    screen->view.picked = picked; /* which some panes are about */
    return pane != NULL;
}

void sc_do_name_pane(ScScreen *screen)
{
    g_autofree char *names = sc_names_join(sc_pane_name);

    sc_screen_ask(screen, "Pane", "its name", zoom_by_name);
    sc_screen_say(screen, SC_ROLE_PLAIN, "Panes: %s", names);
}

void sc_do_escape(ScScreen *screen)
{
    ScView *view = &screen->view;

    if (view->step > 0 || view->suspect != NULL) {
        sc_view_return(view);
    } else if (view->search != NULL) {
        g_clear_pointer(&view->search, g_free);
    } else {
        sc_screen_focus(screen, NULL);
    }
}

/* Where the key takes a cursor among @count things, of which @up are on a row. */
static uint64_t moved(const ScScreen *screen, uint64_t at, uint64_t count, uint64_t up)
{
    const bool sideways = is_key(screen, "Left") || is_key(screen, "Right");
    const bool paging = g_str_has_prefix(screen->key, "Pg");
    const uint64_t step = sideways ? 1 : paging ? PAGE * up : up;

    if (count == 0 || is_key(screen, "Home"))
        return 0;
    if (is_key(screen, "End"))
        return count - 1;
    at = MIN(at, count - 1);
    if (is_key(screen, "Left") || g_str_has_suffix(screen->key, "Up"))
        return at - MIN(step, at);
    return MIN(at + step, count - 1);
}

static uint64_t number_in(const ScSpot *spot)
{
    return strtoull(strchr(spot->action, '=') + 1, NULL, 10);
}

/* The cursor goes from box to box of the last picture, where a box may stand for several cells. */
static void move_in_filter(ScScreen *screen)
{
    g_autoptr(GPtrArray) boxes = g_ptr_array_new();
    uint64_t at = 0;
    uint64_t on_a_row = 0;

    for (guint i = 0; screen->drawn != NULL && i < screen->drawn->spots->len; i++) {
        ScSpot *spot = &g_array_index(screen->drawn->spots, ScSpot, i);

        if (!g_str_has_prefix(spot->action, "cell="))
            continue;
        at = number_in(spot) <= screen->view.cell ? boxes->len : at;
        g_ptr_array_add(boxes, spot);
        on_a_row += spot->y == ((const ScSpot *)boxes->pdata[0])->y;
    }
    if (boxes->len > 0)
        screen->view.cell = number_in(boxes->pdata[moved(screen, at, boxes->len, on_a_row)]);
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
    view->picked = tree->urls[slot];
}

void sc_do_move(ScScreen *screen)
{
    ScView *view = &screen->view;

    if (view->focus == &sc_pane_entries && sc_query_matches(view) > 0)
        view->picked =
            sc_query_entry(view, (uint32_t)moved(screen, sc_query_row_of(view, view->picked),
                                                 sc_query_matches(view), 1))
                ->url;
    else if (view->focus == &sc_pane_tree && sc_view_has_nodes(view))
        move_in_tree(screen);
    else if (view->focus == &sc_pane_filter)
        move_in_filter(screen);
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
    sc_screen_say(screen, SC_ROLE_STRONG, "Entries are listed %s first.",
                  screen->view.order == SC_BY_VISITS ? "most visited" : "most recent");
}

static bool search(ScScreen *screen, const char *text, GError **error)
{
    (void)error;
    g_free(screen->view.search);
    screen->view.search = text[0] != '\0' ? g_strdup(text) : NULL;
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
    screen->mouse = !screen->mouse;
    screen->host.use_mouse(screen->mouse);
    sc_screen_say(screen, SC_ROLE_STRONG,
                  screen->mouse ? "Click a link, a cell, a node or an entry."
                                : "The mouse selects text again.");
}

static void click_on(ScScreen *screen, const ScSpot *spot)
{
    ScView *view = &screen->view;
    const uint64_t number = number_in(spot);
    g_autoptr(GError) error = NULL;

    if (g_str_has_prefix(spot->action, "node=")) {
        if (view->focus != &sc_pane_tree)
            sc_screen_focus(screen, &sc_pane_entries);
        view->picked = sc_view_key(view, (uint32_t)number);
    } else if (g_str_has_prefix(spot->action, "cell=")) {
        sc_screen_focus(screen, &sc_pane_filter);
        view->cell = number;
    } else if (g_str_has_prefix(spot->action, "lane=")) {
        sc_view_return(view);
        sc_session_show_lane(view->session, (uint32_t)number - 1);
    } else if (g_str_has_prefix(spot->action, "do=") &&
               !sc_screen_enter(screen, sc_span(spot->action + strlen("do=")), &error)) {
        sc_screen_say(screen, SC_ROLE_BAD, "%s", error->message);
    }
}

void sc_screen_click(ScScreen *screen, int x, int y)
{
    if (screen->mode != SC_MODE_KEYS && screen->mode != SC_MODE_BAR)
        return;
    sc_screen_focus_bar(screen, y == SC_BAR_ROW);
    for (guint i = 0; screen->drawn != NULL && i < screen->drawn->spots->len; i++) {
        const ScSpot *spot = &g_array_index(screen->drawn->spots, ScSpot, i);

        if (y == spot->y && x >= spot->x && x < spot->x + spot->width)
            click_on(screen, spot);
    }
}
