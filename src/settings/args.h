/* The dispatcher's side of ScArgs; commands use src/settings/command.h. */
#pragma once

#include "src/settings/command.h"

/* Parses @words (the whole command line) from index @first on as the arguments of @command. */
ScArgs *sc_args_parse(const ScCommand *command, const char *const *words, size_t first,
                      GError **error);
void sc_args_free(ScArgs *args);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScArgs, sc_args_free)

/* Fails when there are fewer or more operands than the command's description allows. */
bool sc_args_check_operands(const ScArgs *args, GError **error);

/* The options of @command that are not hidden, in order, as const ScOption pointers. */
GPtrArray *sc_command_options(const ScCommand *command);
