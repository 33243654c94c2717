#include "src/terminal/terminal.h"

#include "filter/error.h"
#include "src/terminal/signals.h"

#define NCURSES_WIDECHAR 1
#include <curses.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <unistd.h>
#include <wchar.h>

enum { KEY_PASTE = KEY_MAX + 1000, ESCAPE = 27, ESCAPE_DELAY_MS = 25, PASTE_SILENCE_MS = 1000 };
enum { FRAME_MS = 33, MOST_INPUTS_A_FRAME = 256 };

typedef struct {
    short colour;   /* -1 for the terminal's own */
    attr_t with;    /* beside the colour */
    attr_t without; /* when there is none */
} Look;

static const Look looks[SC_ROLE_COUNT] = {
    [SC_ROLE_PLAIN] = {-1, A_NORMAL, A_NORMAL},
    [SC_ROLE_FAINT] = {-1, A_DIM, A_NORMAL},
    [SC_ROLE_STRONG] = {-1, A_BOLD, A_BOLD},
    [SC_ROLE_TITLE] = {-1, A_BOLD, A_BOLD},
    [SC_ROLE_BAR] = {-1, A_REVERSE, A_REVERSE},
    [SC_ROLE_KEY] = {COLOR_CYAN, A_BOLD, A_BOLD},
    [SC_ROLE_SELECTED] = {COLOR_YELLOW, A_REVERSE | A_BOLD, A_REVERSE | A_UNDERLINE},
    [SC_ROLE_PATH] = {COLOR_CYAN, A_BOLD, A_BOLD},
    [SC_ROLE_CURRENT] = {COLOR_CYAN, A_REVERSE | A_BOLD, A_REVERSE},
    [SC_ROLE_GOOD] = {COLOR_GREEN, A_BOLD, A_BOLD},
    [SC_ROLE_BAD] = {COLOR_RED, A_BOLD, A_BOLD},
    [SC_ROLE_ODD] = {COLOR_MAGENTA, A_BOLD, A_BOLD},
    [SC_ROLE_GOOD_BADGE] = {COLOR_GREEN, A_REVERSE | A_BOLD, A_REVERSE},
    [SC_ROLE_BAD_BADGE] = {COLOR_RED, A_REVERSE | A_BOLD, A_REVERSE},
    [SC_ROLE_ODD_BADGE] = {COLOR_MAGENTA, A_REVERSE | A_BOLD, A_REVERSE},
    [SC_ROLE_WARM] = {COLOR_BLUE, A_NORMAL, A_NORMAL},
    [SC_ROLE_HOT] = {COLOR_YELLOW, A_NORMAL, A_NORMAL},
    [SC_ROLE_HOTTEST] = {COLOR_RED, A_NORMAL, A_BOLD},
};

static const struct {
    int code;
    const char *name;
} key_names[] = {
    {' ', "Space"},        {'\r', "Enter"},
    {'\n', "Enter"},       {KEY_ENTER, "Enter"},
    {ESCAPE, "Esc"},       {'\t', "Tab"},
    {KEY_BTAB, "BackTab"}, {127, "Backspace"},
    {'\b', "Backspace"},   {KEY_BACKSPACE, "Backspace"},
    {KEY_DC, "Delete"},    {KEY_LEFT, "Left"},
    {KEY_RIGHT, "Right"},  {KEY_UP, "Up"},
    {KEY_DOWN, "Down"},    {KEY_HOME, "Home"},
    {KEY_END, "End"},      {KEY_PPAGE, "PgUp"},
    {KEY_NPAGE, "PgDn"},   {KEY_F(1), "F1"},
    {KEY_F(5), "F5"},
};

typedef struct {
    FILE *keys;
    bool coloured;
    bool hung_up;
    GString *paste;
} Terminal;

bool sc_screen_is_possible(void)
{
    const char *kind = g_getenv("TERM");

    if (!isatty(STDOUT_FILENO) || kind == NULL || kind[0] == '\0' || strcmp(kind, "dumb") == 0)
        return false;
    if (isatty(STDIN_FILENO))
        return true;

    const int fd = open("/dev/tty", O_RDONLY | O_CLOEXEC);
    return fd >= 0 && close(fd) == 0;
}

static void set_up_colours(Terminal *terminal)
{
    const char *refusal = g_getenv("NO_COLOR");

    terminal->coloured = (refusal == NULL || refusal[0] == '\0') && has_colors() &&
                         start_color() == OK && use_default_colors() == OK;
    for (short role = 1; terminal->coloured && role < SC_ROLE_COUNT; role++)
        init_pair(role, looks[role].colour, -1);
}

static void bracket_pastes(bool on)
{
    fputs(on ? "\033[?2004h" : SC_END_BRACKETED_PASTE, stdout);
    fflush(stdout);
}

/* Restores the terminal once only: a stopped job that is killed would stop again if it wrote. */
static void leave(void)
{
    if (isendwin())
        return;
    bracket_pastes(false);
    endwin();
}

static const char *capability(const char *name)
{
    const char *text = tigetstr(name);

    return text != NULL && strchr(text, '$') == NULL ? text : "";
}

static void set_up(Terminal *terminal)
{
    g_autofree char *farewell = g_strconcat(capability("sgr0"), capability("cnorm"),
                                            capability("rmkx"), capability("rmcup"), NULL);
    sc_signals_set_farewell(farewell);
    cbreak();
    noecho();
    nonl();
    keypad(stdscr, TRUE);
    nodelay(stdscr, TRUE);
    if (g_getenv("ESCDELAY") == NULL)
        set_escdelay(ESCAPE_DELAY_MS);
    mouseinterval(0);
    define_key("\033[200~", KEY_PASTE);
    set_up_colours(terminal);
    bracket_pastes(true);
}

static void show_cell(const Terminal *terminal, const ScCell *cell, int width)
{
    const Look *look = &looks[cell->role];
    wchar_t letters[] = {(wchar_t)cell->letter, (wchar_t)cell->accent, 0};
    cchar_t glyph;

    /* Where the C library and GLib disagree on a width, the rest of the row would shift. */
    if (wcwidth(letters[0]) != width)
        letters[0] = '?';
    if (wcwidth(letters[1]) != 0)
        letters[1] = 0;
    setcchar(&glyph, letters, terminal->coloured ? look->with : look->without,
             (short)(terminal->coloured && look->colour >= 0 ? cell->role : 0), NULL);
    add_wch(&glyph);
}

/* Returns when the next frame is due: late enough that drawing takes a quarter of the time at
 * most. Only the user's input is drawn sooner. */
static int64_t show(ScScreen *screen, const Terminal *terminal)
{
    const int64_t start = g_get_monotonic_time();
    int cursor = -1;
    const ScCanvas *canvas = sc_screen_draw(screen, COLS, LINES, &cursor);
    const ScCell *cell = canvas->cells;

    erase();
    for (int y = 0; y < canvas->height; y++)
        for (int x = 0; x < canvas->width; x++, cell++)
            if (cell->letter != 0 && move(y, x) == OK)
                show_cell(terminal, cell, x + 1 < canvas->width && cell[1].letter == 0 ? 2 : 1);
    curs_set(cursor >= 0 && move(SC_BAR_ROW, cursor) == OK);
    refresh();
    return start + MAX(FRAME_MS * G_TIME_SPAN_MILLISECOND, 4 * (g_get_monotonic_time() - start));
}

/* Until there is input, @fd is readable, or @milliseconds have passed. Either may be -1. */
static void wait_for_news(Terminal *terminal, int fd, int milliseconds)
{
    struct pollfd watched[] = {
        {.fd = fileno(terminal->keys), .events = POLLIN},
        {.fd = sc_signals_fd(), .events = POLLIN},
        {.fd = fd, .events = POLLIN},
    };

    if (poll(watched, G_N_ELEMENTS(watched), milliseconds) > 0)
        terminal->hung_up = watched[0].revents & (POLLHUP | POLLERR | POLLNVAL);
}

static void take_size(void)
{
    struct winsize size;

    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row > 0 && size.ws_col > 0)
        resize_term(size.ws_row, size.ws_col);
    clearok(curscr, TRUE);
}

static void handle_signal(int number, ScUserInput *input)
{
    input->kind = number == SIGTSTP || number == SIGCONT || number == SIGWINCH ? SC_INPUT_REDRAW
                                                                               : SC_INPUT_END;
    if (number == SIGTSTP) {
        leave();
        if (!sc_signals_stop())
            input->kind = SC_INPUT_END;
    }
    if (input->kind == SC_INPUT_END)
        return;
    if (number == SIGTSTP || number == SIGCONT) {
        reset_prog_mode();
        refresh();
        bracket_pastes(true);
    }
    take_size();
}

/* ncurses would spend several system calls on each byte. Never asking for more than the end
 * marker still lacks leaves whatever follows the paste for it to read. */
static bool read_paste(Terminal *terminal)
{
    static const char marker[] = "\033[201~";
    const size_t marker_length = sizeof marker - 1;
    struct pollfd keys = {.fd = fileno(terminal->keys), .events = POLLIN};
    GString *paste = g_string_truncate(terminal->paste, 0);
    size_t matched = 0;
    bool fits = true;

    while (matched < marker_length) {
        const int ready = poll(&keys, 1, PASTE_SILENCE_MS);
        char bytes[sizeof marker];

        if (ready < 0 && errno == EINTR)
            continue;

        const ssize_t count = ready > 0 ? read(keys.fd, bytes, marker_length - matched) : 0;
        if (count <= 0)
            break;
        for (ssize_t i = 0; i < count; i++)
            matched = bytes[i] == marker[matched] ? matched + 1 : bytes[i] == marker[0];
        fits = fits && paste->len + (size_t)count - matched <= SC_MAX_PASTE;
        if (fits)
            g_string_append_len(paste, bytes, count);
    }
    if (fits)
        g_string_truncate(paste, paste->len - matched);
    return fits;
}

/* After an escape: reads a sequence that ncurses does not know, so its bytes are not keys. Returns
 * the character that was meant, or 0. */
static int finish_escape(void)
{
    const int kind = getch();
    int last = ERR;

    if (kind != '[' && kind != 'O') {
        if (kind != ERR)
            ungetch(kind);
        return ESCAPE;
    }
    do
        last = getch();
    while (last >= ' ' && last < '@');

    /* keypad() makes the numeric keypad send these, which not every description lists. */
    return kind == 'O' && (last == 'M' || (last >= 'j' && last <= 'y')) ? last - '@' : 0;
}

static void read_mouse(ScUserInput *input)
{
    MEVENT event;

    if (getmouse(&event) != OK)
        return;
    if (event.bstate & BUTTON1_PRESSED)
        *input = (ScUserInput){.kind = SC_INPUT_CLICK, .x = event.x, .y = event.y};
    else if (event.bstate & (BUTTON4_PRESSED | BUTTON5_PRESSED))
        g_strlcpy(input->key, event.bstate & BUTTON4_PRESSED ? "Up" : "Down", sizeof input->key);
}

/* get_wch() would swallow the keys that follow a byte which the locale cannot decode. */
static void read_letter(int first, ScUserInput *input)
{
    input->key[0] = (char)first;
    timeout(ESCAPE_DELAY_MS);
    for (int i = 1; i < g_utf8_skip[first]; i++) {
        const int next = getch();

        if (next == ERR || (next >> 6 != 2 && ungetch(next) == OK))
            break;
        input->key[i] = (char)next;
    }
    nodelay(stdscr, TRUE);
}

static void name_key(int code, ScUserInput *input)
{
    for (size_t i = 0; i < G_N_ELEMENTS(key_names); i++) {
        if (key_names[i].code == code) {
            g_strlcpy(input->key, key_names[i].name, sizeof input->key);
            return;
        }
    }
    if (code > 0 && code < ' ')
        g_snprintf(input->key, sizeof input->key, "^%c", (char)(code + '@'));
    else if (code <= UCHAR_MAX)
        read_letter(code, input);
}

/* False when there is none just now. A paste lasts until the next call. */
static bool read_input(Terminal *terminal, ScUserInput *input)
{
    const int number = sc_signals_next();

    *input = (ScUserInput){.kind = terminal->hung_up ? SC_INPUT_END : SC_INPUT_KEY};
    if (number != 0)
        handle_signal(number, input);
    if (input->kind != SC_INPUT_KEY)
        return true;

    const int code = getch();
    if (code == ERR)
        return false;
    if (code == KEY_PASTE)
        *input = (ScUserInput){.kind = SC_INPUT_PASTE,
                               .paste = read_paste(terminal) ? terminal->paste : NULL};
    else if (code == KEY_MOUSE)
        read_mouse(input);
    else if (code == '\f')
        handle_signal(SIGWINCH, input);
    else
        name_key(code == ESCAPE ? finish_escape() : code, input);
    if (input->kind == SC_INPUT_KEY && input->key[0] == '\0')
        input->kind = SC_INPUT_REDRAW;
    return true;
}

static void use_mouse(bool on)
{
    mousemask(on ? BUTTON1_PRESSED | BUTTON4_PRESSED | BUTTON5_PRESSED : 0, NULL);
}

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

static int take_input(ScScreen *screen, Terminal *terminal)
{
    ScUserInput input;
    int count = 0;

    while (count < MOST_INPUTS_A_FRAME && !sc_screen_has_quit(screen) &&
           read_input(terminal, &input)) {
        sc_screen_handle(screen, &input);
        count++;
    }
    return count;
}

static void loop(ScScreen *screen, Terminal *terminal, ScFeed *feed)
{
    int64_t next_frame = 0;

    for (int inputs = 0; !sc_screen_has_quit(screen); inputs = take_input(screen, terminal)) {
        if (feed != NULL && !sc_feed_pump(feed, screen))
            feed = NULL;
        if (sc_screen_has_quit(screen))
            return;

        int wait = sc_screen_tick(screen);
        if (sc_screen_needs_drawing(screen) && (inputs > 0 || g_get_monotonic_time() >= next_frame))
            next_frame = show(screen, terminal);
        if (sc_screen_needs_drawing(screen) && (wait < 0 || wait > FRAME_MS))
            wait = FRAME_MS;
        wait_for_news(terminal, feed != NULL ? sc_feed_fd(feed) : -1,
                      inputs == MOST_INPUTS_A_FRAME ? 0 : wait);
    }
}

bool sc_screen_run(ScScreen *screen, ScFeed *feed, GError **error)
{
    FILE *keys = isatty(STDIN_FILENO) ? stdin : fopen("/dev/tty", "re");

    if (keys == NULL) {
        g_set_error(error, SC_ERROR, SC_ERROR_IO, "/dev/tty: %s", g_strerror(errno));
        return false;
    }

    /* First, as ncurses leaves alone the signals that already have handlers. */
    sc_signals_catch();

    g_autoptr(GString) paste = g_string_new(NULL);
    Terminal terminal = {.keys = keys, .paste = paste};
    SCREEN *curses = newterm(NULL, stdout, keys);

    if (curses != NULL) {
        set_up(&terminal);
        sc_screen_start(screen, &(ScHost){open_file, use_mouse});
        loop(screen, &terminal, feed);
        leave();
        delscreen(curses);
        clearerr(stdout); /* a closed terminal must not make the program report a write error */
    } else {
        g_set_error(error, SC_ERROR, SC_ERROR_IO,
                    "no description of the terminal \"%s\"; try TERM=xterm", g_getenv("TERM"));
    }
    if (keys != stdin)
        fclose(keys);
    sc_signals_release();
    return curses != NULL;
}
