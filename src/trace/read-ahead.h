/* A thread that reads a trace a few batches ahead of whoever uses them. */
#pragma once

#include "src/trace/stream.h"

typedef struct {
    ScBatch *batch;
    ScRequest *requests; /* if there is a catalog */
    size_t request_count;
    ScReaderInfo info; /* just after this batch was read */
} ScReadBatch;

typedef struct {
    /* Optional: makes requests of the records. Either thread may use it, until the end. */
    ScCatalog *catalog;

    /* Without it, or if no thread can be had, sc_read_ahead_next() does the reading. */
    bool threaded;

    /* Optional: called on the reading thread after each batch, and at the end. */
    void (*on_read)(void *data);
    void *data;
} ScReadAheadOptions;

typedef struct ScReadAhead ScReadAhead;

/* @reader is borrowed, and is not to be touched until the end or sc_read_ahead_free(). */
ScReadAhead *sc_read_ahead_new(ScReader *reader, const ScReadAheadOptions *options);
void sc_read_ahead_free(ScReadAhead *ahead);

/* Waits for the next batch, which lasts until the next call. The caller takes over its exchanges.
 * NULL at the end, when the thread has stopped. */
ScReadBatch *sc_read_ahead_next(ScReadAhead *ahead);

/* How many calls of sc_read_ahead_next() would return without waiting for the thread. */
uint32_t sc_read_ahead_ready(ScReadAhead *ahead);

/* After the end: what cut the reading short, or NULL. */
const GError *sc_read_ahead_error(const ScReadAhead *ahead);
