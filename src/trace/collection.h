/* A whole file's records, held so that they can be sorted by time. sc_file_collect() adds one. */
#pragma once

#include "src/trace/file.h"

ScCollection *sc_collection_new(void);

/* Frees the exchanges that were never delivered, too. */
void sc_collection_free(ScCollection *collection);

void sc_collection_sort(ScCollection *collection);

/* Moves the next records into the batch that @file is filling. */
void sc_collection_deliver(ScCollection *collection, ScTraceFile *file);
