/* What a request's own headers ask of the cache (RFC 9111, 5.2.1). */
#pragma once

#include "cache/http/freshness.h"

typedef enum {
    SC_DEMAND_NOTHING,
    SC_DEMAND_VALIDATE,    /* check the entry with the origin first */
    SC_DEMAND_REFETCH,     /* drop the entry, and store what comes */
    SC_DEMAND_CONDITIONAL, /* the page does its own validating */
    SC_DEMAND_PASS,        /* neither read nor write the cache */
} ScDemand;

typedef struct {
    ScDemand demand;
    const char *header; /* static: the one behind the demand, or behind the limits below */
    ScSpan range;       /* the Range header, if there is one that a cache can follow */
    bool allows_grace;  /* it may be answered under stale-while-revalidate */
    bool reloads;       /* it is for a document that is being reloaded */
    bool from_history;  /* it is part of a page that Back or Forward loads */
    bool from_memory;   /* the browser takes what it has in memory, however stale */
    bool authorized;    /* it wants an entry that was fetched with Authorization */
    bool no_store;
    int64_t max_age;
    int64_t min_fresh;
    int64_t max_stale;
} ScRequestDirectives;

#define SC_NO_DIRECTIVES ((ScRequestDirectives){.max_age = INT64_MAX})

/* It points into @exchange. */
ScRequestDirectives sc_request_directives(const ScBrowser *browser, const ScExchange *exchange);
