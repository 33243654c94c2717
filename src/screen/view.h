/* A session as one person is looking at it: cursors, marks and the frame being shown. */
#pragma once

#include "src/session/label.h"
#include "src/session/session.h"

#include <stdio.h>

#define SC_NO_CELL UINT64_MAX

typedef struct ScPane ScPane;
typedef struct ScQueryCache ScQueryCache;

typedef enum { SC_BY_RECENCY, SC_BY_VISITS } ScEntryOrder;

typedef struct {
    ScSession *session; /* borrowed */
    void *data;         /* for panes and bindings that are not the screen's own */
    bool ascii;
    bool roomy; /* there is space for legends and rulers */

    const ScPane *focus; /* takes the arrow keys; or NULL */
    uint32_t frame;      /* of the last request, counted from 1; 0 shows the present */
    bool hide_victim;    /* because it is being asked for */
    bool hide_lookup;    /* the verdict leaves out the filter and the tree */
    const char *welcome; /* what the verdict pane says before the first action; or NULL */

    const ScUrl *node;  /* the tree's cursor, or NULL for the root */
    GHashTable *folded; /* the ScUrls whose subtrees the user has folded */

    ScEntryOrder order;
    char *search; /* only entries that contain it are listed; or NULL */
    uint32_t row; /* the entries' cursor */

    uint64_t cell;        /* the filter's cursor, or SC_NO_CELL */
    uint64_t cell_up;     /* how far apart the filter's rows were when last drawn... */
    uint64_t cell_by;     /* ...and its columns */
    bool heat;            /* the filter shows collisions, not values */
    bool hide_collisions; /* the filter has no bars for them */
    bool number_cells;    /* the filter asks for the rows that its rulers need */
    ScUrl *suspect;       /* a URL that would be a false positive; or NULL */

    ScLabels *labels;
    ScQueryCache *queries;
} ScView;

void sc_view_init(ScView *view, ScSession *session);
void sc_view_destroy(ScView *view);

/* Drops the marks that belong to one moment: the frame and the suspect. */
void sc_view_return(ScView *view);

/* A label for the session's key @url, in @width columns, that no other key has. */
ScName sc_view_label(ScView *view, const ScUrl *url, ScLabelStart start, int width);

/* The session's key number @id, or NULL when there is none. */
const ScUrl *sc_view_key(ScView *view, uint32_t id);

/* The frame being shown, or NULL for the present. */
const ScFrame *sc_view_frame(ScView *view);

/* The tree of that frame or of the present; NULL when there is none. */
const ScTree *sc_view_tree(ScView *view);
bool sc_view_has_nodes(ScView *view);

/* The node of that tree, which must exist, that the cursor is on; the root when it is on none. */
ScSlot sc_view_cursor(ScView *view);

/* The cache's filter; NULL when there is none. */
const ScGate *sc_view_gate(ScView *view);

/* The last request's URL, unless the last action was not a request. */
const ScUrl *sc_view_request(ScView *view);

/* Whether the next new entry needs an eviction, as far as can be told without its size. */
bool sc_view_is_full(ScView *view);

/* Fills @cells, which has room for SC_MAX_HASHES, with those of @url in a filter of @shape. */
void sc_view_probe(ScView *view, const ScShape *shape, const ScUrl *url, uint64_t *cells);

/* Looks for a URL that is not cached and that the filter would pass, and makes it the suspect.
 * The same filter always gives the same URL. False when none turns up among a few million. */
bool sc_view_find_suspect(ScView *view);
