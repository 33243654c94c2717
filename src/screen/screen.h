/* The interactive screen: a top line, the address bar, panes, and a footer of keys.
 *
 * It knows nothing of terminals. Its host calls sc_screen_start() once, and then passes on the
 * user's input, calls sc_screen_tick() as time goes by, and paints what sc_screen_draw() drew. */
#pragma once

#include "src/screen/pane.h"
#include "src/util/output.h"

#define SC_MAX_PASTE (UINT32_C(16) << 20)

typedef struct ScScreen ScScreen;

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

/* What the screen needs from the program around it. */
typedef struct {
    /* Opens the file @name to save in, and says whether it @exists. It must refuse any of @inputs,
     * which is NULL or NULL-terminated. */
    ScOutput *(*open)(const char *name, const char *const *inputs, bool *exists, GError **error);

    /* Starts or stops sending clicks. */
    void (*use_mouse)(bool on);
} ScHost;

/* What the keys are doing. */
typedef enum { SC_MODE_KEYS, SC_MODE_BAR, SC_MODE_HELP, SC_MODE_PREDICT, SC_MODE_PICK } ScMode;

/* One table of these drives the keys, the footer and the help. The first row that has the key and
 * applies wins. A row with no keys ends a table. */
typedef struct {
    /* Names, with spaces between: a character, or Space, Enter, Esc, Tab, BackTab, Backspace,
     * Delete, Left, Right, Up, Down, Home, End, PgUp, PgDn. The footer shows the first. */
    const char *keys;
    const char *footer; /* a word or two, or NULL to stay out of the footer */
    const char *help;   /* at most 28 columns, or NULL to stay out of the help */
    const char *group;  /* the heading in the help; NULL continues the row before's */
    bool (*applies)(ScScreen *screen); /* NULL: always */
    void (*run)(ScScreen *screen);
    ScMode mode;
    bool moves; /* it plays, steps or changes settings, which an overlay may forbid */
} ScBinding;

/* What a lesson lays over the screen. It is borrowed, and may be changed at any time. */
typedef struct {
    const char *title;          /* for the top line, escaped */
    const ScPane *const *panes; /* NULL-terminated; NULL for the usual ones */
    const ScBinding *bindings;  /* tried first, and alone in the footer with ? and q */
    const char *bar_hint;       /* optional: what the address bar says while it lacks the focus */
    bool fixed_script;          /* no keys that play, step or change settings */
} ScOverlay;

/* @session must outlive the screen. The address bar starts with the focus. */
ScScreen *sc_screen_new(ScSession *session, const ScOverlay *overlay);
void sc_screen_free(ScScreen *screen);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScScreen, sc_screen_free)

/* Its `data` and its `session` are the overlay's to set; call sc_screen_use() for the latter. */
ScView *sc_screen_view(ScScreen *screen);

/* Shows another session from now on. The one before may then be freed. */
void sc_screen_use(ScScreen *screen, ScSession *session);

/* Says that the session's script comes from a trace. @name is escaped, and borrowed. A @live
 * trace, such as a pipe, is shown as its requests arrive. */
void sc_screen_follow(ScScreen *screen, const char *name, bool live);

/* Says that the trace has been read, and passes on what its reader found: @info, and the @error
 * that cut it short, or NULL. */
void sc_screen_end_trace(ScScreen *screen, const ScReaderInfo *info, const GError *error);

/* Files that it is not to write over: NULL-terminated, and borrowed. */
void sc_screen_protect(ScScreen *screen, const char *const *inputs);

/* Plays the script, or pauses it. */
void sc_screen_play(ScScreen *screen, bool playing);

/* For the host. */

/* Copies @host. Call it before the rest of these. */
void sc_screen_start(ScScreen *screen, const ScHost *host);

void sc_screen_handle(ScScreen *screen, const ScUserInput *input);

/* Does a few milliseconds of whatever work is due. Returns the milliseconds until it should be
 * called again, or -1 if nothing will happen before there is input or more of the trace. Call it
 * after either of those too. */
int sc_screen_tick(ScScreen *screen);

/* Whether anything has changed since the last sc_screen_draw(). */
bool sc_screen_needs_drawing(const ScScreen *screen);

/* Draws a picture of any size, which lasts until the next one. Sets @cursor to the cursor's column
 * on row SC_BAR_ROW, or to -1 when it is hidden. */
const ScCanvas *sc_screen_draw(ScScreen *screen, int width, int height, int *cursor);
enum { SC_BAR_ROW = 1 };

bool sc_screen_has_quit(const ScScreen *screen);

/* For bindings. */

void sc_screen_quit(ScScreen *screen);

/* The name of the key that is being handled. */
const char *sc_screen_key(const ScScreen *screen);

/* Gives the address bar the focus, or takes it (and any question) away. */
void sc_screen_focus_bar(ScScreen *screen, bool focused);

/* Puts a message in place of the footer until the next key. It is escaped here. */
void sc_screen_say(ScScreen *screen, ScRole role, const char *format, ...) G_GNUC_PRINTF(3, 4);
