/* The formats that traces are written in. Each reads back to the same requests. */
#pragma once

#include "src/trace/recording.h"
#include "src/trace/write/compress.h"

#include <stdio.h>

typedef struct {
    FILE *file;
    ScCompressor *compressor; /* when `file` is its stream */
    const ScCatalog *catalog;
    bool anonymize;   /* "url1", "client1"... in order of first appearance */
    bool to_terminal; /* so users' text is escaped */
} ScSink;

/* Passes on what has been written so far. */
void sc_sink_flush(const ScSink *sink);

typedef struct {
    const char *name;
    bool (*suits_name)(const char *path); /* with no suffix of compression */
    const char *header;                   /* optional */
    bool keeps_times;

    /* One of these. @record tells which of @request's size and time the trace really gave. */
    bool (*write_one)(const ScSink *sink, const ScRecord *record, const ScRequest *request,
                      GError **error);
    bool (*write_all)(const ScSink *sink, ScRecording *recording, GError **error);
} ScWriter;

/* Row @index of the table, or NULL past its end. The first loses nothing. */
const ScWriter *sc_writer_at(size_t index);
const char *sc_writer_name(size_t index);
