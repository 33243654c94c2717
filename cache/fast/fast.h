/* The tuned paths: many requests at once, for a run that shows no steps. They leave the
 * counters, events, filter and tree that pipeline.c would, and tests/unit/fast.c holds them to
 * that. Nothing here is needed to understand the cache.
 *
 * A large cache spends its time waiting for memory: each step of a search has to be read before
 * the next is known. The cure is to know the steps ahead. Neither the gate nor the tree changes a
 * hit or a miss, so the work is split in three:
 *
 *     requests -> the policy -> a list of changes -> the gate -> the tree
 *                 (fast.c)      (changes.h)          (changes.c) (tree.c)
 *
 * The policy runs ahead, on the keys' numbers alone, and lists what it stored, used and evicted.
 * The gate and the tree then follow the list, and fetch their memory before they need it.
 *
 * A cache whose configuration says may_lag goes further, at some cost in memory:
 *
 * - backlog.c lets the tree fall thousands of changes behind, on a thread of its own.
 * - neighbours.c finds the places of all their new keys at once, with no search of the tree.
 * - lru-tape.c keeps LRU's order in an array, in place of the store's linked queue.
 * - event-log.c keeps the events, if they are wanted, until the tree has come to them.
 *
 * The tree cannot fall behind if the policy reads it, as `splay` does, and finder.c speeds up its
 * searches in another way. Runs that follow HTTP's rules go through pipeline.c,
 * which borrows that search and the splay of tree.c. */
#pragma once

#include "cache/cache.h"

typedef struct ScFastCache ScFastCache;

/* Takes charge of @cache, which must outlive it. Entries that it stores may have no ScDetail, and
 * the cache is then not to be given to sc_cache_request(). */
ScFastCache *sc_fast_cache_new(ScCache *cache);
void sc_fast_cache_free(ScFastCache *fast);

/* Has @taker given the event of each request. It needs may_lag, and is called before the first
 * batch. No batch may then be longer than SC_LONGEST_TOLD_BATCH. */
enum { SC_LONGEST_TOLD_BATCH = 4096 };
void sc_fast_cache_tell(ScFastCache *fast, ScEventTaker taker);

/* Serves @count requests. Copies those that are sent on to @onward, unless that is NULL, and
 * returns how many. */
size_t sc_fast_cache_serve(ScFastCache *fast, const ScRequest *requests, size_t count,
                           ScRequest *onward);

/* With may_lag, the tree, its counters and the events are behind until this has been called. */
void sc_fast_cache_catch_up(ScFastCache *fast);

/* sc_fast_cache_serve() that keeps no memory between calls, for one of very many small caches. */
size_t sc_cache_serve_many(ScCache *cache, const ScRequest *requests, size_t count,
                           ScRequest *onward);
