/* The inside of ScCache, shared by cache.c (its life and its views) and pipeline.c (a request). */
#pragma once

#include "cache/cache.h"
#include "cache/doorkeeper.h"
#include "cache/fast/scout.h"

/* What a batch has worked out before a request's turn. It saves time, and changes no result. */
typedef struct {
    const ScTrail *trail; /* from a scout, or NULL */
    ScProbes *probes;     /* the request's own, with a gate */
    ScProbes *victim;     /* those of the entry that is likely to be evicted next */
} ScGroundwork;

struct ScCache {
    const ScCacheConfig *config;
    const ScPolicy *policy;
    ScCounters *counters;
    bool has_gate;
    bool has_tree;

    ScStore store;
    ScTree tree;
    ScGate gate;
    ScDoorkeeper *doorkeeper;
    ScDetail *details; /* by slot */
    int64_t now;

    /* The objects offered to the doorkeeper, whose mean size tells how many a byte capacity holds.
     */
    uint64_t offered;
    uint64_t offered_bytes;

    /* What the last event points to. */
    GPtrArray *evicted;
    ScVerdict *verdict;

    ScObserver observer;
    void *observer_data;
    GError *error;
};

/* The capacity in entries: exact, or for bytes an estimate. */
uint64_t sc_cache_expected_entries(const ScCache *cache);

/* The pipeline, whole, and for a cache that has nothing but a store and a policy. */
void sc_cache_serve(ScCache *cache, const ScRequest *request, const ScGroundwork *ahead,
                    ScEvent *event);
void sc_cache_count_bare(ScCache *cache, const ScRequest *requests, size_t count);

/* Makes room for more slots. */
void sc_cache_grow(ScCache *cache);

/* Resizes a gate that the residents have outgrown. */
void sc_cache_grow_gate(ScCache *cache);
