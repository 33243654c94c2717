/* A stored response, and whether it will do for a request (RFC 9111, 4). */
#pragma once

#include "cache/http/range.h"
#include "cache/http/request-directives.h"

struct ScStored {
    uint16_t status;
    ScHeaders *response;
    ScHeaders *request; /* that it answered, when it has a Vary */
    bool request_abridged;
    bool authorized; /* that request had an Authorization header */
    bool old_protocol;
    ScFreshness freshness;
    int64_t arrived;
    unsigned wipes; /* the ScWipes since it was stored, up to the next request for it */
    uint64_t size;  /* the bytes held */
    uint64_t total; /* of the whole body */
    GArray *held;   /* of ScRange, for a 206; else NULL */
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScStored, sc_stored_free)

/* @exchange's response to a request made at @now. A 206 holds no bytes yet. */
ScStored *sc_stored_new(const ScBrowser *browser, const ScExchange *exchange, int64_t now);

/* Takes in the headers of @exchange's response, as a 304 or a further range brings them. */
void sc_stored_refresh(ScStored *stored, const ScBrowser *browser, const ScExchange *exchange,
                       int64_t now);

void sc_stored_hold(ScStored *stored, ScRange range);

int64_t sc_stored_age(const ScStored *stored, int64_t now);

typedef enum {
    SC_STATE_FRESH,
    SC_STATE_ACCEPTED,  /* stale, which the request allows */
    SC_STATE_GRACE,     /* stale, but usable while it is refreshed */
    SC_STATE_HISTORY,   /* stale, but Back and Forward show the page as it was */
    SC_STATE_IN_MEMORY, /* stale, but the browser does not look beyond its memory */
    SC_STATE_STALE,
    SC_STATE_RELOADED,      /* a reload checks it, however fresh */
    SC_STATE_DOUBTED,       /* the request wants it checked, however fresh */
    SC_STATE_OTHER_VARIANT, /* Vary names a header in which the request differs */
} ScState;

/* Sets @varied to the name behind SC_STATE_OTHER_VARIANT. */
ScState sc_stored_state(const ScStored *stored, const ScExchange *exchange,
                        const ScRequestDirectives *directives, int64_t now, ScSpan *varied);

bool sc_stored_can_validate(const ScStored *stored, const ScBrowser *browser);

/* What a conditional request for it would offer. */
ScValidators sc_stored_validators(const ScStored *stored, const ScBrowser *browser, ScState state);

/* Whether ranges of it can be joined safely (RFC 9110, 8.8). */
bool sc_stored_is_resumable(const ScStored *stored, const ScBrowser *browser);
