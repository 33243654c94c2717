/* A policy that is another program, named as in "exec:python3 mine.py". docs/homework.md has the
 * lines that it reads and writes. */
#pragma once

#include "cache/policy/policy.h"

#define SC_EXEC_PREFIX "exec:"

/* Fills in all of @choice but its label. Nothing is run until a cache is made with it. */
bool sc_exec_choose(const char *command, ScPolicyChoice *choice, GError **error);
