/* Puts records in order of time, in a fixed amount of memory. It is a merge sort: the records are
 * cut into runs, each run is sorted, and the runs are merged. Equal times keep their order. */
#pragma once

#include "src/trace/collection.h"

typedef struct ScSorter ScSorter;

/* With @spills, runs wait in a temporary file, and nothing comes out before the release. Without
 * it, two runs at most are held, so a record that comes more than a run too late stays late. */
ScSorter *sc_sorter_new(bool spills);
void sc_sorter_free(ScSorter *sorter);

/* Copies the records of @batch, and takes over their exchanges. */
bool sc_sorter_add(ScSorter *sorter, const ScBatch *batch, GError **error);

/* Lets all that is held come out. */
void sc_sorter_release(ScSorter *sorter);

/* Fills the empty @batch with the records that need wait no longer, if there are any. */
bool sc_sorter_take(ScSorter *sorter, ScBatch *batch, GError **error);
