/* The rival of splaying: a tree that lifts each URL to the root with single rotations, and so never
 * makes a zig-zig. It gets the same requests as the lesson's cache, and it never evicts. */
#pragma once

#include "src/session/session.h"

typedef struct {
    ScTree tree;
    ScCounters counters; /* `searches` and `nodes_visited`, counted as the cache counts them */
    uint32_t compared;   /* the nodes that the last request was compared with */
} ScRotated;

/* Runs the requests that @session has served. This tree can be very slow, so it stops early once
 * it has visited more than @most_nodes nodes. */
ScRotated *sc_rotated_new(const ScSession *session, uint64_t most_nodes);
void sc_rotated_free(ScRotated *rotated);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScRotated, sc_rotated_free)
