/* Telling a file of answers from the other things that students hand in. */
#pragma once

#include "filter/span.h"

#define SC_MAX_ANSWERS_SIZE (256 * 1024)

/* Fails, with what @bytes are and how to get plain text instead, unless they are plain text within
 * the limit. The message names no file. */
bool sc_check_plain_text(ScSpan bytes, GError **error);
