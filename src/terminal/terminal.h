/* The screen on the real terminal, through ncurses. */
#pragma once

#include "src/screen/screen.h"
#include "src/terminal/feed.h"

/* Whether there is a terminal to run on. */
bool sc_screen_is_possible(void);

/* Takes over the terminal until the user quits, and restores it whatever ends the program. If a
 * signal asked for the end, the program then ends by that signal. @feed, unless NULL, is reading
 * the screen's trace. */
bool sc_screen_run(ScScreen *screen, ScFeed *feed, GError **error);
