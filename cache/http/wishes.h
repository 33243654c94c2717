/* What a request's own headers ask of the cache (RFC 9111, 5.2.1). */
#pragma once

#include "cache/http/freshness.h"

typedef enum {
    SC_WISH_NOTHING,
    SC_WISH_VALIDATE,    /* check the entry with the origin first */
    SC_WISH_REFETCH,     /* drop the entry, and store what comes */
    SC_WISH_CONDITIONAL, /* the page does its own validating */
    SC_WISH_PASS,        /* neither read nor write the cache */
} ScWish;

typedef struct {
    ScWish wish;
    const char *header; /* static: the one behind the wish, or behind the limits below */
    ScValue range;      /* the Range header, if there is one that a cache can follow */
    bool no_store;
    int64_t max_age;
    int64_t min_fresh;
    int64_t max_stale;
} ScWishes;

#define SC_NO_WISHES ((ScWishes){.max_age = INT64_MAX})

/* It points into @exchange. */
ScWishes sc_wishes_of(const ScBrowser *browser, const ScExchange *exchange);
