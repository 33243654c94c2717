/* The address bar's line of text, edited by ncurses' form library on a pad that is never shown. */
#pragma once

#include "src/screen/front-end.h"

/* The terminal must be open for as long as the line lasts. */
ScLineEditor sc_line_editor_open(void);
void sc_line_editor_close(const ScLineEditor *editor);
