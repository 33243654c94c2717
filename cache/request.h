/* What goes into the engine. */
#pragma once

#include "cache/urls.h"

#define SC_NEVER UINT64_MAX

/* A TTL that never runs out. */
#define SC_NO_EXPIRY (INT64_C(1) << 58)

/* Whether @ttl is a real length of time: neither 0 (none given) nor SC_NO_EXPIRY. */
static inline bool sc_is_lifetime(int64_t ttl)
{
    return ttl != 0 && ttl != SC_NO_EXPIRY;
}

/* What a log says that the real cache did with a request. */
typedef enum {
    SC_OBSERVED_UNKNOWN,
    SC_OBSERVED_HIT,  /* the real cache served it */
    SC_OBSERVED_MISS, /* it went to the origin */
} ScObserved;

/* What a request's status makes of it, where no rules of HTTP apply. */
typedef enum {
    SC_REPLY_WHOLE,       /* it stands for the object */
    SC_REPLY_RANGE,       /* a part: a hit if the object is cached, but never stored */
    SC_REPLY_UNCACHEABLE, /* an error, a redirect or no answer: a miss with no lookup */
} ScReplyKind;

/* Method, status and headers; see cache/http/exchange.h. */
typedef struct ScExchange ScExchange;

typedef struct {
    const ScUrl *url;
    uint32_t id;     /* url->id, here so that a run on ids alone never reads the record */
    uint32_t client; /* numbered from 0 in order of first appearance; 0 when the trace has none */
    uint64_t size;   /* bytes; 0 when no size is known */
    int64_t time;    /* microseconds since 1970; a trace without times ticks once a second */
    uint64_t next;   /* position of the key's next request, or SC_NEVER; set for SC_NEEDS_FUTURE */
    const ScExchange *http; /* set where HTTP's rules apply, else NULL */
    uint64_t ttl : 59;      /* the trace's own, in microseconds; 0 when it has no such column */
    uint64_t observed : 2;  /* ScObserved */
    uint64_t warming : 1;   /* part of the warm-up: served, but left out of the figures */
    uint64_t reply : 2;     /* ScReplyKind */
} ScRequest;
