/* One request in detail, as the engine's observer saw it: the probes, the search path and, on
 * demand, a picture of the tree and the filter after each step. */
#pragma once

#include "cache/cache.h"

typedef struct {
    ScStep step;
    const ScTree *tree;     /* just after the step; NULL when there is none */
    const uint8_t *cells;   /* the filter then; NULL when there is none or it is large */
    ScShape shape;          /* of those cells */
    const ScUrl *passed[2]; /* after a splay step: the former parent, and grandparent or NULL */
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

/* An ScObserver, with the frames as its data. */
void sc_frames_observe(const ScCache *cache, const ScStep *step, void *data);

/* The URL of the request, or NULL when it was not observed. */
const ScUrl *sc_frames_url(const ScFrames *frames);

/* The request's probes; none when the filter was not asked. */
const ScProbe *sc_frames_probes(const ScFrames *frames, uint32_t *count);

/* Whether the search compared the request with @url. */
bool sc_frames_on_path(ScFrames *frames, const ScUrl *url);

bool sc_frames_have_pictures(const ScFrames *frames);
uint32_t sc_frames_count(const ScFrames *frames);

/* Frame @index, below the count. It lasts until the next call. */
const ScFrame *sc_frames_get(ScFrames *frames, uint32_t index);
