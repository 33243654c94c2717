/* The real terminal, through ncurses. There is one at a time, and it is restored whatever ends
 * the program. */
#pragma once

#include "src/screen/screen.h"

typedef struct ScTerminal ScTerminal;

/* Whether standard output is a terminal, with keys to be had from standard input or /dev/tty. */
bool sc_terminal_exists(void);

ScTerminal *sc_terminal_open(GError **error);

/* Restores the terminal. If a signal asked the program to end, it then ends by that signal. */
void sc_terminal_close(ScTerminal *terminal);

/* Its present size. */
int sc_terminal_columns(void);
int sc_terminal_rows(void);

/* A negative @cursor_x hides the cursor. */
void sc_terminal_show(ScTerminal *terminal, const ScCanvas *canvas, int cursor_x, int cursor_y);

/* Sleeps until there is input, @fd (unless negative) is readable, or @milliseconds (unless
 * negative) have passed. */
void sc_terminal_wait(ScTerminal *terminal, int fd, int milliseconds);

/* False when there is none just now. A paste lasts until the next call. */
bool sc_terminal_read(ScTerminal *terminal, ScUserInput *input);

void sc_terminal_use_mouse(bool on);
