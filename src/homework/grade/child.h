/* A student's policy, run where a crash or an endless loop harms nothing else. This guards against
 * mistakes and not against malice: the policy still has its user's rights. */
#pragma once

#include "src/homework/grade/trial.h"

typedef enum { SC_GRADE_SAME, SC_GRADE_DIFFERS, SC_GRADE_CRASHED, SC_GRADE_TIMEOUT } ScGradeVerdict;

typedef struct {
    double seconds; /* for one trace */
    uint64_t bytes;
} ScChildLimits;

/* A plain value. */
typedef struct {
    ScGradeVerdict verdict;
    uint32_t request;    /* from 1, the one that it had come to; 0 when it came to none */
    ScHeldKeys contents; /* after that request, if it differs */
    char cause[400];     /* of a crash or a timeout; any bytes */
    char output[1200];   /* the last lines that it printed; any bytes */
} ScChildResult;

/* Loads the policy called @name in a child process, plays @trial there, and compares with
 * @expected. Fails only when there is no such policy, or no process to be had. */
bool sc_child_run(const char *name, const ScTrial *trial, const ScPlay *expected,
                  ScChildLimits limits, ScChildResult *result, GError **error);
