/* Every key of the screen. */
#include "src/screen/private.h"

static bool asking(ScScreen *screen)
{
    return screen->question != NULL;
}

static bool taking_urls(ScScreen *screen)
{
    return screen->question == NULL;
}

static bool advancing(ScScreen *screen)
{
    return screen->playing || sc_session_is_running(screen->view.session);
}

static bool has_script(ScScreen *screen)
{
    return screen->trace_name != NULL || sc_screen_length(screen) > 0;
}

/* No URL starts with a space or a question mark, so until one is begun those keys are free. */
static bool is_blank(ScScreen *screen)
{
    g_autoptr(GString) text = sc_editor_text(screen->editor);

    return taking_urls(screen) && text->len == 0;
}

static bool would_step(ScScreen *screen)
{
    return screen->trace_name != NULL && is_blank(screen);
}

static bool would_pause(ScScreen *screen)
{
    return would_step(screen) && advancing(screen);
}

static bool has_more_help(ScScreen *screen)
{
    return screen->help_pages > 1;
}

static bool predicting(ScScreen *screen)
{
    return screen->predictions.on;
}

static bool in_steps(ScScreen *screen)
{
    return screen->view.step > 0;
}

static bool has_focus(ScScreen *screen)
{
    return screen->view.focus != NULL;
}

static bool in_tree(ScScreen *screen)
{
    return screen->view.focus == &sc_pane_tree;
}

static bool in_entries(ScScreen *screen)
{
    return screen->view.focus == &sc_pane_entries;
}

static bool has_selection(ScScreen *screen)
{
    return sc_screen_selection(screen) != NULL;
}

static bool has_suspect(ScScreen *screen)
{
    return screen->view.suspect != NULL;
}

static bool can_go_back(ScScreen *screen)
{
    return in_steps(screen) || has_focus(screen) || has_suspect(screen) || screen->zoom != NULL ||
           screen->view.search != NULL;
}

static bool racing(ScScreen *screen)
{
    return sc_session_lanes(screen->view.session) > 1;
}

#define ARROWS "Up Down Left Right PgUp PgDn Home End"

/* The footer lists what applies in this order, so rows for special moments come first. */
/* clang-format off */
static const ScBinding table[] = {
    {.mode = SC_MODE_BAR, .keys = "Enter", .footer = "accept", .applies = asking, .run = sc_do_submit},
    {.mode = SC_MODE_BAR, .keys = "Esc", .footer = "cancel", .applies = asking, .run = sc_do_leave_bar},
    {.mode = SC_MODE_BAR, .keys = "Space", .footer = "pause", .applies = would_pause, .run = sc_do_play},
    {.mode = SC_MODE_BAR, .keys = "Space", .footer = "play", .applies = would_step, .run = sc_do_play},
    {.mode = SC_MODE_BAR, .keys = "Enter", .footer = "next request", .applies = would_step, .run = sc_do_submit},
    {.mode = SC_MODE_BAR, .keys = "Enter", .footer = "visit", .run = sc_do_submit},
    {.mode = SC_MODE_BAR, .keys = "Esc Tab", .footer = "leave the bar (then q quits)", .run = sc_do_leave_bar},
    {.mode = SC_MODE_BAR, .keys = "Up Down", .footer = "history", .applies = taking_urls, .run = sc_do_recall},
    {.mode = SC_MODE_BAR, .keys = "? F1", .footer = "help", .applies = is_blank, .run = sc_do_help},

    {.mode = SC_MODE_HELP, .keys = "Space PgDn Down Right PgUp Up Left", .footer = "more", .applies = has_more_help, .run = sc_do_turn_help},
    {.mode = SC_MODE_HELP, .keys = "Esc", .footer = "close", .run = sc_do_leave_bar},

    {.mode = SC_MODE_PREDICT, .keys = "h", .footer = "hit", .run = sc_do_predict_outcome},
    {.mode = SC_MODE_PREDICT, .keys = "m", .footer = "miss", .run = sc_do_predict_outcome},
    {.mode = SC_MODE_PREDICT, .keys = "Esc g", .footer = "stop predicting", .run = sc_do_predicting},
    {.mode = SC_MODE_PREDICT, .keys = "q", .footer = "quit", .run = sc_screen_quit},
    {.mode = SC_MODE_PICK, .keys = ARROWS, .footer = "pick", .run = sc_do_move},
    {.mode = SC_MODE_PICK, .keys = "Enter", .footer = "this one goes", .run = sc_do_predict_victim},
    {.mode = SC_MODE_PICK, .keys = "n", .footer = "nobody goes", .run = sc_do_predict_victim},
    {.mode = SC_MODE_PICK, .keys = "Esc g", .footer = "stop predicting", .run = sc_do_predicting},
    {.mode = SC_MODE_PICK, .keys = "q", .footer = "quit", .run = sc_screen_quit},

    {.keys = "r Right", .footer = "next step", .applies = in_steps, .run = sc_do_next_step},
    {.keys = "R Left", .footer = "step before", .applies = in_steps, .run = sc_do_step_before},
    {.keys = "Enter", .footer = "visit it", .applies = has_suspect, .run = sc_do_open},
    {.keys = ARROWS, .footer = "move", .applies = has_focus, .run = sc_do_move},
    {.keys = "Enter", .footer = "open", .applies = has_selection, .run = sc_do_open},
    {.keys = "x Delete", .footer = "remove", .applies = has_selection, .run = sc_do_remove},
    {.keys = "z", .footer = "fold", .applies = in_tree, .run = sc_do_fold},
    {.keys = "s", .footer = "sort", .applies = in_entries, .run = sc_do_sort},
    {.keys = "Esc", .footer = "leave", .applies = can_go_back, .run = sc_do_escape},
    {.keys = "n Enter", .footer = "next question", .applies = predicting, .run = sc_do_step, .moves = true},
    {.keys = "g Esc", .footer = "stop predicting", .applies = predicting, .run = sc_do_predicting, .moves = true},
    {.keys = "Space", .footer = "pause", .applies = advancing, .run = sc_do_play, .moves = true},
    {.keys = "d", .footer = "disagreement", .applies = racing, .run = sc_do_disagreement, .moves = true},
    {.keys = "l", .footer = "other policy", .applies = racing, .run = sc_do_lane},

    {.keys = "o", .footer = "link", .applies = sc_screen_has_page, .run = sc_do_browser_move},
    {.keys = "[", .footer = "Back", .applies = sc_screen_has_page, .run = sc_do_browser_move},
    {.keys = "^R", .footer = "reload", .applies = sc_screen_has_page, .run = sc_do_browser_move},
    {.keys = "W", .footer = "wait", .applies = sc_screen_has_page, .run = sc_do_browser_move},
    {.keys = "D", .footer = "deploy", .applies = sc_screen_has_page, .run = sc_do_browser_move},
    {.keys = "b", .footer = "rewind", .applies = sc_screen_has_page, .run = sc_do_back, .moves = true},

    {.group = "Play",
     .keys = "Space", .footer = "play", .help = "play or pause", .applies = has_script, .run = sc_do_play, .moves = true},
    {.keys = "n Right", .footer = "next", .help = "next request", .applies = has_script, .run = sc_do_step, .moves = true},
    {.keys = "b Left", .footer = "rewind", .help = "rewind one request", .applies = has_script, .run = sc_do_back, .moves = true},
    {.keys = "+ - = _", .help = "faster, slower", .run = sc_do_speed, .moves = true},
    {.keys = "0 Home", .help = "rewind to the start", .run = sc_do_start, .moves = true},
    {.keys = "e End", .help = "run to the end", .run = sc_do_end, .moves = true},
    {.keys = "j", .help = "jump to a request's number", .run = sc_do_go_to, .moves = true},
    {.keys = "f", .help = "to the next false positive", .run = sc_do_false_positive, .moves = true},
    {.keys = "v", .help = "to the next eviction", .run = sc_do_eviction, .moves = true},
    {.keys = "d", .help = "to where a race disagrees", .run = sc_do_disagreement, .moves = true},

    {.group = "Browse",
     .keys = "o", .help = "follow a link, by its number", .run = sc_do_browser_move},
    {.keys = "[ ]", .help = "the browser's Back, Forward", .run = sc_do_browser_move},
    {.keys = "^R F5", .help = "reload", .run = sc_do_browser_move},
    {.keys = "Z", .help = "hard reload", .run = sc_do_browser_move},
    {.keys = "S", .help = "restart the browser", .run = sc_do_browser_move},
    {.keys = "W", .help = "wait", .run = sc_do_browser_move},
    {.keys = "D", .help = "deploy new files", .run = sc_do_browser_move},
    {.keys = "H", .help = "change a header", .run = sc_do_browser_move},

    {.group = "Learn",
     .keys = "a Enter", .footer = "address bar", .help = "type a URL, or a move", .run = sc_do_enter_bar},
    {.keys = "r", .footer = "rotations", .help = "this request, step by step", .run = sc_do_next_step},
    {.keys = "!", .help = "find a false positive", .run = sc_do_suspect},
    {.keys = "g", .help = "predict: hit or miss?", .run = sc_do_predicting, .moves = true},

    {.group = "Change, and rerun",
     .keys = "c", .footer = "capacity", .help = "capacity", .run = sc_do_capacity, .moves = true},
    {.keys = "p", .footer = "policy", .help = "policy, or several to race", .run = sc_do_policy, .moves = true},
    {.keys = "F", .help = "counting, plain or no filter", .run = sc_do_filter, .moves = true},
    {.keys = ":", .help = "any other setting", .run = sc_do_setting, .moves = true},

    {.group = "Look",
     .keys = "Tab BackTab", .footer = "pick", .help = "pick an entry, node or cell", .run = sc_do_focus},
    {.keys = "1 2 3", .help = "only filter, tree, entries", .run = sc_do_zoom},
    {.keys = "4 5 6", .help = "statistics, log, policy", .run = sc_do_zoom},
    {.keys = "7 8 9", .help = "frames, network, freshness", .run = sc_do_zoom},
    {.keys = "V", .help = "any pane, by its name", .run = sc_do_name_pane},
    {.keys = "s", .help = "sort by recency or visits", .run = sc_do_sort},
    {.keys = "/", .help = "search the entries", .run = sc_do_search},
    {.keys = "z", .help = "fold or unfold a subtree", .run = sc_do_fold},
    {.keys = "h", .help = "count each cell's collisions", .run = sc_do_heat},
    {.keys = "l", .help = "show the race's next policy", .run = sc_do_lane},

    {.group = "Cache and files",
     .keys = "Enter", .help = "open the picked entry", .run = sc_do_enter_bar},
    {.keys = "x Delete", .help = "remove the picked entry", .run = sc_do_remove},
    {.keys = "X", .help = "clear the cache", .run = sc_do_clear},
    {.keys = "w", .help = "save the visits or the moves", .run = sc_do_save_trace},
    {.keys = "T", .help = "save the tree as a picture", .run = sc_do_save_picture},
    {.keys = "B", .help = "the same for the filter", .run = sc_do_save_picture},
    {.keys = "P", .help = "the same for the one pane", .run = sc_do_save_picture},

    {.group = "Screen",
     .keys = "Esc", .help = "leave the bar, or a pick", .run = sc_do_escape},
    {.keys = "m", .help = "use the mouse, or not", .run = sc_do_mouse},
    {.keys = "? F1", .footer = "help", .help = "this help", .run = sc_do_help},
    {.keys = "q", .footer = "quit", .help = "quit", .run = sc_screen_quit},
};
/* clang-format on */

const ScBinding *sc_binding_at(const ScScreen *screen, size_t index)
{
    for (const ScBinding *row = screen->overlay->bindings; row != NULL && row->keys != NULL; row++)
        if (index-- == 0)
            return row;
    return index < G_N_ELEMENTS(table) ? &table[index] : NULL;
}

bool sc_binding_is_own(const ScBinding *binding)
{
    return (uintptr_t)binding - (uintptr_t)table < sizeof table;
}

bool sc_binding_is_allowed(const ScScreen *screen, const ScBinding *binding)
{
    return !binding->moves || !screen->overlay->fixed_script;
}

static bool has_key(const char *keys, const char *key)
{
    g_auto(GStrv) names = g_strsplit(keys, " ", -1);

    return g_strv_contains((const char *const *)names, key);
}

bool sc_binding_is_shadowed(const ScScreen *screen, const ScBinding *binding, const char *key)
{
    for (const ScBinding *row = screen->overlay->bindings; row != NULL && row->keys != NULL; row++)
        if (row->mode == binding->mode && has_key(row->keys, key) &&
            (row->applies == NULL || row->help != NULL))
            return sc_binding_is_own(binding);
    return false;
}

const ScBinding *sc_binding_find(ScScreen *screen, const char *key)
{
    const ScBinding *row = NULL;

    for (size_t i = 0; (row = sc_binding_at(screen, i)) != NULL; i++)
        if (row->mode == screen->mode && has_key(row->keys, key) &&
            sc_binding_is_allowed(screen, row) && (row->applies == NULL || row->applies(screen)))
            break;
    return row;
}
