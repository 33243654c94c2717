/* Running out of memory ends in a message and exit status 1, not in GLib's abort. */
#pragma once

void sc_catch_fatal_errors(void);

/* @hook runs before that message; the screen restores the terminal in it. NULL removes it. */
void sc_set_fatal_hook(void (*hook)(void));
