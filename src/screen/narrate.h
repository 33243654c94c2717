/* Turns and steps, in words. */
#pragma once

#include "src/screen/canvas.h"
#include "src/screen/view.h"

typedef struct {
    const char *word; /* HIT, MISS, FALSE POSITIVE... */
    ScRole role;      /* as text... */
    ScRole badge;     /* ...and as a block of colour */
} ScHeadline;

ScHeadline sc_turn_headline(const ScTurn *turn);

/* Appends why the view's last turn went as it did, and what was evicted. */
void sc_narrate_turn(ScView *view, GString *out);

/* Appends what happened in the view's @frame, and returns its name: ZIG-ZAG, EVICT... */
const char *sc_narrate_frame(ScView *view, const ScFrame *frame, GString *out);

/* Appends the URLs that @turn evicted, as "a, b, c and 2 more", each in @width columns. */
void sc_narrate_evicted(ScView *view, const ScTurn *turn, int width, GString *out);

/* Appends how the policy came to the last request's victims, if it had any. The earliest steps are
 * left out until the rest fit @rows of @width columns. */
void sc_narrate_choice(ScView *view, int width, int rows, GString *out);

/* Appends "lru, 16 entries each, TTL 10 minutes". */
void sc_narrate_config(const ScCacheConfig *config, bool ascii, GString *out);

/* "s", unless @count is 1. */
const char *sc_plural(uint64_t count);
