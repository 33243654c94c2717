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

/* How the visitor came to the page that a request helps to load. */
typedef enum {
    SC_NAVIGATION_PLAIN,   /* by a link or the address bar; also, any request after the load */
    SC_NAVIGATION_RELOAD,  /* a hard reload needs no value: each request says no-cache */
    SC_NAVIGATION_HISTORY, /* by Back or Forward */
} ScNavigation;

/* What another response can do to the entry for a URL. */
typedef enum {
    SC_WIPE_SITE_DATA = 1 << 0,  /* its origin sends Clear-Site-Data: "cache" */
    SC_WIPE_OTHER_SITE = 1 << 1, /* the same, but under another top-level site than the entry's */
    SC_WIPE_LOCATION = 1 << 2,   /* the answer to a POST or the like names it as a Location */
} ScWipe;

/* Why a browser might answer a request from memory, whatever has become of the entry. */
typedef enum {
    SC_REUSE_PART = 1 << 0,  /* the tab used it since it came to this site, so it outlives a wipe */
    SC_REUSE_IMAGE = 1 << 1, /* this very document has already loaded the image */
    SC_REUSE_ICON = 1 << 2,  /* it is the icon for the tab */
} ScReuse;

/* The request is as the page made it, before any cache added to it. The response is the full one
 * that the origin would give then; whether a 304 would do instead is worked out from it. */
struct ScExchange {
    char method[24];
    ScHeaders *request;
    ScHeaders *request_on_return; /* with the cookies held when the trace ends; NULL if the same */
    bool request_abridged;        /* the trace lists only some of its headers */
    bool navigation;              /* it loads a page or a frame */
    bool loads_frame;
    ScNavigation came_by;
    bool is_refresh;     /* the browser made it, to renew an entry under stale-while-revalidate */
    bool refresh_listed; /* such a request follows this one in the trace */
    unsigned reuse;      /* of ScReuse */
    unsigned next_reuse; /* that of the next request for its key */
    bool other_query;    /* its query is not the key's, but No-Vary-Search makes them the same */

    uint16_t status;
    ScHeaders *response;   /* those of sc_response_fields */
    uint64_t size;         /* of the body, as sent */
    bool size_unknown;     /* the trace gives none, so `size` is 0 */
    bool cut_short;        /* the page stopped reading after `size` bytes */
    bool old_protocol;     /* HTTP/1.0, which has no ETags */
    bool response_unknown; /* the trace lists none of its headers */

    /* When the response was asked for, and when it came. These only give its age on arrival, so
     * an exchange may be replayed at any other time. */
    int64_t asked;
    int64_t answered;

    bool ignores_validators; /* the origin was seen to send it all again, though unchanged */
    const char *intercepted; /* static: what answered it in place of cache and origin, or NULL */
    unsigned wipes;          /* the ScWipes between this request and the next for its key */

    ScSeen seen;
    bool warm;    /* the browser had it from before the trace began */
    bool witness; /* `seen` was used to settle came_by, so it is no test of the prediction */
};

/* The names of the response headers that bear on caching, NULL-terminated. */
extern const char *const sc_response_fields[];

void sc_exchange_free(ScExchange *exchange);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScExchange, sc_exchange_free)

bool sc_exchange_is(const ScExchange *exchange, const char *method);

/* Whether its method only reads (RFC 9110, 9.2.1). */
bool sc_exchange_is_safe(const ScExchange *exchange);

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

/* The header that decides: "ETag" or "Last-Modified". */
const char *sc_validators_name(ScValidators offered);

/* Whether an origin whose response has @current answers 304 to @offered. The ETag decides when
 * one is offered. */
bool sc_validators_match(ScValidators offered, ScValidators current);

/* Whether all that is @offered was taken from @stored. */
bool sc_validators_come_from(ScValidators offered, ScValidators stored);
