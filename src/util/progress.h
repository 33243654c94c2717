/* A progress bar on standard error: only on a terminal, and only once a job has proved long. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    int64_t due;
    bool shown;
} ScProgress;

/* Call it as often as you like on a zeroed @progress. A @total of 0 is unknown. */
void sc_progress_update(ScProgress *progress, uint64_t done, uint64_t total, uint64_t requests);

/* Wipes the bar. */
void sc_progress_finish(ScProgress *progress);
