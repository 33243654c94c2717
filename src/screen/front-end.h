/* What passes between the screen and a front end, such as a terminal or a web page. */
#pragma once

#include "src/screen/view.h"

#include <stdio.h>

#define SC_MAX_PASTE (UINT32_C(16) << 20)

typedef enum {
    SC_INPUT_KEY,
    SC_INPUT_PASTE,
    SC_INPUT_CLICK,
    SC_INPUT_REDRAW, /* the size has changed, or the picture was lost */
    SC_INPUT_END,    /* the user has gone */
} ScUserInputKind;

typedef struct {
    ScUserInputKind kind;
    char key[16];         /* as ScBinding names it; Ctrl-A is "^A". May not be UTF-8. */
    const GString *paste; /* NULL when it was longer than SC_MAX_PASTE */
    int x;                /* of a click, in the canvas's cells */
    int y;
} ScUserInput;

typedef enum {
    SC_EDIT_LEFT,
    SC_EDIT_RIGHT,
    SC_EDIT_HOME,
    SC_EDIT_END,
    SC_EDIT_BACKSPACE,
    SC_EDIT_DELETE,
    SC_EDIT_DELETE_TO_END,
    SC_EDIT_CLEAR,
} ScEdit;

#define SC_LINE_COLUMNS 4096

/* One line of text with a cursor, for the address bar. The screen draws it, and only gives it
 * printable characters that are one column wide, fewer than SC_LINE_COLUMNS of them. */
typedef struct {
    void *data;
    void (*insert)(void *data, gunichar letter);
    void (*edit)(void *data, ScEdit edit);
    char *(*text)(void *data); /* a new UTF-8 string; it may lack the spaces at its end */
    int (*cursor)(void *data); /* the characters before it */
} ScLineEditor;

/* Writes the contents of a file that the user asked for. */
typedef bool (*ScFileWriter)(ScView *view, FILE *file, GError **error);

typedef struct {
    bool ascii; /* it cannot show other characters */
    ScLineEditor line;

    /* Stores what @write writes of @view as the file @name. It must not replace any of @inputs,
     * which is NULL or NULL-terminated. */
    bool (*save)(const char *name, const char *const *inputs, ScFileWriter write, ScView *view,
                 GError **error);

    /* Optional: fails if save() would refuse @name, and says whether it would replace a file. */
    bool (*check_name)(const char *name, const char *const *inputs, bool *exists, GError **error);

    /* Optional: starts or stops sending clicks. Without it, clicks are taken to be always on. */
    void (*use_mouse)(bool on);
} ScFrontEnd;
