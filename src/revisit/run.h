/* Plays a first visit through the engine, waits, and plays the return visit. */
#pragma once

#include "cache/simulation.h"
#include "src/revisit/diagnosis.h"
#include "src/revisit/site.h"

/* How long the visitor stays away, from the first visit's last request. */
typedef struct {
    const char *label; /* as it was asked for */
    int64_t length;    /* microseconds */
} ScAbsence;

/* Why the dearest request for a URL went to the network. */
typedef struct {
    uint64_t bytes;
    ScOutcome outcome;
    char *reason;
    ScDiagnosis diagnosis;
} ScExplanation;

typedef enum {
    SC_NOT_STALE,
    SC_STALE_COPY,    /* the cache answered with what it had before the deploy */
    SC_STALE_CHECKED, /* the server answered 304, as the new content has the old validators */
    SC_STALE_BY_PAGE, /* a page from before the deploy asked for the old version */
} ScStaleness;

/* What one visit's requests for one URL came to. */
typedef struct {
    const ScResource *resource;
    ScTraffic traffic;
    ScExplanation *why; /* NULL when there was no traffic, and in a first visit */
    bool unmeasured;    /* the traffic includes a body of unknown size */
    ScStaleness staleness;
    int64_t stale_for; /* how much longer a stale copy may be used, in microseconds */
} ScCost;

typedef struct {
    ScAbsence absence; /* zero for a first visit */
    ScCounters counters;
    bool unmeasured; /* some cost is */
    GArray *costs;   /* of ScCost, by the resource's id */
} ScPlayed;

/* Plays @visits, which are to @site, with each of the ScAbsence in @absences. Returns ScPlayed: the
 * first visit, then each return visit. Only if @explain do costs say why. */
GPtrArray *sc_visits_play(const ScRecordedSite *site, const ScVisits *visits,
                          const GArray *absences, bool explain, GError **error);

static inline const ScCost *sc_played_cost(const ScPlayed *played, const ScResource *resource)
{
    return &g_array_index(played->costs, ScCost, resource->id);
}

/* The traffic of all the ScResource in @resources. */
ScTraffic sc_played_sum(const ScPlayed *played, const GPtrArray *resources);

/* Pointers to the ScCost that have some traffic, the dearest first. */
GPtrArray *sc_played_ranking(const ScPlayed *played);

/* Negative when @a is dearer than @b: by bytes, then by requests. */
int sc_traffic_compare(ScTraffic a, ScTraffic b);

void sc_traffic_add(ScTraffic *sum, ScTraffic more);
