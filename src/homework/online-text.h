/* What a student typed into a course system's editor, which hands it over as HTML. */
#pragma once

#include "filter/span.h"

bool sc_is_online_text(const char *text);

/* The text that a browser would show, with the numbers of lists and without what is struck out. */
GString *sc_online_text(const char *html);
