/* The actions of a session: a trace's requests, with the user's own put in among them. */
#pragma once

#include "src/trace/recording.h"

typedef enum { SC_ACTION_VISIT, SC_ACTION_REMOVE, SC_ACTION_CLEAR } ScActionKind;

typedef struct {
    ScActionKind kind;
    bool typed;        /* the user's, not the trace's */
    ScRequest request; /* of a removal, the URL and the client; of a clearing, the client */
} ScAction;

typedef struct ScScript ScScript;

ScScript *sc_script_new(const ScTraceOptions *options);
void sc_script_free(ScScript *script);

const ScCatalog *sc_script_catalog(const ScScript *script);

/* The record of @url as it would be keyed, without counting a visit. */
const ScUrl *sc_script_key(ScScript *script, const char *url, size_t length);

uint64_t sc_script_length(const ScScript *script);

/* The trace grows at its end. Takes over the records' exchanges. */
void sc_script_append(ScScript *script, const ScRecord *records, size_t count);

/* A script is open while more of its trace is to come; at first it is not. */
void sc_script_set_open(ScScript *script, bool open);
bool sc_script_is_open(const ScScript *script);

/* Action number @position, counted from 0 and below the length. */
ScAction sc_script_get(const ScScript *script, uint64_t position);

/* Each puts an action in before number @position, with the time and client of the one before. A
 * visit to a URL that the trace recorded with headers gets those headers. */
void sc_script_insert_visit(ScScript *script, uint64_t position, const char *url, size_t length,
                            int64_t size);
void sc_script_insert(ScScript *script, uint64_t position, ScActionKind kind, const ScUrl *url);

/* Works out each request's `next`, for as long as the script does not change. */
void sc_script_foresee(ScScript *script, bool per_client);
