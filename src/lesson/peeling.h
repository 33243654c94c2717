/* The IBLT of a lesson: the cache's URLs minus those of another cache, the peer. */
#pragma once

#include "cache/cache.h"
#include "filter/iblt.h"

#define SC_MAX_PEELING_CELLS 32
#define SC_MAX_PEELING_HASHES 4
#define SC_PEELING_TRIALS 1000

typedef struct {
    uint32_t cells; /* 0 when the lesson has made no table */
    uint32_t hashes;
    GPtrArray *peer; /* its distinct ScUrls, or NULL before any is subtracted */
    uint32_t peels;
} ScPeelingPlan;

typedef struct {
    const ScUrl *url;
    int sign; /* 1 when only the cache has it, -1 when only the peer has */
} ScPeelingKey;

typedef struct {
    ScIblt *table;
    GArray *left;   /* the ScPeelingKeys still in the table, sorted; kept only to draw the sums */
    GArray *peeled; /* those that it has given back, in that order */
} ScPeeling;

/* Follows a @plan that has cells. Each peel takes the first pure cell. */
ScPeeling *sc_peeling_new(const ScPeelingPlan *plan, const ScCache *cache);
void sc_peeling_free(ScPeeling *peeling);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScPeeling, sc_peeling_free)

typedef struct {
    uint64_t keys;
    uint64_t cells; /* at least one for each hash */
} ScPeelingLoad;

/* Fills SC_PEELING_TRIALS tables, each with other hash functions, and peels them. Returns the share
 * that got stuck. */
double sc_peeling_stuck_rate(ScPeelingLoad load, uint32_t hashes);

/* The cell of @url in subtable @i. */
uint64_t sc_peeling_probe(const ScPeeling *peeling, const ScUrl *url, uint32_t i);

/* Appends the peeled keys of @sign, with spaces between; or "nothing". */
void sc_peeling_append_peeled(GString *out, const ScPeeling *peeling, int sign, bool ascii);
