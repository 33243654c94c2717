/* The formats that traces are written in. Each reads back to the same requests. */
#pragma once

#include "src/trace/format.h"
#include "src/trace/recording.h"
#include "src/trace/write/compress.h"

#include <stdio.h>

typedef struct {
    FILE *file;
    ScCompressor *compressor; /* when `file` is its stream */
    const ScCatalog *catalog;
    bool anonymize;    /* "url1", "client1"... in order of first appearance */
    bool rounds_sizes; /* to two significant digits */
    int64_t epoch;     /* is taken off every time */
    unsigned extras;   /* the ScContents that get columns besides the usual ones */
    bool to_terminal;  /* so users' text is escaped */
} ScSink;

/* Passes on what has been written so far. */
void sc_sink_flush(const ScSink *sink);

typedef struct {
    const char *name;
    bool (*suits_name)(const char *path); /* with no suffix of compression */
    unsigned holds;                       /* the ScContents that it can keep */
    const char *header;                   /* optional: the line that names its usual columns */

    /* One of these. @record tells which of @request's size and time the trace really gave. */
    bool (*write_one)(const ScSink *sink, const ScRecord *record, const ScRequest *request,
                      GError **error);
    bool (*write_all)(const ScSink *sink, ScRecording *recording, GError **error);
} ScWriter;

/* Row @index of the table, or NULL past its end. The first loses nothing but headers. */
const ScWriter *sc_writer_at(size_t index);
const char *sc_writer_name(size_t index);

/* Writes the header, if @writer has one. A trace whose @info has statuses, TTLs or a cache's own
 * outcomes gets a column for each. */
void sc_writer_begin(const ScWriter *writer, ScSink *sink, const ScReaderInfo *info);
