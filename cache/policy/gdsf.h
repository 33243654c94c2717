/* The state and hooks of gdsf, which lfuda shares. */
#pragma once

#include "cache/policy/heap.h"

typedef struct {
    ScHeap heap;
    double inflation; /* the last victim's priority: newer uses start above it, so old ones age */
    bool ignores_sizes;
} ScGdsf;

void sc_gdsf_on_insert(ScStore *store, ScSlot slot, const ScRequest *request);
void sc_gdsf_on_hit(ScStore *store, ScSlot slot, const ScRequest *request);
ScSlot sc_gdsf_victim(ScStore *store, int64_t now);
bool sc_gdsf_on_evict(ScStore *store, ScSlot slot, bool evicted);
void sc_gdsf_describe(const ScStore *store, ScPolicyState *state);
