/* One request in detail, as the engine's observer saw it: the probes, the search path, what the
 * policy said and, on demand, the moment after each step. */
#pragma once

#include "cache/simulation.h"

/* Policies are pictured step by step only up to this many entries. */
#define SC_MOST_ENTRIES_PICTURED 1024

/* What the policy did with one entry. */
typedef struct {
    uint32_t id; /* of its key */
    bool evicted;
    const char *text; /* not escaped; NULL for an eviction that the policy gave no reason for */
    uint64_t untold;  /* the steps just before this one that were too many to keep */
} ScRemark;

/* The whole cache just after one step. */
typedef struct {
    ScStep step;            /* a policy's step on the way to an eviction is SC_STEP_EVICTED too */
    const ScRemark *remark; /* with SC_STEP_EVICTED; else NULL */

    const ScCache *cache;        /* a picture; in a rotation its own tree is the one before... */
    const ScTree *tree;          /* ...so read this, which is NULL when there is none */
    const ScPolicyState *policy; /* NULL for a large cache */
    uint32_t remarks;            /* how many have been made */
    bool is_split;               /* in a deletion: the root is as good as gone */

    /* A zig has one moment; a zig-zig or a zig-zag has one for each of its two rotations. */
    uint32_t rotation;      /* 1 or 2; 0 in other steps */
    const ScUrl *passed[2]; /* the parent before the splay step, and the grandparent or NULL */
    ScSlot risen;           /* the node that this rotation lifted... */
    bool turned_right;      /* ...and whether that had been a left child */
} ScMoment;

typedef struct {
    uint64_t cell;
    uint32_t value; /* when the filter was asked */
} ScProbe;

/* "zig", "zig-zig" or "zig-zag". */
const char *sc_splay_step_name(ScSplayStep step);

typedef struct ScMoments ScMoments;

ScMoments *sc_moments_new(void);
void sc_moments_free(ScMoments *moments);

/* Forgets the last request. The next one's steps are kept only @with_pictures. */
void sc_moments_reset(ScMoments *moments, const ScUrl *url, bool with_pictures);

/* Records what @cache does from now on. Call it with NULL @moments after the request. */
void sc_moments_watch(ScMoments *moments, ScCache *cache, const ScSimulation *simulation);

/* The counters before the request. */
const ScCounters *sc_moments_counters(const ScMoments *moments);

/* The URL of the request, or NULL when it was not observed. */
const ScUrl *sc_moments_url(const ScMoments *moments);

/* The request's probes; none when the filter was not asked. */
const ScProbe *sc_moments_probes(const ScMoments *moments, uint32_t *count);

/* The first of them that found its cell empty, or NULL. */
const ScProbe *sc_moments_empty_probe(const ScMoments *moments);

/* Whether the search compared the request with @url. */
bool sc_moments_on_path(ScMoments *moments, const ScUrl *url);

/* What the policy did, in order. */
const ScRemark *sc_moments_remarks(const ScMoments *moments, uint32_t *count);

bool sc_moments_have_pictures(const ScMoments *moments);
uint32_t sc_moments_count(const ScMoments *moments);

ScStepKind sc_moments_kind(const ScMoments *moments, uint32_t index);

/* Moment @index, below the count. It lasts until the next call. */
const ScMoment *sc_moments_get(ScMoments *moments, uint32_t index);
