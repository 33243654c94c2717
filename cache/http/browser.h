/* HTTP's caching rules, as one browser or the standard applies them. */
#pragma once

#include "cache/event.h"

typedef struct ScBrowser ScBrowser;

/* Row @index of the profile table, or NULL past its end. */
const ScBrowser *sc_browser_at(size_t index);

const char *sc_browser_name(const ScBrowser *browser);

/* The policy and the capacity in bytes that it uses unless told otherwise. */
const char *sc_browser_policy(const ScBrowser *browser);
uint64_t sc_browser_capacity(const ScBrowser *browser);

/* What shapes a key, beside the URL and the top-level site. A trace is read for one keying. */
typedef enum {
    SC_KEY_FRAME = 1 << 0,          /* a frame from another site has entries of its own */
    SC_KEY_INITIATOR = 1 << 1,      /* so has a page that is reached from another site */
    SC_KEY_HEAD = 1 << 2,           /* so has a HEAD */
    SC_KEY_NO_VARY_SEARCH = 1 << 3, /* that header lets URLs share an entry */
} ScKeying;

/* ScKeying values, or'ed. */
unsigned sc_browser_keying(const ScBrowser *browser);

/* What a cache entry keeps of its response. It must not point into a request. */
typedef struct ScStored ScStored;
ScStored *sc_stored_copy(const ScStored *stored);
void sc_stored_free(ScStored *stored);

typedef struct {
    ScOutcome outcome;
    bool bypassed;    /* the browser would not look in its cache at all */
    ScStored *stored; /* what the entry is to hold now: the one passed in (changed or not), a new
                         one that the caller takes over, or NULL for no entry */
    uint64_t size;    /* of that entry, in bytes */
    bool used_network;
    uint64_t network_bytes;
    bool recorded; /* the trace says what the real browser did... */
    bool agreed;   /* ...and it is this outcome */
    char reason[200];
} ScVerdict;

/* Fills in the zeroed @verdict for @request, given the entry under its key, or NULL. With no
 * entry the outcome is SC_MISS. Any number of threads may call this at once, on their own
 * entries. */
void sc_browser_decide(const ScBrowser *browser, const ScRequest *request, ScStored *stored,
                       ScVerdict *verdict);
