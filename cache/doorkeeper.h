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

/* Notes the @size of an object that asks to be let in. Their mean, which is @otherwise until there
 * is one, tells how many entries a capacity in bytes holds. */
void sc_doorkeeper_offer(ScDoorkeeper *doorkeeper, uint64_t size);
uint64_t sc_doorkeeper_mean_size(const ScDoorkeeper *doorkeeper, uint64_t otherwise);

/* Whether it remembers the murmur3 @hash. */
bool sc_doorkeeper_knows(const ScDoorkeeper *doorkeeper, ScHash hash);

/* Remembers @hash. When it is full it first forgets all, and is sized anew for @entries. */
bool sc_doorkeeper_note(ScDoorkeeper *doorkeeper, ScHash hash, uint64_t entries, GError **error);
