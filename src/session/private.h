/* A session's insides, for the files that make it up:
 *
 *     setup.c        its settings
 *     history.c      what the user has done
 *     session.c      running the script
 *     checkpoints.c  the states from which it goes back */
#pragma once

#include "src/session/session.h"

/* There is at most one checkpoint for this many actions. */
#define SC_CHECKPOINT_SPACING 16384

/* A setting as the user gave it. A flag has no value. */
typedef struct {
    const char *name;
    const char *value;
} ScChosen;

typedef struct {
    ScSettings settings;
    ScPolicyChoice policies[SC_MAX_LANES]; /* of a race */
    uint32_t lanes;
    uint64_t distinct_urls; /* for a capacity in %; 0 until the trace is whole */
} ScSetup;

struct ScSession {
    ScSetup setup;
    ScNetwork network;
    GArray *chosen;       /* of ScChosen */
    GStringChunk *values; /* what those and the settings point to */

    ScScript *script;
    uint64_t foreseen; /* the script's length when its future was worked out */
    ScSites *sites;    /* NULL until they are needed */
    GPtrArray *plantings;

    /* Plain visits need no visitor and no items, so those come with the first move in the browser.
     */
    ScVisitor *visitor;
    ScVisitor *retired; /* the one before, which the journals may still point into */
    GArray *items;
    GArray *waiting; /* the items after an insertion, until they are carried out again */
    bool in_batch;

    ScLanes *lanes;
    GPtrArray *checkpoints; /* of ScLanes, in order; none is past the position */
    ScMoments *moments;
    uint32_t lane;
    GError *error;

    uint64_t goal;
    bool explaining;
    bool running;
    bool found;
    ScUntil until;
    uint64_t version;
};

/* setup.c */

ScCacheConfig sc_setup_cache(const ScSetup *setup);

/* Fails when the trace lacks something that @settings need, such as sizes. */
bool sc_session_suits_trace(const ScSession *session, const ScSettings *settings, GError **error);

/* history.c */

void sc_history_init(ScSession *session);

/* Makes every move again, after a change of settings. The goal stays with its action. */
void sc_history_replay(ScSession *session);

/* session.c */

/* Takes up @setup, and goes back to before the first action, with the same goal. */
bool sc_session_restart(ScSession *session, const ScSetup *setup, GError **error);

/* Says that the script has changed from @position on. */
void sc_session_script_changed(ScSession *session, uint64_t position);

/* checkpoints.c */

/* To be called after each action. Keeps a copy of @lanes if one is due. */
void sc_checkpoints_offer(GPtrArray *checkpoints, const ScLanes *lanes);

/* Drops those at @position or after it. Returns the latest that is left, or NULL. */
const ScLanes *sc_checkpoints_forget(GPtrArray *checkpoints, uint64_t position);
