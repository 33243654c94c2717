/* Words for a POSIX shell. */
#pragma once

#include <glib.h>

/* Appends @word, after a space unless @line is empty, so that the shell reads it back as one word
 * with the same bytes. The text is printable and on one line, at one cost: line breaks at the very
 * end of @word are lost. */
void sc_shell_append(GString *line, const char *word);

/* The NULL-terminated @words as one line. */
char *sc_shell_join(const char *const *words);
