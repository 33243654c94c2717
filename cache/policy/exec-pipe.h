/* A conversation in lines with another program. It never waits for long: a program that falls
 * silent fails with SC_ERROR_LIMIT. After a failure, only close it. */
#pragma once

#include <glib.h>

typedef struct ScPipe ScPipe;

/* Starts @command, which is split into words as by a shell, but is not given to one. */
ScPipe *sc_pipe_open(const char *command, GError **error);

/* Ends the program's input, gives it a moment to finish, and then stops it. */
void sc_pipe_close(ScPipe *pipe);

/* Adds a line, which is sent with the next question or once enough have gathered. */
void sc_pipe_say(ScPipe *pipe, GError **error, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Says @question, and returns the rest of the next line that begins with @prefix. Whatever else
 * the program prints is passed on to standard error. */
char *sc_pipe_ask(ScPipe *pipe, const char *question, const char *prefix, GError **error);
