/* A cache and seeded requests for it, shared by the tests of policies and curves. */
#pragma once

#include "cache/cache.h"
#include "tests/unit/harness.h"

#define RIG_KEYS 96

typedef enum { SIZES_FIXED, SIZES_GROWING, SIZES_CHANGING } RigSizes;

typedef struct {
    ScUrls *urls; /* RIG_KEYS of them, whose order by bytes is not their order by id */
    ScRequest *requests;
    size_t count;
} RigTrace;

/* Popular keys, recent keys and runs of keys, mixed. Sizes run from 0 to @largest, and times
 * mostly rise, by anything from nothing to hours. */
RigTrace *rig_trace_new(uint32_t seed, size_t count, RigSizes sizes, uint32_t largest);
void rig_trace_free(RigTrace *trace);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RigTrace, rig_trace_free)

typedef struct {
    ScCacheConfig config;
    ScCounters counters;
    ScCache *cache;
} Rig;

/* With the hash index and no gate. */
ScCacheConfig rig_config(const char *policy, ScCapacity capacity);

Rig *rig_new(ScCacheConfig config);
void rig_free(Rig *rig);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rig, rig_free)

ScEvent rig_request(Rig *rig, const ScRequest *request);

/* The counters of a whole replay. */
ScCounters rig_replay(const char *policy, ScCapacity capacity, const RigTrace *trace);
