/* How a policy shows its insides: a description of its state, and a commentary on its steps. */
#pragma once

#include "cache/store.h"

#include <math.h>

#define SC_NO_MARK NAN

typedef struct {
    ScSlot slot;
    uint32_t id; /* of its key */
    double mark; /* a bit, a count or a score; or SC_NO_MARK */
} ScListedEntry;

typedef struct {
    char name[32];   /* may begin with the paper's symbol for it: "T1: recent" */
    bool ghosts;     /* its entries were evicted, and are only remembered */
    bool repeats;    /* it has entries of the other lists again, in another order */
    GArray *entries; /* of ScListedEntry, in the policy's own order */
} ScPolicyList;

/* Every resident entry is in exactly one list, not counting those that repeat. Its text may be a
 * plug-in's: escape it. */
typedef struct {
    GArray *lists;   /* of ScPolicyList */
    ScSlot hand;     /* the entry that a hand points at, or SC_NO_SLOT */
    ScSlot victim;   /* who would go next; set by sc_cache_describe(), not by the policy */
    char legend[64]; /* the order, and what a mark is: "oldest first, with its bit" */
    char note[64];   /* optional: "main's share is 2" */
} ScPolicyState;

ScPolicyState *sc_state_new(void);
void sc_state_free(ScPolicyState *state);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScPolicyState, sc_state_free)

static inline const ScPolicyList *sc_state_list(const ScPolicyState *state, uint32_t index)
{
    return &g_array_index(state->lists, ScPolicyList, index);
}

static inline const ScListedEntry *sc_list_entry(const ScPolicyList *list, uint32_t index)
{
    return &g_array_index(list->entries, ScListedEntry, index);
}

/* For a describe hook. queue.h, segment.h and heap.h can each list a whole structure. */

/* An entry's mark. Where one of these is asked for, NULL gives no marks. */
typedef double (*ScMarkOf)(const ScStore *store, ScSlot slot);

/* ScEntry.uses. */
double sc_mark_uses(const ScStore *store, ScSlot slot);

/* Both are about 35 characters at most, to share a line. */
void sc_state_legend(ScPolicyState *state, const char *legend);
void sc_state_note(ScPolicyState *state, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Starts a list. The functions after it work on the list that was started last. */
ScPolicyList *sc_state_begin(ScPolicyState *state, const char *name, bool ghosts);

void sc_state_add(ScPolicyState *state, const ScStore *store, ScSlot slot, double mark);

/* Adds a ghost that has no slot. */
void sc_state_add_key(ScPolicyState *state, uint32_t id, double mark);

/* Adds every resident entry, in no useful order. */
void sc_state_add_residents(ScPolicyState *state, const ScStore *store, ScMarkOf mark);

/* Gives every entry a new mark. */
void sc_state_mark(ScPolicyState *state, const ScStore *store, ScMarkOf mark);

/* Sorts by mark. Equals keep their order. */
void sc_state_sort(ScPolicyState *state, bool highest_first);

/* The commentary. Any hook may use these wherever its lists are whole, since the listener may
 * describe the store. Unless someone listens, their text is never worked out. */

struct ScPolicyListener {
    void (*hear)(void *data, const ScStore *store, ScSlot slot, bool is_victim, const char *text);
    void *data;
};

/* Tells what has just been done with @slot: "the hand finds bit 1, clears it and moves on". */
#define SC_TELL(store, slot, ...)                                                                  \
    (G_UNLIKELY((store)->listener != NULL) ? (void)sc_policy_tell(store, slot, false, __VA_ARGS__) \
                                           : (void)0)

/* Gives the reason why @slot is the victim, and yields @slot. Without it, the reason is taken from
 * the policy's summary. */
#define SC_BECAUSE(store, slot, ...)                                                               \
    (G_UNLIKELY((store)->listener != NULL) ? sc_policy_tell(store, slot, true, __VA_ARGS__)        \
                                           : (slot))

ScSlot sc_policy_tell(const ScStore *store, ScSlot slot, bool is_victim, const char *format, ...)
    G_GNUC_PRINTF(4, 5) __attribute__((cold));
