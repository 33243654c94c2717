/* Words for a POSIX shell. */
#pragma once

#include <glib.h>

/* Appends @word, after a space unless @line is empty, so that the shell reads it back as one word
 * with the same bytes. What is appended is printable and on one line. Line breaks at the very end
 * of @word are lost. */
void sc_shell_append(GString *line, const char *word);

/* The NULL-terminated @words as one line. */
char *sc_shell_join(const char *const *words);

/* A command that hands @line, made by the functions above, to a POSIX shell. It means the same in
 * sh, bash, zsh, tcsh and fish. */
char *sc_shell_for_any_shell(const char *line);
