/* The actions of a session: a trace's requests, with the user's own put in among them. */
#pragma once

#include "src/session/web/visitor.h"
#include "src/trace/recording.h"

typedef enum {
    SC_ACTION_VISIT,
    SC_ACTION_REMOVE,
    SC_ACTION_CLEAR,
    SC_ACTION_PLANT, /* a given tree takes the place of the cache's contents */
    SC_ACTION_NOTE,  /* a move in the browser that asks for nothing, such as a wait */
} ScActionKind;

#define SC_NO_FILE (-1)

typedef struct {
    ScActionKind kind;
    bool typed;         /* the user's, not the trace's */
    ScRequest request;  /* of a removal, the URL and the client; of a clearing, the client */
    const GArray *keys; /* of a planting: its ScRequests, each parent before its children */

    const ScDeed *deed; /* the latest move in the browser, or NULL... */
    int file;           /* ...and which of its requests this is, or SC_NO_FILE */
} ScAction;

/* Whether @action is all or the start of its deed; and whether it is a later request of that. */
static inline bool sc_action_begins_deed(const ScAction *action)
{
    return action->deed != NULL && (action->file == 0 || action->kind == SC_ACTION_NOTE);
}

static inline bool sc_action_continues_deed(const ScAction *action)
{
    return action->deed != NULL && action->file > 0;
}

typedef struct ScScript ScScript;

ScScript *sc_script_new(const ScTraceOptions *options);
void sc_script_free(ScScript *script);

ScCatalog *sc_script_catalog(const ScScript *script);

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

/* Whether it has requests from a trace, or is to get some. */
bool sc_script_has_trace(const ScScript *script);

/* A request for @url, which is not in the script yet. */
ScRequest sc_script_new_request(ScScript *script, const char *url, size_t length, int64_t size);

/* Puts the user's @action in before number @position. In a trace it gets the time and the client of
 * the one before, and a visit to a URL that the trace recorded with headers gets those headers. */
void sc_script_insert(ScScript *script, uint64_t position, ScAction action);

/* Takes all the user's actions out. */
void sc_script_drop_typed(ScScript *script);

/* Works out each request's `next`, for as long as the script does not change. */
void sc_script_foresee(ScScript *script, bool per_client);
