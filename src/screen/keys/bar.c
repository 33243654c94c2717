/* The address bar: URLs to visit, or the answer to a question. */
#include "src/screen/private.h"
#include "src/session/address.h"
#include "src/trace/text/words.h"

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

/* Takes a last word such as "20KB" off the URL. */
static int64_t take_size(const char *url, size_t *length)
{
    const char *space = sc_span_last((ScSpan){url, *length}, ' ');
    uint64_t bytes = 0;

    if (space == NULL)
        return SC_NO_SIZE;

    g_autofree char *word = g_strndup(space + 1, (size_t)(url + *length - space - 1));
    if (!sc_parse_bytes(word, &bytes, NULL) || bytes > INT64_MAX)
        return SC_NO_SIZE;
    *length = sc_span_trim(sc_span_between(url, space)).length;
    return (int64_t)bytes;
}

static bool needs_sizes(const ScSession *session)
{
    return sc_session_config(session)->capacity.in_bytes &&
           sc_session_config(session)->browser == NULL;
}

static bool visit(ScScreen *screen, ScSpan typed, GError **error)
{
    ScSession *session = screen->view.session;
    const int64_t size = needs_sizes(session) ? take_size(typed.bytes, &typed.length) : SC_NO_SIZE;
    g_autoptr(GString) url = sc_address_complete(session, typed);

    if (url->len > SC_MAX_URL_LENGTH) {
        g_set_error(error, SC_ERROR, SC_ERROR_LIMIT, "That URL is over the limit of %s.",
                    sc_format_bytes(SC_MAX_URL_LENGTH).text);
        return false;
    }
    if (needs_sizes(session) && size == SC_NO_SIZE &&
        sc_script_key(sc_session_script(session), url->str, url->len)->visits == 0) {
        g_set_error_literal(
            error, SC_ERROR, SC_ERROR_INVALID,
            "The capacity is in bytes, so add the URL's size, as in: logo.png 20KB");
        return false;
    }
    sc_session_visit(session, url->str, url->len, size);
    return true;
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

static bool ends_visit(char byte, bool in_sequence)
{
    return byte == '\r' || byte == '\n' || (in_sequence && byte == ' ');
}

static bool visit_all(ScScreen *screen, const GString *text, GError **error)
{
    const bool sequence = !needs_sizes(screen->view.session) &&
                          sc_address_is_sequence((ScSpan){text->str, text->len});

    sc_play_halt(screen);
    for (size_t start = 0, end = 0; start < text->len; start = end + 1) {
        for (end = start; end < text->len && !ends_visit(text->str[end], sequence);)
            end++;

        const ScSpan url = sc_span_trim(sc_span_between(text->str + start, text->str + end));
        if (url.length > 0 && !visit(screen, url, error))
            return false;
    }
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
