/* Quick searches of a tree that must be up to date after every request.
 *
 * One search is a chain of waits for memory. So the finder rehearses the searches of the next few
 * requests side by side, where their waits overlap, and notes where each ended. When a key's turn
 * comes the tree has changed a little, but the key before it in order is nearly always the same.
 * The finder checks that, and searches again only if it is not. */
#pragma once

#include "cache/request.h"
#include "cache/store.h"

typedef struct ScFinder ScFinder;

/* For the tree of @store, which is empty. */
ScFinder *sc_finder_new(const ScStore *store);
void sc_finder_free(ScFinder *finder);

/* Looks ahead at the keys of the next SC_REHEARSED @requests. This changes no result. */
enum { SC_REHEARSED = 32 };
void sc_finder_rehearse(ScFinder *finder, const ScRequest *requests);

/* sc_tree_search() for a key that is not in the tree. */
ScPlace sc_finder_place(ScFinder *finder, const ScUrl *url);

/* @url, whose place was just asked for, has become the node @slot. */
void sc_finder_add(ScFinder *finder, ScSlot slot, const ScUrl *url);
