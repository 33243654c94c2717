/* Items, and text that has one on each line. */
#pragma once

#include "filter/error.h"
#include "filter/span.h"

/* Fails when @length is more than SC_MAX_ITEM_LENGTH. */
bool sc_item_check_length(size_t length, GError **error);

/* Steps over a UTF-8 byte-order mark at the start of @text. Fails on that of UTF-16, whose lines
 * would never equal anything that is typed. */
bool sc_item_skip_mark(ScItem *text, GError **error);
