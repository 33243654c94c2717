#include "src/terminal/run.h"

#include "src/terminal/line-editor.h"
#include "src/terminal/terminal.h"
#include "src/util/output.h"

enum { FRAME_MS = 33, MOST_INPUTS_A_FRAME = 256 };

static bool check_name(const char *name, const char *const *inputs, bool *exists, GError **error)
{
    *exists = g_file_test(name, G_FILE_TEST_EXISTS);

    /* A pipe would hang the screen, and standard output is the screen. */
    if (strcmp(name, "-") == 0 || (*exists && !g_file_test(name, G_FILE_TEST_IS_REGULAR))) {
        g_set_error(error, SC_ERROR, SC_ERROR_INVALID, "%s: not a file; give a file's name", name);
        return false;
    }
    return !*exists || sc_output_check_path(name, inputs, error);
}

static bool save(const char *name, const char *const *inputs, ScFileWriter write, ScView *view,
                 GError **error)
{
    g_autoptr(ScOutput) output = sc_output_open(name, inputs, error);

    return output != NULL && write(view, sc_output_file(output), error) &&
           sc_output_commit(output, error);
}

/* Returns when the next frame is due: late enough that drawing takes a quarter of the time at
 * most. Only the user's input is drawn sooner. */
static int64_t show(ScScreen *screen, ScTerminal *terminal)
{
    const int64_t start = g_get_monotonic_time();
    g_autoptr(ScCanvas) canvas = sc_terminal_canvas(terminal);
    const int cursor = sc_screen_draw(screen, canvas);

    sc_terminal_show(terminal, canvas, cursor, SC_BAR_ROW);
    return start + MAX(FRAME_MS * G_TIME_SPAN_MILLISECOND, 4 * (g_get_monotonic_time() - start));
}

static int take_input(ScScreen *screen, ScTerminal *terminal)
{
    ScUserInput input;
    int count = 0;

    while (count < MOST_INPUTS_A_FRAME && !sc_screen_has_quit(screen) &&
           sc_terminal_read(terminal, &input)) {
        sc_screen_handle(screen, &input);
        count++;
    }
    return count;
}

static void loop(ScScreen *screen, ScTerminal *terminal, ScFeed *feed)
{
    int64_t next_frame = 0;

    for (int inputs = 0; !sc_screen_has_quit(screen); inputs = take_input(screen, terminal)) {
        if (feed != NULL && !sc_feed_pump(feed)) {
            sc_screen_end_trace(screen, sc_feed_info(feed), sc_feed_error(feed));
            feed = NULL;
        }

        int wait = sc_screen_tick(screen);
        if (sc_screen_needs_drawing(screen) && (inputs > 0 || g_get_monotonic_time() >= next_frame))
            next_frame = show(screen, terminal);
        if (sc_screen_needs_drawing(screen) && (wait < 0 || wait > FRAME_MS))
            wait = FRAME_MS;
        sc_terminal_wait(terminal, feed != NULL ? sc_feed_fd(feed) : -1,
                         inputs == MOST_INPUTS_A_FRAME ? 0 : wait);
    }
}

bool sc_screen_is_possible(void)
{
    return sc_terminal_exists();
}

bool sc_screen_run(ScScreen *screen, ScFeed *feed, GError **error)
{
    ScTerminal *terminal = sc_terminal_open(error);

    if (terminal == NULL)
        return false;

    const ScFrontEnd front_end = {
        .ascii = sc_text_is_ascii_locale(),
        .line = sc_line_editor_open(),
        .save = save,
        .check_name = check_name,
        .use_mouse = sc_terminal_use_mouse,
    };
    sc_screen_start(screen, &front_end);
    loop(screen, terminal, feed);
    sc_line_editor_close(&front_end.line);
    sc_terminal_close(terminal);
    return true;
}
