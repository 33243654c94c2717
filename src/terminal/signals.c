#include "src/terminal/signals.h"

#include "src/util/fatal.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <signal.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

static const struct {
    int number;
    enum { NEWS, END, CRASH } meaning;
} caught[] = {
    {SIGWINCH, NEWS}, {SIGTSTP, NEWS}, {SIGCONT, NEWS},  {SIGINT, END},
    {SIGTERM, END},   {SIGHUP, END},   {SIGQUIT, CRASH}, {SIGABRT, CRASH},
    {SIGSEGV, CRASH}, {SIGBUS, CRASH}, {SIGFPE, CRASH},  {SIGILL, CRASH},
};

static struct sigaction former[G_N_ELEMENTS(caught)];
static int wake[2] = {-1, -1};
static volatile sig_atomic_t ending;
static struct termios modes;
static char farewell[256];

static void restore_terminal(void)
{
    if (write(STDOUT_FILENO, farewell, strlen(farewell)) >= 0)
        tcsetattr(STDOUT_FILENO, TCSANOW, &modes);
}

static void handle(int number)
{
    const int saved = errno;
    const char byte = (char)number;
    size_t i = 0;

    while (caught[i].number != number)
        i++;
    if (caught[i].meaning == END)
        ending = number;
    if (caught[i].meaning == CRASH) {
        restore_terminal();
        sigaction(number, &former[i], NULL);
        raise(number);
    } else if (write(wake[1], &byte, 1) < 0) {
        errno = saved; /* the pipe is full, so the loop is awake anyway */
    }
}

static void set_handler(int number, void (*handler)(int))
{
    sigaction(number, &(struct sigaction){.sa_handler = handler, .sa_flags = SA_RESTART}, NULL);
}

bool sc_open_wake_pipe(int ends[2])
{
    return g_unix_open_pipe(ends, FD_CLOEXEC, NULL) &&
           g_unix_set_fd_nonblocking(ends[0], true, NULL) &&
           g_unix_set_fd_nonblocking(ends[1], true, NULL);
}

void sc_signals_catch(void)
{
    if (!sc_open_wake_pipe(wake))
        wake[0] = wake[1] = -1;
    tcgetattr(STDOUT_FILENO, &modes);
    sc_set_fatal_hook(restore_terminal);
    for (size_t i = 0; i < G_N_ELEMENTS(caught); i++) {
        sigaction(caught[i].number, NULL, &former[i]);
        if (former[i].sa_handler != SIG_IGN)
            set_handler(caught[i].number, handle);
    }
}

void sc_signals_set_farewell(const char *text)
{
    g_snprintf(farewell, sizeof farewell, SC_END_BRACKETED_PASTE "\033[?1006;1000l%s", text);
}

int sc_signals_fd(void)
{
    return wake[0];
}

int sc_signals_next(void)
{
    char byte = 0;

    return ending != 0 ? ending : read(wake[0], &byte, 1) == 1 ? byte : 0;
}

bool sc_signals_stop(void)
{
    set_handler(SIGTSTP, SIG_DFL);
    raise(SIGTSTP);
    set_handler(SIGTSTP, handle);
    return ending == 0;
}

void sc_signals_release(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(caught); i++)
        sigaction(caught[i].number, &former[i], NULL);
    sc_set_fatal_hook(NULL);
    close(wake[0]);
    close(wake[1]);
    if (ending != 0)
        raise(ending);
}
