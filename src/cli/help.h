#pragma once

#include "src/settings/command.h"

/* Prints the help of @command, which is run as @path ("splaycache filter add"). Unless @all, minor
 * options are only named, so that it fits a screen. */
void sc_help_print(const ScCommand *command, const char *path, bool all);

/* "-o, --output FILE", and its help followed by its choices. */
char *sc_option_term(const ScOption *option);
char *sc_option_text(const ScOption *option);

/* Its summary as a sentence, and its details. */
char *sc_command_about(const ScCommand *command);
