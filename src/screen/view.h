/* A session as one person is looking at it: the moment that is shown, and what is picked.
 * Panes read the cache only through this, so they all show the same moment. */
#pragma once

#include "src/figure/figure.h"
#include "src/session/label.h"
#include "src/session/session.h"

#define SC_NO_CELL UINT64_MAX

typedef struct ScPane ScPane;
typedef struct ScQueryCache ScQueryCache;

typedef enum { SC_BY_RECENCY, SC_BY_VISITS } ScEntryOrder;

typedef struct {
    ScSession *session; /* borrowed */
    void *data;         /* for panes and bindings that are not the screen's own */
    bool ascii;
    bool roomy;        /* panes may ask for more rows */
    bool shows_rivals; /* the policy pane has every policy of a race */

    const ScPane *focus; /* takes the arrow keys; or NULL */
    uint32_t step;       /* of the last action, counted from 1; 0 shows the present */
    const char *welcome; /* what the verdict pane says before the first action; or NULL */

    /* What a question asks for, or a lesson has not taught yet. */
    bool hide_victim;
    bool hide_answerer; /* which tier served the last request */
    bool hide_lookup;   /* the filter's and the tree's part in a verdict, and their steps */
    bool hide_collisions;

    const ScUrl *picked; /* an entry, in the tree and in the list alike; or NULL */
    GHashTable *folded;  /* the ScUrls whose subtrees the user has folded */
    ScEntryOrder order;
    char *search;   /* only entries that contain it are listed; or NULL */
    uint64_t cell;  /* the picked one, or SC_NO_CELL */
    bool heat;      /* the filter shows collisions, not values */
    ScUrl *suspect; /* a URL that would be a false positive; or NULL */

    ScLabels *labels;
    ScQueryCache *queries;
} ScView;

void sc_view_init(ScView *view, ScSession *session);
void sc_view_destroy(ScView *view);

/* Drops what belongs to one moment: the step and the suspect. */
void sc_view_return(ScView *view);

/* The label of the session's key @url. */
ScName sc_view_label(ScView *view, const ScUrl *url);

/* Adds that label to @figure as a piece that picks the key, with the marks that every pane gives
 * it: picked, this request's, evicted, next out. */
ScPiece *sc_view_add_key(ScView *view, ScFigure *figure, const ScUrl *url);

/* The session's key number @id, or NULL when there is none. */
const ScUrl *sc_view_key(ScView *view, uint32_t id);

/* The steps of the last action that can be shown: how many, and which of those this one is. */
uint32_t sc_view_count_steps(ScView *view, uint32_t *place);

/* The value of `step` for the one after or before this; 0 when there is none. */
uint32_t sc_view_next_step(ScView *view, bool forward);

/* The step's moment, or NULL for the present. */
const ScMoment *sc_view_moment(ScView *view);

/* Of that moment. The tree and the gate are NULL when there is none. */
const ScCache *sc_view_cache(ScView *view);
const ScTree *sc_view_tree(ScView *view);
const ScGate *sc_view_gate(ScView *view);
const ScCounters *sc_view_counters(ScView *view);
bool sc_view_has_nodes(ScView *view);

/* The receipt @age before the latest that the moment has, in @lane; or NULL. In the middle of an
 * action, that action has none yet. */
const ScReceipt *sc_view_receipt(ScView *view, uint32_t lane, uint64_t age);

/* Fills @urls, with room for SC_RECEIPT_EVICTED, with the first that the request has evicted by
 * this moment. Returns how many. */
uint32_t sc_view_evicted(ScView *view, const ScUrl **urls);

/* The picked node of the tree, which must exist; the root when none is picked. */
ScSlot sc_view_cursor(ScView *view);

/* The last request's URL, unless the last action was not a request. */
const ScUrl *sc_view_request(ScView *view);

/* The latest move in the browser, or NULL. */
const ScDeed *sc_view_deed(ScView *view);

/* Whether the next new entry needs an eviction, as far as can be told without its size. */
bool sc_view_is_full(ScView *view);

/* Fills @cells, which has room for SC_MAX_HASHES, with those of the suspect, or else of the last
 * request if it asked the filter. Returns how many. */
uint32_t sc_view_probes(ScView *view, uint64_t *cells);

/* Looks for a URL that is not cached and that the filter would pass, and makes it the suspect.
 * The same filter always gives the same URL. False when none turns up among a few million. */
bool sc_view_find_suspect(ScView *view);
