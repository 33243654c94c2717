/* Splay a tree of eight keys, or a teacher's own, three times over. */
#include "src/quiz/trees.h"
#include "src/session/moments.h"

enum { KEYS = 8, ROUNDS = 3, KINDS_OF_STEP = 3, LETTERS = 26, NUMBERS_PAST_THE_LAST = 10 };

/* "C is the left child of E", for a @slot that is not the root. */
static void say_kinship(ScPassage *out, const ScTree *tree, ScSlot slot, const char *verb)
{
    const ScSlot parent = tree->nodes[slot].parent;

    sc_passage_say(out, "%s%s the %s child of %s", tree->urls[slot]->text, verb,
                   tree->nodes[parent].child[SC_LEFT] == slot ? "left" : "right",
                   tree->urls[parent]->text);
}

/* Splays @slot and asks about it. Counts each kind of step in @seen, and returns how many. */
static uint32_t ask(ScSheet *sheet, ScTree *tree, ScSlot slot, const char *verb, uint32_t *seen)
{
    GString *steps = g_string_new(NULL);
    ScPassage *working = sc_passage_new(NULL);
    uint32_t count = 0;

    for (; tree->root != slot; count++) {
        const ScSlot parent = tree->nodes[slot].parent;

        say_kinship(working, tree, slot, " is");
        sc_passage_say(working, "%s", parent == tree->root ? ", the root" : ", and ");
        if (parent != tree->root)
            say_kinship(working, tree, parent, "");

        const ScSplayStep step = sc_tree_splay_step(tree, slot);

        seen[step]++;
        g_string_append_printf(steps, "%s%s", count > 0 ? ", " : "", sc_splay_step_name(step));
        sc_passage_say(working, ": %s.", sc_splay_step_name(step));
        if (tree->root != slot) {
            sc_quiz_tree_show(tree, working);
            sc_passage_say(working, "\n");
        }
    }
    sc_quiz_ask_steps(sheet, g_strdup_printf("%s %s. The steps", verb, tree->urls[slot]->text),
                      g_string_free(steps, FALSE), working);
    sc_quiz_ask_tree(sheet, tree, sc_passage_new(NULL));
    return count;
}

/* A letter or a number, as @keys are, that is not among them. */
static char *draw_new_key(GPtrArray *keys, ScRandom *random)
{
    const bool are_numbers = g_ascii_isdigit(*(const char *)keys->pdata[0]);
    uint64_t highest = 0;
    char *key = NULL;

    for (guint i = 0; i < keys->len; i++)
        highest = MAX(highest, g_ascii_strtoull(keys->pdata[i], NULL, 10));
    do {
        g_free(key);
        key = are_numbers ? g_strdup_printf("%u", 1 + (unsigned)sc_random_below(
                                                          random, highest + NUMBERS_PAST_THE_LAST))
                          : g_strdup_printf("%c", 'A' + (int)sc_random_below(random, LETTERS));
    } while (g_ptr_array_find_with_equal_func(keys, key, g_str_equal, NULL));
    return key;
}

/* Those of the tree, and last the one to insert. */
static GPtrArray *draw_keys(const char *own_tree, ScRandom *random)
{
    char letters[KEYS + 1] = "ABCDEFGH";

    if (own_tree != NULL) {
        GPtrArray *keys = sc_quiz_tree_keys(own_tree, NULL);

        g_ptr_array_add(keys, draw_new_key(keys, random));
        return keys;
    }

    GPtrArray *keys = g_ptr_array_new_with_free_func(g_free);

    sc_sheet_shuffle(letters, KEYS, random);
    for (size_t i = 0; i < KEYS; i++)
        g_ptr_array_add(keys, g_strndup(&letters[i], 1));
    return keys;
}

static bool draw(ScSheet *sheet, const ScSheetOptions *options, ScRandom *random)
{
    g_auto(ScQuizTree) grown = sc_quiz_tree_new();
    g_autoptr(GPtrArray) keys = draw_keys(options->tree, random);
    const guint given = keys->len - 1;
    uint32_t seen[KINDS_OF_STEP] = {0};
    uint32_t most = 0;
    bool fair = true;

    for (guint i = 0; i < given; i++)
        sc_quiz_tree_place(&grown, keys->pdata[i]);
    sc_passage_say(sheet->givens,
                   "A splay tree keeps its keys in %s order. A visit finds a key, and an\n"
                   "insertion hangs a new one as a leaf; either then lifts that key, x, to the\n"
                   "root, from the bottom up, by these steps (mirror images have the same names):"
                   "\n\n" SC_SPLAY_RULES,
                   g_ascii_isdigit(*(const char *)keys->pdata[0]) ? "numerical" : "alphabetical");
    sc_quiz_tree_give(sheet, &grown.tree);

    for (int round = 1; round <= ROUNDS; round++) {
        const bool inserts = round == ROUNDS;
        const char *key = keys->pdata[inserts ? given : sc_random_below(random, given)];
        const uint32_t steps = ask(sheet, &grown.tree, sc_quiz_tree_place(&grown, key),
                                   inserts ? "Insert" : "Visit", seen);

        fair &= steps > 0;
        most = MAX(most, steps);
    }

    /* A teacher's tree may be too small to show every kind of step. */
    return fair && (options->tree != NULL ||
                    (most > 1 && seen[SC_ZIG] > 0 && seen[SC_ZIG_ZIG] > 0 && seen[SC_ZIG_ZAG] > 0));
}

const ScTopic sc_topic_splay = {
    .name = "splay",
    .title = "Splay steps",
    .summary = "zig, zig-zig and zig-zag, and the tree that they leave",
    .options = "tree",
    .check = sc_quiz_tree_check,
    .draw = draw,
};
