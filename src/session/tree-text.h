/* A tree as text: 50(30(20,40),70). A missing child is left empty, as in 50(,70). */
#pragma once

#include "cache/splay.h"

#define SC_MAX_GIVEN_KEYS 1000

/* The keys of @text, each parent before its children. Fails unless it is a search tree in @order.
 */
GPtrArray *sc_tree_parse(const char *text, ScKeyOrder order, GError **error);

/* Whether @text has the look of a tree of short keys, and so is unlikely to be a URL. */
bool sc_tree_is_likely(const char *text);

/* The text of @tree, not escaped. */
char *sc_tree_spell(const ScTree *tree);

/* The same for the tree that the ScRequests in @keys make when they are hung on it in turn. */
char *sc_tree_spell_keys(const GArray *keys, ScKeyOrder order);
