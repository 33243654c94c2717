/* Why a URL costs a returning visitor something, or puts one at risk, and what to do about it. */
#pragma once

#include "src/revisit/visits.h"

#define SC_A_YEAR "max-age=31536000, immutable"

typedef enum {
    SC_CAUSE_BUSTED,
    SC_CAUSE_SIGNED,
    SC_CAUSE_NEW_ETAG,
    SC_CAUSE_REBUILT,
    SC_CAUSE_MAYBE_VERSIONED,
    SC_CAUSE_VERSIONED,
    SC_CAUSE_VERSIONED_CHECKED,
    SC_CAUSE_VERSIONED_PERSONAL,
    SC_CAUSE_UNVERSIONED,
    SC_CAUSE_UNVERSIONED_CHECKED,
    SC_CAUSE_NO_VALIDATOR,
    SC_CAUSE_NO_VALIDATOR_PERSONAL,
    SC_CAUSE_NO_STORE,
    SC_CAUSE_BAD_MAX_AGE,
    SC_CAUSE_IGNORED_VALIDATOR,
    SC_CAUSE_UNUSABLE_VALIDATOR,
    SC_CAUSE_VARY,
    SC_CAUSE_REQUEST_HEADER,
    SC_CAUSE_REDIRECT,
    SC_CAUSE_BROKEN_LINK,

    SC_CAUSE_CURRENT,
    SC_CAUSE_PERSONAL,
    SC_CAUSE_WORKER,
    SC_CAUSE_BEACON,
    SC_CAUSE_METHOD,
    SC_CAUSE_RELOAD,
    SC_CAUSE_BACKGROUND,
    SC_CAUSE_LONG_LIVED,
    SC_CAUSE_FIXED_NAME,
    SC_CAUSE_DEPLOYED,
    SC_CAUSE_NOT_KEPT,

    /* Hazards, the gravest last. */
    SC_CAUSE_STALE_DATA,
    SC_CAUSE_STALE_PAGE,
    SC_CAUSE_STALE_CODE,
    SC_CAUSE_STALE_WORKER,
    SC_CAUSE_FIXED_DATE,
    SC_CAUSE_NO_VARY,
    SC_CAUSE_MISSING_CODE,
    SC_CAUSE_KEPT_ERROR,
    SC_CAUSE_PAGE_FOR_CODE,
    SC_CAUSE_GONE,
    SC_CAUSE_EXPOSED,
    SC_CAUSE_COUNT,
} ScCauseId;

/* The advice as a change that can be simulated. */
typedef struct {
    const char *cache_control; /* set this, and drop any Pragma */
    bool validator;            /* answer with a strong ETag, and with a 304 when it matches */
    bool no_buster;
    bool no_vary;
    bool plain_request; /* the request does not ask to go past the cache */
    bool no_request;
} ScFix;

typedef enum {
    SC_ADVISED, /* a change would save something */
    SC_FINE,    /* the cost is right, or cannot be helped */
    SC_HAZARD,  /* a visitor may get a stale or broken site */
} ScStanding;

typedef struct {
    const char *name; /* for JSON */
    const char *title;
    ScStanding standing;
    const char *advice;
    const char *risk; /* of following the advice, or for a hazard of not doing so; NULL if none */
    bool by_config;   /* the block to paste does what the advice says */
    ScFix fix;
} ScCause;

const ScCause *sc_cause(ScCauseId id);

/* What responses still lack for a new Cache-Control to work. */
typedef enum {
    SC_LACKS_VALIDATOR = 1 << 0,
    SC_HAS_PRAGMA = 1 << 1,
} ScShortfall;

uint32_t sc_shortfalls_of(const ScExchange *exchange);

/* The advice, worded for a URL of the site itself or of a @third_party, with those @shortfalls. */
char *sc_cause_advice(const ScCause *cause, bool third_party, uint32_t shortfalls);

/* Makes @fetch, which is one of @visits, what it would be if the advice were followed. */
void sc_cause_fix(const ScCause *cause, ScVisits *visits, ScFetch *fetch);
