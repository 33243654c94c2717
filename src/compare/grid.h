/* What a comparison is to run: some settings have a list of values, and each combination of them
 * is a cell. */
#pragma once

#include "src/settings/settings.h"

#define SC_MAX_GRID_CELLS 10000

/* In the order of nested loops: the first changes least often from one result to the next. */
typedef enum {
    SC_VARY_POLICY,
    SC_VARY_ADMIT,
    SC_VARY_TTL,
    SC_VARY_CAPACITY,
    SC_VARY_THEN,   /* the capacity of the last tier */
    SC_VARY_FILTER, /* this and the rest put a gate in front of the cache */
    SC_VARY_HASH,
    SC_VARY_FP_RATE,
    SC_VARY_CELLS,
    SC_VARY_HASHES,
    SC_DIMENSIONS,
} ScDimension;

/* The options that take lists, by ScDimension. They hide the settings of the same names. */
extern const ScOption sc_grid_options[];

typedef struct {
    ScSettings base;
    GStrv values[SC_DIMENSIONS]; /* NULL leaves the setting as it is in `base` */
    uint64_t trial_size; /* unless 0, the usual policy also runs with only smaller objects stored */
} ScGrid;

typedef struct {
    ScSettings settings;
    const char *values[SC_DIMENSIONS]; /* the grid's */
} ScGridCell;

/* Reads and checks every setting. With none given, the capacities are left to suit the trace,
 * unless there are @several_traces, which need the same ones. */
ScGrid *sc_grid_read(ScArgs *args, bool several_traces, GError **error);
ScGrid *sc_grid_copy(const ScGrid *grid);
void sc_grid_free(ScGrid *grid);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScGrid, sc_grid_free)

/* Replaces the values of @dimension with those in the list @text. */
bool sc_grid_set(ScGrid *grid, ScDimension dimension, const char *text, GError **error);

/* Sets the capacities to those of ScCapacity in @capacities. */
void sc_grid_set_capacities(ScGrid *grid, const GArray *capacities);

/* A grid with the policy that an answer is about, the first value of each other list, and no
 * filter. */
ScGrid *sc_grid_usual_line(const ScGrid *grid);

uint32_t sc_grid_count(const ScGrid *grid, ScDimension dimension);

/* Whether any of the filter's settings has a value. */
bool sc_grid_is_gated(const ScGrid *grid);

/* Every ScGridCell, which point into @grid. */
GArray *sc_grid_cells(const ScGrid *grid, GError **error);
