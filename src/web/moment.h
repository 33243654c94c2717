/* The moment that a link describes: a session of free play or a lesson's stage, after the link's
 * moves. From one link to the next it keeps whatever still holds, so that a step costs a step. */
#pragma once

#include "src/lesson/panes.h"
#include "src/web/link.h"

/* Zeroed, it is empty. */
typedef struct {
    ScView view;    /* its session is NULL until a link has been reached */
    char *trace;    /* the name of what is played, not escaped; NULL for typed URLs alone */
    GStrv warnings; /* from reading it; or NULL */

    ScLesson *lesson; /* the last one opened; it is being shown when there is a stage */
    char *lesson_name;
    ScStage *stage;
    ScScene scene;
    uint32_t page;

    GStringChunk *values; /* what the settings point to */
    char *setup;          /* the fields that made the session */
    char *moves;          /* the moves and actions that it has been given... */
    size_t acted;         /* ...the length of that text up to the end of the last action... */
    uint64_t acted_at;    /* ...and the session's goal at that point */
} ScLinked;

/* Works towards @link for a few milliseconds. @busy says to call again with the same link. */
bool sc_linked_reach(ScLinked *moment, const ScLink *link, bool *busy, GError **error);

/* Forgets everything, as is needed when a file has changed. */
void sc_linked_clear(ScLinked *moment);

/* For moment.c. Each sets up the view's session from @link. */
bool sc_linked_open_play(ScLinked *moment, const ScLink *link, GError **error);
bool sc_linked_open_lesson(ScLinked *moment, const ScLink *link, GError **error);
