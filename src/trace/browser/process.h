/* The user's Chromium or Chrome as a child process, with a profile that is thrown away. It is
 * spoken to over its debugging pipe, so it opens no port. */
#pragma once

#include "filter/span.h"

typedef struct ScProcess ScProcess;

/* With no @program, it takes $CHROME_PATH or looks for the usual names. */
ScProcess *sc_process_start(const char *program, bool headless, GError **error);

/* Ends the browser, and removes its profile. */
void sc_process_free(ScProcess *process);

/* A browser that has gone shows in the next sc_process_receive(). */
void sc_process_send(ScProcess *process, ScSpan bytes);

/* Waits up to @milliseconds for bytes, and appends them. Fails, with the browser's last words, if
 * it has ended. */
bool sc_process_receive(ScProcess *process, int milliseconds, GString *bytes, GError **error);
