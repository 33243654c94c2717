/* Users' own policies: shared objects built against splaycache-policy.h. */
#pragma once

#include "cache/policy/policy.h"

/* Whether @text names a file or a program rather than a built-in policy. */
bool sc_plugin_is_path(const char *text);

/* Loads the plug-in at @path, which then stays loaded; or takes "exec:COMMAND" (see exec.h). */
bool sc_plugin_choose(const char *path, ScPolicyChoice *choice, GError **error);
