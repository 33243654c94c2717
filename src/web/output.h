/* Writes what the page shows, as JSON. page/view.ts has the same shapes as types. */
#pragma once

#include "src/util/json.h"
#include "src/web/moment.h"

/* How much the page has room for. */
typedef struct {
    int columns; /* of the tree's labels, side by side */
    int levels;
    uint32_t boxes; /* for the filter's cells */
    bool glide;     /* give the tree after each step of the last request, too */
} ScRoom;

typedef struct {
    ScJson *json;
    ScView *view;
    ScRoom room;
} ScSketch;

/* Each writes members of the view's object. */
void sc_write_play(const ScSketch *sketch, const ScLinked *moment);
void sc_write_lesson(const ScSketch *sketch, const ScLinked *moment, const ScLink *link);
bool sc_write_quiz(ScJson *json, const ScLink *link, GError **error);
void sc_write_menu(ScJson *json);

/* The members "verdict", "pick" and "panes", for the NULL-terminated @panes. */
void sc_write_panes(const ScSketch *sketch, const ScPane *const *panes);

/* Members of one pane's object. */
void sc_write_tree(const ScSketch *sketch);
void sc_write_filter(const ScSketch *sketch);
void sc_write_owners(const ScSketch *sketch);
void sc_write_entries(const ScSketch *sketch);
void sc_write_race(const ScSketch *sketch);
void sc_write_log(const ScSketch *sketch);
void sc_write_stats(const ScSketch *sketch);
void sc_write_summary(const ScSketch *sketch);
void sc_write_queues(const ScSketch *sketch);
void sc_write_table(const ScSketch *sketch);
void sc_write_iblt(const ScSketch *sketch);
void sc_write_tiers(const ScSketch *sketch);
void sc_write_two_trees(const ScSketch *sketch);

/* The member "pick": all about the node or the cell that was picked, or nothing. */
void sc_write_pick(const ScSketch *sketch);

/* @text as an array of its lines. */
void sc_write_lines(ScJson *json, const char *key, const char *text);

/* The members "id", "key" and "url" of @url; and, unless @columns is 0, a "label" that fits them.
 */
void sc_write_url(const ScSketch *sketch, const ScUrl *url, int columns);

/* The member "tone": "good", "bad", "odd", "current", "path" or "plain". */
void sc_write_tone(ScJson *json, ScRole role);
