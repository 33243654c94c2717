/* The address bar: URLs to visit, or the answer to a question. */
#include "src/screen/narrate.h"
#include "src/screen/private.h"
#include "src/session/moves.h"

void sc_screen_focus_bar(ScScreen *screen, bool focused)
{
    if (screen->question != NULL)
        sc_editor_clear(screen->editor);
    screen->question = NULL;
    g_clear_pointer(&screen->hint, g_free);
    screen->mode = focused ? SC_MODE_BAR : SC_MODE_KEYS;
}

void sc_screen_ask(ScScreen *screen, const char *label, const char *hint, ScAnswer answer)
{
    sc_screen_focus_bar(screen, true);
    screen->question = label;
    screen->hint = g_strdup(hint);
    screen->answer = answer;
    sc_editor_clear(screen->editor);
}

void sc_do_enter_bar(ScScreen *screen)
{
    sc_screen_focus_bar(screen, true);
}

void sc_do_leave_bar(ScScreen *screen)
{
    sc_screen_focus_bar(screen, false);
}

void sc_do_recall(ScScreen *screen)
{
    sc_editor_recall(screen->editor, strcmp(screen->key, "Up") == 0);
}

/* Someone who types one of these is probably looking for a key. */
static void hint_at_keys(ScScreen *screen, const char *text)
{
    static const char *const leaving[] = {"q", ":q", "quit", "exit", NULL};
    g_autofree char *word = g_ascii_strdown(text, (gssize)MIN(strlen(text), sizeof "help"));

    if (strcmp(word, "help") == 0)
        sc_screen_say(screen, SC_ROLE_ODD, "That was taken for a URL. For help, press ?");
    else if (g_strv_contains(leaving, word))
        sc_screen_say(screen, SC_ROLE_ODD,
                      "That was taken for a URL. To quit, press Esc and then q.");
}

bool sc_screen_enter(ScScreen *screen, ScSpan typed, GError **error)
{
    ScSession *session = screen->view.session;

    sc_play_halt(screen);

    const uint64_t before = sc_session_goal(session);
    if (!sc_address_enter(session, typed, error))
        return false;
    if (before > 0 && (sc_session_config(session)->policy.policy->needs & SC_NEEDS_FUTURE))
        sc_screen_say(screen, SC_ROLE_ODD, "%s", SC_OPT_REMARK);
    if (!screen->overlay->fixed_script)
        sc_play_load(screen, before);
    return true;
}

bool sc_screen_has_page(ScScreen *screen)
{
    return sc_view_deed(&screen->view) != NULL && sc_view_deed(&screen->view)->page != NULL;
}

/* The keys that stand for a move. One that needs more asks for it, with an example. */
static const struct {
    const char *key;
    const char *move;
    const char *example;
} key_moves[] = {
    {"[", "back", NULL},        {"]", "forward", NULL},
    {"F5", "reload", NULL},     {"^R", "reload", NULL},
    {"Z", "hard-reload", NULL}, {"S", "restart", NULL},
    {"o", "click", "1"},        {"W", "wait", "10m"},
    {"D", "deploy", "*"},       {"H", "header", "* Cache-Control: no-cache"},
};

static bool finish_move(ScScreen *screen, const char *text, GError **error)
{
    g_autofree char *move =
        g_strjoin(" ", screen->question, text[0] != '\0' ? text : screen->hint, NULL);

    return sc_screen_enter(screen, sc_span(move), error);
}

void sc_do_browser_move(ScScreen *screen)
{
    g_autoptr(GError) error = NULL;
    size_t index = 0;

    while (strcmp(key_moves[index].key, screen->key) != 0)
        index++;
    if (key_moves[index].example != NULL)
        sc_screen_ask(screen, key_moves[index].move, key_moves[index].example, finish_move);
    else if (!sc_screen_enter(screen, sc_span(key_moves[index].move), &error))
        sc_screen_say(screen, SC_ROLE_BAD, "%s", error->message);
}

/* A refused move leaves the bar, and Up brings it back. An address stays, to be mended. */
static void visit_all(ScScreen *screen, const GString *text, GError **error)
{
    g_autofree char *word = g_strndup(text->str, MIN(strcspn(text->str, " ;"), 20));
    const bool entered = sc_screen_enter(screen, (ScSpan){text->str, text->len}, error);

    if (entered)
        hint_at_keys(screen, text->str);
    if (entered || sc_names_find(sc_move_name, "move", word, &(size_t){0}, NULL))
        sc_editor_remember(screen->editor);
}

/* The bar is left afterwards, unless the answer has led to another question. */
static void answer(ScScreen *screen, const GString *text, GError **error)
{
    const char *asked = screen->question;

    if (screen->answer(screen, text->str, error) && screen->question == asked)
        sc_screen_focus_bar(screen, false);
}

void sc_do_submit(ScScreen *screen)
{
    g_autoptr(GString) text = sc_editor_text(screen->editor);
    g_autoptr(GError) error = NULL;

    if (screen->question != NULL)
        answer(screen, text, &error);
    else if (text->len > 0)
        visit_all(screen, text, &error);
    else if (!screen->overlay->fixed_script && screen->trace_name != NULL)
        sc_do_step(screen);
    if (error != NULL)
        sc_screen_say(screen, SC_ROLE_BAD, "%s", error->message);
}
