/* Changing the settings, and the cache's contents. */
#include "src/screen/private.h"
#include "src/screen/queries.h"

static bool set(ScScreen *screen, const char *name, const char *value, GError **error)
{
    if (value != NULL && value[0] == '\0')
        return true;
    if (screen->load_end != 0)
        sc_play_halt(screen);
    sc_view_return(&screen->view);
    if (sc_session_set(screen->view.session, name, value, error))
        return true;

    /* Here a setting has no dashes. */
    if (g_str_has_prefix((*error)->message, "--"))
        memmove((*error)->message, (*error)->message + 2, strlen((*error)->message) - 1);
    return false;
}

static bool set_capacity(ScScreen *screen, const char *text, GError **error)
{
    return set(screen, "capacity", text, error);
}

static bool set_policy(ScScreen *screen, const char *text, GError **error)
{
    return set(screen, "policy", text, error);
}

static bool set_any(ScScreen *screen, const char *text, GError **error)
{
    g_auto(GStrv) words = g_strsplit_set(text + strspn(text, "-"), " =", 2);

    for (const ScOption *option = sc_trace_options; words[0] != NULL && option->name != NULL;
         option++) {
        if (strcmp(option->name, words[0]) == 0) {
            g_set_error(error, SC_ERROR, SC_ERROR_INVALID,
                        "%s is about reading the trace; give it on the command line", option->name);
            return false;
        }
    }
    return words[0] == NULL ||
           set(screen, words[0], words[1] != NULL ? g_strstrip(words[1]) : NULL, error);
}

void sc_do_capacity(ScScreen *screen)
{
    sc_screen_ask(screen, "Capacity", "entries (16), bytes (2MB) or a share of the URLs (10%)",
                  set_capacity);
}

void sc_do_policy(ScScreen *screen)
{
    g_autofree char *names = sc_names_join(sc_policy_names);

    sc_screen_ask(screen, "Policy", "one, or several to race: lru,fifo,opt", set_policy);
    sc_screen_say(screen, SC_ROLE_PLAIN, "Policies: %s", names);
}

void sc_do_filter(ScScreen *screen)
{
    const char *next =
        sc_filter_names((size_t)sc_session_config(screen->view.session)->gate.kind + 1);
    g_autoptr(GError) error = NULL;

    if (!set(screen, "filter", next != NULL ? next : sc_filter_names(0), &error))
        sc_screen_say(screen, SC_ROLE_BAD, "%s", error->message);
    if (screen->view.focus == &sc_pane_filter)
        sc_screen_focus(screen, NULL);
}

void sc_do_setting(ScScreen *screen)
{
    sc_screen_ask(screen, "Set", "filter-cells 64, hashes 2, fp-rate 10%, admit second-visit...",
                  set_any);
}

void sc_do_lane(ScScreen *screen)
{
    ScSession *session = screen->view.session;

    sc_view_return(&screen->view);
    sc_session_show_lane(session, (sc_session_lane(session) + 1) % sc_session_lanes(session));
}

void sc_do_open(ScScreen *screen)
{
    g_autofree ScUrl *suspect = g_steal_pointer(&screen->view.suspect);
    const ScUrl *selected = sc_screen_selection(screen);

    sc_play_halt(screen);
    if (suspect != NULL)
        sc_session_visit(screen->view.session, suspect->text, suspect->length, SC_NO_SIZE);
    else
        sc_session_revisit(screen->view.session, selected);
}

void sc_do_remove(ScScreen *screen)
{
    const ScUrl *selected = sc_screen_selection(screen);

    if (selected == NULL) {
        sc_screen_say(screen, SC_ROLE_STRONG, "Pick an entry first, with Tab and the arrows.");
        return;
    }
    sc_play_halt(screen);

    /* In the list, the pick goes on to the next entry. */
    const ScDetail *next =
        sc_query_entry(&screen->view, sc_query_row_of(&screen->view, selected) + 1);
    screen->view.picked = next != NULL && screen->view.focus == &sc_pane_entries ? next->url : NULL;
    sc_session_remove(screen->view.session, selected);
}

void sc_do_clear(ScScreen *screen)
{
    sc_play_halt(screen);
    sc_session_clear(screen->view.session);
}
