/* One request in progress, and the steps that it may take. */
#pragma once

#include "cache/private.h"

typedef struct {
    ScCache *cache;
    const ScRequest *request;
    ScEvent *event;
    ScPlace place; /* where the tree has the key, or would put it */
    bool place_is_valid;
    bool search_is_uncounted;
} ScCacheVisit;

/* The size of the entry in @slot once @request has used it. A range does not tell the size. */
static inline uint64_t sc_size_after(const ScCache *cache, ScSlot slot, const ScRequest *request)
{
    return request->reply == SC_REPLY_RANGE ? cache->details[slot].size : request->size;
}

/* pipeline.c, which explains each where it stands. */
ScSlot sc_visit_look_up(ScCacheVisit *visit);
void sc_visit_finish_search(ScCacheVisit *visit);
void sc_visit_drop(ScCacheVisit *visit, ScSlot slot, bool victim);
void sc_visit_reuse(ScCacheVisit *visit, ScSlot slot, uint64_t size);
void sc_visit_fill(ScCacheVisit *visit, uint64_t size, ScStored *stored);
void sc_visit_expire(ScCacheVisit *visit, ScSlot slot);
void sc_visit_fetch(ScCacheVisit *visit);

/* by-headers.c */
void sc_serve_by_headers(ScCacheVisit *visit);

/* broken-gate.c */

/* Whether the gate is about to give a false negative. */
bool sc_gate_is_wrong_about(const ScCacheVisit *visit);

/* Takes the place of the lookup then: counts the false negative, and sets the URL's bits again. */
void sc_visit_mend_gate(ScCacheVisit *visit);

/* The same, and the page is fetched although it is cached. */
void sc_serve_false_negative(ScCacheVisit *visit);
