/* Moves: one small language for the address bar, --do, links, lessons and saved files. */
#pragma once

#include "src/session/session.h"

typedef struct {
    const char *name;
    const char *usage; /* what follows the name; [] is optional */
    const char *help;
    bool (*make)(ScSession *session, const char *argument, GError **error); /* or else... */
    ScBrowserMove in_browser;
} ScMove;

/* Row @index of the table of moves, and its name; NULL past the last. */
const ScMove *sc_move_at(size_t index);
const char *sc_move_name(size_t index);

/* The move that @deed was, as it would be typed. */
char *sc_deed_spell(const ScDeed *deed);

/* Makes the moves in @text, which are joined by ";" or are on lines of their own. When one fails,
 * those before it stay made. */
bool sc_moves_make(ScSession *session, const char *text, GError **error);

/* What the address bar does with each line of @typed. A move is made, a link's number is followed,
 * a site's page is opened, and anything else is visited. */
bool sc_address_enter(ScSession *session, ScSpan typed, GError **error);

/* Visits @typed, or each key if it is a sequence. Where the capacity is in bytes, a new URL needs
 * its size after it: "logo.png 20KB". */
bool sc_address_visit(ScSession *session, ScSpan typed, GError **error);

/* The same, and never as a sequence. */
bool sc_address_visit_one(ScSession *session, ScSpan typed, GError **error);

/* The URL that @typed stands for, as a new string. As in a browser, "Example.com/a" is
 * "https://Example.com/a", which the usual rules for keys then put in lower case. Short keys ("a",
 * "17"), file names ("logo.png") and keys that the session's trace has stay as they are. */
GString *sc_address_complete(const ScSession *session, ScSpan typed);

/* Whether @typed is several numbers or single letters, as books print them: "a b a", "7, 0, 10". */
bool sc_address_is_sequence(ScSpan typed);

/* Takes the next word off @rest, as a new string; NULL at the end. One in double quotes has C's
 * escapes, and is then @exact. */
char *sc_moves_take_word(ScSpan *rest, bool *exact);
