/* All that differs between one HTTP cache and another. A new browser is a row in profile.c. */
#pragma once

#include "cache/http/browser.h"

/* Each list of statuses ends with 0. */
struct ScBrowser {
    const char *name;
    const char *summary;
    const char *policy;
    uint64_t capacity;

    /* Reading a response. */
    bool lenient_dates;    /* any text with a day, a month and a year is a date */
    bool quoted_arguments; /* max-age="60" is max-age=60 */
    bool invalid_is_stale; /* an unreadable max-age or Expires means stale, not absent */
    bool response_pragma;  /* Pragma: no-cache counts as Cache-Control: no-cache */
    bool must_understand;  /* that directive lifts no-store from a known status */

    /* Freshness that no header states. */
    uint16_t heuristic_statuses[16]; /* fresh for a tenth of the time since Last-Modified */
    bool heuristic_if_marked;        /* so is any status, if marked public or private */
    bool must_revalidate_no_heuristic;
    uint16_t permanent_statuses[8]; /* failing that, fresh for ever */

    bool stores_any_status;         /* even one that nothing marks as cacheable */
    uint16_t validated_statuses[8]; /* the others are fetched again */

    /* Reading a request. */
    bool no_cache_refetches; /* no-cache fetches it all again, rather than validating */
    bool request_directives; /* no-store, max-age above 0, min-fresh and max-stale are obeyed */
    bool any_unsafe_method;  /* not only POST, PUT, PATCH and DELETE invalidate */
};

bool sc_status_in(const uint16_t *statuses, uint16_t status);
