/* Traces of key-value stores, such as Twitter's and Meta's. Only a write carries a TTL, and a read
 * that missed has no size: the client fetches the value elsewhere, and writes it a moment later. So
 * reads are held for a while, and take what they lack from the writes around them. */
#pragma once

#include "src/trace/collection.h"

typedef struct ScOperations ScOperations;

ScOperations *sc_operations_new(void);
void sc_operations_free(ScOperations *operations);

/* Copies the reads of @batch, and learns from its writes. */
void sc_operations_add(ScOperations *operations, const ScBatch *batch);

/* Fills the empty @batch with reads that have waited long enough, or @at_end with any. */
void sc_operations_take(ScOperations *operations, ScBatch *batch, bool at_end);
