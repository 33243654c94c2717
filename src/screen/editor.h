/* The text of the address bar, and its history. Text that a line
 * cannot take (very long, several lines, control bytes, a password) is held here as it is:
 * it can be visited or dropped, and edited only at its end. */
#pragma once

#include "src/figure/canvas.h"

typedef struct ScEditor ScEditor;

ScEditor *sc_editor_new(bool ascii);
void sc_editor_free(ScEditor *editor);

/* Takes a key by its name: a character, an arrow, Home, End, Backspace, Delete or a shell's
 * control key. */
void sc_editor_press(ScEditor *editor, const char *key);

void sc_editor_insert(ScEditor *editor, const char *bytes, size_t length);
void sc_editor_clear(ScEditor *editor);

/* A new string, without blanks at its ends. */
GString *sc_editor_text(ScEditor *editor);

/* Adds the text to the history, and clears it. */
void sc_editor_remember(ScEditor *editor);

/* Replaces the text with the one before or after it in the history. */
void sc_editor_recall(ScEditor *editor, bool older);

/* Draws the text, or @hint if there is none, and returns the cursor's column. */
int sc_editor_draw(ScEditor *editor, ScArea line, const char *hint);
