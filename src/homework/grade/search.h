/* Looks for a trace on which a student's policy goes wrong, and then for a shorter one. */
#pragma once

#include "src/homework/grade/child.h"

typedef struct {
    const char *policy;  /* the student's, by name: only a child process may load it */
    ScPolicyChoice like; /* what it should be like */
    uint32_t capacity;   /* 0 to try many */
    uint64_t seed;
    ScChildLimits limits;
} ScGradeTask;

typedef struct {
    ScChildResult result;
    ScTrial trial; /* unless the verdict is "same": it ends at the request that goes wrong */

    /* When they differ: both caches before that request, and the right one after it. */
    ScHeldKeys before;
    ScHeldKeys expected;

    /* What it had got right, before the first trace that it got wrong. */
    uint32_t traces;
    uint64_t requests;
} ScGradeFinding;

bool sc_grade_search(const ScGradeTask *task, ScGradeFinding *finding, GError **error);
