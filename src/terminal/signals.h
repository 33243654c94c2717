/* Signals while the screen is up. Most become input; a crash restores the terminal by itself. */
#pragma once

#include <stdbool.h>

#define SC_END_BRACKETED_PASTE "\033[?2004l"

/* A pipe whose ends never block, by which a signal handler or a thread wakes the main loop. */
bool sc_open_wake_pipe(int ends[2]);

/* Also notes the terminal's modes, to go back to after a crash or when memory runs out. */
void sc_signals_catch(void);

/* What else to write to the terminal then. It is copied. */
void sc_signals_set_farewell(const char *text);

/* Readable when sc_signals_next() has something; that returns 0 when it has not. */
int sc_signals_fd(void);
int sc_signals_next(void);

/* Stops the process as Ctrl-Z would have, and returns when it is continued: false if that was only
 * to end it. */
bool sc_signals_stop(void);

/* Puts the former handlers back and, if a signal asked for the end, raises it again. */
void sc_signals_release(void);
