/* A trace that has been read once, to be run many times. */
#pragma once

#include "src/compare/grid.h"
#include "src/trace/recording.h"
#include "src/util/json.h"

typedef struct {
    char *name; /* the paths, joined by commas */
    ScCatalog *catalog;
    ScStream *stream; /* at its end, and kept for sc_stream_info() */
    ScRecording *recording;
    bool per_client;
} ScSource;

/* Reads @paths as one trace, with all that the cells of @grid need. @in_full reads times and
 * clients even if no cell does. */
ScSource *sc_source_read(const char *const *paths, const ScGrid *grid, bool in_full,
                         GError **error);
void sc_source_free(ScSource *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScSource, sc_source_free)

/* The capacity that holds every URL of the trace, or of its busiest client. */
ScCapacity sc_source_everything(const ScSource *source, bool in_bytes);

/* "visits.csv: 88,166 requests, 11,650 distinct URLs". */
char *sc_source_describe(const ScSource *source);

/* Writes what is known of the trace as members of an open object. */
void sc_json_source(ScJson *json, const ScSource *source);
