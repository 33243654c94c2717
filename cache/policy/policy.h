/* An eviction policy: one file, and one row in the table in policy.c.
 *
 * A miss that is stored calls on_miss, then victim and on_evict until there is room, then
 * on_insert. A hit calls on_resize if its weight changed, then on_hit, then evicts to fit.
 * on_insert and on_hit find the entry in the tree where the search put or found it, and it is
 * splayed to the root before the next call. */
#pragma once

#include "cache/policy/state.h"
#include "cache/request.h"

#define SC_MAX_PARAMETERS 4

typedef enum {
    SC_NEEDS_FUTURE = 1 << 0, /* reads ScRequest.next, so the trace is read ahead */
    SC_NEEDS_TREE = 1 << 1,   /* reads ScStore.tree, which is then kept under every index */
    SC_NEEDS_TIME = 1 << 2,   /* reads times, which replay otherwise leaves unparsed */
} ScPolicyNeeds;

typedef struct {
    const char *name;
    const char *summary;
    double fallback;
    double min;
    double max;
    bool whole; /* only whole numbers */
} ScParameter;

typedef struct ScPolicy ScPolicy;

/* A policy with its parameters, as in "s3fifo:small=0.2". A plain value: copy it freely. */
typedef struct {
    const ScPolicy *policy;
    double values[SC_MAX_PARAMETERS]; /* in the order of policy->parameters */
    char label[96];                   /* the name, and the parameters that were given */
} ScPolicyChoice;

struct ScPolicy {
    const char *name;
    const char *summary;         /* one line, in the form "evict the ..." */
    const char *caveat_in_bytes; /* optional; see sc_policy_caveat() */
    ScParameter parameters[SC_MAX_PARAMETERS];
    uint32_t needs;        /* ScPolicyNeeds */
    bool learns_from_miss; /* its victim can depend on which URL is coming in */
    size_t state_size;
    size_t extra_size;

    /* Optional. The store's capacity is set by then. */
    void (*init)(ScStore *store, const ScPolicyChoice *choice, uint64_t seed);
    void (*destroy)(ScStore *store);

    /* @store is a byte-for-byte copy of another: gives it its own copy of what destroy frees. A
     * policy with a destroy and no unshare cannot be copied. */
    void (*unshare)(ScStore *store);

    /* Optional. @slot is about to be stored, and nothing has been evicted for it yet. It is new,
     * or a ghost with the weight that it had; a ghost must leave the policy's lists here, so that
     * the evictions that follow cannot forget it. */
    void (*on_miss)(ScStore *store, ScSlot slot, const ScRequest *request);

    /* @slot is now resident, with its weight set. */
    void (*on_insert)(ScStore *store, ScSlot slot, const ScRequest *request);

    /* Optional. */
    void (*on_hit)(ScStore *store, ScSlot slot, const ScRequest *request);
    void (*on_resize)(ScStore *store, ScSlot slot, uint64_t old_weight);

    /* With SC_NEEDS_TREE: the user has given the tree another shape. */
    void (*on_reshape)(ScStore *store);

    /* The resident entry to evict; there is at least one. It may move hands and queues, but may
     * write to nothing except the store's state, entries and extras, and may not forget a ghost:
     * the screen shows the next victim by running this on a copy of those three. */
    ScSlot (*victim)(ScStore *store, int64_t now);

    /* @slot leaves: as the victim if @evicted, else as any resident entry that is removed. It is
     * still in the tree. Returns whether it stays as a ghost, until sc_store_forget(). */
    bool (*on_evict)(ScStore *store, ScSlot slot, bool evicted);

    /* Optional. Lists the entries and ghosts in @state, for the screen. */
    void (*describe)(const ScStore *store, ScPolicyState *state);

    /* Optional. Fails when the policy has gone wrong, so that its results mean nothing. */
    bool (*check)(const ScStore *store, GError **error);
};

/* Row @index of the table, or NULL past its end. */
const ScPolicy *sc_policy_at(size_t index);

/* Reads "lru", "s3fifo:small=0.2:ghost=0.5" or the path of a plug-in. Fails with
 * SC_ERROR_INVALID, and the valid names, on a mistake. */
bool sc_policy_choose(const char *text, ScPolicyChoice *choice, GError **error);

/* A new description of @store. A policy with no describe hook gets a plain list of its entries. */
ScPolicyState *sc_policy_describe(const ScPolicy *policy, const ScStore *store);

/* A sentence to show beside the results of @choice under this kind of capacity, or NULL. */
const char *sc_policy_caveat(const ScPolicyChoice *choice, bool in_bytes);
