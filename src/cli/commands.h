/* The table of commands, and the way from a command line to one of them. */
#pragma once

#include "src/settings/command.h"

/* The program itself: its subcommands are the table. */
extern const ScCommand sc_program;

/* What a command line with no command's name runs. */
extern const ScCommand sc_command_screen;

/* The subcommand of @parent called @name, or NULL. */
const ScCommand *sc_command_find(const ScCommand *parent, const char *name);

/* Runs the NULL-terminated command line, and returns the exit status. */
int sc_commands_run(const char *const *words);
