/* What comes out of the engine: one event a request. */
#pragma once

#include "cache/request.h"

typedef enum { SC_HIT, SC_MISS, SC_REVALIDATED, SC_BLOCKED } ScOutcome;

/* What the gate said, and whether the tree agreed. */
typedef enum {
    SC_GATE_NONE,           /* there is no gate */
    SC_GATE_BYPASSED,       /* there was no lookup */
    SC_GATE_NEGATIVE,       /* "definitely not" */
    SC_GATE_POSITIVE,       /* "maybe", and it was there */
    SC_GATE_FALSE_POSITIVE, /* "maybe", and it was not */
    SC_GATE_STALE_POSITIVE, /* the same, for a once cached URL that the filter cannot forget */
    SC_GATE_FALSE_NEGATIVE, /* "definitely not", and it was there: the lessons' broken gate only */
} ScGateAnswer;

/* What became of the response. */
typedef enum {
    SC_KEPT,        /* it was in the cache, and still is */
    SC_STORED,      /* it is a new entry */
    SC_TOO_LARGE,   /* it is larger than the cache takes */
    SC_FIRST_VISIT, /* second-visit admission only noted it */
    SC_NOT_STORED,  /* its status, HTTP's rules, the blocklist or --admit keep it out */
} ScFate;

/* The reasons that are given where no rules of HTTP apply. */
#define SC_REASON_EXPIRED "expired"
#define SC_REASON_NOT_ADMITTED "not admitted"
#define SC_REASON_RANGE "a range is not stored"
#define SC_REASON_STATUS "its status is not cached"

/* Its pointers last until the cache's next request. */
typedef struct {
    uint64_t n; /* counted from 1 */
    const ScRequest *request;
    ScOutcome outcome;
    ScGateAnswer gate;
    ScFate fate;
    bool expired; /* a miss whose entry was there, but too old */
    bool sent_on; /* the request went on, to the next tier or the origin */
    uint32_t
        passed; /* the tiers that sent it on: 0 if the first served it, all if the origin did */
    const ScUrl *const *evicted;
    uint32_t evicted_count;
    uint32_t collisions;
    uint32_t nodes_visited;
    uint32_t rotations;
    const char *reason; /* why, where the fields above do not tell; else NULL */
} ScEvent;

/* Is given each event in turn. */
typedef struct {
    void (*take)(const ScEvent *event, void *data);
    void *data;
} ScEventTaker;

/* The words of the events file: "hit", "false_positive"... */
const char *sc_outcome_name(ScOutcome outcome);
const char *sc_gate_answer_name(ScGateAnswer answer);
