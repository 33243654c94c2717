/* Records in memory: a batch on its way, or a collection that is held for a while. */
#pragma once

#include "src/trace/reader.h"

void sc_batch_empty(ScBatch *batch);

/* @record with its text copied into @text. */
ScRecord sc_record_copy(const ScRecord *record, GStringChunk *text);

typedef struct {
    ScRecord record;
    int64_t order; /* its time; if it has none, that of the record before it */
} ScHeld;

typedef struct {
    GArray *held;
    GStringChunk *text;
    size_t bytes;      /* that the two take */
    int64_t last_time; /* of the records so far, or SC_NO_TIME */
    bool is_sorted;
    guint delivered;
} ScCollection;

ScCollection *sc_collection_new(void);

/* Frees the exchanges that were never delivered, too. */
void sc_collection_free(ScCollection *collection);

static inline ScHeld *sc_collection_at(const ScCollection *collection, guint index)
{
    return &g_array_index(collection->held, ScHeld, index);
}

/* Copies @record and its text, and takes over its exchange. One with no time stays behind the
 * record before it. */
void sc_collection_add(ScCollection *collection, const ScRecord *record);

/* By time. Records with equal times keep their order. */
void sc_collection_sort(ScCollection *collection);

/* Moves the next records into @batch, each as often as it repeats, until that is full. */
void sc_collection_deliver(ScCollection *collection, ScBatch *batch);
