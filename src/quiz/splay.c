/* Splay a tree of eight keys, three times over. */
#include "src/quiz/sheet.h"
#include "src/screen/pane.h"

#define KEYS 8
#define ROUNDS 3
#define PICTURE_WIDTH 64

static const char *const step_names[] = {
    [SC_ZIG] = "zig",
    [SC_ZIG_ZIG] = "zig-zig",
    [SC_ZIG_ZAG] = "zig-zag",
};

/* Some books give the mirror images names of their own. */
static const ScForm steps_form = {
    .kind = SC_FORM_LIST,
    .phrases = (const ScPhrase[]){{"zig|zag", "zig"},
                                  {"zig zig|zigzig|zag zag|zagzag", "zig-zig"},
                                  {"zig zag|zigzag|zag zig|zagzig", "zig-zag"},
                                  {"a|step|steps|first|followed by|finally|left|right", ""},
                                  {0}},
    .hint = "the steps in order, as in \"zig-zag, zig-zig, zig\"",
};

static const ScForm tree_form = {
    .kind = SC_FORM_LIST,
    .phrases = (const ScPhrase[]){{"root", ""}, {0}},
    .letters = "abcdefgh",
    .hint = "the keys level by level, as in \"D B F A C E G\"",
};

/* Key A is in slot 1, B in slot 2, and so on. */
static char key_of(ScSlot slot)
{
    return (char)('A' + slot - 1);
}

/* Adds @key as a leaf, unless it is there. */
static ScSlot place_key(ScTree *tree, ScUrls *urls, char key)
{
    const ScUrl *url = sc_urls_intern(urls, &key, 1);
    const ScPlace place = sc_tree_search(tree, url);
    const ScSlot slot = (ScSlot)(key - 'A' + 1);

    if (place.node == SC_NO_SLOT)
        sc_tree_attach(tree, slot, url, place);
    return slot;
}

static char *list_by_level(const ScTree *tree)
{
    GString *list = g_string_new(NULL);
    ScSlot queue[KEYS] = {tree->root};

    for (size_t next = 0, count = 1; next < count; next++) {
        g_string_append_printf(list, "%s%c", next > 0 ? " " : "", key_of(queue[next]));
        for (ScSide side = SC_LEFT; side <= SC_RIGHT; side++) {
            if (tree->nodes[queue[next]].child[side] != SC_NO_SLOT)
                queue[count++] = tree->nodes[queue[next]].child[side];
        }
    }
    return g_string_free(list, FALSE);
}

static void append_picture(GString *out, const ScTree *tree)
{
    g_autoptr(ScFigure) figure = sc_figure_new(&sc_kind_tree);

    sc_tree_show(tree, figure);
    figure->flush = true;

    g_autofree char *picture = sc_figure_to_text(figure, PICTURE_WIDTH, true);
    g_string_append_printf(out, "\n\n%s\n", g_strchomp(picture));
}

/* "C is the left child of E", for a @slot that is not the root. */
static void append_kinship(GString *out, const ScTree *tree, ScSlot slot, const char *verb)
{
    const ScSlot parent = tree->nodes[slot].parent;

    g_string_append_printf(out, "%c%s the %s child of %c", key_of(slot), verb,
                           tree->nodes[parent].child[SC_LEFT] == slot ? "left" : "right",
                           key_of(parent));
}

/* Splays @slot and asks about it. Counts each kind of step in @seen, and returns how many. */
static uint32_t ask(ScSheet *sheet, ScTree *tree, ScSlot slot, const char *verb, uint32_t *seen)
{
    GString *steps = g_string_new(NULL);
    GString *working = g_string_new(NULL);
    GString *result = g_string_new("Read each level from left to right, the root first.");
    uint32_t count = 0;

    for (; tree->root != slot; count++) {
        const ScSlot parent = tree->nodes[slot].parent;

        append_kinship(working, tree, slot, " is");
        g_string_append(working, parent == tree->root ? ", the root" : ", and ");
        if (parent != tree->root)
            append_kinship(working, tree, parent, "");

        const ScSplayStep step = sc_tree_splay_step(tree, slot);

        seen[step]++;
        g_string_append_printf(steps, "%s%s", count > 0 ? ", " : "", step_names[step]);
        g_string_append_printf(working, ": %s.", step_names[step]);
        if (tree->root != slot) {
            append_picture(working, tree);
            g_string_append_c(working, '\n');
        }
    }
    append_picture(result, tree);

    sc_sheet_ask(sheet, (ScQuestion){
                            .form = &steps_form,
                            .prompt = g_strdup_printf("%s %c. The steps", verb, key_of(slot)),
                            .answer = g_string_free(steps, FALSE),
                            .working = g_string_free(working, FALSE),
                        });
    sc_sheet_ask(sheet, (ScQuestion){
                            .form = &tree_form,
                            .prompt = g_strdup("The tree now, level by level"),
                            .answer = list_by_level(tree),
                            .working = g_string_free(result, FALSE),
                        });
    return count;
}

static void describe(ScSheet *sheet, const ScTree *tree)
{
    g_autofree char *levels = list_by_level(tree);

    g_string_append(
        sheet->text,
        "A splay tree keeps its keys in alphabetical order. A visit finds a key, and an\n"
        "insertion hangs a new one as a leaf; either then lifts that key, x, to the\n"
        "root, from the bottom up, by these steps (mirror images have the same names):\n\n"
        "    zig       x's parent is the root. Rotate x over it.\n"
        "    zig-zig   x and its parent are both left children, or both right.\n"
        "              Rotate the parent over the grandparent, then x over the parent.\n"
        "    zig-zag   One is a left child and the other a right. Rotate x twice.\n\n"
        "Start from this tree. Each operation works on the result of the one before.");
    append_picture(sheet->text, tree);
    g_string_append_printf(
        sheet->text,
        "\nGive the steps in order, with commas between. Give a tree level by level, each\n"
        "level from left to right: the one above is %s.\n",
        levels);
}

static bool draw(ScSheet *sheet, const ScSheetOptions *options G_GNUC_UNUSED, ScRandom *random)
{
    g_autoptr(ScUrls) urls = sc_urls_new();
    char keys[KEYS + 1] = "ABCDEFGH";
    uint32_t seen[G_N_ELEMENTS(step_names)] = {0};
    uint32_t most = 0;
    ScTree tree = {0};
    bool fair = true;

    sc_sheet_shuffle(keys, KEYS, random);
    sc_tree_reserve(&tree, KEYS + 1);
    for (size_t i = 0; i < KEYS - 1; i++)
        place_key(&tree, urls, keys[i]);
    describe(sheet, &tree);

    for (int round = 1; round <= ROUNDS; round++) {
        const bool inserts = round == ROUNDS;
        const char key = keys[inserts ? KEYS - 1 : sc_random_below(random, KEYS - 1)];
        const uint32_t steps =
            ask(sheet, &tree, place_key(&tree, urls, key), inserts ? "Insert" : "Visit", seen);

        fair &= steps > 0;
        most = MAX(most, steps);
    }
    sc_tree_destroy(&tree);
    return fair && most > 1 && seen[SC_ZIG] > 0 && seen[SC_ZIG_ZIG] > 0 && seen[SC_ZIG_ZAG] > 0;
}

const ScTopic sc_topic_splay = {
    .name = "splay",
    .title = "Splay steps",
    .summary = "zig, zig-zig and zig-zag, and the tree that they leave",
    .draw = draw,
};
