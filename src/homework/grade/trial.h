/* One short trace, played through one policy. */
#pragma once

#include "cache/policy/policy.h"
#include "src/util/units.h"

#define SC_TRIAL_MAX_CAPACITY 1000
#define SC_TRIAL_MAX_LENGTH 8000

/* A plain value. Keys are numbered from 0 in order of first appearance, as the engine does. */
typedef struct {
    uint64_t seed;
    uint32_t capacity;
    uint32_t length;
    uint16_t keys[SC_TRIAL_MAX_LENGTH];
} ScTrial;

/* What a cache holds, as keys in rising order. */
typedef struct {
    uint32_t count;
    uint16_t keys[SC_TRIAL_MAX_CAPACITY];
} ScHeldKeys;

/* How far a policy has come. It has no pointers, so two processes can share it. */
typedef struct {
    uint32_t begun; /* requests */
    bool differs;   /* the last of them evicted something else than was expected */
    uint64_t evicted[SC_TRIAL_MAX_LENGTH]; /* for each request, a hash of who went; 0 for nobody */
    ScHeldKeys contents;                   /* after the last */
} ScPlay;

/* A key as people read it: A to Z, then A1, B1... */
ScLabel sc_trial_key_name(uint32_t key);

/* Restores the numbering, after keys were changed or taken out. */
void sc_trial_renumber(ScTrial *trial);

/* Plays the first @length requests into @play, but stops at one that differs from @expected, which
 * may be NULL. Fails when the policy finds a fault. */
bool sc_trial_play(const ScTrial *trial, uint32_t length, const ScPolicyChoice *policy,
                   const ScPlay *expected, ScPlay *play, GError **error);
