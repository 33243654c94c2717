/* What goes into the engine. */
#pragma once

#include "cache/urls.h"

#define SC_NEVER UINT64_MAX

/* Method, status and headers; see cache/http/exchange.h. */
typedef struct ScExchange ScExchange;

typedef struct {
    const ScUrl *url;
    uint32_t id;     /* url->id, here so that a run on ids alone never reads the record */
    uint32_t client; /* numbered from 0 in order of first appearance; 0 when the trace has none */
    uint64_t size;   /* bytes; 0 when no size is known */
    int64_t time;    /* microseconds since 1970; a trace without times ticks once a second */
    uint64_t next;   /* position of the key's next request, or SC_NEVER; set for SC_NEEDS_FUTURE */
    const ScExchange *http; /* set for a browser profile, else NULL */
} ScRequest;
