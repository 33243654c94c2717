/* A student's code, run where a crash or an endless loop harms nothing else. This guards against
 * mistakes and not against malice: the code still has its user's rights. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum { SC_GRADE_SAME, SC_GRADE_DIFFERS, SC_GRADE_CRASHED, SC_GRADE_TIMEOUT } ScGradeVerdict;

typedef struct {
    double seconds; /* of CPU time, for one run */
    uint64_t bytes;
} ScChildLimits;

/* A plain value. */
typedef struct {
    ScGradeVerdict verdict; /* "same" if the work came to its end; the caller may know better */
    uint32_t request;       /* for the caller to set: from 1, the one that it had come to; or 0 */
    char cause[400];        /* of a crash or a timeout; any bytes */
    char output[1200];      /* the last lines that it printed; any bytes */
} ScChildResult;

typedef struct {
    /* Fails with SC_ERROR_INVALID when there is nothing to grade, and with SC_ERROR_LIMIT when a
     * program gives no answer. Any other error is a fault of the student's code. */
    bool (*run)(const void *task, void *progress, GError **error);
    const void *task;

    /* What `run` writes here comes back even after a crash. A stray pointer may have spoilt it. */
    void *progress;
    size_t progress_size;
} ScChildWork;

/* Does @work in a child process. Fails only when there is nothing to grade, or no process. */
bool sc_child_run(const ScChildWork *work, ScChildLimits limits, ScChildResult *result,
                  GError **error);
