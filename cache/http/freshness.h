/* Whether a response may be stored, and for how long it may be used (RFC 9111, 3 and 4.2).
 * Times are in microseconds. */
#pragma once

#include "cache/http/exchange.h"
#include "cache/http/profile.h"

/* Longer than any lifetime in a header, yet small enough that sums do not overflow. */
#define SC_FOREVER (INT64_C(1) << 61)

/* What settles the lifetime. */
typedef enum {
    SC_BY_NOTHING,
    SC_BY_NO_STORE,
    SC_BY_NO_CACHE,
    SC_BY_PRAGMA,
    SC_BY_MAX_AGE,
    SC_BY_BAD_MAX_AGE,
    SC_BY_EXPIRES,
    SC_BY_BAD_EXPIRES,
    SC_BY_HEURISTIC,
    SC_BY_STATUS,
    SC_BY_UNUSABLE_STATUS,
    SC_BY_ASSUMPTION, /* the trace has no headers for it */
} ScBasis;

typedef struct {
    ScBasis basis;
    int64_t lifetime;
    int64_t grace;       /* stale-while-revalidate (RFC 5861) */
    int64_t initial_age; /* on arrival */
    bool never_stale;    /* not even for a request that would accept that */
    bool storable;
} ScFreshness;

/* The freshness of a response with @status and @headers. @exchange gives its time of arrival. */
ScFreshness sc_freshness_of(const ScBrowser *browser, uint16_t status, const ScHeaders *headers,
                            const ScExchange *exchange);

/* "max-age=60", "no-cache"... */
void sc_freshness_describe(const ScFreshness *freshness, char *text, size_t size);

typedef enum { SC_ABSENT, SC_UNREADABLE, SC_PRESENT } ScPresence;

/* The first readable argument of directive @name in the Cache-Control value @list. */
ScPresence sc_directive_time(const ScBrowser *browser, const char *list, const char *name,
                             int64_t *time);

/* The Cache-Control in @headers as @browser understands it, or NULL. To be freed. */
char *sc_control_of(const ScBrowser *browser, const ScHeaders *headers);

/* The date in header @name. */
ScPresence sc_header_date(const ScBrowser *browser, const ScHeaders *headers, const char *name,
                          int64_t *time);
