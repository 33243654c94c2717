/* One run of one configuration: a cache, or a cache for each client, and the counters. Any
 * further tiers hang behind it, each a simulation of its own. */
#pragma once

#include "cache/cache.h"

typedef struct ScSimulation ScSimulation;

/* Copies @config. Fails at once when the gate is past a limit. */
ScSimulation *sc_simulation_new(const ScCacheConfig *config, GError **error);
void sc_simulation_free(ScSimulation *simulation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScSimulation, sc_simulation_free)

/* sc_cache_copy() and sc_cache_copy_bytes() of the whole. */
ScSimulation *sc_simulation_copy(const ScSimulation *simulation);
uint64_t sc_simulation_copy_bytes(const ScSimulation *simulation);

/* sc_cache_request() on the cache of the request's client, and then on the further tiers for as
 * long as they send it on. The event is the first tier's. */
void sc_simulation_request(ScSimulation *simulation, const ScRequest *request, ScEvent *event);

/* The same counters for @count requests, by the tuned paths. The simulation is then good only for
 * more of this call: it cannot be copied, and its entries have no ScDetail. */
void sc_simulation_count(ScSimulation *simulation, const ScRequest *requests, size_t count);

/* Has sc_simulation_count() give each event to @taker. Call it before the first request. Without
 * may_lag, the requests then go one by one, and the entries have their ScDetail. */
void sc_simulation_tell(ScSimulation *simulation, ScEventTaker taker);

/* With may_lag, the trees, their counters and the events are behind until this has been called. */
void sc_simulation_catch_up(ScSimulation *simulation);

/* sc_cache_check() of every cache. Results are to be shown only after this passes. */
bool sc_simulation_check(const ScSimulation *simulation, GError **error);

const ScCacheConfig *sc_simulation_config(const ScSimulation *simulation);
const ScCounters *sc_simulation_counters(const ScSimulation *simulation);

/* Whether entries could expire: by the settings, or by the trace's TTLs. */
bool sc_simulation_has_ttl(const ScSimulation *simulation);

/* The tier behind this one, or NULL when the origin is. */
const ScSimulation *sc_simulation_next(const ScSimulation *simulation);

/* What the last tier has asked of the origin. */
typedef struct {
    uint64_t requests;
    uint64_t bytes;
} ScTraffic;
ScTraffic sc_simulation_origin(const ScSimulation *simulation);

/* The cache that serves @client: always the same one unless the configuration is per client. */
ScCache *sc_simulation_cache(ScSimulation *simulation, uint32_t client);

/* The gate's shape: the largest, when each client has one. Zeroes when there is no gate. */
ScShape sc_simulation_gate_shape(const ScSimulation *simulation);
