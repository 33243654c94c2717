#include "src/terminal/run.h"

#include "src/terminal/terminal.h"
#include "src/util/output.h"

enum { FRAME_MS = 33, MOST_INPUTS_A_FRAME = 256 };

static ScOutput *open_file(const char *name, const char *const *inputs, bool *exists,
                           GError **error)
{
    *exists = g_file_test(name, G_FILE_TEST_EXISTS);

    /* A pipe would hang the screen, and standard output is the screen. */
    if (strcmp(name, "-") == 0 || (*exists && !g_file_test(name, G_FILE_TEST_IS_REGULAR))) {
        g_set_error(error, SC_ERROR, SC_ERROR_INVALID, "%s: not a file; give a file's name", name);
        return NULL;
    }
    return sc_output_open(name, inputs, error);
}

/* Returns when the next frame is due: late enough that drawing takes a quarter of the time at
 * most. Only the user's input is drawn sooner. */
static int64_t show(ScScreen *screen, ScTerminal *terminal)
{
    const int64_t start = g_get_monotonic_time();
    int cursor = -1;
    const ScCanvas *canvas =
        sc_screen_draw(screen, sc_terminal_columns(), sc_terminal_rows(), &cursor);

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
            if (sc_feed_is_browser(feed))
                return;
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

    sc_screen_start(screen, &(ScHost){sc_text_is_ascii_locale(), open_file, sc_terminal_use_mouse});
    loop(screen, terminal, feed);
    sc_terminal_close(terminal);
    return true;
}
