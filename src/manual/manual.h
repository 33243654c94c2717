/* A build tool that writes the man page and the bash completion from the table of commands. */
#pragma once

#include "src/settings/command.h"

/* Each is called for the screen (with the path "") and for every command and subcommand (with a
 * path such as "filter add"), and prints its part. */
void sc_manual_print_roff(const ScCommand *command, const char *path);
void sc_manual_print_completion(const ScCommand *command, const char *path);
