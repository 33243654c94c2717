/* The subcommands of `homework` that have files of their own. */
#pragma once

#include "src/settings/command.h"

extern const ScCommand sc_command_homework_set, sc_command_homework_mark,
    sc_command_homework_settle, sc_command_homework_export;
