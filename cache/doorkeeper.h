/* Second-visit admission: a Bloom filter of its own that remembers first visits.
 *
 * It takes nothing from the gate's settings, since those must never change hits or misses. */
#pragma once

#include "filter/bloom.h"

typedef struct ScDoorkeeper ScDoorkeeper;

/* For a cache of about @entries. A @frugal one makes its filter only once it has been used. */
ScDoorkeeper *sc_doorkeeper_new(uint64_t entries, bool frugal, GError **error);
ScDoorkeeper *sc_doorkeeper_copy(const ScDoorkeeper *doorkeeper);
void sc_doorkeeper_free(ScDoorkeeper *doorkeeper);

/* Whether it remembers the murmur3 @hash. */
bool sc_doorkeeper_knows(const ScDoorkeeper *doorkeeper, ScHash hash);

/* Remembers @hash. When it is full it first forgets all, and is sized anew for @entries. */
bool sc_doorkeeper_note(ScDoorkeeper *doorkeeper, ScHash hash, uint64_t entries, GError **error);
