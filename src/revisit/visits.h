/* The requests of a first visit and of a return visit, in copies that may be changed. */
#pragma once

#include "src/revisit/resource.h"

typedef struct {
    const ScResource *resource; /* NULL for one that is only there to fill the cache */
    ScRequest request;          /* its exchange is the next field, whatever it points to */
    ScExchange exchange;        /* its headers are borrowed */
    bool left_out;
    bool is_precache; /* a service worker asks for it, which it does once, when it is installed */

    /* For a return visit after a deploy. */
    bool changed;         /* the origin has other content under the same URL */
    bool rebuilt;         /* or the same content with other validators */
    bool is_new;          /* or the URL was not there before */
    const ScUrl *old_key; /* what pages from before the deploy ask for in its place, or NULL */
} ScFetch;

typedef enum { SC_FIRST, SC_RETURN, SC_VISIT_COUNT } ScVisit;

typedef struct {
    GArray *fetches[SC_VISIT_COUNT]; /* of ScFetch, at the times that were recorded */
    ScUrls *keys;                    /* borrowed: all the fetches' keys are from here */
    GPtrArray *made;                 /* the ScHeaders that changes have made */
} ScVisits;

/* Two visits with no requests. */
ScVisits *sc_visits_new(ScUrls *keys);

/* The first visit of @first and the return visit of @again, which must both outlive the copy. */
ScVisits *sc_visits_copy(const ScVisits *first, const ScVisits *again);

void sc_visits_free(ScVisits *visits);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScVisits, sc_visits_free)

/* A loop in which @fetch points to each ScFetch of the GArray @fetches. */
#define SC_EACH_FETCH(fetch, fetches)                                                              \
    for (ScFetch * (fetch) = (ScFetch *)(void *)(fetches)->data;                                   \
         (fetch) < (ScFetch *)(void *)(fetches)->data + (fetches)->len; (fetch)++)

/* Points @headers, which belong to a fetch, to a set in which @name has @value. An empty value
 * removes the header. */
void sc_visits_set_header(ScVisits *visits, ScHeaders **headers, const char *name,
                          const char *value);

/* The key of @url in the partition of @key. */
const ScUrl *sc_visits_key(ScVisits *visits, ScSpan url, const ScUrl *key);

/* A key like @key that the first visit cannot have stored. Equal keys give equal results. */
const ScUrl *sc_visits_new_key(ScVisits *visits, const ScUrl *key);

/* Has @fetch ask for @key. */
void sc_fetch_rename(ScFetch *fetch, const ScUrl *key);

/* Whether the origin itself gave the whole response to a GET. */
bool sc_fetch_shows_origin(const ScFetch *fetch);
