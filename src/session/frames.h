/* One request in detail, as the engine's observer saw it: the probes, the search path, what the
 * policy said and, on demand, a picture of the tree, the filter and the policy after each step. */
#pragma once

#include "cache/cache.h"

/* Policies are pictured step by step only up to this many entries. */
#define SC_MOST_ENTRIES_PICTURED 1024

/* What the policy did with one entry. */
typedef struct {
    uint32_t id; /* of its key */
    bool evicted;
    const char *text; /* not escaped; NULL for an eviction that the policy gave no reason for */
    uint64_t untold;  /* the steps just before this one that were too many to keep */
} ScRemark;

typedef struct {
    ScStep step;            /* a policy's step on the way to an eviction is SC_STEP_EVICTED too */
    const ScRemark *remark; /* with SC_STEP_EVICTED; else NULL */

    /* Just after the step. */
    const ScTree *tree;          /* NULL when there is none */
    const uint8_t *cells;        /* the filter's; NULL when there is none or it is large */
    ScShape shape;               /* of those cells */
    const ScPolicyState *policy; /* NULL in a rotation, and for a large cache */

    /* A zig has one frame; a zig-zig or a zig-zag has one for each of its two rotations. */
    uint32_t rotation;      /* 1 or 2; 0 in other steps */
    const ScUrl *passed[2]; /* the parent before the splay step, and the grandparent or NULL */
} ScFrame;

typedef struct {
    uint64_t cell;
    uint32_t value; /* when the filter was asked */
} ScProbe;

/* "zig", "zig-zig" or "zig-zag". */
const char *sc_splay_step_name(ScSplayStep step);

typedef struct ScFrames ScFrames;

ScFrames *sc_frames_new(void);
void sc_frames_free(ScFrames *frames);

/* Forgets the last request. The next one's steps are kept only @with_pictures. */
void sc_frames_reset(ScFrames *frames, const ScUrl *url, bool with_pictures);

/* Records what @cache does from now on. Call it with NULL @frames after the request. */
void sc_frames_watch(ScFrames *frames, ScCache *cache, const ScPolicy *policy);

/* The URL of the request, or NULL when it was not observed. */
const ScUrl *sc_frames_url(const ScFrames *frames);

/* The request's probes; none when the filter was not asked. */
const ScProbe *sc_frames_probes(const ScFrames *frames, uint32_t *count);

/* The first of them that found its cell empty, or NULL. */
const ScProbe *sc_frames_empty_probe(const ScFrames *frames);

/* Whether the search compared the request with @url. */
bool sc_frames_on_path(ScFrames *frames, const ScUrl *url);

/* What the policy did, in order. */
const ScRemark *sc_frames_remarks(const ScFrames *frames, uint32_t *count);

bool sc_frames_have_pictures(const ScFrames *frames);
uint32_t sc_frames_count(const ScFrames *frames);

/* Frame @index, below the count. It lasts until the next call. */
const ScFrame *sc_frames_get(ScFrames *frames, uint32_t index);
