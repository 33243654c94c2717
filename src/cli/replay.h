#pragma once

#include "src/settings/settings.h"

/* Prints what `replay` would for @paths. */
bool sc_replay_summarize(const char *const *paths, const ScSettings *settings, GError **error);
