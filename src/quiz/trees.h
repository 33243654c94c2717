/* What the topics on splay trees share: their rules, their two questions, and a teacher's tree. */
#pragma once

#include "cache/splay.h"
#include "src/quiz/sheet.h"

#define SC_SPLAY_RULES                                                                             \
    "    zig       x's parent is the root. Rotate x over it.\n"                                    \
    "    zig-zig   x and its parent are both left children, or both right.\n"                      \
    "              Rotate the parent over the grandparent, then x over the parent.\n"              \
    "    zig-zag   One is a left child and the other a right. Rotate x twice.\n\n"

/* The keys of a teacher's tree, each parent before its children; NULL unless a sheet can use it. */
GPtrArray *sc_quiz_tree_keys(const char *text, GError **error);

/* The `check` of a topic that takes one. */
bool sc_quiz_tree_check(const ScSheetOptions *options, GError **error);

/* A tree that grows by its leaves, with no splaying. */
typedef struct {
    ScTree tree;
    ScUrls *keys;
} ScQuizTree;

ScQuizTree sc_quiz_tree_new(void);
void sc_quiz_tree_clear(ScQuizTree *grown);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ScQuizTree, sc_quiz_tree_clear)

/* Adds @key as a leaf, unless it is there. Returns its slot. */
ScSlot sc_quiz_tree_place(ScQuizTree *grown, const char *key);

/* Adds the keys of the tree that @text spells. */
bool sc_quiz_tree_read(ScQuizTree *grown, const char *text, GError **error);

void sc_quiz_tree_show(const ScTree *tree, ScPassage *passage);

/* Ends the givens with the @tree to start from, and with how to answer. */
void sc_quiz_tree_give(ScSheet *sheet, const ScTree *tree);

/* Each takes over its strings and its @working. The second adds @tree to that. */
void sc_quiz_ask_steps(ScSheet *sheet, char *prompt, char *steps, ScPassage *working);
void sc_quiz_ask_tree(ScSheet *sheet, const ScTree *tree, ScPassage *working);
