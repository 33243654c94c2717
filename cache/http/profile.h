/* All that differs between one HTTP cache and another. A new browser is a row in profile.c. */
#pragma once

#include "cache/http/browser.h"
#include "cache/http/exchange.h"

/* Which requests remove the entry for their URL. */
typedef enum {
    SC_INVALIDATE_FOUR_METHODS, /* POST, PUT, PATCH and DELETE, if answered 2xx or 3xx */
    SC_INVALIDATE_ON_SUCCESS,   /* any unsafe method, if answered 2xx or 3xx */
    SC_INVALIDATE_ALWAYS,       /* any unsafe method, whatever the answer, unless it has a Range */
} ScInvalidation;

/* Each list of statuses ends with 0. */
struct ScBrowser {
    const char *name;
    const char *policy;
    uint64_t capacity;
    unsigned keying; /* of ScKeying */

    /* It serves many people: s-maxage, private and Authorization count, and no request can make it
     * validate. */
    bool shared;

    /* Reading a response. */
    bool lenient_dates;        /* any text with a day, a month and a year is a date */
    bool loose_control;        /* Cache-Control is read as loose-control.h describes */
    bool seconds_in_32_bits;   /* dates wrap round in 2106, and Age is read as by atoi() */
    bool quoted_arguments;     /* max-age="60" is max-age=60 */
    bool bad_max_age_is_stale; /* an unreadable one means stale, not absent */
    bool bad_expires_is_stale; /* the same */
    bool response_pragma;      /* Pragma: no-cache counts as Cache-Control: no-cache */
    bool must_understand;      /* that directive lifts no-store from a known status */

    /* Freshness that no header states. */
    uint16_t heuristic_statuses[16]; /* fresh for a tenth of the time since Last-Modified */
    bool heuristic_if_marked;        /* so is any status, if marked public or private */
    bool must_revalidate_no_heuristic;
    int64_t heuristic_limit;        /* in microseconds; 0 for none */
    uint16_t permanent_statuses[8]; /* failing that, fresh for ever */
    bool grace_from_arrival; /* if it arrives stale, stale-while-revalidate counts from then; but
                                not if Expires is before Date */

    /* Storing and validating. */
    bool stores_any_status;         /* even one that nothing marks as cacheable */
    uint16_t reused_statuses[16];   /* the others are never fresh; empty for no such rule */
    bool redirect_needs_location;   /* a 3xx without one is not stored */
    bool caches_ranges;             /* otherwise any range but bytes=0- bypasses the cache */
    uint16_t validated_statuses[8]; /* the others are fetched again */
    bool validates_old_protocol;    /* the ETag of an HTTP/1.0 response is used */

    /* Reading a request. */
    bool request_pragma;        /* Pragma: no-cache counts as Cache-Control: no-cache */
    bool no_cache_refetches;    /* no-cache fetches it all again, rather than validating */
    bool hard_reload_refetches; /* so do those two headers together */
    bool request_directives;    /* no-store, max-age above 0, min-fresh and max-stale are obeyed */
    bool no_store_bypasses;     /* with no-store, nothing stored is used either */
    bool authorization_validates; /* that header doubts an entry that was stored without it */
    bool ignores_own_304;         /* a 304 to the page's own validators does not renew the entry */

    /* Loading a page. */
    bool follows_navigation; /* it is part of the browser, so it knows of reloads and of Back */
    bool reload_validates_frames; /* as well as the page, unless they are immutable */
    bool grace_for_pages;         /* stale-while-revalidate applies to pages and frames too */
    unsigned reuse;               /* the ScReuses that it makes */

    /* Removing entries. */
    ScInvalidation invalidation;
    unsigned wipes; /* the ScWipes that it obeys */
};

bool sc_status_in(const uint16_t *statuses, uint16_t status);
