/* The state of a session after some of its actions: a simulation and a journal for each policy of
 * the race, all in step. */
#pragma once

#include "cache/simulation.h"
#include "src/session/journal.h"
#include "src/session/moments.h"

#define SC_MAX_LANES 8

typedef struct {
    uint64_t position; /* the actions that have been run */
    uint32_t client;   /* of the last one */
    uint32_t count;
    ScSimulation *simulations[SC_MAX_LANES];
    ScJournal journals[];
} ScLanes;

/* @config under each of @count @policies. */
ScLanes *sc_lanes_new(const ScCacheConfig *config, const ScPolicyChoice *policies, uint32_t count,
                      GError **error);
void sc_lanes_free(ScLanes *lanes);

/* As sc_cache_copy() and sc_cache_copy_bytes(). */
ScLanes *sc_lanes_copy(const ScLanes *lanes);
uint64_t sc_lanes_copy_bytes(const ScLanes *lanes);

/* Runs @action on @simulation. A visit fills in @event. Returns the entries that it took out by
 * hand. */
uint32_t sc_action_run(const ScAction *action, ScSimulation *simulation, ScEvent *event);

/* Runs @action in every lane. @moments, unless NULL, observe it in lane @shown. */
void sc_lanes_act(ScLanes *lanes, const ScAction *action, uint32_t shown, ScMoments *moments);
