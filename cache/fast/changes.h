/* What a batch of requests did to the store, kept so that the gate and the tree can catch up. */
#pragma once

#include "cache/fast/fast.h"
#include "cache/fast/finder.h"
#include "cache/private.h"

typedef struct ScBacklog ScBacklog;
typedef struct ScEventLog ScEventLog;
typedef struct ScLruTape ScLruTape;

struct ScFastCache {
    ScCache *cache;

    /* Only where it lags. Each part is made when it is first needed. */
    bool lags;
    ScBacklog *backlog;
    ScLruTape *tape;
    ScEventLog *log;       /* if events are wanted */
    ScHash *hashes;        /* by slot, so that an eviction need not read its URL */
    ScIdMap block_answers; /* by id: the blocklist's ScBlockAnswer, plus 1 */

    /* Only where the tree keeps up with every request. */
    ScFinder *finder;
    ScTreeShortcuts shortcuts; /* for the pipeline */
};

/* sc_cache_grow(), once the tree has caught up. */
void sc_fast_cache_grow(ScFastCache *fast);

/* A miss is a LOOKUP, any REMOVALs, and then a STORE or a REFUSAL. A request that finds its entry
 * expired has that entry's REMOVAL in place of the LOOKUP. */
typedef enum {
    SC_CHANGE_LOOKUP,  /* `url` was not there */
    SC_CHANGE_REMOVAL, /* `slot` leaves */
    SC_CHANGE_HIT,     /* `slot` was used */
    SC_CHANGE_STORE,   /* `url` is stored in `slot` */
    SC_CHANGE_REFUSAL, /* `url` is not stored; with `is_in_step`, `slot` is its depth */
} ScChangeKind;

typedef struct {
    const ScUrl *url;
    ScSlot slot;
    uint16_t kind;    /* an ScChangeKind */
    uint16_t request; /* its place in the batch, if events are wanted */
} ScChange;

enum { SC_MAX_CHANGES = 1024 };

typedef struct {
    ScFastCache *fast;
    ScChange list[SC_MAX_CHANGES];
    size_t count;
    ScEvent *events;    /* for the batch, if they are wanted */
    uint16_t request;   /* the place of the one in progress */
    uint32_t tree_size; /* before the first change */
    bool is_in_step;    /* the tree has made these already, so they are only for the gate */
    bool turned_away;   /* the gate said "definitely not" to the request in progress */
} ScChanges;

/* Does to the gate, the tree and their counters what the pipeline would have, and empties
 * @changes. Where the cache has a backlog, the tree's share goes there. */
void sc_changes_apply(ScChanges *changes);

/* For a function that is compiled twice. With no gate and no tree, its `changes` is NULL and that
 * work folds away. */
#define SC_STAGE static inline __attribute__((always_inline))

SC_STAGE void sc_changes_note(ScChanges *changes, ScChange change)
{
    if (changes == NULL)
        return;
    change.request = changes->request;
    changes->list[changes->count++] = change;
    if (G_UNLIKELY(changes->count == SC_MAX_CHANGES))
        sc_changes_apply(changes);
}

/* The event of the request in progress; NULL unless events are wanted. */
SC_STAGE ScEvent *sc_changes_event(const ScChanges *changes)
{
    return changes != NULL && G_UNLIKELY(changes->events != NULL)
               ? &changes->events[changes->request]
               : NULL;
}

/* `yes ? a : b`, spelt as arithmetic so that it takes no branch. */
static inline ScSlot sc_choose(bool yes, ScSlot a, ScSlot b)
{
    return b ^ ((a ^ b) & -(ScSlot)yes);
}
