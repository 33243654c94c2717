/* One request with its response, as far as caching cares. */
#pragma once

#include "cache/http/headers.h"
#include "cache/request.h"

/* What the real browser did, where the trace shows it. */
typedef enum {
    SC_SEEN_NOTHING,
    SC_SEEN_HIT,
    SC_SEEN_REVALIDATED,
    SC_SEEN_MISS,
} ScSeen;

/* The request is as the page made it, before any cache added to it. The response is the full one
 * that the origin would give then; whether a 304 would do instead is worked out from it. */
struct ScExchange {
    char method[24];
    ScHeaders *request;
    bool navigation;       /* it loads a page or a frame */
    bool request_abridged; /* the trace lists only some of its headers */

    uint16_t status;
    ScHeaders *response;   /* those of sc_response_fields */
    uint64_t size;         /* of the body, as sent */
    bool old_protocol;     /* HTTP/1.0, which has no ETags */
    bool response_unknown; /* the trace lists none of its headers */

    /* When the response was asked for and when it came, to judge its dates by. Its age then is all
     * that counts, so an exchange may be replayed at any other time. */
    int64_t asked;
    int64_t answered;

    bool ignores_validators; /* the origin was seen to send it all again, though unchanged */
    const char *intercepted; /* static: what answered it in place of cache and origin, or NULL */
    ScSeen seen;
    bool warm; /* the browser had it from before the trace began */
};

/* The names of the response headers that bear on caching, NULL-terminated. */
extern const char *const sc_response_fields[];

void sc_exchange_free(ScExchange *exchange);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScExchange, sc_exchange_free)

bool sc_exchange_is(const ScExchange *exchange, const char *method);

/* The headers of a stored response once a 304 or a 206 has brought @news. */
ScHeaders *sc_response_update(const ScHeaders *stored, const ScHeaders *news);

/* What a conditional request offers. An empty value is not offered. */
typedef struct {
    ScSpan etag;
    ScSpan modified;
} ScValidators;

ScValidators sc_response_validators(const ScHeaders *response);

/* Those of If-None-Match and If-Modified-Since. */
ScValidators sc_request_validators(const ScHeaders *request);

bool sc_validators_any(ScValidators validators);

/* Whether an origin whose response has @current answers 304 to @offered. The ETag decides when
 * one is offered. */
bool sc_validators_match(ScValidators offered, ScValidators current);

/* Whether all that is @offered was taken from @stored. */
bool sc_validators_come_from(ScValidators offered, ScValidators stored);
