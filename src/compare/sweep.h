/* Runs every cell of a grid over one trace, on all cores. */
#pragma once

#include "src/compare/results.h"
#include "src/compare/workload.h"

#define SC_MAX_WINDOWS 48

/* The trace after its warm-up in `count` equal stretches, and a run's hit ratio in each. There is
 * one stretch unless the trace's length was known ahead. */
typedef struct {
    uint32_t count;
    double hit_ratios[SC_MAX_WINDOWS];
} ScWindows;

/* Cells, rows and windows go together by index, whatever the number of threads. */
typedef struct {
    ScWorkload *workload;
    ScGrid *grid; /* with its capacities chosen */
    GArray *cells;
    ScResults *results;
    ScWindows *windows;
    GArray *capacities; /* of ScCapacity: those of every tier of every cell */
} ScSweep;

/* @workload must have been opened for @grid, and must outlive the sweep. It is read from
 * its start to its end. */
ScSweep *sc_sweep_run(ScWorkload *workload, const ScGrid *grid, GError **error);
void sc_sweep_free(ScSweep *sweep);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScSweep, sc_sweep_free)
