/* The splay tree, tuned. It makes the same links as cache/splay.c, and finds them faster.
 *
 * One search is a chain of cache misses, each waiting for the last. Scouts make the searches of the
 * next few requests side by side, so that their misses overlap. The requests in between move nodes
 * about, but seldom change a key's neighbours in order, and those settle where it goes. */
#pragma once

#include "cache/fast/excerpt.h"
#include "cache/fast/splay.h"

#define SC_SCOUTS 32

/* What is kept beside a node: one line of the processor's cache. */
typedef struct {
    ScExcerpt excerpt; /* of its key, from where the tree's keys begin to differ */
    ScSlot beside[2];  /* by ScSide: its neighbours in order, in a ring through SC_NO_SLOT */
    uint32_t id;       /* of its key; SC_NO_ID once it is removed */
} ScNodeAid;

#define SC_NO_ID UINT32_MAX

typedef struct ScSearchAids {
    ScNodeAid *nodes;    /* by slot */
    const ScUrl *sample; /* every key seen so far starts with the first `shared` bytes of this */
    uint32_t shared;
} ScSearchAids;

/* For @tree as it stands. From then on it may change only through this file and by splaying. */
ScSearchAids *sc_search_aids_new(const ScTree *tree);
void sc_search_aids_free(ScSearchAids *aids);

/* Makes room for @slots, keeping the first @in_use. */
void sc_search_aids_reserve(ScSearchAids *aids, uint32_t in_use, uint32_t slots);

/* What a scout found for a key: the nodes next to it in order, and their ids at the time. */
typedef struct {
    ScExcerpt excerpt;
    const ScUrl *url;
    ScSlot beside[2];
    uint32_t ids[2];
    ScSlot at;
} ScScout;

/* Starts to fetch what a scout for @url will read of it. */
static inline __attribute__((always_inline)) void sc_scout_prefetch(const ScSearchAids *aids,
                                                                    const ScUrl *url)
{
    __builtin_prefetch(&url->id);
    __builtin_prefetch(url->text + aids->shared + SC_EXCERPT_BYTES - 1);
}

/* Sends out @count @scouts, at most SC_SCOUTS, whose `url` is set. */
void sc_scouts_send(const ScTree *tree, ScSearchAids *aids, ScScout *scouts, size_t count);

/* sc_tree_search() and sc_tree_attach() for the key of @scout, which is not in the tree. */
void sc_fast_attach(ScTree *tree, ScSearchAids *aids, ScSlot x, ScScout *scout);

/* sc_tree_remove(). */
void sc_fast_remove(ScTree *tree, ScSearchAids *aids, ScSlot x);

/* Fetches from memory what splaying each of the @count @slots would touch, and spoils @slots. Each
 * must be a node, or have been one. */
void sc_fetch_paths(const ScTree *tree, ScSlot *slots, size_t count);
