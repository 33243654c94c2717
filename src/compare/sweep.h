/* Runs every cell of a grid over one trace, on all cores. */
#pragma once

#include "src/compare/results.h"
#include "src/compare/source.h"

#define SC_MAX_WINDOWS 48

/* The trace in `count` equal parts, and a run's hit ratio in each. */
typedef struct {
    uint32_t count;
    double hit_ratios[SC_MAX_WINDOWS];
} ScWindows;

/* Cells, rows and windows go together by index, whatever the number of threads. */
typedef struct {
    const ScSource *source;
    ScGrid *grid; /* with its capacities chosen */
    GArray *cells;
    ScResults *results;
    ScWindows *windows;
} ScSweep;

/* @source must have been read for @grid, and must outlive the sweep. */
ScSweep *sc_sweep_run(const ScSource *source, const ScGrid *grid, GError **error);
void sc_sweep_free(ScSweep *sweep);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScSweep, sc_sweep_free)
