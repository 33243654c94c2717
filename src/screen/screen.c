#include "src/screen/private.h"

enum {
    FIRST_SPEED = 2,
    SLICE = 15 * G_TIME_SPAN_MILLISECOND,
    FRAME = 33 * G_TIME_SPAN_MILLISECOND,
    MOST_INPUTS_A_FRAME = 256,
};

ScScreen *sc_screen_new(ScSession *session, const ScOverlay *overlay)
{
    static const ScOverlay no_layer;
    ScScreen *screen = g_new0(ScScreen, 1);

    sc_view_init(&screen->view, session);
    screen->overlay = overlay != NULL ? overlay : &no_layer;
    screen->mode = SC_MODE_BAR;
    screen->speed = FIRST_SPEED;
    screen->key = "";
    return screen;
}

void sc_screen_free(ScScreen *screen)
{
    sc_view_destroy(&screen->view);
    g_free(screen->message);
    g_free(screen->question);
    g_free(screen->hint);
    g_free(screen->save_path);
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
}

void sc_screen_follow(ScScreen *screen, ScFeed *feed, const char *name)
{
    screen->feed = feed;
    screen->trace_name = name;
    if (sc_feed_is_live(feed))
        sc_session_run(screen->view.session, SC_UNTIL_END);
}

void sc_screen_protect(ScScreen *screen, const char *const *inputs)
{
    screen->inputs = inputs;
}

bool sc_screen_is_possible(void)
{
    return sc_terminal_exists();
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

static void handle(ScScreen *screen, const ScUserInput *input)
{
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
}

static void report_reading(ScScreen *screen)
{
    const ScReaderInfo *info = sc_feed_info(screen->feed);

    if (sc_feed_error(screen->feed) != NULL)
        sc_screen_say(screen, SC_ROLE_BAD, "%s", sc_feed_error(screen->feed)->message);
    else if (info->warnings != NULL && info->warnings->len > 0)
        sc_screen_say(screen, SC_ROLE_ODD, "%s%s", (const char *)info->warnings->pdata[0],
                      info->warnings->len > 1 ? " (and more: see splaycache describe)" : "");
    else if (info->has_headers && sc_session_config(screen->view.session)->browser == NULL)
        sc_screen_say(screen, SC_ROLE_PLAIN,
                      "Hint: --browser chromium applies this HAR's Cache-Control headers too.");
}

static bool pump(ScScreen *screen)
{
    const ScScript *script = sc_session_script(screen->view.session);

    if (screen->feed == NULL || !sc_script_is_open(script) || !sc_feed_pump(screen->feed))
        return false;
    if (!sc_script_is_open(script))
        report_reading(screen);
    return true;
}

/* One slice of the session's work. True when there is more. */
static bool work(ScScreen *screen)
{
    ScSession *session = screen->view.session;
    const bool more = sc_session_work(session, g_get_monotonic_time() + SLICE);

    if (screen->sought != NULL && !sc_session_is_running(session)) {
        if (!sc_session_found(session))
            sc_screen_say(screen, SC_ROLE_STRONG, "No more %s in the trace.", screen->sought);
        screen->sought = NULL;
    }
    return more;
}

/* Returns the time before which to draw only for the user: drawing gets a quarter at most. */
static int64_t show(ScScreen *screen)
{
    const int64_t start = g_get_monotonic_time();
    g_autoptr(ScCanvas) canvas = sc_terminal_canvas(screen->terminal);
    const int cursor = sc_screen_draw(screen, canvas);

    sc_terminal_show(screen->terminal, canvas, cursor, SC_BAR_ROW);
    return start + MAX(FRAME, 4 * (g_get_monotonic_time() - start));
}

static int take_input(ScScreen *screen)
{
    ScUserInput input;
    int count = 0;

    for (;
         count < MOST_INPUTS_A_FRAME && !screen->quit && sc_terminal_read(screen->terminal, &input);
         count++) {
        handle(screen, &input);
        work(screen); /* so that a key typed ahead finds what the one before it did */
    }
    return count;
}

static void loop(ScScreen *screen)
{
    int64_t next_frame = 0;
    bool stale = true;

    for (int inputs = 0; !screen->quit; inputs = take_input(screen)) {
        ScSession *session = screen->view.session;
        const uint64_t version = sc_session_version(session);
        const bool was_playing = screen->playing;

        stale |= pump(screen) || inputs > 0;
        int timeout = sc_play_tick(screen);
        const bool more = work(screen);
        stale |= version != sc_session_version(session) || was_playing != screen->playing;
        if (stale && (inputs > 0 || g_get_monotonic_time() >= next_frame)) {
            next_frame = show(screen);
            stale = false;
        }
        if (stale && (timeout < 0 || timeout > FRAME / G_TIME_SPAN_MILLISECOND))
            timeout = FRAME / G_TIME_SPAN_MILLISECOND;

        const bool reading = screen->feed != NULL && sc_script_is_open(sc_session_script(session));
        sc_terminal_wait(screen->terminal, reading ? sc_feed_fd(screen->feed) : -1,
                         more || inputs == MOST_INPUTS_A_FRAME ? 0 : timeout);
    }
}

bool sc_screen_run(ScScreen *screen, GError **error)
{
    screen->terminal = sc_terminal_open(error);
    if (screen->terminal == NULL)
        return false;
    screen->editor = sc_editor_new();
    screen->view.ascii = sc_text_is_ascii_locale();
    if (screen->feed != NULL && !sc_script_is_open(sc_session_script(screen->view.session)))
        report_reading(screen);
    if (screen->overlay->start != NULL)
        screen->overlay->start(screen);
    loop(screen);
    g_clear_pointer(&screen->editor, sc_editor_free);
    g_clear_pointer(&screen->terminal, sc_terminal_close);
    return true;
}
