/* Someone with a browser: a tab with its history, a clock, and the origin that it talks to.
 *
 * Which files a move asks for depends on the cache: a page that is reused names the files of its
 * own release. So the visitor has a cache of its own, and turns each move into plain requests. The
 * session then runs those as it runs any others. */
#pragma once

#include "cache/simulation.h"
#include "src/session/web/origin.h"

typedef enum {
    SC_MOVE_OPEN,
    SC_MOVE_CLICK,
    SC_MOVE_BACK,
    SC_MOVE_FORWARD,
    SC_MOVE_RELOAD,
    SC_MOVE_HARD_RELOAD,
    SC_MOVE_RESTART,
    SC_MOVE_WAIT,
    SC_MOVE_DEPLOY,
    SC_MOVE_HEADER,
    SC_MOVE_SERVE,
} ScBrowserMove;

/* One request of a move. */
typedef struct {
    ScRequest request;
    ScExchange exchange;
    int asked_by;             /* the place of the file that named it, or -1 */
    const char *frame;        /* the site of the page or frame that it is, or is a part of */
    const ScResponse *answer; /* the origin's, were it asked */
    const ScResponse *held;   /* what the browser had been sent before; or NULL */
    const ScResponse *used;   /* one of those two */
    bool is_old;              /* that one has been replaced by a deploy */
} ScLoadedFile;

/* What one move did, and the tab after it. */
typedef struct {
    ScBrowserMove kind;
    const char *argument;
    const char *said; /* of a move that asks for nothing: what happened, not escaped */
    GPtrArray *files; /* of ScLoadedFile */

    const ScResponse *page; /* NULL for a blank tab */
    bool runs_old_code;
    const char *missing; /* a URL that the page needed and did not get; or NULL */
    bool can_go_back;
    bool can_go_forward;
    int64_t time;
} ScDeed;

typedef struct ScVisitor ScVisitor;

/* @catalog makes the keys. It and @sites must outlive the visitor. */
ScVisitor *sc_visitor_new(const ScSites *sites, ScCatalog *catalog, const ScCacheConfig *config,
                          bool partitioned);
void sc_visitor_free(ScVisitor *visitor);

/* Makes a move. The deed lasts as long as @visitor. When it fails, nothing has changed. */
const ScDeed *sc_visitor_move(ScVisitor *visitor, ScBrowserMove kind, const char *argument,
                              GError **error);

/* A deed that only says that the move could not be made, and why. */
const ScDeed *sc_visitor_skip(ScVisitor *visitor, ScBrowserMove kind, const char *argument,
                              const GError *why);

/* The last deed, or NULL. */
const ScDeed *sc_visitor_deed(const ScVisitor *visitor);

/* Gives a plain visit its time, and its response if one is served for it. */
void sc_visitor_prepare(ScVisitor *visitor, ScRequest *request);

/* Its own cache, which whoever adds other actions must keep in step. */
ScSimulation *sc_visitor_simulation(const ScVisitor *visitor);

/* The URL that the sites have for what was @typed, as a new string; or NULL. */
char *sc_visitor_find(const ScVisitor *visitor, const char *typed);

static inline const ScLoadedFile *sc_deed_file(const ScDeed *deed, guint index)
{
    return deed->files->pdata[index];
}
