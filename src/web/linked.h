/* What a link describes: a session of free play or a lesson's stage, after the link's moves. From
 * one link to the next it keeps whatever still holds, so that a step costs a step, and a change of
 * setting reads no file again. */
#pragma once

#include "src/lesson/panes.h"
#include "src/web/link.h"

/* Zeroed, it is empty. */
typedef struct {
    ScView view;         /* its session is NULL until a link has been reached */
    GPtrArray *warnings; /* from reading the trace; or NULL */
    bool has_headers; /* the trace is played by a browser's rules, unless the link says otherwise */

    ScLesson *lesson; /* the last one opened; it is being shown when there is a stage */
    char *lesson_name;
    ScStage *stage;
    ScScene scene;
    uint32_t page;

    char *source;      /* the fields that made the session... */
    char *settings;    /* ...the other settings that it has now... */
    char *moves;       /* ...the moves and actions that it has been given... */
    size_t acted;      /* ...the length of that text up to the end of the last action... */
    uint64_t acted_at; /* ...and the session's goal at that point */
} ScLinked;

/* Works towards @link for a few milliseconds. @busy says to call again with the same link. */
bool sc_linked_reach(ScLinked *linked, const ScLink *link, bool *busy, GError **error);

/* Forgets everything, as is needed when a file has changed. */
void sc_linked_clear(ScLinked *linked);

/* For linked.c. Each sets up the view's session from @link. */
bool sc_linked_open_play(ScLinked *linked, const ScLink *link, GError **error);
bool sc_linked_open_lesson(ScLinked *linked, const ScLink *link, GError **error);

/* Gives the session of free play the settings of @link. @stale says instead that it must be opened
 * again, as when they would read the trace differently. */
bool sc_linked_adjust_play(ScLinked *linked, const ScLink *link, bool *stale, GError **error);
