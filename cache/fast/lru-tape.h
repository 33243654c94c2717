/* Policy `lru` with a capacity in entries, tuned. It evicts what cache/policy/lru.c does.
 *
 * In a linked queue, each victim is a cache miss that waits for the one before. Here each request
 * takes the next position on a tape instead, and leaves a hole where its key last was. The victim
 * is at the first position that is not a hole, and a key is cached if it is not before that. */
#pragma once

#include "cache/fast/changes.h"

/* Whether a tape can stand in for the store of @fast, which is empty. */
bool sc_lru_tape_suits(const ScFastCache *fast);

ScLruTape *sc_lru_tape_new(void);
void sc_lru_tape_free(ScLruTape *tape);

/* Serves @count @requests, none of which may expire, as sc_fast_cache_serve() does. @changes is
 * NULL when the cache has no gate and no tree. */
size_t sc_lru_tape_serve(ScFastCache *fast, ScChanges *changes, const ScRequest *requests,
                         size_t count, ScRequest *onward);

/* Moves the entries from the tape of @fast to its store, and frees the tape. */
void sc_lru_tape_give_way(ScFastCache *fast);
