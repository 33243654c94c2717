/* What `splaycache TRACE` and `splaycache demo` share. */
#pragma once

#include "src/settings/settings.h"

typedef struct {
    const char *const *paths; /* none for an empty cache to type into */
    const char *name;         /* for the top line; NULL for the files' names */
    bool playing;
} ScShowing;

extern const ScOption sc_screen_options[];

/* Runs the screen, with @args' policies racing if it names several. */
bool sc_screen_show(ScArgs *args, const ScSettings *settings, const ScShowing *showing,
                    GError **error);
