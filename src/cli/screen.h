/* The screen, as several commands show it. */
#pragma once

#include "src/session/session.h"

extern const ScCommand sc_command_screen;

/* --capacity and --policy as the screen takes them; and --do, --tree and --network. */
extern const ScOption sc_screen_options[];

typedef struct {
    const char *const *paths; /* NULL-terminated: traces, sites and moves */
    const char *name;         /* for the top line; NULL for the first trace's */
    bool playing;
    bool hars_are_sites;
} ScShowing;

/* A session with those options, and with the sites of @showing. */
ScSession *sc_screen_session(ScArgs *args, const ScSettings *settings, const ScShowing *showing,
                             GError **error);

/* Reads its trace whole, plays that to request @at or its end, and then makes all the moves. */
bool sc_screen_prepare(ScSession *session, ScArgs *args, const ScShowing *showing, uint64_t at,
                       GError **error);

bool sc_screen_show(ScArgs *args, const ScSettings *settings, const ScShowing *showing,
                    GError **error);
