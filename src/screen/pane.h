/* A pane: one file, and one row in the table in pane.c. It draws a view, and needs no terminal. */
#pragma once

#include "src/screen/canvas.h"
#include "src/screen/tree-layout.h"
#include "src/screen/view.h"

/* Strips span the screen above and below two columns. A column with no panes takes no room. */
typedef enum { SC_PLACE_ABOVE, SC_PLACE_LEFT, SC_PLACE_RIGHT, SC_PLACE_BELOW } ScPlacement;

struct ScPane {
    const char *name;
    const char *title; /* on a rule above it; NULL for no rule */
    ScPlacement placement;

    /* The rows that it would like, without the rule, in @width columns. Strips get them first,
     * in order; the first pane of a column gets what the others leave. */
    int (*rows)(ScView *view, int width);

    /* Optional: a few words to follow the title and, each after a tab, legends for the far
     * end, of which the first that fits is shown. */
    void (*caption)(ScView *view, GString *out);

    void (*draw)(ScView *view, ScArea area);

    /* Optional: a click at this place in the @area that it drew. */
    void (*click)(ScView *view, ScArea area, int x, int y);
};

extern const ScPane sc_pane_verdict; /* HIT, MISS or FALSE POSITIVE, and why; or the frame's step */
extern const ScPane sc_pane_filter;
extern const ScPane sc_pane_tree;
extern const ScPane sc_pane_entries;
extern const ScPane sc_pane_owners;  /* who set the picked cell, or each cell of the suspect */
extern const ScPane sc_pane_summary; /* the main statistics, in two rows */
extern const ScPane sc_pane_stats;
extern const ScPane sc_pane_log;
extern const ScPane sc_pane_race;
extern const ScPane sc_pane_tiers;
extern const ScPane sc_pane_policy; /* its lists, marks, hand and ghosts, and why the victim went */

/* The name in row @index of the table, or NULL past its end; and the pane of a name, or NULL. */
const char *sc_pane_name(size_t index);
const ScPane *sc_pane_find(const char *name);

#define SC_MAX_PANES 12

/* Lays out the NULL-terminated @panes in @area and draws them. @areas, unless NULL, gets what
 * each one drew in. */
void sc_panes_draw(const ScPane *const *panes, ScView *view, ScArea area, ScArea *areas);

/* The same as plain text @width columns wide, each pane with the rows that it would like. */
char *sc_panes_text(const ScPane *const *panes, ScView *view, int width, bool ascii);

/* The view's tree, which must have nodes, as the tree pane would lay it out. */
ScTreeLayout *sc_view_tree_layout(ScView *view, int width, int levels);

/* Any tree, as the tree pane draws it with nothing marked. A level takes @pitch rows, 1 or 2. */
void sc_tree_draw(const ScTree *tree, ScArea area, int pitch);
char *sc_tree_text(const ScTree *tree, int width, bool ascii);

typedef struct {
    const char *word;
    ScRole badge;
    const ScUrl *url; /* or NULL */
    const char *note; /* for the right margin */
    const char *sentence;
} ScVerdictText;

/* Draws @text in the manner of the verdict pane. */
void sc_draw_verdict(ScView *view, ScArea area, const ScVerdictText *text);

/* What the panes say, for a front end that draws it in its own way. */

/* Passes the verdict pane's text to @read. False when there is none yet. */
typedef void (*ScVerdictReader)(ScView *view, const ScVerdictText *text, void *data);
bool sc_view_tell(ScView *view, ScVerdictReader read, void *data);

/* Passes each statistic to @read. The name of one that is a part of another is indented. */
typedef void (*ScStatisticReader)(const char *name, const char *value, void *data);
void sc_view_list_statistics(ScView *view, bool with_tree, ScStatisticReader read, void *data);

/* How the tree pane marks a @node of the view's layout, leaving aside the cursor. */
ScRole sc_view_node_role(ScView *view, const ScPlacedNode *node);

/* The mark of an entry in the policy pane, as ":1"; empty for none. */
ScLabel sc_listed_mark_text(double mark);
