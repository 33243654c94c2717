/* A file's records, held so that they can be put in order of time. */
#pragma once

#include "src/trace/file.h"

ScCollection *sc_collection_new(void);

/* Frees the exchanges that were never delivered, too. */
void sc_collection_free(ScCollection *collection);

/* Copies @record and its text, and takes over its exchange. */
void sc_collection_add(ScCollection *collection, const ScRecord *record);

void sc_collection_sort(ScCollection *collection);
void sc_collection_reverse(ScCollection *collection);

/* Moves the next records into the batch that @file is filling. */
void sc_collection_deliver(ScCollection *collection, ScTraceFile *file);

/* @record with its text copied into @text. */
ScRecord sc_record_copy(const ScRecord *record, GStringChunk *text);
