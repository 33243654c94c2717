/* The subcommands of `filter` that have a file of their own. */
#pragma once

#include "src/settings/command.h"

extern const ScCommand sc_command_filter_info;
extern const ScCommand sc_command_filter_size;
