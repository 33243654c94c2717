/* The address bar: URLs to visit, or the answer to a question. */
#include "src/screen/private.h"
#include "src/session/address.h"

static void drop_question(ScScreen *screen)
{
    if (screen->question != NULL && screen->editor != NULL)
        sc_editor_clear(screen->editor);
    g_clear_pointer(&screen->question, g_free);
    g_clear_pointer(&screen->hint, g_free);
    screen->answer = NULL;
}

void sc_screen_focus_bar(ScScreen *screen, bool focused)
{
    drop_question(screen);
    screen->mode = focused ? SC_MODE_BAR : SC_MODE_KEYS;
}

void sc_screen_ask(ScScreen *screen, const char *label, const char *hint, ScAnswer answer)
{
    char *question = g_strdup(label);
    char *kept_hint = g_strdup(hint != NULL ? hint : "");

    sc_screen_focus_bar(screen, true);
    screen->question = question;
    screen->hint = kept_hint;
    screen->answer = answer;
    screen->questions++;
    if (screen->editor != NULL)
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

static bool visit_all(ScScreen *screen, const GString *text, GError **error)
{
    sc_play_halt(screen);
    if (!sc_address_visit(screen->view.session, (ScSpan){text->str, text->len}, error))
        return false;
    hint_at_keys(screen, text->str);
    sc_editor_remember(screen->editor);
    return true;
}

static bool answer(ScScreen *screen, const GString *text, GError **error)
{
    const uint32_t asked = screen->questions;

    if (!screen->answer(screen, text->str, error))
        return false;
    if (screen->questions == asked && screen->question != NULL)
        sc_screen_focus_bar(screen, false);
    return true;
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
