/* The text of a .docx or .odt document as its reader sees it: with the numbers of automatic lists,
 * and without what is struck out, deleted or in a comment. */
#pragma once

#include "filter/span.h"

/* Errors name no file. */
GString *sc_office_text(ScSpan bytes, GError **error);
