/* The one rule of URL lists that a writer needs too. */
#pragma once

#include "src/trace/text/words.h"

/* Whether a line that holds just @key is read back as @key. */
bool sc_list_can_hold(ScSpan key, bool is_first);
