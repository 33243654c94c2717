/* Copies of a session's past states, so that going back need not start from the first request.
 * They lie closer together the more recent they are, and take a bounded amount of memory. */
#pragma once

#include "src/session/lanes.h"

/* There is at most one for this many actions. */
#define SC_CHECKPOINT_SPACING 16384

typedef struct ScCheckpoints ScCheckpoints;

ScCheckpoints *sc_checkpoints_new(void);
void sc_checkpoints_free(ScCheckpoints *checkpoints);

/* To be called after each action. Keeps a copy of @lanes if one is due. */
void sc_checkpoints_offer(ScCheckpoints *checkpoints, const ScLanes *lanes);

/* Drops those at @position or after it. */
void sc_checkpoints_forget(ScCheckpoints *checkpoints, uint64_t position);

/* NULL when there is none. */
const ScLanes *sc_checkpoints_latest(const ScCheckpoints *checkpoints);
