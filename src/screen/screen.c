#include "src/screen/private.h"

enum { FIRST_SPEED = 2, SLICE = 15 * G_TIME_SPAN_MILLISECOND };

ScScreen *sc_screen_new(ScSession *session, const ScOverlay *overlay)
{
    static const ScOverlay no_overlay;
    ScScreen *screen = g_new0(ScScreen, 1);

    sc_view_init(&screen->view, session);
    screen->view.ascii = sc_text_is_ascii_locale();
    screen->editor = sc_editor_new(screen->view.ascii);
    screen->overlay = overlay != NULL ? overlay : &no_overlay;
    screen->mode = SC_MODE_BAR;
    screen->speed = FIRST_SPEED;
    screen->key = "";
    return screen;
}

void sc_screen_free(ScScreen *screen)
{
    sc_view_destroy(&screen->view);
    sc_editor_free(screen->editor);
    g_free(screen->message);
    g_free(screen->hint);
    g_free(screen->save_path);
    g_clear_pointer(&screen->drawn, sc_canvas_free);
    g_free(screen);
}

ScView *sc_screen_view(ScScreen *screen)
{
    return &screen->view;
}

void sc_screen_use(ScScreen *screen, ScSession *session)
{
    const ScView before = screen->view;

    sc_view_destroy(&screen->view);
    sc_view_init(&screen->view, session);
    screen->view.data = before.data;
    screen->view.ascii = before.ascii;
    screen->view.welcome = before.welcome;
    screen->zoom = NULL;
    screen->playing = false;
    screen->load_end = 0;
}

void sc_screen_follow(ScScreen *screen, const char *name, bool live)
{
    screen->trace_name = name;
    screen->trace_is_live = live;
    if (live)
        sc_session_run(screen->view.session, SC_UNTIL_END);
}

void sc_screen_end_trace(ScScreen *screen, const ScReaderInfo *info, const GError *error)
{
    screen->trace_was_cut = error != NULL;
    screen->changed = true;
    if (error != NULL)
        sc_screen_say(screen, SC_ROLE_BAD, "%s", error->message);
    else if (info->warnings != NULL && info->warnings->len > 0)
        sc_screen_say(screen, SC_ROLE_ODD, "%s%s", (const char *)info->warnings->pdata[0],
                      info->warnings->len > 1 ? " (and more: see splaycache describe)" : "");
}

void sc_screen_protect(ScScreen *screen, const char *const *inputs)
{
    screen->inputs = inputs;
}

void sc_screen_start(ScScreen *screen, const ScHost *host)
{
    screen->host = *host;
    screen->changed = true;
}

bool sc_screen_has_quit(const ScScreen *screen)
{
    return screen->quit;
}

void sc_screen_quit(ScScreen *screen)
{
    screen->quit = true;
}

const char *sc_screen_key(const ScScreen *screen)
{
    return screen->key;
}

uint64_t sc_screen_length(const ScScreen *screen)
{
    return sc_script_length(sc_session_script(screen->view.session));
}

void sc_screen_say(ScScreen *screen, ScRole role, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_free(screen->message);
    screen->message = sc_text_escape(text, strlen(text), screen->view.ascii);
    screen->message_role = role;
    screen->changed = true;
}

static void press(ScScreen *screen, const char *key)
{
    const ScBinding *binding = sc_binding_find(screen, key);

    screen->key = key;
    if (binding != NULL)
        binding->run(screen);
    else if (screen->mode == SC_MODE_BAR)
        sc_editor_press(screen->editor, key);
    else if (screen->mode == SC_MODE_HELP)
        screen->mode = SC_MODE_KEYS;
    screen->key = "";
}

/* Wherever the focus is, a paste is text for the bar and never keys. */
static void paste(ScScreen *screen, const GString *text)
{
    if (text == NULL) {
        sc_screen_say(screen, SC_ROLE_BAD,
                      "That paste is over the limit of %s; save it as a trace.",
                      sc_format_bytes(SC_MAX_PASTE).text);
        return;
    }

    size_t length = text->len;
    while (length > 0 && (text->str[length - 1] == '\r' || text->str[length - 1] == '\n'))
        length--;
    if (screen->mode != SC_MODE_BAR)
        sc_screen_focus_bar(screen, true);
    sc_editor_insert(screen->editor, text->str, length);
}

/* One slice of the session's work. True when there is more. */
static bool work(ScScreen *screen)
{
    ScSession *session = screen->view.session;
    const bool more = sc_session_work(session, g_get_monotonic_time() + SLICE);

    if (screen->sought != NULL && !sc_session_is_running(session)) {
        if (!sc_session_found(session)) {
            sc_screen_say(screen, SC_ROLE_STRONG, "No more %s in the trace.", screen->sought);
            sc_session_seek(session, screen->sought_from);
        }
        screen->sought = NULL;
        return true;
    }
    return more;
}

void sc_screen_handle(ScScreen *screen, const ScUserInput *input)
{
    screen->changed = true;
    if (input->kind != SC_INPUT_REDRAW)
        g_clear_pointer(&screen->message, g_free);
    if (input->kind == SC_INPUT_KEY)
        press(screen, input->key);
    else if (input->kind == SC_INPUT_PASTE)
        paste(screen, input->paste);
    else if (input->kind == SC_INPUT_CLICK)
        sc_screen_click(screen, input->x, input->y);
    else if (input->kind == SC_INPUT_END)
        screen->quit = true;
    work(screen); /* so that a key typed ahead finds what the one before it did */
}

int sc_screen_tick(ScScreen *screen)
{
    const bool was_playing = screen->playing;
    const int wait = sc_play_tick(screen);
    const bool more = work(screen);

    screen->changed |= was_playing != screen->playing;
    return more ? 0 : wait;
}

bool sc_screen_needs_drawing(const ScScreen *screen)
{
    return screen->changed || screen->drawn_version != sc_session_version(screen->view.session) ||
           screen->drawn_length != sc_screen_length(screen);
}
