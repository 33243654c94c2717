/* Writes what the page shows, as JSON. page/view.ts has the same shapes as types. */
#pragma once

#include "src/util/json.h"
#include "src/web/linked.h"

/* Each writes members of the reply's object. */
bool sc_write_play(ScJson *json, ScLinked *linked, const ScLink *link, GError **error);
void sc_write_lesson(ScJson *json, ScLinked *linked, const ScLink *link);
bool sc_write_quiz(ScJson *json, const ScLink *link, GError **error);
void sc_write_menu(ScJson *json);

/* The member "inForce": the values of settings that a link may have left out. */
void sc_write_in_force(ScJson *json, ScView *view);

/* The member "scene", for the NULL-terminated @panes: the words among them, the names of the rest,
 * and the steps of the last action. */
void sc_write_scene(ScJson *json, ScView *view, const ScPane *const *panes);

/* @text as an array of its lines. Markup goes this way too, as a JSON string shows a line's end. */
void sc_write_lines(ScJson *json, const char *key, const char *text);

/* The figure @words as lines of HTML. */
void sc_write_words(ScJson *json, const char *key, const ScFigure *words);
