/* A pane makes one figure from one moment. It is a file in panes/, and a row in the table in
 * pane.c. It is then in the terminal, on the web page, in lessons and in `splaycache figure`. */
#pragma once

#include "src/figure/frame-table.h"
#include "src/screen/view.h"

/* Strips span the screen above and below two columns. A column with no panes takes no room. */
typedef enum { SC_PLACE_ABOVE, SC_PLACE_LEFT, SC_PLACE_RIGHT, SC_PLACE_BELOW } ScPlacement;

struct ScPane {
    const char *name;
    const char *title; /* the figure starts with this; NULL for none */
    const char *summary;
    const ScFigureKind *kind; /* likewise */
    ScPlacement placement;

    /* Fills in the empty @figure. */
    void (*make)(ScView *view, ScFigure *figure);

    /* Optional: whether the screen and the page are to show it unasked. */
    bool (*is_due)(ScView *view);
};

/* Those that other code names. */
extern const ScPane sc_pane_entries, sc_pane_filter, sc_pane_frames, sc_pane_headers, sc_pane_log,
    sc_pane_network, sc_pane_owners, sc_pane_page, sc_pane_policy, sc_pane_race, sc_pane_stats,
    sc_pane_story, sc_pane_summary, sc_pane_tiers, sc_pane_tree, sc_pane_verdict;

/* Row @index of the table, and its name; NULL past the end. */
const ScPane *sc_pane_at(size_t index);
const char *sc_pane_name(size_t index);

/* Fails with the valid names. */
const ScPane *sc_pane_find(const char *name, GError **error);

ScFigure *sc_pane_figure(const ScPane *pane, ScView *view);

static inline bool sc_pane_is_due(const ScPane *pane, ScView *view)
{
    return pane->is_due != NULL && pane->is_due(view);
}

/* The figure of @pane at each step of the last action, side by side. */
ScFigure *sc_pane_steps(const ScPane *pane, ScView *view);

#define SC_MAX_PANES 16

/* Lays out the NULL-terminated @panes in @area, and prints them. */
void sc_panes_print(const ScPane *const *panes, ScView *view, ScArea area);

/* The same as plain text @width columns wide, each pane with the rows that it would like. */
char *sc_panes_text(const ScPane *const *panes, ScView *view, int width, bool ascii);

/* The same as one drawing that fills @room as far as it can, enlarged at most @most_zoom times. */
ScDrawing *sc_panes_draw(const ScPane *const *panes, ScView *view, ScSize room, double most_zoom);

/* For panes, and for others who show what a pane does. */

/* Makes @figure show any @tree, with each key in full and nothing marked. */
void sc_tree_show(const ScTree *tree, ScFigure *figure);

/* Makes @figure a verdict. @url may be NULL. */
void sc_verdict_show(ScView *view, ScFigure *figure, const char *word, ScRole badge,
                     const ScUrl *url, const char *sentences);

/* The frames table of the view's requests, with the latest @most_columns. */
ScFrameTable *sc_view_frame_table(ScView *view, uint32_t most_columns);
