/* Looks for a trace on which a student's policy goes wrong, and then for a shorter one. */
#pragma once

#include "src/homework/grade/trial.h"
#include "src/homework/grade/verdict.h"

typedef struct {
    ScChildResult result;
    ScTrial trial; /* unless the verdict is "same": it ends at the request that goes wrong */

    /* When they differ: both caches before that request, and each after it. */
    ScHeldKeys before;
    ScHeldKeys expected;
    ScHeldKeys got;

    /* What it had got right, before the first trace that it got wrong. */
    uint32_t traces;
    uint64_t requests;
} ScGradeFinding;

/* Adds the parts to @grading. */
bool sc_grade_search(const ScGradeTask *task, ScGradeFinding *finding, ScGrading *grading,
                     GError **error);
